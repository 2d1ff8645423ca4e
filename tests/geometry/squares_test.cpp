#include "geometry/squares.hpp"

#include <gtest/gtest.h>

#include <algorithm>

namespace starshell {
namespace {

bool clear_of(Point from, Point to, std::vector<Point> blocks) {
  return clear_between(from, to, [&](Point square) { return std::ranges::count(blocks, square) > 0; });
}

TEST(Squares, ADiagonalCountsAsOne) { EXPECT_EQ(squares_apart({1, 5}, {4, 3}), 3); }

TEST(Squares, ALineThroughACornerIsBlockedOnlyByBothSquares) {
  EXPECT_TRUE(clear_of({0, 0}, {2, 2}, {{1, 0}, {2, 1}}));
  EXPECT_FALSE(clear_of({0, 0}, {2, 2}, {{1, 0}, {0, 1}}));
  EXPECT_TRUE(clear_of({0, 0}, {3, 1}, {{2, 0}}));
  EXPECT_FALSE(clear_of({0, 0}, {3, 1}, {{2, 0}, {1, 1}}));
}

// A line enters a square when the square's corners lie on both sides of it.
TEST(Squares, OneSquareBlocksExactlyWhenTheLineEntersIt) {
  for (int to = 0; to < 15 * 15; ++to) {
    const Point end{to % 15 - 7, to / 15 - 7};
    for (int x = std::min(0, end.x); x <= std::max(0, end.x); ++x) {
      for (int y = std::min(0, end.y); y <= std::max(0, end.y); ++y) {
        const Point block{x, y};
        const bool enters = 2 * std::abs(end.x * y - end.y * x) < std::abs(end.x) + std::abs(end.y);
        const bool clear = !enters || block == Point{} || block == end;
        ASSERT_EQ(clear_of({}, end, {block}), clear);
        ASSERT_EQ(clear_of(end, {}, {block}), clear);
      }
    }
  }
}

TEST(Squares, TheSquareBehindIsTheNextThatTheLineEnters) {
  EXPECT_EQ(square_behind({3, 7}, {3, 3}), (Point{3, 2}));
  EXPECT_EQ(square_behind({0, 0}, {2, 2}), (Point{3, 3}));
  EXPECT_EQ(square_behind({5, 5}, {2, 4}), (Point{1, 4}));
}

}  // namespace
}  // namespace starshell
