// A scenario once it has been read: the setting that everybody knows, and the forces that only their owners do.
#pragma once

#include <optional>

#include "common/cells.hpp"
#include "company/tables.hpp"
#include "engine/viewer.hpp"

namespace starshell {
struct Heading;
}

namespace starshell::company {

inline constexpr SideId attacker = side_at(0);
inline constexpr SideId defender = side_at(1);
constexpr SideId enemy_of(SideId side) { return side == attacker ? defender : attacker; }

// The attacker's bases are numbered from 1, and the defender's from one more than this.
inline constexpr int most_bases = 50;

enum class Terrain : std::uint8_t { open, rough, wood, building };

struct Objective {
  std::string name;
  Point at;
};

struct Side {
  std::string name;
  Nation nation;
  Point rearward;  // one step towards its own edge
  std::vector<Point> zone;
};

struct Setting {
  Tables tables;
  Night night = Night::advanced;
  std::optional<int> visual_range;  // diced if there is none
  CellBoard board;
  std::vector<Terrain> terrain;
  std::vector<Objective> objectives;
  std::vector<Side> sides;

  const Side& side(SideId id) const { return sides[index(id)]; }
  Cover cover(Point square) const;
  bool is_objective(Point square) const;
  int cost_of_step(Point from, Point to) const;
};

struct Platoon {
  SideId side{};
  std::string name;
  Quality quality = Quality::average;
  bool tanks = false;  // it has nothing else
  int strength = 0;
};

// A base as the scenario lists it.
struct Enlisted {
  Profile profile;
  int number = 0;
  std::size_t platoon = 0;
  std::size_t group = 0;    // "deploy auto" keeps a group together
  std::optional<Point> at;  // if the scenario fixes its square
};

struct Setup {
  Setting setting;
  std::vector<Platoon> platoons;
  std::vector<Enlisted> bases;  // by PieceId
  std::vector<int> barrages;    // by side
};

Setup read_setup(const Field& scenario, const Field& tables, const Heading& heading);

// "C4, D4 and E5".
std::string in_words(std::span<const Point> squares);

}  // namespace starshell::company
