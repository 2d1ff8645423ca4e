// The base game, as docs/company-grid.md gives it.
#include "field.hpp"

namespace starshell::company {
namespace {

using Chances = std::map<std::string, std::string>;

TEST(Motivation, GetsHarderAwayFromTheCommandBase) {
  const auto game = Field{by_day, {"A8: command", "B7: rifle", "D8: rifle", "E8: rifle", "H8: tank"}}.game();
  for (const auto& [square, fails] :
       Chances{{"A8", "1/6"}, {"B7", "1/6"}, {"D8", "1/3"}, {"E8", "2/3"}, {"H8", "1/3"}}) {
    EXPECT_EQ(game.chances(south, "motivate " + square).at("fails"), fails) << square;
  }
}

TEST(Motivation, FailureEndsThePlatoonsTurnAndTheEnemyHearsNothing) {
  auto game = Field{by_day, {"A8: command", "B8: rifle", "H8: tank"}, {"A1: rifle"}}.game();
  game.play(south, "motivate B8", {1});
  EXPECT_EQ(game.bytes(north), "");
  EXPECT_EQ(game.refusal(south, "motivate A8"), "A8 has had its turn. You may motivate H8, as in \"motivate H8\".");
}

TEST(Motivation, QualityChangesThePointsButNeverBelowOne) {
  for (const auto& [quality, face, points] :
       {std::tuple{"veteran", 6, "7 action points"}, {"raw", 4, "3 action points"}, {"raw", 1, "1 action point "}}) {
    auto game = Field{by_day, {"A8: command"}, {}, {}, "", fmt::format("quality = \"{}\"", quality)}.game();
    EXPECT_THAT(game.play(south, "motivate A8", {2, face}), HasSubstr(points));
  }
}

TEST(Motivation, ABaseActsInOneMotivationATurn) {
  auto game = Field{by_day, {"A8: LMG", "A7: rifle"}}.acting("A8");
  game.play(south, "move to A7");
  game.play(south, "motivate A7", {6, 6});
  EXPECT_THAT(game.refusal(south, "move 1 to A6"), HasSubstr("LMG 1 is not one of the bases now acting"));
  game.play(south, "move to A6");
  EXPECT_EQ(shown_in(game, south, "A6"), "rifle");
}

TEST(Movement, CostsByTheGroundLeftAndOneMoreForADiagonal) {
  for (const auto& [ground, straight] : {std::pair{'.', 1}, {'r', 2}, {'w', 3}, {'b', 3}}) {
    for (const auto& [to, cost] : {std::pair{"D5", straight}, {"E5", straight + 1}}) {
      auto game = Field{by_day, {"D6: rifle"}, {}, {{"D6", ground}, {"D5", 'w'}, {"E6", 'w'}}}.acting("D6");
      game.play(south, fmt::format("move {}", to));
      EXPECT_THAT(prompt(game, south), HasSubstr(fmt::format("{} has {} points", to, 6 - cost)));
    }
  }
}

TEST(Movement, ARefusalSaysWhatCouldBeReached) {
  const auto game = Field{by_day, {"A8: rifle"}}.acting("A8");
  EXPECT_THAT(game.refusal(south, "move to A1"), HasSubstr("costs 7 points, and A8 has 6 left. That would reach A2"));
}

TEST(Movement, BasesLeftBehindAreDoneForTheTurn) {
  auto game = Field{by_day, {"D6: LMG, 2 rifles"}}.acting("D6");
  EXPECT_EQ(game.play(south, "move rifles to F5 via D5"), "Rifle 2 and 1 other base move to F5.\n");
  EXPECT_EQ(shown_in(game, south, "D6"), "LMG");
  EXPECT_THAT(game.refusal(south, "motivate D6"), HasSubstr("has had its turn"));
}

TEST(Movement, ASquareHoldsEightBasesOfOnePlatoonAndNoTankIsInClosedGround) {
  const Field field{by_day, {"D6: 2 rifles", "D5: 7 rifles", "E6: tank"}, {}, {{"F6", 'b'}}};
  const auto game = field.acting("D6");
  EXPECT_THAT(game.refusal(south, "move to D5"), HasSubstr("more than 8 bases"));
  EXPECT_EQ(game.refusal(south, "move 1 to D5"), "");
  EXPECT_THAT(game.refusal(south, "move to E6"), HasSubstr("one platoon only"));
  EXPECT_THAT(field.acting("E6").refusal(south, "move to F6"), HasSubstr("tanks never enter"));
}

TEST(Movement, ASquareThatProvesToBeHeldStopsTheMoveAndIsRevealed) {
  auto game = Field{simple(3), {"D6: rifle"}, {"E5: MMG"}, {{"D5", 'w'}, {"E6", 'w'}}}.acting("D6");
  EXPECT_EQ(shown_in(game, south, "E5"), "");
  EXPECT_THAT(game.play(south, "move to E5"), HasSubstr("E5 proves to be held"));
  EXPECT_EQ(shown_in(game, south, "D6"), "rifle");
  EXPECT_EQ(shown_in(game, south, "E5"), "MMG");
  EXPECT_EQ(game.bytes(north), "");
}

TEST(Movement, HaltsOnSightingTheEnemyWhoLeavesAMarkWhenLostAgain) {
  auto game = Field{simple(3), {"D8: rifle"}, {"D3: rifle"}}.acting("D8");
  EXPECT_THAT(game.play(south, "move to D4"), HasSubstr("The move halts in D6, with 4 points left."));
  game.play(south, "move to D7");
  const auto marks = [&] { return std::ranges::count_if(game.view(south).pieces(), &wire::Piece::has_last_seen); };
  for (int turn = 1; turn <= 2; ++turn) {
    EXPECT_EQ(marks(), 1);
    game.play(south, "end");
    game.play(north, "end", {1});
  }
  EXPECT_EQ(marks(), 0);
}

TEST(Shooting, EachBaseHasItsDiceAndRange) {
  for (const auto& [kind, count, range] : {std::tuple{"rifle", 1, 4},
                                           {"command", 1, 4},
                                           {"LMG", 3, 6},
                                           {"MMG", 4, 8},
                                           {"sniper", 2, 8},
                                           {"flamethrower", 6, 1},
                                           {"gun", 3, 8},
                                           {"tank", 3, 8}}) {
    const auto at_range = [firer = std::string(kind)](int squares) {
      return Field{by_day, {"A4: " + firer}, {cell_name({squares, 3}) + ": light mortar"}, {{"I4", '.'}}}.acting("A4");
    };
    at_range(range).play(south, "shoot " + cell_name({range, 3}), dice(count, 1));
    EXPECT_THAT(at_range(range + 1).refusal(south, "shoot " + cell_name({range + 1, 3})),
                HasSubstr("beyond the range"));
  }
}

TEST(Shooting, SixHitsOrFiveWhenAdjacentAndCoverSaves) {
  // A hit, times a failed save.
  for (const auto& [square, ground, kills] :
       {std::tuple{"D4", '.', "1/9"}, {"D4", 'r', "1/12"}, {"D4", 'w', "1/18"}, {"E5", '.', "2/9"}}) {
    const auto game = Field{by_day, {"D6: rifle"}, {fmt::format("{}: rifle", square)}, {{square, ground}}}.acting("D6");
    EXPECT_EQ(game.chances(south, fmt::format("shoot {}", square)).at("losses"), kills);
  }
}

TEST(Shooting, FlamesAllowNoSaveAndRiflesFallFirst) {
  auto game = Field{by_day, {"D5: flamethrower"}, {"D4: command, LMG, rifle"}, {{"D4", 'b'}}}.acting("D5");
  EXPECT_EQ(game.chances(south, "shoot D4").at("no loss"), "64/729");
  game.play(south, "shoot D4", {5, 6, 4, 4, 4, 4, 1});
  EXPECT_EQ(shown_in(game, north, "D4"), "command");
}

TEST(Shooting, TanksAreHitOnFiveAndKilledWhenTheGunBeatsTheArmour) {
  const Field field{by_day, {"D6: gun, MMG, medium mortar"}, {"D4: tank"}};
  const auto game = field.acting("D6");
  // Gun 3 against armour 2 wins 21 throws of 36.
  EXPECT_EQ(game.chances(south, "shoot D4").at("losses"), "7/36");
  EXPECT_THAT(game.refusal(south, "shoot D4 with MMG"), HasSubstr("Tanks are hurt only by"));
  EXPECT_THAT(game.refusal(south, "mortar D4"), HasSubstr("HE does nothing to tanks"));
  EXPECT_THAT(TestGame(game).play(south, "shoot D4", {5, 3, 4, 1}), HasSubstr("the armour holds"));
  EXPECT_THAT(TestGame(game).play(south, "shoot D4", {5, 4, 4}), HasSubstr("knocking out a tank"));
}

TEST(Reactions, EachKindIsTriedOnceASquareInEachEnemyTurn) {
  auto game = Field{by_day, {"D7: rifle"}, {"D3: rifle"}}.acting("D7");
  game.play(south, "move to D6");
  EXPECT_EQ(game.play(south, "move to D5", {3}), "Rifle 1 moves to D5.\n");
  game.play(south, "shoot D3", {1, 3});
  game.play(south, "shoot D3", {1});
  game.play(south, "end");
  game.play(north, "end", {1});
  game.play(south, "motivate D5", {6, 6});
  EXPECT_THAT(game.play(south, "move to E5", {4, 1}), HasSubstr("D3 takes opportunity fire at E5"));
  game.play(south, "move to F5");
}

TEST(Reactions, AGunTakesOpportunityFireAtFourSquaresAndItHaltsTheMove) {
  auto game = Field{by_day, {"D8: rifle"}, {"D2: gun, MMG"}}.acting("D8");
  EXPECT_THAT(game.odds(south, "move to D4").dangers(), testing::ElementsAre("D2 may take opportunity fire at D6."));
  EXPECT_THAT(game.play(south, "move to D4", {4, 1, 1, 1}),
              HasSubstr("at D6 with a gun: no hits.\nThe move halts in D6"));
}

TEST(Reactions, StandingOrdersSayWhichAreUsedAndAreSecret) {
  for (const auto& [order, on_move, on_shot] :
       {std::tuple{"always", Faces{1}, Faces{1}}, {"return", {}, {1}}, {"opportunity", {1}, {}}, {"never", {}, {}}}) {
    auto game = Field{by_day, {"D6: rifle"}, {"D3: rifle"}}.game();
    game.play(south, fmt::format("react D6 {}", order));
    EXPECT_EQ(game.bytes(north), "");
    game.play(south, "end");
    game.play(north, "motivate D3", {6, 6});
    game.play(north, "move to D4", on_move);
    game.play(north, "shoot D6", Faces{1} + on_shot);
  }
}

TEST(Assault, TheAttackerWinsByKillingMoreAndMovesIn) {
  auto game = Field{by_day, {"D5: 2 rifles"}, {"D4: LMG, rifle"}}.acting("D5");
  game.play(south, "assault D4", Faces{6} + dice(11, 5));
  EXPECT_EQ(shown_in(game, south, "D4"), "rifle, rifle");
  EXPECT_EQ(shown_in(game, south, "D3"), "LMG");
  EXPECT_THAT(prompt(game, south), HasSubstr("D4 has 1 point"));
}

TEST(Assault, ATieThrowsTheAttackerBackAndClosedGroundLeavesHimTwoDice) {
  auto game = Field{by_day, {"D5: 2 rifles"}, {"D4: 2 rifles"}, {{"D4", 'b'}}}.acting("D5");
  game.play(south, "assault D4", Faces{6, 1, 1, 1} + Faces{6} + dice(5, 1));
  EXPECT_EQ(shown_in(game, south, "D6"), "rifle");
  EXPECT_THAT(game.refusal(south, "move to D7"), HasSubstr("No square has action points"));
}

TEST(Assault, KillingAllWinsWhateverItCostsSoLongAsOneAttackerLives) {
  auto game = Field{by_day, {"D5: 3 rifles"}, {"D4: rifle"}}.acting("D5");
  game.play(south, "assault D4", Faces{6} + dice(8, 1) + Faces{6, 6, 1});
  EXPECT_EQ(shown_in(game, north, "D4") + shown_in(game, south, "D4"), "rifle");
  // One against one: he must kill (91 in 216) and not be killed (125 in 216).
  EXPECT_EQ((Field{by_day, {"D5: rifle"}, {"D4: rifle"}}.acting("D5").chances(south, "assault D4").at("taken")),
            "11375/46656");
}

TEST(Assault, ALoserWithNoWayBackIsLost) {
  auto game = Field{by_day, {"D2: rifle"}, {"D1: 2 rifles"}}.acting("D2");
  EXPECT_THAT(game.play(south, "assault D1", Faces{6} + dice(8, 1)), HasSubstr("no way back from D1"));
  EXPECT_EQ(game.view(north).status().sides(0).stats(0).value(), "2 of 3");
}

TEST(Mortars, ThrowThreeOrFourDiceHittingOnFiveAndSmokeArrivesOnThree) {
  auto game = Field{by_day, {"D8: light mortar, medium mortar, MMG"}, {"D2: rifle"}}.acting("D8");
  // Each die fails to kill 7 times in 9.
  EXPECT_EQ(game.chances(south, "mortar D2 with 1").at("no loss"), "343/729");
  EXPECT_EQ(game.chances(south, "mortar D2 with 2").at("no loss"), "2401/6561");
  EXPECT_EQ(game.chances(south, "mortar smoke at D4"), (Chances{{"arrives", "2/3"}, {"fails", "1/3"}}));
  game.play(south, "mortar smoke at D4", {3});
  EXPECT_EQ(shown_in(game, south, "D2"), "");
}

TEST(Mortars, KeepTheirTurnWhenTheRestOfTheSquareHasSpentItsPoints) {
  auto game = Field{by_day, {"D8: light mortar, MMG"}, {"D2: rifle"}}.game();
  game.play(south, "motivate D8", {6, 2});
  game.play(south, "shoot D2", dice(4, 1));
  EXPECT_EQ(game.refusal(south, "mortar D2"), "");
}

TEST(Artillery, DriftsShortOverLeftOrRightAsSeenFromItsOwnEdge) {
  for (const auto& [face, square] : {std::pair{1, "D5"}, {2, "D3"}, {3, "C4"}, {4, "E4"}, {5, "D4"}, {6, "D4"}}) {
    auto game = Field{by_day, {"D8: rifle"}, {}, {}, "barrages = 1"}.game();
    // Whichever way it drifts, the square aimed at is one of the five.
    EXPECT_EQ(game.chances(south, "artillery smoke at D4").at("D4 hit"), "2/3");
    game.play(south, "artillery smoke at D4", Faces{face, 3} + dice(4, 2));
    EXPECT_EQ(covered_by(game, north, "smoke"), square);
  }
}

TEST(Artillery, RollsADieForEachBaseHitAndTellsOnlyThoseWhoSee) {
  auto game = Field{simple(2), {"D6: rifle"}, {"D4: rifle", "D3: 3 rifles"}, {}, "barrages = 1"}.game();
  const auto told = game.play(south, "artillery D4", Faces{6, 3, 3, 1, 1, 1} + Faces{5, 5, 4, 4, 5} + Faces{4});
  EXPECT_THAT(told, HasSubstr("D4 is under the barrage: no hits."));
  EXPECT_THAT(told, Not(HasSubstr("D3 is under")));
  EXPECT_EQ(shown_in(game, north, "D3"), "rifle, rifle");
  EXPECT_EQ(game.refusal(south, "artillery D4"), "You have no barrage to call.");
}

TEST(Artillery, FiresOnceATurnBeforeAnyMotivation) {
  const Field field{by_day, {"D8: rifle"}, {}, {}, "barrages = 2"};
  EXPECT_THAT(field.acting("D8").refusal(south, "artillery D4"), HasSubstr("before any square is motivated"));
  auto game = field.game();
  game.play(south, "artillery D4", dice(6, 1));
  EXPECT_THAT(game.refusal(south, "artillery D4"), HasSubstr("once a turn"));
}

// North's square in D3 loses two bases, and its turn is about to begin.
TestGame after_two_losses(const std::string& bases) {
  auto game = Field{by_day, {"D6: LMG"}, {"D3: " + bases}}.acting("D6");
  game.play(south, "shoot D3", {6, 6, 1, 1, 1, 1});
  return game;
}

TEST(Morale, OneFailurePinsASquareAndTwoSendItBack) {
  for (const auto& [faces, square, pinned] :
       {std::tuple{Faces{3, 6}, "D3", false}, {{2, 3}, "D3", true}, {{1, 2}, "D2", true}}) {
    auto game = after_two_losses("command, 4 rifles");
    game.play(south, "end", faces);
    EXPECT_EQ(shown_in(game, south, square), "command, rifle, rifle");
    EXPECT_EQ(game.refusal(north, fmt::format("motivate {}", square)).find("is pinned") != std::string::npos, pinned);
  }
}

TEST(Morale, APinnedSquareDoesNotReactUntilItsNextTurn) {
  auto game = after_two_losses("command, 4 rifles");
  game.play(south, "end", {2, 3});
  game.play(north, "end", {1});
  game.play(south, "motivate D6", {6, 6});
  game.play(south, "shoot D3", dice(3, 1));
  game.play(south, "end");
  EXPECT_EQ(game.refusal(north, "motivate D3"), "");
}

TEST(Morale, APlatoonUnderHalfStrengthLeavesOnOneOrTwo) {
  after_two_losses("command, 3 rifles").play(south, "end", {6, 6});
  EXPECT_THAT(after_two_losses("command, 2 rifles").play(south, "end", {6, 6, 3}), Not(HasSubstr("break")));
  const auto told = after_two_losses("command, 2 rifles").play(south, "end", {6, 6, 2});
  EXPECT_THAT(told, HasSubstr("The enemy in D3 break and run."));
  EXPECT_THAT(told, HasSubstr("Victory for South: no enemy base is left"));
}

TEST(Command, PassesToAnotherBaseNextTurn) {
  auto game = Field{by_day, {"D8: sniper"}, {"D3: command, LMG, rifle"}}.acting("D8");
  EXPECT_THAT(game.play(south, "shoot D3", {6, 1, 1, 1}), HasSubstr("killing a command base"));
  game.play(south, "end", {6});
  EXPECT_THAT(game.told(north), HasSubstr("Rifle 53 takes command of Foot."));
  EXPECT_EQ(game.chances(north, "motivate D3").at("fails"), "1/6");
}

TEST(Result, TheCountdownRunsFromTwentyOneAndObjectivesBasesAndTanksScore) {
  auto game = Field{by_day, {"D6: gun"}, {"H4: rifle", "D3: 2 tanks", "A6: light mortar"}}.acting("D6");
  game.play(south, "shoot D3", {5, 6, 1, 1});
  game.play(south, "shoot A6", {6, 1, 1, 1});
  game.play(south, "end", {6});
  for (int turn = 1; turn <= 3; ++turn) {
    game.play(north, "end", {6});
    game.play(south, "end");
  }
  EXPECT_EQ(game.chances(north, "end").at("the game ends"), "2/3");
  const auto told = game.play(north, "end", {3});
  EXPECT_THAT(told, HasSubstr("South: 4 points for 2 enemy bases (4)."));
  EXPECT_THAT(told, HasSubstr("Victory for North, by 5 points to 4."));
}

}  // namespace
}  // namespace starshell::company
