// Pools of light, and the shadows that terrain casts in them.
#pragma once

#include <functional>
#include <optional>

#include "geometry/ground.hpp"

namespace starshell {

struct Pool {
  Point at;
  Length radius;
  std::optional<int> facing;  // a quarter-circle on this bearing, in place of a whole one

  bool operator==(const Pool&) const = default;
};

// Light goes wherever sight does.
bool shines_on(const Pool& pool, Point point, const Ground& ground, const Doors& open, Length wood_depth);

// The edge of what it lights, for drawing. Rules ask `shines_on`.
Polygon outline(const Pool& pool, const Ground& ground, const Doors& open, Length wood_depth);

// The same for anything else that spreads in straight lines, and goes no farther along one once it has stopped.
Polygon outline(const Pool& pool, const Ground& ground, const Doors& open, const std::function<bool(Point)>& reaches);

}  // namespace starshell
