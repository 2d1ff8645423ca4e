// What a scenario fixes. The setting is no secret; the forces are.
#pragma once

#include "indochina/stand.hpp"
#include "scenario/heading.hpp"

namespace starshell::indochina {

inline constexpr SideId attacker = side_at(0);
inline constexpr SideId defender = side_at(1);

constexpr SideId enemy_of(SideId side) { return side == attacker ? defender : attacker; }

// The attacker's stands are numbered from 1 and the defender's from 51, so that neither count shows in the other's.
inline constexpr int most_stands = 49;
constexpr int first_number(SideId side) { return side == attacker ? 1 : 51; }

inline constexpr std::size_t most_in_a_platoon = 12;
inline constexpr std::size_t most_features = 300;
inline constexpr std::size_t most_corners = 60;

struct Objective {
  std::string name;
  Point at;
  Length radius;
  int points = 0;
  bool exit = false;  // the attacker's vehicles leave by it, and each softskin scores
};

struct Army {
  std::string name;
  bool viet_minh = false;
  int edge = 0;  // its own, as a quarter
  Polygon zone;
};

struct Setting {
  Tables rules;
  Table table;
  std::vector<Objective> objectives;
  std::array<Army, 2> armies;
  int start = 0;  // minutes after midnight
  int half_hours = 0;

  const Army& operator[](SideId side) const { return armies.at(index(side)); }
  const Type& type_of(const Stand& stand) const { return rules.types[stand.type]; }
  // "06:30". The first half hour is turn 1.
  std::string time_of(int turn) const;
};

// Fire that falls as its side's first initiative of that half hour begins.
struct PlannedFire {
  SideId side{};
  std::size_t battery = 0;
  Point at;
  int turn = 1;
  bool smoke = false;  // continues it

  bool operator==(const PlannedFire&) const = default;
};
BOOST_DESCRIBE_STRUCT(PlannedFire, (), (side, battery, at, turn, smoke))

struct Posting {
  Stand stand;
  std::optional<Point> at;
  std::vector<std::size_t> posts;  // the features among which `deploy auto` chooses for its platoon
  std::optional<int> facing;
  std::optional<Point> faces;
};

// Of those with the same `one_of`, only one is there.
template <class Works>
struct Laid {
  Works works;
  std::string one_of;
};

struct Setup {
  Setting setting;
  std::vector<Posting> postings;  // in order of number
  std::vector<Laid<Hazard>> hazards;
  std::vector<Laid<std::vector<Section>>> tunnels;
  std::vector<PlannedFire> planned;
};

Setup read_setup(const Field& scenario, const Field& tables, const Heading& heading);

// A stand of this type with what it usually carries.
Stand make_stand(const Tables& rules, SideId side, int number, std::size_t type);

}  // namespace starshell::indochina
