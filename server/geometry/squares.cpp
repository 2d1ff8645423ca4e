#include "geometry/squares.hpp"

#include <algorithm>
#include <cstdlib>

namespace starshell {

int squares_apart(Point a, Point b) { return std::max(std::abs(a.x - b.x), std::abs(a.y - b.y)); }

SquareLine::SquareLine(Point from, Point through)
    : at_(from),
      heading_{through.x < from.x ? -1 : 1, through.y < from.y ? -1 : 1},
      span_{std::abs(through.x - from.x), std::abs(through.y - from.y)} {}

// The line meets its next upright edge after (crossed.x + 1/2) / span.x of its length, and likewise for y.
bool SquareLine::advance() {
  const int upright = (2 * crossed_.x + 1) * span_.y;
  const int level = (2 * crossed_.y + 1) * span_.x;
  if (upright <= level) {
    at_.x += heading_.x;
    ++crossed_.x;
  }
  if (level <= upright) {
    at_.y += heading_.y;
    ++crossed_.y;
  }
  return upright == level;
}

Point square_behind(Point from, Point target) {
  SquareLine line(target, target + (target - from));
  line.advance();
  return line.at();
}

}  // namespace starshell
