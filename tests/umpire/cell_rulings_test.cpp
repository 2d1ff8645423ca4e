// The same verbs on squares and on hexes.
#include "rules/library.hpp"
#include "small_night.hpp"

namespace starshell {
namespace {

TestGame deployed(std::string_view scenario) {
  TestGame game(library().shipped(scenario).value(), {.umpire = true});
  for (const auto side : game.match().standing(the_umpire).awaited) game.roll(viewer_of(side), "deploy auto");
  return game;
}

std::vector<wire::Piece> pieces_in(const TestGame& game, Viewer viewer, std::string_view cell) {
  std::vector<wire::Piece> found;
  const auto view = game.view(viewer);
  for (const auto& piece : view.pieces()) {
    if (piece.has_at() && cell_name(from_wire(piece.at())) == cell) found.push_back(piece);
  }
  return found;
}

bool shows(const TestGame& game, Viewer viewer, wire::Feature::Look look, std::string_view cell) {
  auto view = game.view(viewer);
  view.mutable_features()->MergeFrom(view.board().terrain());
  return std::ranges::any_of(view.features(), [&](const wire::Feature& feature) {
    return feature.look() == look && std::ranges::count(feature.points(), *read_cell(cell), from_wire) > 0;
  });
}

// The defence is in rows 1 to 4, and the attack has yet to enter.
TEST(RulingsOnHexes, AnAddedPlatoonIsAMarkerLikeAnyOtherUntilItIsRevealed) {
  auto real = deployed("orchard-ridge");
  auto decoy = real;
  real.play(the_umpire, "add platoon for germans at A5");
  decoy.play(the_umpire, "add false marker for germans at A5");
  EXPECT_EQ(real.bytes(first_side), decoy.bytes(first_side));
  const std::string label = pieces_in(real, first_side, "A5").at(0).label();

  real.play(the_umpire, "set " + label + " spent yes");
  EXPECT_THAT(real.bytes(first_side), IsEmpty());
  EXPECT_TRUE(real.has_badge(second_side, label, "spent"));
  real.play(the_umpire, "reveal " + label);
  EXPECT_EQ(real.piece(first_side, label)->symbol(), wire::Piece::FIGURE);
  real.play(the_umpire, "conceal " + label);
  EXPECT_EQ(real.piece(first_side, label)->symbol(), wire::Piece::MARKER);
  real.play(the_umpire, "place 11 at A6");
  EXPECT_THAT(real.told(first_side), HasSubstr("turned over at close quarters"));
  EXPECT_EQ(real.refusal(the_umpire, "place 12 at A6"), "A6 is occupied.");
  real.play(the_umpire, "remove " + label);
  EXPECT_THAT(pieces_in(real, second_side, "A5"), IsEmpty());
}

TEST(RulingsOnHexes, TerrainAndPhantoms) {
  auto game = deployed("orchard-ridge");
  game.play(the_umpire, "terrain farm at A6 B6");
  EXPECT_TRUE(shows(game, first_side, wire::Feature::BUILDING, "B6"));
  game.play(the_umpire, "clear B6");
  EXPECT_FALSE(shows(game, first_side, wire::Feature::BUILDING, "B6"));
  EXPECT_THAT(game.refusal(the_umpire, "light A1"), HasSubstr("by day"));

  auto real = game;
  real.play(the_umpire, "add platoon for germans at A5");
  game.play(the_umpire, "phantom for british at A5");
  EXPECT_EQ(game.bytes(first_side), real.bytes(first_side));
  EXPECT_EQ(pieces_in(game, first_side, "A5").size(), 1);
  EXPECT_THAT(game.bytes(second_side) + game.bytes(Viewer::spectator), IsEmpty());
  game.play(first_side, "move 11 to A6");
  EXPECT_THAT(game.told(first_side), HasSubstr("nobody is there"));
  EXPECT_EQ(game.told(second_side), "Platoon 11 enters at A6.\n");
}

TestGame two_companies(std::string_view night) {
  return TestGame(fmt::format(R"(
    title = "Test"
    rules = "company-grid"
    map = [". . . . . . . .", ". . . . . . . .", ". . . . . . . .", ". . . . . . . .",
           ". . . . . . . .", ". . . . . . . .", ". . . . . . . .", ". . . . . . . ."]
    conditions = {{ night = "{}", visual_range = 1 }}
    [[sides]]
    id = "red"
    nation = "Britain"
    edge = "south"
    platoons = [{{ name = "One", groups = [{{ bases = "command, rifle", at = "D7" }}] }}]
    [[sides]]
    id = "blue"
    nation = "Germany"
    edge = "north"
    platoons = [{{ name = "Two", groups = [{{ bases = "command, 2 rifles", at = "D2" }}] }}]
  )",
                              night),
                  {.umpire = true});
}

TEST(RulingsOnSquares, WhatIsDoneInTheDarkIsToldToItsOwnerAlone) {
  auto game = two_companies("simple");
  for (const auto* order : {"place 51 at G2", "add MMG for blue at G2", "set 51 pinned yes", "remove 52"}) {
    game.play(the_umpire, order);
    EXPECT_THAT(game.told(blue), HasSubstr("The umpire rules")) << order;
    EXPECT_THAT(game.bytes(red), IsEmpty()) << order;
  }
  EXPECT_EQ(pieces_in(game, blue, "G2").size(), 2);
  EXPECT_THAT(game.refusal(the_umpire, "place 1 at G2"), HasSubstr("held by its enemy"));
  game.play(the_umpire, "declare draw");
  game.play(the_umpire, "finish");
  EXPECT_THAT(game.view(red).status().sides(1).stats(0).value(), testing::StartsWith("0 of"));
}

TEST(RulingsOnSquares, LightSmokeTerrainAndVisualRangeChangeWhatIsSeen) {
  auto game = two_companies("simple");
  const auto sees_them = [&](const char* ruling) {
    game.play(the_umpire, ruling);
    return !game.view(red).pieces().empty() &&
           std::ranges::any_of(pieces_in(game, red, "D2"), [](const auto& piece) { return !piece.has_last_seen(); });
  };
  EXPECT_TRUE(sees_them("light D2"));
  EXPECT_FALSE(sees_them("terrain smoke at D4"));
  EXPECT_TRUE(sees_them("clear D4"));
  EXPECT_FALSE(sees_them("terrain wood at D4"));
  EXPECT_TRUE(sees_them("clear D4"));
  EXPECT_FALSE(sees_them("douse D2"));
  EXPECT_TRUE(sees_them("reveal 51"));
  EXPECT_FALSE(sees_them("conceal 51"));
  EXPECT_TRUE(sees_them("conditions visual range 6"));
  EXPECT_THAT(game.refusal(the_umpire, "conceal 51"), HasSubstr("plain sight"));
}

TEST(RulingsOnSquares, APhantomIsHeardLikeRealTroopsUntilItsSquareIsSeen) {
  auto phantom = two_companies("advanced");
  auto real = phantom;
  phantom.play(the_umpire, "phantom for red at A3");
  real.play(the_umpire, "add rifle for blue at A3");
  EXPECT_EQ(pieces_in(phantom, red, "A3").at(0).SerializeAsString(),
            pieces_in(real, red, "A3").at(0).SerializeAsString());
  EXPECT_EQ(phantom.bytes(red), real.bytes(red));
  EXPECT_THAT(phantom.bytes(blue), IsEmpty());
  phantom.play(the_umpire, "light A3");
  EXPECT_THAT(pieces_in(phantom, red, "A3"), IsEmpty());
}

}  // namespace
}  // namespace starshell
