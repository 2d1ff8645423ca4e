#include "company/setup.hpp"

#include <algorithm>
#include <map>

#include "common/text.hpp"
#include "geometry/squares.hpp"
#include "scenario/cell_map.hpp"
#include "scenario/heading.hpp"

namespace starshell::company {
namespace {

constexpr std::size_t most_objectives = 12;
constexpr std::size_t most_platoons = 12;
constexpr int most_barrages = 20;
constexpr std::size_t longest_group = 300;
constexpr CellBoard default_board{8, 8};

void read_board(const Field& rows, Setting& setting) {
  constexpr std::array legend{MapSign{'.', "open"}, MapSign{'r', "rough"}, MapSign{'w', "wood"},
                              MapSign{'b', "building"}};
  if (const auto map = read_map(rows, legend)) {
    setting.board = map->board;
    for (const auto sign : map->signs) setting.terrain.push_back(static_cast<Terrain>(sign));
    return;
  }
  // A map with a mistake in it must not make every square that is named a mistake too.
  setting.board = rows ? CellBoard{most_cells_across, most_cells_across} : default_board;
  setting.terrain.resize(setting.board.size());
}

void read_objectives(const Field& list, Setting& setting) {
  for (const auto& entry : list.items(most_objectives)) {
    const std::string name = entry["name"].label().value_or("");
    const auto at = read_cell(entry["at"].required(), setting.board);
    if (!at) continue;
    if (setting.is_objective(*at)) entry["at"].mistake("{} is an objective already.", cell_name(*at));
    setting.objectives.push_back({name, *at});
  }
}

Side read_side(const SideHeading& heading, const Setting& setting) {
  Side side{.name = heading.name};
  std::vector<std::string> nations;
  nations.reserve(setting.tables.nations.size());
  for (const auto& nation : setting.tables.nations) nations.push_back(nation.name);
  if (const auto nation = heading.entry["nation"].choice(nations)) side.nation = setting.tables.nations[*nation];
  const Field edge = heading.entry["edge"].required();
  side.rearward = square_steps.at(edge.one_of<std::size_t>({"north", "east", "south", "west"}).value_or(0));
  side.zone = read_cells(heading.entry["zone"], setting.board);
  for (const auto& other : setting.sides) {
    const auto shared = std::ranges::find_first_of(side.zone, other.zone);
    if (shared != side.zone.end()) heading.entry["zone"].mistake("{} is in both sides' zones.", cell_name(*shared));
  }
  return side;
}

// "command, 3 rifles, LMG".
std::vector<Kind> read_kinds(const Field& field) {
  std::vector<std::string> names;
  names.reserve(kinds_of_base);
  for (std::size_t kind = 0; kind < kinds_of_base; ++kind) names.emplace_back(in_words(static_cast<Kind>(kind)));
  std::vector<Kind> kinds;
  const auto text = field.text(longest_group);
  if (!text) return kinds;
  for (const auto item : split(*text, ",")) {
    auto name = trim(item);
    const auto count = read_whole_number(name.substr(0, name.find(' ')));
    if (count) name = trim(name.substr(std::min(name.find(' '), name.size())));
    const std::string key = fold_key(name);
    const auto kind = std::ranges::find_if(
        names, [&](const std::string& known) { return key == fold_key(known) || key == fold_key(known) + "s"; });
    if (kind == names.end()) {
      field.mistake("{} is not a kind of base; it may be {}.{}", quote(name), listing(names, "or"),
                    suggestion(name, names));
      return {};
    }
    kinds.insert(kinds.end(), static_cast<std::size_t>(std::min(count.value_or(1), most_bases + 1)),
                 static_cast<Kind>(kind - names.begin()));
  }
  if (kinds.empty()) field.mistake("A group needs a base, as in \"command, 3 rifles, LMG\".");
  return kinds;
}

class Muster {
 public:
  explicit Muster(Setup& setup) : setup_(setup), setting_(setup.setting) {}

  void read_force(const Field& entry, SideId side) {
    side_ = side;
    enlisted_ = loose_groups_ = loose_tank_groups_ = 0;
    Names names;
    const Field platoons = entry["platoons"].required();
    for (const auto& platoon : platoons.items(most_platoons)) read_platoon(platoon, names);
    setup_.barrages.push_back(entry["barrages"].whole(0, most_barrages).value_or(0));
    if (!entry.sound()) return;
    if (enlisted_ == 0 || enlisted_ > most_bases) {
      platoons.mistake("A side has 1 to {} bases; this has {}.", most_bases, enlisted_);
    }
    check_room(entry["zone"]);
  }

