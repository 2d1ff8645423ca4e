#include "night/setup.hpp"

#include <algorithm>

#include "common/text.hpp"
#include "night/events.hpp"
#include "night/forces.hpp"
#include "night/routes.hpp"
#include "scenario/heading.hpp"
#include "scenario/open_table.hpp"

namespace starshell::night {
namespace {

// docs/scenarios.md lists these.
constexpr std::size_t most_terrain = 10'000;
constexpr std::size_t most_points = 40'000;
constexpr std::size_t most_area_points = 2'000;
constexpr std::size_t most_lights = 500;
constexpr std::size_t most_objectives = 50;

class SetupReader {
 public:
  SetupReader(const Field& scenario, const Field& tables, const Heading& heading) : scenario_(scenario) {
    setting().unit = heading.unit;
    read_conditions(tables);
    read_ground();
    for (const auto& entry : scenario["lights"].tables(most_lights)) read_lamp(entry);
    for (const auto& entry : scenario["objectives"].tables(most_objectives)) read_objective(entry);
    ForceReader forces(setup_);
    for (const auto& side : heading.sides) forces.read_side(side);
    name_the_nameless();
    setup_.events = read_events(scenario, heading, setting(), forces);
  }

  Setup finish() && {
    setting().routes = std::make_shared<const Routes>(setting().objectives.size());
    return std::move(setup_);
  }

 private:
  Setting& setting() { return setup_.setting; }

  void read_conditions(const Field& tables) {
    const Field conditions = scenario_["conditions"];
    const auto night =
        conditions["night"].one_of<Night>({"full-moon", "half-moon", "no-moon", "light-fog", "thick-fog", "roll"});
    if (night && static_cast<std::size_t>(*night) < kinds_of_night) setting().night = night;
    setting().lesson = scenario_["lesson"].flag().value_or(false);
    setting().blind = conditions["concealment"].one_of<bool>({"markers", "blind"}).value_or(false);
    setting().tables = read_tables(tables["conditions"], conditions);
    setting().manual = conditions["combat"].one_of<bool>({"refereed", "manual"}).value_or(false);
    setting().free = conditions["sequence"].one_of<bool>({"alternate", "free"}).value_or(false);
    // The first weapon is that of a man who is given none.
    if (setting().manual) setting().tables.weapons.emplace(setting().tables.weapons.begin());
    override_with(setting().turns,
                  read_turn(setting().own_rules() ? scenario_["turns"] : scenario_["turns"].required()));
  }

  void read_ground() {
    corner_ = read_far_corner(scenario_);
    std::size_t line_points = 0;
    std::size_t area_points = 0;
    for (const auto& entry : scenario_["terrain"].tables(most_terrain)) {
      const auto kind =
          entry["kind"].required().one_of<TerrainKind>({"wall", "door", "window", "hedge", "wood", "rough", "water"});
      const bool is_area = kind && !is_line(*kind);
      Terrain terrain{kind.value_or(TerrainKind::wall), names_.read(entry["name"]).value_or(""),
                      read_outline(entry["points"].required(), corner_, is_area, most_points)};
      const auto open = entry["open"].flag();
      if (open && kind && kind != TerrainKind::door) entry["open"].mistake("Only a door can be open or closed.");
      (is_area ? area_points : line_points) += terrain.points.size();
      if (line_points > most_points || area_points > most_area_points) {
        entry.mistake("A table's lines may have {} points in all, and its areas {}.", most_points, most_area_points);
        break;
      }
      if (!kind || terrain.points.empty()) continue;
      if (kind == TerrainKind::door) setting().doors.push_back(open.value_or(false));
      terrain_.push_back(std::move(terrain));
    }
    setting().ground = Ground(corner_, terrain_);
  }

  void read_lamp(const Field& entry) {
    const auto& kinds = setting().tables.lights;
    Lamp lamp{names_.read(entry["name"]).value_or(""), "light", {}};
    if (const auto kind = entry["kind"].choice(names_of(kinds))) {
      lamp.kind = kinds[*kind].name;
      lamp.pool.radius = kinds[*kind].radius;
    }
    override_with(lamp.pool.radius, entry["radius"].length({1}, largest_table));
    override_with(lamp.lit, entry["lit"].flag());
    if (!entry["kind"] && !entry["radius"]) entry.mistake("A light needs a \"kind\" or a \"radius\".");
    lamp.pool.facing = read_facing(lamp.kind == "window" ? entry["facing"].required() : entry["facing"]);
    const auto at = read_place(entry["at"].required(), corner_);
    if (!at) return;
    // A window's light is naturally drawn on its wall, from where it could shine on nothing.
    const auto walled_in = [&](Point point) { return !setting().ground.sight(point, point, setting().doors, {}); };
    lamp.pool.at = *at;
    if (walled_in(*at) && lamp.pool.facing) lamp.pool.at = point_along({*at, *at + heading(*lamp.pool.facing)}, {2});
    if (walled_in(lamp.pool.at)) entry["at"].mistake("This light is in a wall. Move it to the side that it shines on.");
    setting().lamps.push_back(std::move(lamp));
  }

  void read_objective(const Field& entry) {
    setting().objectives.push_back({names_.read(entry["name"]).value_or(""),
                                    read_place(entry["at"].required(), corner_).value_or(Point{}),
                                    entry["radius"].required().length({1}, largest_table).value_or(Length{}),
                                    entry["points"].required().whole(0, 1000).value_or(0)});
  }

  // Last, so that an invented name never takes one that the file uses.
  void name_the_nameless() {
    for (auto& terrain : terrain_) {
      if (terrain.kind == TerrainKind::door && terrain.name.empty()) terrain.name = names_.invent("door");
    }
    setting().ground = Ground(corner_, std::move(terrain_));
    for (auto& lamp : setting().lamps) {
      if (lamp.name.empty()) lamp.name = names_.invent(lamp.kind);
    }
    for (auto& objective : setting().objectives) {
      if (objective.name.empty()) objective.name = names_.invent("objective");
    }
  }

  Field scenario_;
  Setup setup_;
  Point corner_;
  std::vector<Terrain> terrain_;
  Names names_;  // of terrain, lights and objectives
};

}  // namespace

Setup read_setup(const Field& scenario, const Field& tables, const Heading& heading) {
  return SetupReader(scenario, tables, heading).finish();
}

std::vector<Point> places_in(const Polygon& zone, const Ground& ground, Length contact) {
  constexpr std::int64_t most_places = 10'000;
  const auto [left, right] = std::ranges::minmax(zone, {}, &Point::x);
  const auto [top, bottom] = std::ranges::minmax(zone, {}, &Point::y);
  const auto spread = static_cast<int>(square_root(std::int64_t{right.x - left.x} * (bottom.y - top.y) / most_places));
  const int spacing = (std::max(contact.mm, spread) / 10 + 1) * 10;
  std::vector<Point> places;
  for (int y = top.y + std::min(10, (bottom.y - top.y) / 2); y <= bottom.y; y += spacing) {
    for (int x = left.x + std::min(10, (right.x - left.x) / 2); x <= right.x; x += spacing) {
      if (contains(zone, {x, y}) && ground.obstacle_at({x, y}) == nullptr) places.push_back({x, y});
    }
  }
  return places;
}

}  // namespace starshell::night
