// Every figure of the rules. scenarios/tables/indochina.toml says what each means.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "scenario/field.hpp"

namespace starshell::indochina {

enum class Role { squad, machine_gun, sniper, leader, cadre, observer, dog_team, volunteer, gun, vehicle };
enum class Body { small_softskin, large_softskin, open_top, closed };
enum class Quality { green, average, veteran };

// What can be fired at armour.
struct Weapon {
  std::string name;
  int accuracy = 0;
  int penetration = 0;
  int shots = 1;
  int dice = 0;      // of high explosive
  bool main = true;  // fires once an initiative
  bool flechette = false;
};

struct Type {
  std::string name;
  Role role = Role::squad;
  int dice = 0;  // of small arms
  int arc = 360;
  int worth = 1;
  std::optional<std::size_t> weapon;
  bool regulars = false;
  bool engineers = false;
  Body body = Body::small_softskin;
  bool four_wheels = false;
  int front = 0, side = 0, turret = 0;
  int seats = 0;

  bool vehicle() const { return role == Role::vehicle; }
  bool armoured() const { return vehicle() && body >= Body::open_top; }
  bool on_foot() const { return role < Role::gun; }
  bool has_small_arms() const { return dice > 0; }
  bool leads() const { return role == Role::leader; }
  // Leaders, cadres, observers and dog teams do not.
  bool fights() const { return role < Role::leader || role > Role::dog_team; }
};

struct Battery {
  std::string name;
  int dice = 0;
  int sheaf = 0;  // bases
};

struct Tables {
  Length base;
  int most_orders = 0, clock = 0;
  int hit = 0, bunker_hit = 0, ambush_dice = 0;
  int rally = 0, suppressed_rally = 0;
  int against_suppressed = 0, against_hugging = 0, vehicle_combat = 0, vehicle_in_smoke = 0, vehicle_stalked = 0;
  int unarmed_combat = 0, tunnel_margin = 0;
  int recon = 0, call = 0, deviation = 0, sheaf_width = 0, smoke_lifts = 0;
  int wire = 0, ladders = 0, mine_dice = 0, satchel_unseen = 0;
  int gun_hit = 0, gun_hit_in_cover = 0, kill = 0, bunker_armour = 0, tracks_hold = 0;
  int softskin_burns = 0, armour_burns = 0, passenger_dice = 0;
  int flechette_dice = 0, flechette_range = 0, flechette_after = 0, year = 0;
  int block = 0, search = 0, dog_search = 0, search_seen = 0, search_large = 0;
  int flares = 0, flare_light = 0;
  int blocked_mouth_points = 0, open_mouth_points = 0;
  Length flare_reach;
  bool printed_kill_roll = false;
  bool night = false;
  std::optional<int> wind;  // the quarter towards which it blows, clockwise from north

  std::vector<Weapon> weapons;
  std::vector<Type> types;
  std::vector<Battery> batteries;
  std::size_t bazooka = 0;  // among the weapons
  std::size_t rifles = 0;   // the type of a crew that has abandoned its weapon

  // Stands are measured from edge to edge, and places are their centres.
  bool within_bases(Point a, Point b, int bases) const { return within(a, b, base * (bases + 1)); }
  Length half_base() const { return {base.mm / 2}; }
};

Tables read_tables(const Field& defaults, const Field& overrides);

// "north" to "west", as 0 to 3.
std::optional<int> read_quarter(const Field& field);
std::string_view quarter_name(int quarter);

std::string_view in_words(Quality quality);

}  // namespace starshell::indochina
