#include "geometry/hexes.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <map>
#include <numbers>
#include <random>

#include "common/cells.hpp"

namespace starshell::hexes {
namespace {

Point at(std::string_view name) { return read_cell(name).value(); }

Sight sight_past(std::string_view from, std::string_view to, std::string_view obstacles) {
  return sight(at(from), at(to), CellBoard{26, 26}.read_several(obstacles).value());
}

// The brute force knows only that a hex is the set of points nearest to its centre.
struct Spot {
  double x = 0;
  double y = 0;
};

Spot middle_of(Point hex) { return {hex.x + (hex.y % 2 == 0 ? 0 : 0.5), hex.y * std::numbers::sqrt3 / 2}; }

double apart(Spot a, Spot b) { return std::hypot(a.x - b.x, a.y - b.y); }

// For many points along the line, the hex that holds each, or the two that share it. With a prime count no point
// falls on a corner, or on an edge that the line merely crosses.
std::vector<std::vector<Point>> hexes_along(Point a, Point b) {
  constexpr int points = 1009;
  std::vector<std::vector<Point>> met;
  for (int i = 1; i < points; ++i) {
    const double part = static_cast<double>(i) / points;
    const Spot spot{std::lerp(middle_of(a).x, middle_of(b).x, part), std::lerp(middle_of(a).y, middle_of(b).y, part)};
    const Point near{static_cast<int>(spot.x), static_cast<int>(spot.y / middle_of({0, 1}).y)};
    double least = 9;
    std::vector<Point> nearest;
    for (int n = 0; n < 6; ++n) {
      const Point hex = near + Point{n % 3 - 1, n / 3};
      const double away = apart(spot, middle_of(hex));
      if (away < least - 1e-9) nearest.clear();
      if (away < least + 1e-9) nearest.push_back(hex);
      least = std::min(least, away);
    }
    if (met.empty() || met.back() != nearest) met.push_back(nearest);
  }
  return met;
}

TEST(Hexes, TheSecondRowLiesHalfAHexToTheRight) {
  EXPECT_THAT(neighbours(at("C2")), testing::ElementsAre(at("D1"), at("D2"), at("D3"), at("C3"), at("B2"), at("C1")));
  EXPECT_THAT(neighbours(at("C3")), testing::ElementsAre(at("C2"), at("D3"), at("C4"), at("B4"), at("B3"), at("B2")));
}

TEST(Hexes, RangeIsTheFewestStepsBetweenHexesWhoseCentresAreOneApart) {
  const auto all = CellBoard{8, 6}.cells();
  for (const Point from : all) {
    std::map<Point, int> steps{{from, 0}};
    std::vector<Point> queue{from};
    for (std::size_t next = 0; next < queue.size(); ++next) {
      const Point hex = queue[next];
      EXPECT_EQ(range(from, hex), steps[hex]) << cell_name(from) << " to " << cell_name(hex);
      for (const Point other : all) {
        if (apart(middle_of(hex), middle_of(other)) < 1.01 && steps.emplace(other, steps[hex] + 1).second)
          queue.push_back(other);
      }
    }
  }
}

TEST(Hexes, AnObstacleBlocksTheLineThroughItButNotToOrFromIt) {
  EXPECT_EQ(sight_past("A1", "D1", "B1"), Sight::blocked);
  EXPECT_EQ(sight_past("A1", "D1", "A1 D1 E1 B2"), Sight::clear);
}

TEST(Hexes, AlongTheEdgeOfOneObstacleIsObscuredAndBetweenTwoIsBlocked) {
  EXPECT_EQ(sight_past("C1", "C3", "B2"), Sight::obscured);
  EXPECT_EQ(sight_past("C1", "C3", "B2 C2"), Sight::blocked);
  EXPECT_EQ(sight_past("A1", "B2", "B1"), Sight::obscured);
  EXPECT_EQ(sight_past("A1", "B2", "B1 A2"), Sight::blocked);
  EXPECT_EQ(sight_past("C1", "C5", "B2 C4"), Sight::obscured) << "on either hand, but not side by side";
}

TEST(Hexes, TouchingACornerIsNothing) {
  // A1 to E2 passes exactly through the corner that B1, C1 and B2 share.
  EXPECT_EQ(sight_past("A1", "E2", "B2"), Sight::clear);
  EXPECT_EQ(sight_past("A1", "E2", "C1"), Sight::blocked);
}

TEST(Hexes, SightAgreesWithWalkingTheLineAndIsTheSameBothWays) {
  const auto all = CellBoard{9, 8}.cells();
  std::mt19937 random(1);  // NOLINT: the same boards every time
  std::map<Sight, int> seen;
  for (const Point a : {at("A1"), at("A2"), at("E4"), at("I7")}) {
    for (const Point b : all) {
      const auto met = hexes_along(a, b);
      // Each hex alone, and then random maps.
      for (std::size_t trial = 0; trial < all.size() + 30; ++trial) {
        std::vector<Point> obstacles;
        for (std::size_t i = 0; i < all.size(); ++i) {
          if (trial < all.size() ? i == trial : random() % 4 == 0) obstacles.push_back(all[i]);
        }
        Sight expected = Sight::clear;
        for (const auto& hexes : met) {
          const auto blocking = std::ranges::count_if(
              hexes, [&](Point hex) { return hex != a && hex != b && std::ranges::count(obstacles, hex) > 0; });
          if (blocking > 0)
            expected = std::max(expected, blocking == std::ssize(hexes) ? Sight::blocked : Sight::obscured);
        }
        ++seen[expected];
        ASSERT_EQ(sight(a, b, obstacles), expected) << cell_name(a) << " to " << cell_name(b) << ", trial " << trial;
        ASSERT_EQ(sight(b, a, obstacles), expected) << cell_name(b) << " to " << cell_name(a) << ", trial " << trial;
      }
    }
  }
  EXPECT_GT(seen[Sight::obscured], 200);
  EXPECT_GT(seen[Sight::blocked], 2000);
}

}  // namespace
}  // namespace starshell::hexes
