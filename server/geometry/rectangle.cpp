#include "geometry/rectangle.hpp"

#include <algorithm>
#include <cstdlib>
#include <limits>

namespace starshell {
namespace {

constexpr std::int64_t heading_length = 16'384;
constexpr std::array all_faces{Face::front, Face::right, Face::rear, Face::left};

int in_millimetres(std::int64_t scaled) {
  return static_cast<int>((scaled + (scaled < 0 ? -heading_length : heading_length) / 2) / heading_length);
}

bool may_be_within(const Rectangle& a, const Rectangle& b, Length limit) {
  return within(a.centre(), b.centre(), a.radius() + b.radius() + limit);
}

}  // namespace

int bearing_of(Point direction) {
  if (direction == Point{}) return 0;
  // The last whole degree that the direction is not anticlockwise of, within its half of the compass.
  int below = direction.x >= 0 ? 0 : 180;
  for (int above = below + 180; above - below > 1;) {
    const int middle = (below + above) / 2;
    (cross(heading(middle), direction) >= 0 ? below : above) = middle;
  }
  const auto miss = [&](int degrees) { return std::abs(cross(heading(degrees), direction)); };
  return compass(miss(below) <= miss(below + 1) ? below : below + 1);
}

Point turned(Point offset, int degrees) {
  const Point north = heading(degrees);
  return {in_millimetres(-dot(offset, {north.y, north.x})), in_millimetres(dot(offset, {north.x, -north.y}))};
}

Rectangle::Rectangle(Point centre, int facing, Length width, Length depth)
    : centre_(centre),
      facing_(compass(facing)),
      width_(width),
      depth_(depth),
      radius_{std::max(width.mm, depth.mm) / 2 + std::min(width.mm, depth.mm) / 4 + 2} {
  const Point front_left = turned({-width.mm / 2, -depth.mm / 2}, facing_);
  const Point front_right = turned({width.mm / 2, -depth.mm / 2}, facing_);
  corners_ = {centre + front_left, centre + front_right, centre - front_left, centre - front_right};
}

Segment Rectangle::edge(Face face) const {
  const auto first = static_cast<std::size_t>(face);
  return {corners_[first], corners_[(first + 1) % corners_.size()]};
}

Rectangle bounds_of(std::span<const Point> points) {
  const auto [left, right] = std::ranges::minmax(points, {}, &Point::x);
  const auto [top, bottom] = std::ranges::minmax(points, {}, &Point::y);
  const Point centre{(left.x + right.x) / 2, (top.y + bottom.y) / 2};
  return Rectangle(centre, 0, {2 * (right.x - centre.x)}, {2 * (bottom.y - centre.y)});
}

Length clearance(const Rectangle& own, Face face, const Rectangle& other) {
  const Point outward = heading(own.facing(face));
  auto least = std::numeric_limits<std::int64_t>::max();
  for (const Point corner : other.corners()) least = std::min(least, dot(corner - own.centre(), outward));
  const Length across = face == Face::front || face == Face::rear ? own.depth() : own.width();
  return {in_millimetres(least) - across.mm / 2};
}

Face face_toward(const Rectangle& own, const Rectangle& other, Length bias) {
  return std::ranges::max(all_faces, {}, [&](Face face) {
    return clearance(own, face, other) + (face == Face::front || face == Face::rear ? bias : Length{});
  });
}

bool overlap(const Rectangle& a, const Rectangle& b, Length slack) {
  return may_be_within(a, b, {}) && std::ranges::all_of(all_faces, [&](Face face) {
           return clearance(a, face, b).mm < -slack.mm && clearance(b, face, a).mm < -slack.mm;
         });
}

bool overlap(const Rectangle& rectangle, std::span<const Point> polygon, Length slack) {
  const auto shrunk = [&](Length side) { return std::max(side - slack * 2, Length{}); };
  const Rectangle core(rectangle.centre(), rectangle.facing(), shrunk(rectangle.width()), shrunk(rectangle.depth()));
  return std::ranges::any_of(all_faces, [&](Face face) { return touch(core.edge(face), polygon); }) ||
         (!polygon.empty() && contains(core.corners(), polygon.front()));
}

Segment shortest_line(const Rectangle& a, const Rectangle& b) {
  if (b.centre() < a.centre()) {
    const Segment back = shortest_line(b, a);
    return {back.to, back.from};
  }
  if (overlap(a, b, {})) return {a.centre(), a.centre()};
  Segment best{a.corners().front(), b.corners().front()};
  const auto consider = [&](Point from, Point to) {
    if (distance_squared(from, to) < distance_squared(best.from, best.to)) best = {from, to};
  };
  for (const Face face : all_faces) {
    for (const Point corner : a.corners()) consider(corner, nearest_point(b.edge(face), corner));
    for (const Point corner : b.corners()) consider(nearest_point(a.edge(face), corner), corner);
  }
  return best;
}

Length distance(const Rectangle& a, const Rectangle& b) {
  const Segment line = shortest_line(a, b);
  return distance(line.from, line.to);
}

bool within(const Rectangle& a, const Rectangle& b, Length limit) {
  if (!may_be_within(a, b, limit)) return false;
  if (within(a.centre(), b.centre(), limit)) return true;
  const Segment line = shortest_line(a, b);
  return within(line.from, line.to, limit);
}

}  // namespace starshell
