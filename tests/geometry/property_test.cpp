// The geometry against slow methods that share no code with it.
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <cmath>
#include <random>

#include "geometry/ground.hpp"

namespace starshell {
namespace {

// Solves a.from + s * along = b.from + t * other by Cramer's rule, and wants both fractions in [0, 1].
bool meet_by_algebra(Segment a, Segment b) {
  const long ax = a.to.x - a.from.x, ay = a.to.y - a.from.y;
  const long bx = b.to.x - b.from.x, by = b.to.y - b.from.y;
  const long gx = b.from.x - a.from.x, gy = b.from.y - a.from.y;
  const long determinant = ax * by - ay * bx;
  const long s = gx * by - gy * bx;
  const long t = gx * ay - gy * ax;
  if (determinant > 0) return s >= 0 && s <= determinant && t >= 0 && t <= determinant;
  if (determinant < 0) return s <= 0 && s >= determinant && t <= 0 && t >= determinant;
  // Parallel: they meet if they share a line and their boxes overlap.
  const auto overlap = [](int a1, int a2, int b1, int b2) {
    return std::max(std::min(a1, a2), std::min(b1, b2)) <= std::min(std::max(a1, a2), std::max(b1, b2));
  };
  return s == 0 && t == 0 && overlap(a.from.x, a.to.x, b.from.x, b.to.x) && overlap(a.from.y, a.to.y, b.from.y, b.to.y);
}

// Points are taken from a coarse lattice, so that ends, joints and lines along walls come up all the time.
class Scatter {
 public:
  explicit Scatter(std::uint64_t seed) : random_(seed) {}

  int below(int limit) { return static_cast<int>(random_() % static_cast<std::uint64_t>(limit)); }
  Point point() { return {below(41) * 25, below(41) * 25}; }
  Point near(Point from, int steps) {
    const auto shifted = [&](int at) { return std::clamp(at + (below(2 * steps + 1) - steps) * 25, 0, 1000); };
    return {shifted(from.x), shifted(from.y)};
  }

  std::vector<Terrain> walls(int count) {
    std::vector<Terrain> all;
    while (std::ssize(all) < count) {
      const Point from = !all.empty() && below(2) == 0 ? all.back().points.back() : point();
      if (const Point to = near(from, 3); to != from) all.push_back({TerrainKind::wall, "", {from, to}});
    }
    return all;
  }

 private:
  std::mt19937_64 random_;
};

TEST(SightProperty, AgreesWithTestingEveryWallByAlgebra) {
  int blocked = 0;
  int clear = 0;
  int grazing = 0;
  EXPECT_TRUE(rc::check([&](std::uint64_t seed) {
    Scatter scatter(seed);
    const auto walls = scatter.walls(1 + scatter.below(200));
    const Ground ground({1000, 1000}, walls);
    for (int i = 0; i < 50; ++i) {
      const Point a = scatter.point();
      const Point b = scatter.near(a, i % 5 == 0 ? 40 : 6);
      bool meets = false;
      for (const auto& wall : walls) {
        meets = meets || meet_by_algebra({a, b}, {wall.points[0], wall.points[1]});
        grazing += meet_by_algebra({a, b}, {wall.points[0], wall.points[0]}) ? 1 : 0;
      }
      ++(meets ? blocked : clear);
      RC_ASSERT(ground.sight(a, b, {}, {50}) == !meets);
      RC_ASSERT(ground.sight(b, a, {}, {50}) == !meets);
      RC_ASSERT((ground.obstacle({a, b}, {}) != nullptr) == meets);
    }
  }));
  EXPECT_GT(std::min({blocked, clear, grazing}), 100);
}

RC_GTEST_PROP(NearnessProperty, AgreesWithFloatingPoint, (std::uint64_t seed)) {
  Scatter scatter(seed);
  const auto walls = scatter.walls(150);
  const Ground ground({1000, 1000}, walls);
  const Point point{scatter.below(1001), scatter.below(1001)};
  double nearest = 1e9;
  for (const auto& wall : walls) {
    const Point along = wall.points[1] - wall.points[0];
    const Point to = point - wall.points[0];
    const double part =
        std::clamp(1.0 * (to.x * along.x + to.y * along.y) / (along.x * along.x + along.y * along.y), 0.0, 1.0);
    nearest = std::min(nearest, std::hypot(to.x - part * along.x, to.y - part * along.y));
  }
  RC_ASSERT(ground.near(TerrainKind::wall, point, {static_cast<int>(nearest + 1.001)}));
  RC_ASSERT(nearest < 1 || !ground.near(TerrainKind::wall, point, {static_cast<int>(nearest - 0.001)}));
}

RC_GTEST_PROP(WoodProperty, TheLengthInsideAgreesWithSampling, (std::uint64_t seed)) {
  Scatter scatter(seed);
  Polygon wood;
  for (int corners = 3 + scatter.below(5); corners > 0; --corners)
    wood.push_back({scatter.below(1000), scatter.below(1000)});
  const Segment line{scatter.point(), scatter.point()};
  constexpr int samples = 2000;
  int inside = 0;
  for (int i = 0; i < samples; ++i) {
    const double x = line.from.x + (line.to.x - line.from.x) * (i + 0.5) / samples;
    const double y = line.from.y + (line.to.y - line.from.y) * (i + 0.5) / samples;
    bool odd = false;
    for (std::size_t j = 0; j < wood.size(); ++j) {
      const Point p = wood[j];
      const Point q = wood[(j + 1) % wood.size()];
      if ((p.y > y) != (q.y > y) && x < p.x + (y - p.y) * (q.x - p.x) / (q.y - p.y)) odd = !odd;
    }
    inside += odd ? 1 : 0;
  }
  const double expected = std::hypot(line.to.x - line.from.x, line.to.y - line.from.y) * inside / samples;
  const Ground ground({1000, 1000}, {{TerrainKind::wood, "", wood}});
  RC_ASSERT(std::abs(static_cast<double>(ground.going(line).slow) / 1000 - expected) < 3);
}

RC_GTEST_PROP(StrideProperty, NoneIsOverFiveMillimetresAndAllKeepToTheLine, (std::uint64_t seed)) {
  Scatter scatter(seed);
  const Segment leg{{scatter.below(300), scatter.below(300)}, {scatter.below(300), scatter.below(300)}};
  Point last = leg.from;
  for (const auto point : strides_along(leg, {5})) {
    RC_ASSERT(std::hypot(point.x - last.x, point.y - last.y) <= 5);
    RC_ASSERT(within(point, leg, {1}));
    last = point;
  }
  RC_ASSERT(last == leg.to);
}

RC_GTEST_PROP(StrideProperty, RoundingNeverPutsAPieceInOrBehindAWallThatItSkirts, (std::uint64_t seed)) {
  Scatter scatter(seed);
  const Segment leg{{10, 10}, {200 + scatter.below(40), 11 + scatter.below(40)}};
  const Point start = point_along(leg, {20 + scatter.below(50)}) + Point{0, scatter.below(2)};
  const Segment wall{start, point_along(leg, {100 + scatter.below(50)}) + Point{0, scatter.below(2)}};
  RC_PRE(!meet_by_algebra(leg, wall));
  const Ground ground({1000, 1000}, {{TerrainKind::wall, "", {wall.from, wall.to}}});
  for (const auto point : ground.strides(leg, {5}, {})) RC_ASSERT(!meet_by_algebra({leg.from, point}, wall));
}

}  // namespace
}  // namespace starshell