 private:
  void read_platoon(const Field& entry, Names& names) {
    const Field name = entry["name"].required();
    Platoon platoon{side_, names.read(name).value_or("")};
    if (read_cell(platoon.name))
      name.mistake("{} cannot be a name: an order would take it for a square.", quote(platoon.name));
    override_with(platoon.quality, entry["quality"].one_of<Quality>({"raw", "average", "veteran"}));
    const auto gun = entry["gun"].whole(1, heaviest_gun);
    const auto armour = entry["armour"].whole(1, heaviest_gun);
    std::vector<Kind> all;
    for (const auto& group : entry["groups"].required().items(most_bases)) {
      const auto kinds = read_kinds(group.is_text() ? group : group["bases"].required());
      const auto at = group.is_text() ? std::nullopt : read_cell(group["at"], setting_.board);
      if (kinds.empty()) continue;
      check_group(group, kinds, at);
      for (const Kind kind : kinds) {
        Profile profile{kind, setting_.tables[kind].gun, setting_.tables[kind].armour};
        if (is_tank_or_gun(kind)) override_with(profile.gun, gun);
        if (kind == Kind::tank) override_with(profile.armour, armour);
        const int number = static_cast<int>(index(side_)) * most_bases + ++enlisted_;
        setup_.bases.push_back({profile, number, setup_.platoons.size(), groups_, at});
        all.push_back(kind);
      }
      ++groups_;
    }
    platoon.strength = static_cast<int>(all.size());
    const auto tanks = std::ranges::count(all, Kind::tank);
    platoon.tanks = tanks > 0;
    if (platoon.tanks && tanks < platoon.strength) entry.mistake("A platoon with tanks has nothing else.");
    if (!platoon.tanks && std::ranges::count(all, Kind::command) != 1 && entry.sound()) {
      entry.mistake("{} needs exactly one command base.", quote(platoon.name));
    }
    setup_.platoons.push_back(std::move(platoon));
  }

  void check_group(const Field& group, std::span<const Kind> kinds, std::optional<Point> at) {
    auto bases = std::ssize(kinds);
    const bool tanks = kinds.front() == Kind::tank;
    if (at) {
      const std::string square = cell_name(*at);
      Held& held = fixed_.try_emplace(*at, Held{setup_.platoons.size()}).first->second;
      bases = held.bases += bases;
      if (held.platoon != setup_.platoons.size()) group.mistake("Another platoon is in {} already.", square);
      if (tanks && setting_.cover(*at) == Cover::closed) group.mistake("Tanks cannot be in {}: it is closed.", square);
      if (std::ranges::count(setting_.side(enemy_of(side_)).zone, *at) > 0) {
        group.mistake("{} is in the enemy's zone.", square);
      }
    } else {
      ++loose_groups_;
      if (tanks) ++loose_tank_groups_;
    }
    if (bases > setting_.tables.stacking)
      group.mistake("A square holds {} at most.", count_of(setting_.tables.stacking, "base"));
  }

  void check_room(const Field& zone) const {
    int free = 0;
    int free_for_tanks = 0;
    for (const Point square : setting_.side(side_).zone) {
      if (fixed_.contains(square)) continue;
      ++free;
      if (setting_.cover(square) != Cover::closed) ++free_for_tanks;
    }
    if (free < loose_groups_) {
      zone.mistake("The side's \"zone\" needs a free square for each group without an \"at\": it has {} for {}.", free,
                   loose_groups_);
    } else if (free_for_tanks < loose_tank_groups_) {
      zone.mistake("The zone needs a free square that is not closed for each group of tanks.");
    }
  }

  struct Held {
    std::size_t platoon = 0;
    std::ptrdiff_t bases = 0;
  };

  Setup& setup_;
  const Setting& setting_;
  std::map<Point, Held> fixed_;
  std::size_t groups_ = 0;
  SideId side_{};
  int enlisted_ = 0;
  int loose_groups_ = 0;
  int loose_tank_groups_ = 0;
};

}  // namespace

Cover Setting::cover(Point square) const {
  const Terrain ground = terrain[board.index(square)];
  return ground == Terrain::open ? Cover::open : ground == Terrain::rough ? Cover::partial : Cover::closed;
}

bool Setting::is_objective(Point square) const { return std::ranges::count(objectives, square, &Objective::at) > 0; }

int Setting::cost_of_step(Point from, Point to) const {
  return tables[cover(from)].leave + (from.x != to.x && from.y != to.y ? tables.diagonal_cost : 0);
}

Setup read_setup(const Field& scenario, const Field& tables, const Heading& heading) {
  Setup setup;
  Setting& setting = setup.setting;
  const Field conditions = scenario["conditions"];
  setting.tables = read_tables(tables, conditions);
  override_with(setting.night, conditions["night"].one_of<Night>({"advanced", "simple", "day"}));
  setting.visual_range = conditions["visual_range"].whole(1, longest_range);
  read_board(scenario["map"], setting);
  read_objectives(scenario["objectives"], setting);
  for (const auto& side : heading.sides) setting.sides.push_back(read_side(side, setting));
  setting.sides.resize(2);
  Muster muster(setup);
  for (std::size_t side = 0; side < heading.sides.size(); ++side) {
    muster.read_force(heading.sides[side].entry, side_at(side));
  }
  return setup;
}

std::string in_words(std::span<const Point> squares) {
  std::vector<std::string> names(squares.size());
  std::ranges::transform(squares, names.begin(), cell_name);
  return listing(names, "and");
}

}  // namespace starshell::company
