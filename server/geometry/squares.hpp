// Range and lines of sight on a board of squares. A line runs from the centre of one square to the centre of another.
#pragma once

#include <array>

#include "common/place.hpp"

namespace starshell {

// The steps to a square's neighbours: the four that share a side, then the diagonals.
inline constexpr std::array<Point, 8> square_steps{
    {{0, -1}, {1, 0}, {0, 1}, {-1, 0}, {1, -1}, {1, 1}, {-1, 1}, {-1, -1}}};

// A diagonal counts as one.
int squares_apart(Point a, Point b);

// Follows a line from square to square, as far beyond its second square as is asked. The two must differ.
class SquareLine {
 public:
  SquareLine(Point from, Point through);

  Point at() const { return at_; }
  // Enters the next square. True if the line went exactly through a corner.
  bool advance();

 private:
  Point at_;
  Point heading_;
  Point span_;
  Point crossed_;
};

// Whether no square between the two blocks. Through a corner, the squares on both sides of it must block.
template <class Blocks>
bool clear_between(Point from, Point to, Blocks blocks) {
  for (SquareLine line(from, to); line.at() != to;) {
    const Point left = line.at();
    if (left != from && blocks(left)) return false;
    if (line.advance() && blocks({left.x, line.at().y}) && blocks({line.at().x, left.y})) return false;
  }
  return true;
}

// The next square that the line would enter after its target. It may be off the board.
Point square_behind(Point from, Point target);

}  // namespace starshell
