// What a scenario fixes: the figures, the map and the two forces.
#pragma once

#include "common/cells.hpp"
#include "engine/described.hpp"
#include "engine/viewer.hpp"
#include "geometry/hexes.hpp"
#include "scenario/heading.hpp"

namespace starshell::battalion {

// The attacker enters by the bottom row and makes for row 1, the far row.
inline constexpr SideId attacker = side_at(0);
inline constexpr SideId defender = side_at(1);

constexpr SideId enemy_of(SideId side) { return side == attacker ? defender : attacker; }

// scenarios/tables/battalion-attack.toml explains each.
struct Conditions {
  bool hidden = true;
  int turns = 0, attacking_companies = 0, defending_companies = 0, company_platoons = 0;
  int false_markers_each = 0, deployment_rows = 0;
  int columns = 0, rows = 0, ridge_up_to = 0, farm_from = 0, wood_from = 0;
  int rifle_range = 0, rifle_over_range = 0, machine_gun_range = 0, machine_gun_hits_on = 0, mortar_hits_on = 0;
  int terrain_penalty = 0, obscured_penalty = 0, friend_penalty = 0, ranging_penalty = 0;
  int barrage = 0, assault_succeeds_on = 0;
  int loss_track = 0, hit_losses = 0, adjacent_hit_losses = 0, ammunition_track = 0;
  int far_row_points = 0, kill_points = 0, survivor_points = 0, toll_points = 0;

  int losses_at(int range) const { return range == 1 ? adjacent_hit_losses : hit_losses; }
};

enum class Terrain : std::uint8_t { open, ridge, wood, farm };

std::string_view in_words(Terrain terrain);

struct Map {
  std::vector<Point> cover;    // every hex that is not open
  std::vector<Terrain> kinds;  // of each of those

  void add(Point hex, Terrain terrain);
  Terrain operator[](Point hex) const;
  hexes::Sight sight(Point a, Point b) const { return hexes::sight(a, b, cover); }
  bool sees(Point a, Point b) const { return sight(a, b) != hexes::Sight::blocked; }

  bool operator==(const Map&) const = default;
};
BOOST_DESCRIBE_STRUCT(Map, (), (cover, kinds))

struct Side {
  std::string name;
  std::vector<std::string> companies;  // a machine gun's is the last
  int platoons = 0;
  bool mortar = true;
};

// The part that is no secret.
struct Setting {
  Conditions rules;
  CellBoard board;
  std::optional<Map> map;  // none if it is to be diced
  std::array<Side, 2> sides;

  const Side& operator[](SideId side) const { return sides.at(index(side)); }
  int entry_row() const { return board.rows - 1; }
  std::vector<Point> zone() const { return CellBoard{board.columns, rules.deployment_rows}.cells(); }
};

enum class Kind : std::uint8_t { unknown, nothing, rifles, machine_gun };

// A platoon or a false marker, as the file lists it.
struct Listed {
  Kind kind = Kind::nothing;
  std::size_t company = 0;
  std::optional<Point> at;
};

struct Force {
  std::vector<Listed> pieces;
  int track = 0;
};

struct Setup {
  Setting setting;
  std::array<Force, 2> forces;
};

Setup read_setup(const Field& scenario, const Field& tables, const Heading& heading);

}  // namespace starshell::battalion
