#include "geometry/light.hpp"

#include <cstdlib>

namespace starshell {
namespace {

constexpr int degrees_between_rays = 9;
constexpr std::size_t most_corners = 100;

bool faces(const Pool& pool, Point direction) {
  if (!pool.facing) return true;
  const Point ahead = heading(*pool.facing);
  return dot(ahead, direction) >= std::abs(cross(ahead, direction));
}

// Evenly round the pool, and to either side of each corner so that shadows have sharp edges. Clockwise from behind.
std::vector<Point> rays(const Pool& pool, const Ground& ground, const Doors& open) {
  const int facing = pool.facing.value_or(0);
  std::vector<Point> directions;
  const int spread = pool.facing ? 90 : 359;
  for (int turned = 0; turned <= spread; turned += degrees_between_rays) {
    directions.push_back(heading(facing - 45 + turned));
  }
  const auto corners = ground.corners_near(pool.at, pool.radius, open);
  for (std::size_t i = 0; i < corners.size(); i += corners.size() / most_corners + 1) {
    const Point to_corner = point_along({{}, corners[i] - pool.at}, {16384});
    const Point aside{to_corner.y / 64, -to_corner.x / 64};
    for (const auto direction : {to_corner + aside, to_corner - aside}) {
      if (direction != Point{} && faces(pool, direction)) directions.push_back(direction);
    }
  }
  const Point ahead = heading(facing);
  const auto on_the_left = [&](Point direction) {
    const auto turn = cross(ahead, direction);
    return turn < 0 || (turn == 0 && dot(ahead, direction) < 0);
  };
  std::ranges::stable_sort(directions, [&](Point a, Point b) {
    return on_the_left(a) != on_the_left(b) ? on_the_left(a) : cross(a, b) > 0;
  });
  return directions;
}

}  // namespace

bool shines_on(const Pool& pool, Point point, const Ground& ground, const Doors& open, Length wood_depth) {
  return within(pool.at, point, pool.radius) && faces(pool, point - pool.at) &&
         ground.sight(pool.at, point, open, wood_depth);
}

Polygon outline(const Pool& pool, const Ground& ground, const Doors& open, Length wood_depth) {
  return outline(pool, ground, open, [&](Point point) { return ground.sight(pool.at, point, open, wood_depth); });
}

Polygon outline(const Pool& pool, const Ground& ground, const Doors& open, const std::function<bool(Point)>& reaches) {
  Polygon edge;
  if (pool.facing) edge.push_back(pool.at);
  for (const auto direction : rays(pool, ground, open)) {
    const Segment ray{pool.at, pool.at + direction};
    int lit = 0;
    for (int dark = pool.radius.mm + 1, guess = pool.radius.mm; dark - lit > 1; guess = (lit + dark) / 2) {
      (reaches(point_along(ray, {guess})) ? lit : dark) = guess;
    }
    const Point end = point_along(ray, {lit});
    if (edge.empty() || edge.back() != end) edge.push_back(end);
  }
  return edge;
}

}  // namespace starshell
