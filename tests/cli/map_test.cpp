#include "client/map.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <regex>
#include <set>

#include "client/layout.hpp"
#include "common/text.hpp"
#include "views.hpp"

namespace starshell::cli {
namespace {

std::string sign_at(const Map& map, int column, int row) {
  return map.picture.at(static_cast<std::size_t>(row)).slice(column, 1).text();
}

// The column and row at which text first appears.
Point find_text(const Map& map, const std::string& text) {
  for (std::size_t row = 0; row < map.picture.size(); ++row) {
    const std::string line = map.picture[row].text();
    if (const auto at = line.find(text); at != std::string::npos) {
      return {display_width(line.substr(0, at)), static_cast<int>(row)};
    }
  }
  ADD_FAILURE() << text << " is not on the map:\n" << text_of(map.picture);
  return {};
}

// Four columns and a row go to the coordinates, so on a table of 120 by 90 a character is 1 cm by 2.
constexpr int columns_for_a_centimetre = 124;
constexpr int rows_for_two_centimetres = 46;

TEST(TableMap, ACharacterIsTwiceAsTallAsItIsWideWhicheverWayRoomIsShort) {
  const auto view = empty_view(wire::Board::TABLE, 1200, 900);
  const Map low = draw_map(view, {.columns = 200, .rows = 16});
  EXPECT_EQ(low.picture.size(), 1 + 15);
  EXPECT_EQ(low.columns(), 4 + 40);
  const Map narrow = draw_map(view, {.columns = 84, .rows = 100});
  EXPECT_EQ(narrow.picture.size(), 1 + 30);
  EXPECT_EQ(narrow.columns(), 4 + 80);
}

TEST(TableMap, APiecesSignStandsWhereTheEdgesSay) {
  auto view = empty_view(wire::Board::TABLE, 1200, 900);
  add_piece(view, 0, "7", Piece::REAL_MARKER, {300, 400});
  const Map map = draw_map(view, {.columns = columns_for_a_centimetre, .rows = rows_for_two_centimetres});
  EXPECT_EQ(find_text(map, "●7"), (Point{4 + 30, 1 + 20}));
  EXPECT_EQ(find_text(map, "30").x, 4 + 30);
  EXPECT_THAT(map.picture[1 + 20].text(), testing::StartsWith(" 40 "));
}

Piece& add_regiment(wire::View& view, const std::string& label, Point at, unsigned facing) {
  Piece& piece = add_piece(view, 0, label, Piece::FIGURE, at);
  piece.mutable_footprint()->set_width(120);
  piece.mutable_footprint()->set_depth(20);
  piece.set_facing(facing);
  return piece;
}

TEST(TableMap, AFootprintIsFilledWithArrowsThatPointTheWayItFaces) {
  auto view = empty_view(wire::Board::TABLE, 1200, 900);
  add_regiment(view, "7", {300, 410}, 0);
  add_regiment(view, "8", {810, 420}, 90);
  const Map map = draw_map(view, {.columns = columns_for_a_centimetre, .rows = rows_for_two_centimetres});
  EXPECT_EQ(map.picture.at(1 + 20).slice(4 + 23, 14).text(), " ↑↑↑↑↑↑@7↑↑↑↑ ");
  for (const std::size_t row : {18U, 19U, 20U, 22U, 23U})
    EXPECT_EQ(map.picture.at(1 + row).slice(4 + 80, 2).text(), "→→") << row;
  EXPECT_THAT(text_of(map.legend), HasSubstr("↑ facing"));
}

TEST(TableMap, APieceTooSmallToFillStillShowsItsFacingAndAMarkShowsNeither) {
  auto view = empty_view(wire::Board::TABLE, 1200, 900);
  add_piece(view, 0, "7", Piece::VEHICLE, {300, 400}).set_facing(225);
  add_regiment(view, "8", {800, 400}, 90).set_last_seen(1);
  const std::string picture = text_of(draw_map(view, {.columns = 64, .rows = 24}).picture);
  EXPECT_THAT(picture, HasSubstr("▬7↙"));
  EXPECT_THAT(picture, Not(HasSubstr("→")));
}

TEST(TableMap, APieceInTheFarCornerIsStillOnTheMap) {
  auto view = empty_view(wire::Board::TABLE, 1200, 900);
  add_piece(view, 1, "21", Piece::MARKER, {1200, 900});
  EXPECT_EQ(find_text(draw_map(view, {.columns = 44, .rows = 16}), "21?"), (Point{41, 15}));
}

TEST(TableMap, WallsJoinAtCornersAndADoorSitsInThem) {
  auto view = empty_view(wire::Board::TABLE, 120, 100);
  add_feature(view, Feature::WALL, Feature::LINE, {{25, 30}, {25, 10}, {85, 10}, {85, 90}, {25, 90}, {25, 70}});
  add_feature(view, Feature::DOOR, Feature::LINE, {{25, 30}, {25, 70}});
  const Map map = draw_map(view, {.columns = 16, .rows = 6});
  Page inside;
  for (std::size_t row = 1; row < map.picture.size(); ++row) inside.push_back(map.picture[row].slice(6, 7));
  EXPECT_THAT(plain(inside), ElementsAre("┌─────┐", "│     │", "■     │", "│     │", "└─────┘"));
}

TEST(TableMap, APieceCloseToAWallIsShownOnItsOwnSide) {
  auto view = empty_view(wire::Board::TABLE, 1200, 900);
  add_feature(view, Feature::WALL, Feature::LINE, {{0, 450}, {1200, 450}});
  add_piece(view, 0, "1", Piece::REAL_MARKER, {300, 440});
  add_piece(view, 1, "21", Piece::MARKER, {300, 460});
  const Map map = draw_map(view, {.columns = 44, .rows = 16});
  const int wall = find_text(map, "───").y;
  EXPECT_EQ(find_text(map, "●1").y, wall - 1);
  EXPECT_EQ(find_text(map, "?21").y, wall + 1);
}

RC_GTEST_PROP(TableMap, HoweverPiecesCrowdEachLabelCanBeReadOnce, ()) {
  auto view = empty_view(wire::Board::TABLE, 1200, 900);
  const int count = *rc::gen::inRange(1, 13);
  for (int number = 1; number <= count; ++number) {
    add_piece(view, 1, std::to_string(number), Piece::MARKER, {*rc::gen::inRange(0, 200), *rc::gen::inRange(0, 200)});
  }
  std::string ground;
  const Map map = draw_map(view, {.columns = 44, .rows = 16});
  for (std::size_t row = 1; row < map.picture.size(); ++row) ground += map.picture[row].slice(4, 40).text() + "\n";
  static const std::regex token(R"(\?(\d+)|(\d+)\?)");
  std::multiset<int> read;
  for (std::sregex_iterator match(ground.begin(), ground.end(), token), end; match != end; ++match) {
    read.insert(std::stoi((*match)[1].str() + (*match)[2].str()));
  }
  RC_ASSERT(std::ssize(read) == count);
  for (int number = 1; number <= count; ++number) RC_ASSERT(read.contains(number));
}

TEST(TableMap, ItSaysSoWhenThereIsNoRoomForEveryPiece) {
  auto view = empty_view(wire::Board::TABLE, 600, 400);
  for (int number = 10; number < 20; ++number) add_piece(view, 1, std::to_string(number), Piece::MARKER, {0, 0});
  // Six columns and two rows hold four labels of three characters.
  EXPECT_THAT(text_of(draw_map(view, {.columns = 10, .rows = 3}).legend), HasSubstr("no room for 6 pieces"));
}

TEST(TableMap, TheLegendHoldsOnlyWhatIsInSight) {
  const auto view = mill_view();
  EXPECT_THAT(plain(draw_map(view, {.columns = 44, .rows = 16}).legend),
              testing::UnorderedElementsAre("● real", "○ false", "? enemy marker", "♣ wood", "░ lit", "§ hedge",
                                            "─ wall", "■ door", "☼ light", "◆ objective"));
  EXPECT_THAT(plain(draw_map(view, {.columns = 44, .rows = 16, .zoom = 3, .centre = Point{0, 0}}).legend),
              ElementsAre("● real"));
}

TEST(TableMap, ZoomingPutsThePlaceInTheMiddle) {
  auto view = empty_view(wire::Board::TABLE, 1200, 900);
  add_piece(view, 0, "7", Piece::FIGURE, {700, 300});
  const Map map = draw_map(view, {.columns = 4 + 41, .rows = 1 + 15, .zoom = 2, .centre = Point{700, 300}});
  EXPECT_EQ(find_text(map, "@7"), (Point{4 + 20, 1 + 7}));
}

TEST(TableMap, ALitWoodShowsAsBoth) {
  auto view = empty_view(wire::Board::TABLE, 400, 400);
  add_feature(view, Feature::LIGHT, Feature::CIRCLE, {{200, 200}}).set_radius(150);
  add_feature(view, Feature::WOOD, Feature::POLYGON, {{0, 0}, {400, 0}, {400, 400}, {0, 400}});
  EXPECT_THAT(text_of(draw_map(view, {.columns = 44, .rows = 21}).picture), HasSubstr("♣░♣░♣░"));
}

TEST(TableMap, ALookFromANewerServerIsDrawnAsAMark) {
  auto view = empty_view(wire::Board::TABLE, 1200, 900);
  add_feature(view, static_cast<Feature::Look>(99), Feature::SPOT, {{600, 450}}).set_kind("minefield");
  EXPECT_THAT(plain(draw_map(view, {.columns = 44, .rows = 16}).legend), ElementsAre("¤ minefield"));
}

TEST(TableMap, WideCharactersInALabelKeepTheRowsEven) {
  auto view = empty_view(wire::Board::TABLE, 1200, 900);
  add_piece(view, 0, "忍者", Piece::FIGURE, {300, 400});
  const Map map = draw_map(view, {.columns = 44, .rows = 16});
  EXPECT_THAT(text_of(map.picture), HasSubstr("@忍者"));
  for (const auto& line : map.picture) EXPECT_EQ(line.width(), 44);
}

TEST(GridMap, SquaresAreBoxesNamedOnTheEdges) {
  auto view = empty_view(wire::Board::SQUARES, 2, 2);
  add_feature(view, Feature::SMOKE, Feature::CELLS, {{1, 0}});
  add_piece(view, 1, "21", Piece::MARKER, {0, 1});
  EXPECT_THAT(plain(draw_map(view, {.columns = 16, .rows = 6}).picture), ElementsAre("      A     B",     //
                                                                                     "   ┌─────┬─────┐",  //
                                                                                     " 1 │     │▒▒▒▒▒│",  //
                                                                                     "   ├─────┼─────┤",  //
                                                                                     " 2 │ ?21 │     │",  //
                                                                                     "   └─────┴─────┘"));
}

TEST(GridMap, HexesPointUpAndTheSecondRowLiesToTheRight) {
  auto view = empty_view(wire::Board::HEXES, 2, 2);
  add_piece(view, 0, "12", Piece::FIGURE, {1, 1});
  EXPECT_THAT(plain(draw_map(view, {.columns = 14, .rows = 7}).picture), ElementsAre(R"(     A   B)",      //
                                                                                     R"(    / \ / \)",     //
                                                                                     R"( 1 │   │   │)",    //
                                                                                     R"(    \ / \ / \)",   //
                                                                                     R"( 2   │   │@12│)",  //
                                                                                     R"(      \ / \ /)",   //
                                                                                     R"(       A   B)"));
}

TEST(GridMap, PiecesThatShareASquareAreListedOrCounted) {
  auto view = empty_view(wire::Board::SQUARES, 2, 2);
  for (const char* label : {"11", "12", "13", "14"}) add_piece(view, 0, label, Piece::FIGURE, {0, 0});
  EXPECT_THAT(text_of(draw_map(view, {.columns = 16, .rows = 6}).picture), HasSubstr("│@11+3│"));
  const std::string roomy = text_of(draw_map(view, {.columns = 20, .rows = 10}).picture);
  EXPECT_THAT(roomy, HasSubstr("@11@12"));
  EXPECT_THAT(roomy, HasSubstr("@13@14"));
}

TEST(GridMap, ABoardTooLargeForTheTerminalShowsThePartAskedFor) {
  auto view = empty_view(wire::Board::SQUARES, 30, 30);
  add_piece(view, 0, "1", Piece::FIGURE, {27, 29});
  const Map map = draw_map(view, {.columns = 44, .rows = 16, .centre = Point{27, 29}});
  const Point piece = find_text(map, "@1");
  EXPECT_EQ(sign_at(map, 0, piece.y) + sign_at(map, 1, piece.y), "30");
  EXPECT_EQ(find_text(map, "AB").x, piece.x + 1);
  EXPECT_THAT(text_of(map.legend), HasSubstr("part of the board"));
}

TEST(Layout, EveryBoardFillsEveryTerminalExactly) {
  for (const auto& view : {mill_view(), empty_view(wire::Board::SQUARES, 8, 8), empty_view(wire::Board::HEXES, 8, 6),
                           empty_view(wire::Board::TABLE, 3000, 100), wire::View()}) {
    for (const int columns : {1, 12, 40, 64, 80, 120, 150, 240}) {
      for (const int rows : {0, 1, 3, 8, 22, 38}) {
        Layout layout{.news = {{Page(9, Line(std::string(100, 'x')))}}, .top = 5};
        if (rows % 2 == 1) layout.reading = Page(50, Line("a page"));
        const Page page = layout.compose({.view = &view}, columns, rows);
        ASSERT_EQ(page.size(), rows);
        for (const auto& line : page) ASSERT_LE(line.width(), columns);
      }
    }
  }
}

TEST(Layout, EightyByTwentyFourHoldsTheMapEveryPieceAndTheLegend) {
  const auto view = mill_view();
  const std::string screen = text_of(Layout().compose({.view = &view}, 80, 22));
  for (const char* text : {"turn 3 of 12", "12 yet to act", "Sergeant Brack", "○12", "?32", "◆ objective"}) {
    EXPECT_THAT(screen, HasSubstr(text));
  }
}

TEST(Layout, ABusyEnemyTurnCoversPartOfTheMapUntilThePlayerTypes) {
  const auto view = mill_view();
  Layout layout;
  for (int shot = 1; shot <= 8; ++shot) {
    layout.news.push_back({{Line(fmt::format("Shot {}.", shot)), Line("  a roll")}, Screen::Weight::rolled});
  }
  EXPECT_THAT(text_of(layout.compose({.view = &view}, 80, 22)),
              testing::AllOf(HasSubstr("Shot 1."), HasSubstr("Shot 8."), Not(HasSubstr("◆ objective"))));
  layout.first_fresh = layout.news.size();
  EXPECT_THAT(text_of(layout.compose({.view = &view}, 80, 22)), HasSubstr("◆ objective"));
}

TEST(Layout, InANarrowRosterAWoundMattersMoreThanAPlace) {
  auto view = mill_view();
  view.mutable_pieces(0)->add_badges("heavy wound");
  EXPECT_THAT(text_of(Layout().compose({.view = &view}, 80, 22)), HasSubstr("Sergeant Brack heavy wound"));
}

TEST(Layout, MovesGiveWayToWeightierNews) {
  const auto view = mill_view();
  Layout layout{.news = {{{Line("Odo is spotted.")}}}};
  layout.news.insert(layout.news.end(), 12, {{Line("A marker moves.")}, Screen::Weight::routine});
  layout.news.push_back({{Line("Turn 4.")}});
  const std::string screen = text_of(layout.compose({.view = &view}, 80, 22));
  EXPECT_THAT(screen, HasSubstr("Odo is spotted.\nTurn 4."));
  EXPECT_THAT(screen, HasSubstr("12 moves"));
}

}  // namespace
}  // namespace starshell::cli
