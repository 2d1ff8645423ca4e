#include "common/cells.hpp"

#include <gtest/gtest.h>

namespace starshell {
namespace {

constexpr CellBoard board{8, 6};

TEST(Cells, ACellOffTheBoardIsRefusedWithTheBoardsExtent) {
  EXPECT_EQ(board.read("h 6").value(), (Point{7, 5}));
  EXPECT_EQ(board.read("i2").error().reason, "I2 is off the map, which runs from A1 to H6.");
  EXPECT_EQ(board.read("3,4").error().reason,
            "\"3,4\" is not a place. Give a column's letter and a row's number, from A1 to H6.");
}

TEST(Cells, AListHoldsCellsAndBlocksInTheOrderGivenAndEachOnce) {
  const std::vector<Point> expected{{2, 3}, {0, 0}, {1, 0}, {0, 1}, {1, 1}};
  EXPECT_EQ(board.read_several("C4 A1-B2").value(), expected);
  EXPECT_EQ(board.read_several("c 4, b2 – a1 and B1").value(), expected);
  for (const auto* text : {"", "A1-", "-A1", "A1-J9", "A1 2"}) EXPECT_FALSE(board.read_several(text)) << text;
  EXPECT_EQ(board.read_several("A1 Barn").error().reason, board.read("Barn").error().reason);
}

}  // namespace
}  // namespace starshell
