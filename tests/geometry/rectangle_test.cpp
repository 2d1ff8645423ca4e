#include "geometry/rectangle.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

namespace starshell {
namespace {

Rectangle regiment(Point centre, int facing = 0) { return Rectangle(centre, facing, {120}, {20}); }

TEST(Rectangle, CornersRunClockwiseFromTheFrontLeft) {
  EXPECT_EQ(regiment({100, 100}).corners(), (std::array<Point, 4>{{{40, 90}, {160, 90}, {160, 110}, {40, 110}}}));
  EXPECT_EQ(regiment({100, 100}, 90).corners(), (std::array<Point, 4>{{{110, 40}, {110, 160}, {90, 160}, {90, 40}}}));
}

TEST(Rectangle, BearingsAgreeWithTheArcTangent) {
  for (int x = -300; x <= 300; x += 25) {
    for (int y = -310; y <= 310; y += 31) {
      if (x == 0 && y == 0) continue;
      const double exact = std::atan2(x, -y) * 180 / std::numbers::pi;
      EXPECT_LE(std::abs(std::remainder(bearing_of({x, y}) - exact, 360)), 0.51) << x << "," << y;
    }
  }
}

TEST(Rectangle, DistanceIsBetweenNearestPoints) {
  EXPECT_EQ(distance(regiment({0, 0}), regiment({30, 120})), Length{100});
  // Corner to corner, 30 across and 40 down.
  EXPECT_EQ(distance(regiment({0, 0}), regiment({150, 60})), Length{50});
  EXPECT_TRUE(within(regiment({0, 0}), regiment({150, 60}), {50}));
  EXPECT_FALSE(within(regiment({0, 0}), regiment({150, 60}), {49}));
  EXPECT_EQ(distance(regiment({0, 0}), Rectangle({0, -50})), Length{40});
  EXPECT_EQ(distance(regiment({0, 0}), Rectangle({5, 5})), Length{0});
}

TEST(Rectangle, TheShortestLineIsTheSameFromEitherEnd) {
  for (int facing = 0; facing < 360; facing += 15) {
    const Segment there = shortest_line(regiment({0, 0}), regiment({40, 150}, facing));
    const Segment back = shortest_line(regiment({40, 150}, facing), regiment({0, 0}));
    EXPECT_TRUE(there.from == back.to && there.to == back.from) << facing;
  }
}

TEST(Rectangle, TwoThatCrossOverlapThoughNoCornerIsInside) {
  EXPECT_TRUE(overlap(regiment({0, 0}), regiment({0, 0}, 90), {2}));
  EXPECT_EQ(distance(regiment({0, 0}), regiment({10, 0}, 90)), Length{0});
}

TEST(Rectangle, TwoSetEdgeToEdgeTouchWithoutOverlappingAtEveryFacing) {
  for (int facing = 0; facing < 360; ++facing) {
    const Rectangle one = regiment({500, 500}, facing);
    const Rectangle other = regiment(one.to_table({17, -20}), facing + 180);
    EXPECT_FALSE(overlap(one, other, {2})) << facing;
    EXPECT_TRUE(within(one, other, {3})) << facing;
    EXPECT_EQ(face_toward(one, other, {3}), Face::front) << facing;
    EXPECT_TRUE(overlap(one, other.at(one.to_table({17, -14})), {2})) << facing;
  }
}

TEST(Rectangle, TheFaceTowardAnotherIsTheOneThatItIsFarthestBeyond) {
  EXPECT_EQ(face_toward(regiment({0, 0}), regiment({200, -30}), {}), Face::right);
  EXPECT_EQ(face_toward(regiment({0, 0}), regiment({-130, 90}), {}), Face::rear);
  EXPECT_EQ(face_toward(regiment({0, 0}, 90), regiment({0, -200}), {}), Face::left);
}

TEST(Rectangle, APolygonOverlapsWhetherItCrossesHoldsOrIsHeld) {
  const Polygon wood{{0, 0}, {300, 0}, {300, 300}, {0, 300}};
  EXPECT_TRUE(overlap(regiment({150, 150}), wood, {2}));
  EXPECT_TRUE(overlap(regiment({340, 150}), wood, {2}));
  EXPECT_FALSE(overlap(regiment({360, 150}), wood, {2}));
  EXPECT_TRUE(overlap(regiment({0, 0}), Polygon{{0, 0}, {5, 0}, {0, 5}}, {2}));
}

}  // namespace
}  // namespace starshell
