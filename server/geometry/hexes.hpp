// Hexes with their points up, the second and every other row half a hex to the right: neighbours, range and sight.
#pragma once

#include <array>
#include <span>

#include "common/place.hpp"

namespace starshell::hexes {

// Clockwise from the north-east. Some may be off the board.
std::array<Point, 6> neighbours(Point hex);

// The fewest steps from one to the other.
int range(Point a, Point b);

enum class Sight { clear, obscured, blocked };

// The line from centre to centre is blocked by an obstacle that it passes through, or by running along an edge that two
// share. It is obscured if it runs along the edge of one. Touching a corner is nothing, and the two ends never count.
Sight sight(Point a, Point b, std::span<const Point> obstacles);

}  // namespace starshell::hexes
