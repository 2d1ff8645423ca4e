// What anyone who sees a unit or character can tell of it, and the ground that it covers.
#pragma once

#include "engine/described.hpp"
#include "engine/viewer.hpp"
#include "geometry/rectangle.hpp"
#include "mass/tables.hpp"

namespace starshell::mass {

inline constexpr Length stand_width{40};
inline constexpr Length stand_depth{20};

constexpr SideId enemy_of(SideId side) { return side_at(1 - index(side)); }

struct Look {
  SideId side{};
  std::optional<Rank> rank;  // of a character, who has nothing of what follows
  std::size_t troops = 0;
  int stands = 0;
  bool column = false;
  int facing = 0;
  bool confused = false;
  bool fighting = false;
  bool charging = false;
  bool pursuing = false;
  int hits = 0;  // unsaved in this phase, and not yet enough to cost a stand

  bool unit() const { return !rank; }

  // A character is a point.
  Rectangle shape(Point centre) const {
    if (rank) return Rectangle(centre);
    return Rectangle(centre, facing, stand_width * (column ? 1 : stands), stand_depth * (column ? stands : 1));
  }

  // From the left of a line, or the head of a column.
  Rectangle stand(const Rectangle& whole, int number) const {
    const int halves = 2 * number + 1 - stands;
    const Point offset = column ? Point{0, halves * stand_depth.mm / 2} : Point{halves * stand_width.mm / 2, 0};
    return Rectangle(whole.to_table(offset), facing, stand_width, stand_depth);
  }

  bool operator==(const Look&) const = default;
};
BOOST_DESCRIBE_STRUCT(Look, (),
                      (side, rank, troops, stands, column, facing, confused, fighting, charging, pursuing, hits))

// "spearmen", "hero".
inline std::string kind_of(const Conditions& rules, const Look& look) {
  return look.rank ? std::string(in_words(*look.rank)) : rules.troops[look.troops].name;
}

// Reports speak of a unit in the plural.
inline std::string reported_kind_of(const Conditions& rules, const Look& look) {
  return look.rank || rules.troops[look.troops].plural.empty() ? kind_of(rules, look)
                                                               : rules.troops[look.troops].plural;
}

}  // namespace starshell::mass
