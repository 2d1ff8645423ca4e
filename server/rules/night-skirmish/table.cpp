#include "night/table.hpp"

namespace starshell::night {

bool Table::at_door(Point point, std::size_t door) const {
  const auto& points = ground().door(door).points;
  for (std::size_t end = 1; end < points.size(); ++end) {
    const Segment leaf{points[end - 1], points[end]};
    if (!within(point, leaf, night().contact)) continue;
    // Reach for it a little inside its ends, where it meets the wall.
    const Length inset{std::min(3, distance(leaf.from, leaf.to).mm / 2)};
    const Point handle = nearest_point({point_along(leaf, inset), point_along({leaf.to, leaf.from}, inset)}, point);
    const auto* between = ground().barrier({point, handle}, scene_.open);
    if (between == nullptr || between == &ground().door(door)) return true;
  }
  return false;
}

const Lamp* Table::lamp_over(Point point) const {
  for (std::size_t i = 0; i < setting_.lamps.size(); ++i) {
    if (scene_.burning[i] && shines(setting_.lamps[i].pool, point)) return &setting_.lamps[i];
  }
  return nullptr;
}

bool Table::under_carcass(Point point) const {
  return std::ranges::any_of(scene_.carcasses, [&](const Carcass& carcass) { return shines(pool_of(carcass), point); });
}

bool Table::light_may_fall_on(Segment line) const {
  constexpr Length rounding{1};
  const auto meets = [&](const Pool& pool) { return within(pool.at, line, pool.radius + rounding); };
  return std::ranges::any_of(setting_.lamps, meets, &Lamp::pool) ||
         std::ranges::any_of(scene_.carcasses, [&](const Carcass& carcass) { return meets(pool_of(carcass)); });
}

bool Table::has_cover(Point target, Point shooter) const {
  return ground().in(TerrainKind::wood, target) || ground().screened({shooter, target}, night().contact);
}

bool Table::hiding_place(Point point) const {
  using enum TerrainKind;
  constexpr std::array kinds{wall, door, window, hedge, wood};
  return std::ranges::any_of(kinds, [&](TerrainKind kind) { return ground().near(kind, point, night().contact); });
}

Length Table::cost(std::span<const Point> path) const {
  Micrometres total = 0;
  for (std::size_t end = 1; end < path.size(); ++end) {
    const Going going = ground().going({path[end - 1], path[end]});
    total += going.length;
    if (!setting_.free)
      total += going.slow * (night().slow_going - 1) + Micrometres{going.hedges} * night().hedge_cost.mm * 1000;
  }
  return {static_cast<int>((total + 999) / 1000)};
}

Point middle_of(const Terrain& terrain) {
  const auto& points = terrain.points;
  if (points.empty()) return {};
  if (is_line(terrain.kind)) {
    const Point ends = points[(points.size() - 1) / 2] + points[points.size() / 2];
    return {ends.x / 2, ends.y / 2};
  }
  Point sum;
  for (const auto point : points) sum = sum + point;
  const int count = static_cast<int>(points.size());
  return {sum.x / count, sum.y / count};
}

}  // namespace starshell::night
