#include "geometry/ground.hpp"

#include <gtest/gtest.h>

#include "geometry/light.hpp"

namespace starshell {
namespace {

using enum TerrainKind;

constexpr Length depth{50};

Ground ground_with(std::vector<Terrain> terrain) { return {{1000, 1000}, std::move(terrain)}; }

Terrain square(TerrainKind kind, Point corner, int size) {
  return {kind, "", {corner, corner + Point{size, 0}, corner + Point{size, size}, corner + Point{0, size}}};
}

bool sees(const Ground& ground, Point a, Point b, const Doors& open = {}) {
  EXPECT_EQ(ground.sight(a, b, open, depth), ground.sight(b, a, open, depth));
  return ground.sight(a, b, open, depth);
}

TEST(Sight, ALineThroughAWallsEndIsBlockedAndOneAMillimetreOffIsNot) {
  const auto ground = ground_with({{wall, "", {{100, 100}, {100, 200}}}});
  EXPECT_FALSE(sees(ground, {0, 100}, {200, 100}));
  EXPECT_FALSE(sees(ground, {0, 300}, {200, 100}));
  EXPECT_TRUE(sees(ground, {0, 99}, {200, 99}));
  EXPECT_TRUE(sees(ground, {0, 301}, {200, 100}));
}

TEST(Sight, NothingPassesThroughAJoint) {
  const auto ground = ground_with({{wall, "", {{100, 0}, {100, 100}}}, {wall, "", {{100, 100}, {0, 100}}}});
  EXPECT_FALSE(sees(ground, {50, 50}, {150, 150}));
  EXPECT_FALSE(sees(ground, {50, 150}, {150, 50}));
  EXPECT_NE(ground.obstacle({{50, 50}, {150, 150}}, {}), nullptr);
  EXPECT_FALSE(shines_on({{50, 50}, {200}, {}}, {150, 150}, ground, {}, depth));
}

TEST(Sight, ALineAlongAWallIsBlockedOnlyWhereTheyOverlap) {
  const auto ground = ground_with({{wall, "", {{100, 100}, {200, 100}}}});
  EXPECT_FALSE(sees(ground, {0, 100}, {300, 100}));
  EXPECT_TRUE(sees(ground, {0, 100}, {99, 100}));
  EXPECT_TRUE(sees(ground, {0, 101}, {300, 101}));
}

TEST(Sight, AnOpenDoorLetsItThroughButNotAtThePosts) {
  const auto ground = ground_with(
      {{wall, "", {{100, 0}, {100, 80}}}, {door, "", {{100, 80}, {100, 120}}}, {wall, "", {{100, 120}, {100, 200}}}});
  EXPECT_FALSE(sees(ground, {0, 100}, {200, 100}, {false}));
  EXPECT_TRUE(sees(ground, {0, 100}, {200, 100}, {true}));
  EXPECT_FALSE(sees(ground, {0, 80}, {200, 80}, {true}));
}

TEST(Sight, FiveCentimetresOfWoodLetItThroughAndMoreDoesNot) {
  const auto ground = ground_with({square(wood, {100, 100}, 300)});
  EXPECT_TRUE(sees(ground, {0, 200}, {150, 200}));
  EXPECT_FALSE(sees(ground, {0, 200}, {151, 200}));
  // 3-4-5: it enters at 100,200 and has gone exactly 5 cm at 130,240.
  EXPECT_TRUE(sees(ground, {70, 160}, {130, 240}));
  EXPECT_FALSE(sees(ground, {70, 160}, {133, 244}));
}

TEST(Sight, SeparateWoodsAddUpAndOverlappingOnesDoNot) {
  EXPECT_FALSE(sees(ground_with({square(wood, {100, 0}, 30), square(wood, {200, 0}, 30)}), {0, 10}, {300, 10}));
  EXPECT_TRUE(sees(ground_with({square(wood, {100, 0}, 30), square(wood, {110, 0}, 30)}), {0, 10}, {300, 10}));
}

TEST(Sight, EveryEdgeOfAWoodIsPartOfIt) {
  const auto ground = ground_with({square(wood, {100, 100}, 100)});
  for (const int edge : {100, 200}) {
    EXPECT_FALSE(sees(ground, {0, edge}, {300, edge}));
    EXPECT_FALSE(sees(ground, {edge, 0}, {edge, 300}));
  }
  EXPECT_TRUE(sees(ground, {0, 200}, {200, 0}));  // touches one corner
}

TEST(Going, AHedgeIsPaidForOnceEvenAtAJointOrAStop) {
  const auto ground = ground_with({{hedge, "", {{100, 0}, {100, 100}, {120, 200}}}});
  EXPECT_EQ(ground.going({{50, 100}, {150, 100}}).hedges, 1);
  EXPECT_EQ(ground.going({{50, 50}, {100, 50}}).hedges + ground.going({{100, 50}, {150, 50}}).hedges, 1);
  EXPECT_EQ(ground.going({{50, 50}, {99, 50}}).hedges, 0);
}

TEST(Going, WindowsAndWaterStopAMoveButNotALook) {
  const auto ground = ground_with({{window, "", {{100, 0}, {100, 100}}}, square(water, {300, 0}, 100)});
  EXPECT_EQ(ground.obstacle({{0, 50}, {200, 50}}, {})->kind, window);
  EXPECT_EQ(ground.obstacle({{200, 50}, {500, 50}}, {})->kind, water);
  EXPECT_TRUE(sees(ground, {0, 50}, {500, 50}));
}

TEST(Light, AWindowLightsAQuarterCircleEdgesIncluded) {
  const auto ground = ground_with({});
  const auto lit = [&](Point point) { return shines_on({{500, 500}, {100}, 90}, point, ground, {}, depth); };
  EXPECT_TRUE(lit({600, 500}));
  EXPECT_TRUE(lit({550, 550}));
  EXPECT_TRUE(lit({550, 450}));
  EXPECT_FALSE(lit({550, 551}));
  EXPECT_FALSE(lit({601, 500}));
  EXPECT_FALSE(lit({490, 500}));
}

TEST(Light, TheOutlineThatIsDrawnAgreesWithWhatIsLit) {
  const auto ground = ground_with({{wall, "", {{540, 470}, {540, 530}}}, square(wood, {380, 400}, 100)});
  for (const auto facing : {std::optional<int>{}, std::optional(100), std::optional(-30)}) {
    const Pool pool{{500, 500}, {150}, facing};
    const Polygon edge = outline(pool, ground, {}, depth);
    int lit = 0;
    int wrong = 0;
    for (int x = 340; x <= 660; x += 4) {
      for (int y = 340; y <= 660; y += 4) {
        const bool shines = shines_on(pool, {x, y}, ground, {}, depth);
        lit += shines ? 1 : 0;
        wrong += shines != contains(edge, {x, y}) ? 1 : 0;
      }
    }
    EXPECT_GT(lit, 200);
    EXPECT_LT(wrong * 100, lit * 8);
  }
}

}  // namespace
}  // namespace starshell
