#include "mass/setup.hpp"

#include "common/text.hpp"
#include "mass/deployment.hpp"
#include "scenario/open_table.hpp"

namespace starshell::mass {
namespace {

// docs/mass-battle.md lists these.
constexpr int most_turns = 100;
constexpr std::size_t most_changes = 50;
constexpr std::size_t most_units = 32;
constexpr std::size_t most_characters = 8;

class SetupReader {
 public:
  SetupReader(const Field& scenario, const Field& tables, const Heading& heading) : corner_(read_far_corner(scenario)) {
    read_conditions(tables["conditions"], setting().rules);
    read_conditions(scenario["conditions"], setting().rules);
    setting().turns = scenario["turns"].required().whole(1, most_turns).value_or(most_turns);
    for (const auto& entry : scenario["changes"].tables(most_changes)) read_change(entry);
    read_land(scenario);
    for (const auto& side : heading.sides) read_army(side);
    if (!scenario.sound()) return;
    for (std::size_t side = 0; side < heading.sides.size(); ++side)
      check_room(side_at(side), heading.sides[side].entry);
  }

  Setup finish() && { return std::move(setup_); }

 private:
  Setting& setting() { return setup_.setting; }

  void read_change(const Field& entry) {
    const int earliest = setting().changes.empty() ? 1 : setting().changes.back().turn;
    setting().changes.push_back({entry["turn"].required().whole(earliest, setting().turns).value_or(earliest),
                                 read_weather(entry["weather"].required()).value_or(Weather::daylight),
                                 entry["roll"].whole(2, 6)});
  }

  void read_land(const Field& scenario) {
    Names names;
    std::vector<Landmark> landmarks;
    for (const auto& entry : scenario["terrain"].tables(most_landmarks)) {
      const auto cover = entry["kind"].required().one_of<Cover>({"wood", "village", "hill"});
      auto name = names.read(entry["name"]).value_or("");
      auto outline = read_outline(entry["points"].required(), corner_, true, most_landmark_points);
      if (cover && !outline.empty()) landmarks.emplace_back(*cover, std::move(name), std::move(outline));
    }
    setting().land = Land(corner_, std::move(landmarks));
  }

  // The word alone, or a table with the word under `key`.
  static Field kind_in(const Field& entry, std::string_view key) {
    return entry.is_text() ? entry : entry[key].required();
  }

  void enlist(Recruit recruit, const Field& entry) {
    recruit.look.side = side_at(setup_.armies.size() - 1);
    if (!entry.is_text()) recruit.at = read_place(entry["at"], corner_);
    if (recruit.at && entry.sound()) {
      const Body body{placed_.size(), recruit.look, recruit.look.shape(*recruit.at)};
      const Sky sky;
      const Bar bar = body.look.rank ? Bar::none : Battlefield(setting(), sky, placed_).bar_to_standing(body, {}, true);
      if (bar != Bar::none) {
        entry["at"].mistake("A unit cannot stand at {}: it would be {}.", to_text(*recruit.at),
                            bar == Bar::edge   ? "partly off the table"
                            : bar == Bar::wood ? "in a wood, which only foot may enter"
                                               : "on top of another");
      }
      placed_.push_back(body);
    }
    setup_.armies.back().push_back(std::move(recruit));
  }

  void read_character(const Field& entry, Names& names) {
    Recruit recruit;
    recruit.look.rank = kind_in(entry, "rank").one_of<Rank>({"general", "hero", "wizard"}).value_or(Rank::hero);
    if (!entry.is_text()) recruit.name = names.read(entry["name"]).value_or("");
    enlist(std::move(recruit), entry);
  }

  void read_unit(const Field& entry, const std::string& brigade) {
    const auto kind = kind_in(entry, "troops").choice(setting().rules.troop_names());
    const int full = kind ? setting().rules.troops[*kind].stands : 3;
    Recruit recruit{
        {.troops = kind.value_or(0), .stands = full, .facing = setting().camps.back().facing}, "", brigade, {}};
    if (!entry.is_text()) {
      override_with(recruit.look.stands, entry["stands"].whole(1, full));
      override_with(recruit.look.column, entry["formation"].one_of<bool>({"line", "column"}));
      recruit.look.facing = compass(read_facing(entry["facing"]).value_or(recruit.look.facing));
    }
    enlist(std::move(recruit), entry);
  }

  // Square to the table, toward its middle.
  int usual_facing(const Polygon& zone) {
    if (zone.empty()) return setting().camps.empty() ? 0 : 180;
    return (bearing_of(Point{corner_.x / 2, corner_.y / 2} - bounds_of(zone).centre()) + 45) / 90 * 90;
  }

  void read_army(const SideHeading& side) {
    const Field& entry = side.entry;
    Camp camp{side.name, read_outline(entry["zone"], corner_, true, most_landmark_points)};
    camp.facing = compass(read_facing(entry["facing"]).value_or(usual_facing(camp.zone)));
    setting().camps.push_back(std::move(camp));
    auto& army = setup_.armies.emplace_back();

    Names names;
    const Field characters = entry["characters"].required();
    for (const auto& item : characters.items(most_characters)) read_character(item, names);
    std::ranges::stable_partition(army, [](const Recruit& one) { return one.look.rank == Rank::general; });
    if (std::ranges::count(army, Rank::general, [](const Recruit& one) { return one.look.rank; }) != 1 && entry.sound())
      characters.mistake("An army needs one general, and only one.");

    const std::size_t first = army.size();
    for (const auto& brigade : entry["brigades"].tables(most_units)) {
      const std::string name = names.read(brigade["name"].required()).value_or("");
      const auto most = static_cast<std::size_t>(setting().rules.brigade);
      for (const auto& item : brigade["units"].required().items(most)) read_unit(item, name);
    }
    for (const auto& item : entry["units"].items(most_units)) read_unit(item, "");
    if (entry.sound() && (army.size() == first || army.size() - first > most_units))
      entry.mistake("An army needs from 1 to {} units, under \"brigades\" or \"units\".", most_units);
  }

  // Sides deploy unseen, so nothing that one does may depend on the other.
  void check_room(SideId side, const Field& entry) {
    const Polygon& zone = setting()[side].zone;
    std::vector<Enlisted> army;
    int unplaced = 0;
    for (const auto& recruit : setup_.armies[index(side)]) {
      army.push_back({{army.size(), recruit.look, recruit.look.shape({})}, recruit.brigade});
      if (!recruit.at) ++unplaced;
    }
    if (unplaced == 0) return;
    if (zone.empty())
      return entry.mistake("This side has {} with no \"at\", so it needs a \"zone\".", count_of(unplaced, "piece"));
    const Polygon& theirs = setting()[enemy_of(side)].zone;
    bool shared = !theirs.empty() && contains(zone, theirs.front());
    for (std::size_t i = 0; i < zone.size(); ++i)
      shared = shared || touch({zone[i], zone[(i + 1) % zone.size()]}, theirs);
    for (const auto& body : placed_) shared = shared || (body.look.side != side && overlap(body.shape, zone, {}));
    if (shared) return entry["zone"].mistake("This zone must be clear of the enemy's zone and pieces.");
    if (draw_up(setting(), army, {}, false).empty())
      entry["zone"].mistake("This zone has no room for the whole army. A unit in line is 12 cm wide.");
  }

  Point corner_;
  Setup setup_;
  std::vector<Body> placed_;
};

}  // namespace

Setup read_setup(const Field& scenario, const Field& tables, const Heading& heading) {
  return SetupReader(scenario, tables, heading).finish();
}

}  // namespace starshell::mass
