#include "battalion/setup.hpp"

#include <algorithm>

#include "common/text.hpp"
#include "scenario/cell_map.hpp"

namespace starshell::battalion {
namespace {

// An attacking platoon's label is its company's digit and then its own, so these keep it below the defender's.
constexpr int most_companies = 6;
constexpr int most_platoons = 6;
constexpr int most_false_markers = 120;
constexpr int most_turns = 100;

// In the order of Terrain.
constexpr std::array<MapSign, 4> legend{{{'.', "open"}, {'r', "ridge"}, {'w', "wood"}, {'f', "farm"}}};

void read_conditions(const Field& from, Conditions& rules) {
  const auto whole = [&](std::string_view key, int& figure, int lowest = 0, int highest = 20) {
    override_with(figure, from[key].whole(lowest, highest));
  };
  override_with(rules.hidden, from["concealment"].one_of<bool>({"open", "markers"}));
  whole("turns", rules.turns, 1, most_turns);
  whole("attacking_companies", rules.attacking_companies, 1, most_companies);
  whole("defending_companies", rules.defending_companies, 1, most_companies);
  whole("company_platoons", rules.company_platoons, 1, most_platoons);
  whole("false_markers_each", rules.false_markers_each, 0, 3);
  whole("deployment_rows", rules.deployment_rows, 1, most_cells_across);
  whole("columns", rules.columns, 1, most_cells_across);
  whole("rows", rules.rows, 2, most_cells_across);
  whole("ridge_up_to", rules.ridge_up_to, 0, 12);
  whole("farm_from", rules.farm_from, 2, 13);
  whole("wood_from", rules.wood_from, 2, 13);
  whole("rifle_range", rules.rifle_range, 1);
  whole("rifle_over_range", rules.rifle_over_range);
  whole("machine_gun_range", rules.machine_gun_range, 1);
  whole("machine_gun_hits_on", rules.machine_gun_hits_on, 1, 6);
  whole("mortar_hits_on", rules.mortar_hits_on, 1, 6);
  whole("terrain_penalty", rules.terrain_penalty);
  whole("obscured_penalty", rules.obscured_penalty);
  whole("friend_penalty", rules.friend_penalty);
  whole("ranging_penalty", rules.ranging_penalty);
  whole("barrage", rules.barrage, 0, 6);
  whole("assault_succeeds_on", rules.assault_succeeds_on, 1, 6);
  whole("loss_track", rules.loss_track, 1, 100);
  whole("hit_losses", rules.hit_losses);
  whole("adjacent_hit_losses", rules.adjacent_hit_losses);
  whole("ammunition_track", rules.ammunition_track, 1, 100);
  whole("far_row_points", rules.far_row_points);
  whole("kill_points", rules.kill_points);
  whole("survivor_points", rules.survivor_points);
  whole("toll_points", rules.toll_points);
}

// Reads one side's pieces. `taken` holds the hexes that the file has filled so far.
void read_force(const SideHeading& heading, SideId id, Setup& setup, std::vector<Point>& taken) {
  const Conditions& rules = setup.setting.rules;
  const Field& entry = heading.entry;
  Side& side = setup.setting.sides.at(index(id));
  Force& force = setup.forces.at(index(id));

  // A number of pieces, or the hexes in which they start.
  const auto list = [&](const Field& field, Kind kind, int usual, int fewest, int most) {
    const Listed piece{kind, kind == Kind::nothing ? 0 : side.companies.size()};
    if (!field.is_text() && !field.is_list()) {
      force.pieces.insert(force.pieces.end(), static_cast<std::size_t>(field.whole(fewest, most).value_or(usual)),
                          piece);
      return;
    }
    const auto hexes = read_cells(field, setup.setting.board);
    if (std::ssize(hexes) > most || (std::ssize(hexes) < fewest && field.sound())) {
      field.mistake("{} may name {} to {} hexes; this names {}.", quote(field.name()), fewest, most, hexes.size());
    }
    for (const Point hex : hexes) {
      if (std::ranges::count(taken, hex) > 0) field.mistake("{} is taken: a hex holds one piece.", cell_name(hex));
      taken.push_back(hex);
      force.pieces.emplace_back(piece).at = hex;
    }
  };

  const auto companies = entry["companies"].items(most_companies);
  const int usual = id == attacker ? rules.attacking_companies : rules.defending_companies;
  if (entry["companies"] && companies.empty() && entry.sound()) entry["companies"].mistake("A side needs a company.");
  for (std::size_t i = 0; i < (companies.empty() ? static_cast<std::size_t>(usual) : companies.size()); ++i) {
    // A company that is not listed reads as one with no keys.
    const Field company = companies.empty() ? entry["companies"] : companies[i];
    if (company && companies.empty()) break;
    list(company["platoons"], Kind::rifles, rules.company_platoons, 1, most_platoons);
    side.companies.push_back(company["name"].label().value_or(fmt::format("No. {} Company", i + 1)));
  }
  list(entry["machine_guns"], Kind::machine_gun, id == attacker ? 1 : 0, 0, 1);
  side.companies.emplace_back("Machine guns");
  side.platoons = static_cast<int>(force.pieces.size());
  if (id == defender) {
    list(entry["false_markers"], Kind::nothing, side.platoons * rules.false_markers_each, 0, most_false_markers);
    if (!rules.hidden) force.pieces.resize(static_cast<std::size_t>(side.platoons));
  }
  side.name = heading.name;
  override_with(side.mortar, entry["mortar"].flag());
  override_with(force.track, entry["losses"].whole(0, rules.loss_track - 1));
}

void check_room_to_deploy(const Field& entry, const Setup& setup) {
  const auto& markers = setup.forces.back().pieces;
  if (std::ranges::all_of(markers, [](const Listed& piece) { return piece.at.has_value(); })) return;
  auto zone = setup.setting.zone();
  for (const auto& piece : setup.forces.front().pieces) std::erase(zone, piece.at);
  if (zone.size() >= markers.size()) return;
  entry.mistake("This side has {} pieces to deploy and only {} hexes. Raise deployment_rows or widen the map.",
                markers.size(), zone.size());
}

}  // namespace

std::string_view in_words(Terrain terrain) { return legend.at(static_cast<std::size_t>(terrain)).meaning; }

void Map::add(Point hex, Terrain terrain) {
  if (terrain == Terrain::open) return;
  cover.push_back(hex);
  kinds.push_back(terrain);
}

Terrain Map::operator[](Point hex) const {
  const auto found = std::ranges::find(cover, hex);
  return found == cover.end() ? Terrain::open : kinds[static_cast<std::size_t>(found - cover.begin())];
}

Setup read_setup(const Field& scenario, const Field& tables, const Heading& heading) {
  Setup setup;
  Setting& setting = setup.setting;
  setting.rules.loss_track = 1;  // it is divided by, and the tables that a record brings may lack it
  read_conditions(tables["conditions"], setting.rules);
  read_conditions(scenario["conditions"], setting.rules);
  override_with(setting.rules.turns, scenario["turns"].whole(1, most_turns));

  setting.board = {setting.rules.columns, setting.rules.rows};
  if (const auto drawn = read_map(scenario["map"], legend)) {
    setting.board = drawn->board;
    setting.map.emplace();
    for (const Point hex : drawn->board.cells()) {
      setting.map->add(hex, static_cast<Terrain>(drawn->signs[drawn->board.index(hex)]));
    }
    if (drawn->board.rows < 2) scenario["map"].mistake("A map needs at least two rows.");
  }
  setting.rules.deployment_rows = std::min(setting.rules.deployment_rows, setting.entry_row());

  std::vector<Point> taken;
  for (std::size_t i = 0; i < heading.sides.size(); ++i) read_force(heading.sides[i], side_at(i), setup, taken);
  if (scenario.sound()) check_room_to_deploy(heading.sides.back().entry, setup);
  return setup;
}

}  // namespace starshell::battalion
