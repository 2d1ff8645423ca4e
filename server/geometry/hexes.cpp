#include "geometry/hexes.hpp"

#include <algorithm>
#include <cstdlib>
#include <vector>

namespace starshell::hexes {
namespace {

// On a plane stretched so that everything is whole: a hex's corners are at (0, ±2) and (±1, ±1) from its centre.
// Stretching keeps lines straight, and so changes nothing about what they cross.
Point centre(Point hex) { return {2 * hex.x + (hex.y & 1), 3 * hex.y}; }

}  // namespace

std::array<Point, 6> neighbours(Point hex) {
  const auto [x, y] = hex;
  const int east = x + (y & 1);  // the column of the eastern neighbours in the rows above and below
  return {{{east, y - 1}, {x + 1, y}, {east, y + 1}, {east - 1, y + 1}, {x - 1, y}, {east - 1, y - 1}}};
}

int range(Point a, Point b) {
  const int rows = std::abs(a.y - b.y);
  const int half_hexes = std::abs(centre(a).x - centre(b).x);
  return rows + std::max(0, half_hexes - rows) / 2;
}

Sight sight(Point a, Point b, std::span<const Point> obstacles) {
  const Point line = centre(b) - centre(a);
  const int across = std::abs(line.x);
  const int down = std::abs(line.y);
  // How far to the side of a hex's centre its outermost corner lies, in the units of `aside`.
  const int half_width = std::max(2 * across, across + down);
  const bool parallel_to_edges = across == 0 || across == down;

  std::vector<int> edges;  // the two hexes that share an edge of the line are at the same range
  for (const Point hex : obstacles) {
    const Point offset = centre(hex) - centre(a);
    const int aside = std::abs(line.x * offset.y - line.y * offset.x);
    if (aside > half_width || hex == a || hex == b) continue;
    // Any hex that the line meets between its ends is on a shortest way from one to the other.
    const int out = range(a, hex);
    if (out + range(hex, b) != range(a, b)) continue;
    if (aside < half_width || std::ranges::count(edges, out) > 0) return Sight::blocked;
    if (parallel_to_edges) edges.push_back(out);
  }
  return edges.empty() ? Sight::clear : Sight::obscured;
}

}  // namespace starshell::hexes
