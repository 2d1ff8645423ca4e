#include "night/setup.hpp"

#include <algorithm>
#include <map>

#include "common/text.hpp"
#include "night/routes.hpp"
#include "scenario/heading.hpp"
#include "scenario/open_table.hpp"

namespace starshell::night {
namespace {

// docs/scenarios.md lists these.
constexpr int most_turns = 500;
constexpr std::size_t most_terrain = 10'000;
constexpr std::size_t most_points = 40'000;
constexpr std::size_t most_area_points = 2'000;
constexpr std::size_t most_zone_points = 200;
constexpr std::size_t most_lights = 500;
constexpr std::size_t most_objectives = 50;
constexpr std::size_t most_sections = 100;
constexpr std::size_t most_figures = 200;
constexpr std::size_t most_false_markers = 800;
constexpr int highest_number_in_a_file = 999;

class SetupReader {
 public:
  SetupReader(const Field& scenario, const Field& tables, const Heading& heading) : scenario_(scenario) {
    read_conditions(tables);
    read_ground();
    for (const auto& entry : scenario["lights"].tables(most_lights)) read_lamp(entry);
    for (const auto& entry : scenario["objectives"].tables(most_objectives)) read_objective(entry);
    for (const auto& side : heading.sides) read_side(side);
    name_the_nameless();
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
    setting().blind = conditions["concealment"].one_of<bool>({"markers", "blind"}).value_or(false);
    setting().tables = read_tables(tables["conditions"], conditions);
    setting().turns = scenario_["turns"].required().whole(1, most_turns).value_or(1);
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

  Placing read_placing(const Field& entry, std::string_view who) {
    const Placing placing{entry["marker"].whole(1, highest_number_in_a_file), read_place(entry["at"], corner_)};
    if (placing.number) {
      const auto [first, is_new] = numbers_.emplace(*placing.number, entry["marker"].line());
      if (!is_new)
        entry["marker"].mistake("Marker number {} is used twice; the other is on line {}.", first->first,
                                first->second);
    }
    if (const auto* obstacle = placing.at ? setting().ground.obstacle_at(*placing.at) : nullptr) {
      entry["at"].mistake("{} cannot stand at {}: that is in {}{}.", who, to_text(*placing.at), in_words(*obstacle),
                          obstacle->name.empty() ? "" : fmt::format(" ({})", word_for(obstacle->kind)));
    }
    if (!entry["at"]) ++unplaced_;
    return placing;
  }

  void read_section(const Field& entry, Force& force) {
    const std::size_t section = force.sections.size();
    force.sections.push_back(entry["name"].label().value_or(fmt::format("Section {}", section + 1)));
    const std::size_t first = force.figures.size();
    bool led = false;
    const Field figures = entry["figures"].required();
    for (const auto& item : figures.tables(most_figures)) {
      Figure figure{.section = section};
      figure.likeness.name = side_names_.read(item["name"].required()).value_or("A figure");
      override_with(figure.likeness.weapon, item["weapon"].choice(names_of(setting().tables.weapons)));
      const auto quality = item["quality"].one_of<int>({"green", "regular", "veteran"});
      figure.likeness.quality = static_cast<Quality>(quality.value_or(1) - 1);
      figure.skills = {item["listen_and_observe"].whole(0, 10).value_or(0), item["evade"].whole(0, 10).value_or(0)};
      figure.leader = item["leader"].flag().value_or(false);
      if (figure.leader && led) item["leader"].mistake("A section has one leader, and this is its second.");
      led = led || figure.leader;
      figure.placing = read_placing(item, figure.likeness.name);
      force.figures.push_back(std::move(figure));
    }
    if (force.figures.size() == first) {
      if (figures.sound()) figures.mistake("A section needs at least one figure.");
    } else if (!led) {
      force.figures[first].leader = true;
    }
  }

  void read_side(const SideHeading& side) {
    const Field& entry = side.entry;
    Force force;
    unplaced_ = 0;
    side_names_ = {};
    const Field sections = entry["sections"].required();
    for (const auto& section : sections.tables(most_sections)) read_section(section, force);
    if (force.figures.empty() && sections.sound()) sections.mistake("A side needs at least one section.");
    if (force.figures.size() > most_figures) entry.mistake("A side may have {} figures at most.", most_figures);
    force.carcass = entry["carcass"].whole(0, 1000).value_or(0);

    // A side that has nowhere to deploy has no false markers but those that it lists.
    if (entry["false_markers"] || !entry["zone"]) force.false_markers.emplace();
    for (const auto& item : entry["false_markers"].tables(most_false_markers)) {
      force.false_markers->push_back(read_placing(item, "A false marker"));
    }
    setting().sides.push_back({side.name, read_outline(entry["zone"], corner_, true, most_zone_points)});
    check_room(entry, force);
    setup_.forces.push_back(std::move(force));
  }

  void check_room(const Field& entry, const Force& force) {
    if (!entry["zone"] && unplaced_ > 0) {
      entry.mistake("This side has {} with no \"at\", so it needs a \"zone\" to deploy in.",
                    count_of(unplaced_, "marker"));
    }
    if (!entry["zone"] || !entry.sound()) return;
    const int figures = static_cast<int>(force.figures.size());
    for (const auto& night : setting().tables.nights) {
      if (setting().night ? night.night != *setting().night : night.fog()) continue;
      const int needed = unplaced_ + (force.false_markers ? 0 : night.markers_for(figures) - figures);
      const auto room = std::ssize(places_in(setting().sides.back().zone, setting().ground, night.contact));
      if (room < needed) {
        entry["zone"].mistake("This zone has room for {} markers, and the side may have {} to deploy.", room, needed);
        return;
      }
    }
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
  Names names_;                 // of terrain, lights and objectives
  Names side_names_;            // of the figures of the side being read
  std::map<int, int> numbers_;  // each marker number, and its line
  int unplaced_ = 0;            // markers of the side being read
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

std::string_view in_words(Quality quality) {
  return quality == Quality::regular ? "regular" : quality == Quality::green ? "green" : "veteran";
}

}  // namespace starshell::night
