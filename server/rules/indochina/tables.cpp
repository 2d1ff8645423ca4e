#include "indochina/tables.hpp"

#include <algorithm>
#include <array>

#include "common/text.hpp"

namespace starshell::indochina {
namespace {

constexpr std::size_t most_kinds = 60;

struct Figure {
  std::string_view key;
  int Tables::* value;
  int lowest;
  int highest;
};

// A 7 is never thrown. The clock must be able to move, or a game would not end.
constexpr std::array figures{
    Figure{"most_orders", &Tables::most_orders, 1, 500},
    Figure{"clock", &Tables::clock, 1, 6},
    Figure{"hit", &Tables::hit, 1, 7},
    Figure{"bunker_hit", &Tables::bunker_hit, 1, 7},
    Figure{"ambush_dice", &Tables::ambush_dice, 0, 3},
    Figure{"rally", &Tables::rally, 1, 7},
    Figure{"suppressed_rally", &Tables::suppressed_rally, 0, 6},
    Figure{"against_suppressed", &Tables::against_suppressed, 0, 6},
    Figure{"against_hugging", &Tables::against_hugging, 0, 6},
    Figure{"vehicle_combat", &Tables::vehicle_combat, 0, 6},
    Figure{"vehicle_in_smoke", &Tables::vehicle_in_smoke, 0, 6},
    Figure{"vehicle_stalked", &Tables::vehicle_stalked, 0, 10},
    Figure{"unarmed_combat", &Tables::unarmed_combat, -6, 0},
    Figure{"tunnel_margin", &Tables::tunnel_margin, 1, 6},
    Figure{"recon", &Tables::recon, 1, 7},
    Figure{"call", &Tables::call, 1, 7},
    Figure{"deviation", &Tables::deviation, 0, 6},
    Figure{"sheaf_width", &Tables::sheaf_width, 1, 10},
    Figure{"smoke_lifts", &Tables::smoke_lifts, 1, 6},
    Figure{"wire", &Tables::wire, 1, 7},
    Figure{"ladders", &Tables::ladders, 0, 6},
    Figure{"mine_dice", &Tables::mine_dice, 1, 8},
    Figure{"satchel_unseen", &Tables::satchel_unseen, 0, 5},
    Figure{"gun_hit", &Tables::gun_hit, 1, 7},
    Figure{"gun_hit_in_cover", &Tables::gun_hit_in_cover, 1, 7},
    Figure{"kill", &Tables::kill, 1, 20},
    Figure{"bunker_armour", &Tables::bunker_armour, 0, 20},
    Figure{"tracks_hold", &Tables::tracks_hold, 1, 7},
    Figure{"softskin_burns", &Tables::softskin_burns, 1, 7},
    Figure{"armour_burns", &Tables::armour_burns, 1, 7},
    Figure{"passenger_dice", &Tables::passenger_dice, 0, 8},
    Figure{"flechette_dice", &Tables::flechette_dice, 1, 8},
    Figure{"flechette_range", &Tables::flechette_range, 1, 20},
    Figure{"flechette_after", &Tables::flechette_after, 1900, 2000},
    Figure{"year", &Tables::year, 1900, 2000},
    Figure{"block", &Tables::block, 1, 7},
    Figure{"search", &Tables::search, 1, 9},
    Figure{"dog_search", &Tables::dog_search, 1, 9},
    Figure{"search_seen", &Tables::search_seen, 0, 6},
    Figure{"search_large", &Tables::search_large, 1, 100},
    Figure{"flares", &Tables::flares, 0, 100},
    Figure{"flare_light", &Tables::flare_light, 1, 20},
    Figure{"blocked_mouth_points", &Tables::blocked_mouth_points, 0, 100},
    Figure{"open_mouth_points", &Tables::open_mouth_points, 0, 100},
};

template <class Kind>
Kind& kind_called(const Field& entry, std::vector<Kind>& kinds) {
  std::string name = entry.name();
  std::ranges::replace(name, '_', ' ');
  for (auto& kind : kinds) {
    if (fold_key(kind.name) == fold_key(name)) return kind;
  }
  if (fold(name).empty() || name.size() > 40) entry.mistake("A name here must be from 1 to 40 letters long.");
  kinds.emplace_back().name = name;
  return kinds.back();
}

void read_weapon(const Field& from, Weapon& weapon) {
  override_with(weapon.accuracy, from["accuracy"].whole(-3, 3));
  override_with(weapon.penetration, from["penetration"].whole(0, 20));
  override_with(weapon.shots, from["shots"].whole(1, 2));
  override_with(weapon.dice, from["dice"].whole(0, 8));
  override_with(weapon.main, from["main"].flag());
  override_with(weapon.flechette, from["flechette"].flag());
}

void read_type(const Field& from, const Tables& tables, Type& type) {
  override_with(type.role, from["role"].one_of<Role>({"squad", "machine-gun", "sniper", "leader", "cadre", "observer",
                                                      "dog-team", "volunteer", "gun", "vehicle"}));
  override_with(type.dice, from["dice"].whole(0, 8));
  override_with(type.arc, from["arc"].whole(10, 360));
  override_with(type.worth, from["worth"].whole(0, 100));
  override_with(type.weapon, from["weapon"].choice(names_of(tables.weapons)));
  override_with(type.regulars, from["regulars"].flag());
  override_with(type.engineers, from["engineers"].flag());
  override_with(type.body, from["body"].one_of<Body>({"small-softskin", "large-softskin", "open-top", "closed"}));
  override_with(type.four_wheels, from["four_wheels"].flag());
  override_with(type.front, from["front"].whole(0, 20));
  override_with(type.side, from["side"].whole(0, 20));
  override_with(type.turret, from["turret"].whole(0, 20));
  override_with(type.seats, from["seats"].whole(0, 6));
}

void read_layer(const Field& from, Tables& tables) {
  override_with(tables.base, from["base"].length({10}, {100}));
  override_with(tables.flare_reach, from["flare_reach"].length({10}, {2000}));
  for (const auto& [key, value, lowest, highest] : figures)
    override_with(tables.*value, from[key].whole(lowest, highest));
  override_with(tables.printed_kill_roll, from["kill_roll"].one_of<bool>({"margin", "printed"}));
  override_with(tables.night, from["night"].flag());
  override_with(tables.wind, read_quarter(from["wind"]));
  for (const auto& entry : from["weapons"].entries(most_kinds)) read_weapon(entry, kind_called(entry, tables.weapons));
  for (const auto& entry : from["stands"].entries(most_kinds))
    read_type(entry, tables, kind_called(entry, tables.types));
  for (const auto& entry : from["batteries"].entries(most_kinds)) {
    Battery& battery = kind_called(entry, tables.batteries);
    override_with(battery.dice, entry["dice"].whole(1, 8));
    override_with(battery.sheaf, entry["sheaf"].whole(1, 10));
    if (battery.dice == 0 || battery.sheaf == 0) entry.mistake("A battery needs \"dice\" and a \"sheaf\".");
  }
}

}  // namespace

Tables read_tables(const Field& defaults, const Field& overrides) {
  Tables tables;
  // Lengths are divided by it, even while tables that lack it or have it wrong are being read.
  tables.base = {30};
  read_layer(defaults, tables);
  read_layer(overrides, tables);
  tables.bazooka =
      static_cast<std::size_t>(std::ranges::find(tables.weapons, "bazooka", &Weapon::name) - tables.weapons.begin());
  tables.rifles =
      static_cast<std::size_t>(std::ranges::find(tables.types, "rifles", &Type::name) - tables.types.begin());
  if (tables.bazooka == tables.weapons.size() || tables.rifles == tables.types.size()) {
    defaults.mistake("The tables must have the weapon \"bazooka\" and the stand \"rifles\".");
  }
  return tables;
}

std::optional<int> read_quarter(const Field& field) { return field.one_of<int>({"north", "east", "south", "west"}); }

std::string_view quarter_name(int quarter) {
  constexpr std::array<std::string_view, 4> names{"north", "east", "south", "west"};
  return names.at(static_cast<std::size_t>(quarter));
}

std::string_view in_words(Quality quality) {
  return quality == Quality::average ? "average" : quality == Quality::green ? "green" : "veteran";
}

}  // namespace starshell::indochina
