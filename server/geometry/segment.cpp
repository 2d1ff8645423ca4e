#include "geometry/segment.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <numbers>

namespace starshell {
namespace {

__extension__ using Wide = __int128;

int sign(std::int64_t value) { return static_cast<int>(value > 0) - static_cast<int>(value < 0); }

// Which side of the segment's line the point is on.
std::int64_t side(Segment segment, Point point) { return cross(segment.to - segment.from, point - segment.from); }

std::int64_t divide_rounded(Wide numerator, Wide denominator) {
  if (denominator < 0) return divide_rounded(-numerator, -denominator);
  const Wide half = denominator / 2;
  return static_cast<std::int64_t>((numerator + (numerator < 0 ? -half : half)) / denominator);
}

// `denominator` is above 0.
int scaled(int value, std::int64_t numerator, std::int64_t denominator) {
  // Dividing 128 bits is several times slower, and is seldom needed.
  constexpr std::int64_t small = std::int64_t{1} << 30;
  if (std::abs(numerator) > small) return static_cast<int>(divide_rounded(Wide{value} * numerator, denominator));
  const std::int64_t product = value * numerator;
  return static_cast<int>((product + (product < 0 ? -denominator : denominator) / 2) / denominator);
}

Point part_way(Segment segment, std::int64_t numerator, std::int64_t denominator) {
  const Point whole = segment.to - segment.from;
  return segment.from + Point{scaled(whole.x, numerator, denominator), scaled(whole.y, numerator, denominator)};
}

// Where the line, extended both ways, meets an edge that is not parallel to it.
Micrometres crossing(Segment line, Micrometres length, Segment edge) {
  const Point along = edge.to - edge.from;
  return divide_rounded(Wide{length} * cross(edge.from - line.from, along), cross(line.to - line.from, along));
}

Segment edge(std::span<const Point> polygon, std::size_t i) {
  return {polygon[i], polygon[i + 1 == polygon.size() ? 0 : i + 1]};
}

// Worked out by the compiler, so that no floating point is left in a game.
constexpr std::array<int, 91> sines = [] {
  std::array<int, 91> table{};
  for (std::size_t degrees = 0; degrees < table.size(); ++degrees) {
    const double angle = static_cast<double>(degrees) * std::numbers::pi / 180;
    double sine = 0;
    double term = angle;
    for (int n = 2; n < 30; n += 2) {
      sine += term;
      term *= -angle * angle / (n * (n + 1));
    }
    table[degrees] = (static_cast<int>(sine * 32768) + 1) / 2;
  }
  return table;
}();

int sine(int degrees) {
  const int turned = (degrees % 360 + 360) % 360;
  const int half = turned % 180;
  const int size = sines[static_cast<std::size_t>(std::min(half, 180 - half))];
  return turned < 180 ? size : -size;
}

}  // namespace

Micrometres fine_length(Segment segment) { return square_root(distance_squared(segment.from, segment.to) * 1'000'000); }

bool lies_on(Point point, Segment segment) {
  return side(segment, point) == 0 && dot(point - segment.from, point - segment.to) <= 0;
}

bool touch(Segment a, Segment b) {
  const int b_ends = sign(side(a, b.from)) * sign(side(a, b.to));
  if (b_ends > 0) return false;
  const int a_ends = sign(side(b, a.from)) * sign(side(b, a.to));
  if (a_ends > 0) return false;
  return (a_ends < 0 && b_ends < 0) || lies_on(a.from, b) || lies_on(a.to, b) || lies_on(b.from, a) || lies_on(b.to, a);
}

Micrometres first_touch(Segment line, Segment other) {
  if (lies_on(line.from, other)) return 0;
  if (cross(line.to - line.from, other.to - other.from) != 0) return crossing(line, fine_length(line), other);
  return std::min(fine_length({line.from, other.from}), fine_length({line.from, other.to}));
}

bool within(Point point, Segment segment, Length limit) {
  const Point along = segment.to - segment.from;
  if (dot(point - segment.from, along) <= 0) return within(point, segment.from, limit);
  if (dot(point - segment.to, along) >= 0) return within(point, segment.to, limit);
  const Wide area = side(segment, point);
  return area * area <= Wide{limit.mm} * limit.mm * dot(along, along);
}

Point nearest_point(Segment segment, Point point) {
  const Point along = segment.to - segment.from;
  const auto whole = dot(along, along);
  if (whole == 0) return segment.from;
  return part_way(segment, std::clamp<std::int64_t>(dot(point - segment.from, along), 0, whole), whole);
}

Point point_along(Segment segment, Length how_far) {
  if (segment.from == segment.to) return segment.from;
  return part_way(segment, Micrometres{how_far.mm} * 1000, fine_length(segment));
}

std::vector<Point> strides_along(Segment segment, Length stride) {
  const Micrometres length = fine_length(segment);
  std::vector<Point> points;
  points.reserve(static_cast<std::size_t>(length / (Micrometres{stride.mm} * 1000)) + 2);
  Point last = segment.from;
  Micrometres gone = 0;
  while (!within(last, segment.to, stride)) {
    // Rounding can stretch a stride; shorten it until it fits.
    gone = std::min(gone + Micrometres{stride.mm} * 1000, length);
    Point next = part_way(segment, gone, length);
    while (!within(last, next, stride)) {
      gone -= 1000;
      next = part_way(segment, gone, length);
    }
    points.push_back(last = next);
  }
  if (last != segment.to) points.push_back(segment.to);
  return points;
}

Point heading(int degrees) { return {sine(degrees), -sine(degrees + 90)}; }

bool contains(std::span<const Point> polygon, Point point) {
  bool inside = false;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const Segment next = edge(polygon, i);
    if (lies_on(point, next)) return true;
    const bool rises = next.to.y > point.y;
    if (rises != (next.from.y > point.y) && rises == (side(next, point) > 0)) inside = !inside;
  }
  return inside;
}

bool within(Point point, std::span<const Point> polygon, Length limit) {
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    if (within(point, edge(polygon, i), limit)) return true;
  }
  return contains(polygon, point);
}

bool touch(Segment segment, std::span<const Point> polygon) {
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    if (touch(segment, edge(polygon, i))) return true;
  }
  return contains(polygon, segment.from);
}

void add_stretches_inside(Segment line, std::span<const Point> polygon, std::vector<Stretch>& stretches) {
  if (line.from == line.to) return;
  const Micrometres length = fine_length(line);
  // A corner on the line is counted as lying to one side of it, and then to the other, which takes in the edge.
  bool grazes = false;
  for (const int threshold : {1, 0}) {
    std::vector<Micrometres> crossings;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
      const Segment next = edge(polygon, i);
      const auto start = side(line, next.from);
      grazes = grazes || start == 0;
      if ((start >= threshold) != (side(line, next.to) >= threshold)) crossings.push_back(crossing(line, length, next));
    }
    std::ranges::sort(crossings);
    for (std::size_t i = 0; i + 1 < crossings.size(); i += 2) {
      const Stretch inside{std::max<Micrometres>(crossings[i], 0), std::min(crossings[i + 1], length)};
      if (inside.from < inside.to) stretches.push_back(inside);
    }
    if (!grazes) break;
  }
}

Micrometres total_length(std::vector<Stretch> stretches) {
  std::ranges::sort(stretches, {}, &Stretch::from);
  Micrometres total = 0;
  Micrometres reached = 0;
  for (const auto& stretch : stretches) {
    total += std::max<Micrometres>(stretch.to - std::max(stretch.from, reached), 0);
    reached = std::max(reached, stretch.to);
  }
  return total;
}

}  // namespace starshell
