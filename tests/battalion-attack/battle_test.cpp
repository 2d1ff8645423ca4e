// Moving, the two tracks, assault and victory.
#include "field.hpp"

namespace starshell::battalion {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pair;
using testing::StartsWith;

constexpr const char* in_the_open = "concealment = \"open\"";

TEST(Moving, APlatoonEntersByTheBottomRowAndThenMovesOneHexATurn) {
  Battle battle({.attackers = {"1"}, .defenders = {"A1"}});
  EXPECT_EQ(battle.refusal(british, "move 11 to C5"), "Platoon 11 can enter at A6, B6, C6, D6, E6, F6, G6 or H6.");
  EXPECT_THAT(battle.refusal(british, "fire 11 at A1"), StartsWith("It must enter the map first."));
  EXPECT_EQ(battle.play(british, "enter 11 at c6"), "Platoon 11 enters at C6.\n");
  EXPECT_THAT(battle.refusal(british, "move 11 to C5"), StartsWith("Platoon 11 is spent."));
  battle.next_turn(british);
  EXPECT_EQ(battle.refusal(british, "move 11 to C4"), "Platoon 11 can move to D5, D6, B6 or C5.");
  EXPECT_EQ(battle.refusal(british, "move 11 se"), "Platoon 11 would leave the map.");
  for (const char* order : {"move 11 to D5", "MOVE Platoon 11 d 5", "move 11 NE", "move c6 north-east"}) {
    Battle moved = battle;
    EXPECT_EQ(moved.play(british, order), "Platoon 11 moves to D5.\n") << order;
  }
}

TEST(Moving, SeveralPlatoonsPairWithHexesInTheOrderTyped) {
  Battle battle({.attackers = {"3"}, .defenders = {"A1"}});
  EXPECT_EQ(battle.refusal(british, "move 11-13 to A6 B6"),
            "A hex holds one piece, and that is 3 pieces for 2 different hexes.");
  battle.play(british, "move 13, 11 to F6, B6");
  EXPECT_EQ(battle.in(british, "F6")->label(), "13");
  EXPECT_EQ(battle.in(british, "B6")->label(), "11");
  EXPECT_EQ(battle.play(british, "move all to A6"), "Platoon 12 enters at A6.\n") << "the spent are passed over";
}

TEST(Moving, AHexHoldsOnePlatoonSoAColumnMovesHeadFirstAndTwoCannotSwap) {
  Battle battle({.attackers = {"A6 B6 C6"}, .defenders = {"A1"}});
  EXPECT_THAT(battle.refusal(british, "move 11,12 e"), StartsWith("C6 is held by platoon 13. Platoon 12 can move to"));
  EXPECT_THAT(battle.refusal(british, "move 11,12 to B6,A6"), StartsWith("B6 is held by platoon 12."));
  EXPECT_EQ(battle.play(british, "move 11-13 e"),
            "Platoon 13 moves to D6.\nPlatoon 12 moves to C6.\nPlatoon 11 moves to B6.\n");
}

TEST(Hits, APlatoonThatIsHitLosesItsNextTurnAndNoMore) {
  Battle battle({.attackers = {"C3"}, .defenders = {"C1"}, .conditions = in_the_open});
  EXPECT_EQ(battle.play(british, "fire 11 at 71", {3}),
            "Platoon 11 fires on platoon 71 in C1 at range 2, and hits.\n"
            "  fire: d6 rolled 3; needs 3 or more: success\n"
            "Platoon 71 is pinned down. Germans: losses 1 of 7.\n");
  battle.play(british, "end");
  EXPECT_THAT(battle.refusal(germans, "fire 71 at 11"), StartsWith("Platoon 71 is spent, having been hit."));
  battle.next_turn(germans);
  EXPECT_EQ(battle.refusal(germans, "fire 71 at 11"), "");
}

TEST(Hits, AtSevenThePlatoonLastHitGoesAndSevenIsTakenOff) {
  Battle battle({.attackers = {"C3 F1"}, .defenders = {"C1 G1"}, .conditions = in_the_open, .german_losses = 5});
  EXPECT_THAT(battle.chances(british, "fire 11 at C1"), ElementsAre(Pair("hit and spent", "2/3"), Pair("miss", "1/3")));
  battle.play(british, "fire 11 at C1", {6});
  EXPECT_EQ(battle.stat(british, germans, "losses"), "6 of 7");
  EXPECT_THAT(battle.chances(british, "fire 12 at G1"),
              ElementsAre(Pair("hit and removed", "5/6"), Pair("miss", "1/6")));
  battle.play(british, "fire 12 at G1", {6});
  EXPECT_EQ(battle.stat(british, germans, "losses"), "1 of 7") << "a hit from the next hex counts two";
  EXPECT_TRUE(battle.in(british, "C1"));
  EXPECT_FALSE(battle.in(british, "G1"));
}

TEST(Ammunition, TheBritishPlatoonThatFiresEachSeventhRifleShotIsWithdrawn) {
  Battle battle({.attackers = {"C3 D3"}, .defenders = {"C1"}, .machine_gun = "A3"});
  for (int turn = 1; turn <= 7; ++turn) {
    battle.play(british, "mortar C1", {1});
    battle.play(british, "fire MG at C1", {1});
    EXPECT_EQ(battle.odds(british, "fire 12 at C1").dangers_size(), turn == 7 ? 1 : 0);
    battle.play(british, "fire 12 at C1", {1});
    EXPECT_EQ(battle.piece(british, "12").has_value(), turn < 7);
    battle.play(british, "end");
    battle.play(germans, "fire C1 at 11", {1});
    battle.play(germans, "end");
  }
  EXPECT_EQ(battle.stat(germans, british, "rifle shots"), "0 of 7");
  EXPECT_EQ(battle.stat(germans, british, "lost"), "1 of 3");
  EXPECT_EQ(battle.stat(germans, germans, "lost"), "0 of 1");
}

Battle ready_to_assault() {
  Battle battle({.attackers = {"C2 C3"}, .defenders = {"C1 H6"}, .conditions = in_the_open});
  EXPECT_THAT(battle.refusal(british, "assault C1 with 11"), HasSubstr("has not been hit this turn"));
  battle.play(british, "fire 12 at C1", {6});
  return battle;
}

TEST(Assault, OnThreeOrMoreTheEnemyIsRemovedAndHisHexTaken) {
  Battle battle = ready_to_assault();
  EXPECT_THAT(battle.chances(british, "assault C1 with 11"),
              ElementsAre(Pair("enemy removed", "2/3"), Pair("thrown back, hit and spent", "1/3")));
  battle.play(british, "assault C1 with 11", {3});
  EXPECT_EQ(battle.in(germans, "C1")->label(), "11");
  EXPECT_FALSE(battle.piece(british, "11")->ready());
  EXPECT_EQ(battle.stat(british, germans, "lost"), "1 of 2");
  EXPECT_EQ(battle.stat(british, germans, "losses"), "1 of 7");
}

TEST(Assault, OnLessTheAttackerStaysAndTakesAHitFromTheNextHex) {
  Battle battle = ready_to_assault();
  battle.play(british, "assault C1 with 11", {2});
  EXPECT_EQ(battle.in(germans, "C2")->label(), "11");
  EXPECT_EQ(battle.stat(british, british, "losses"), "2 of 7");
  battle.play(british, "end");
  EXPECT_FALSE(battle.has_badge(germans, "11", "hit"));
}

TEST(Assault, ItNeedsAFreshNeighbourAndAHitInThisVeryTurn) {
  Battle battle = ready_to_assault();
  EXPECT_THAT(battle.refusal(british, "assault C1 with 12"), HasSubstr("is spent"));
  EXPECT_THAT(battle.refusal(british, "move 11 to C1"), HasSubstr("then \"assault\""));
  battle.next_turn(british);
  EXPECT_THAT(battle.refusal(british, "assault C1 with 11"), HasSubstr("has not been hit this turn"));
  EXPECT_EQ(battle.refusal(british, "assault C1 with 12"), "Platoon 12 must be next to C1 to assault it.");
}

TEST(Victory, AfterTwelveTurnsEachSideCountsItsPoints) {
  Battle battle({.attackers = {"A1 B1 C3", "H4"}, .defenders = {"E3 H1 H2"}, .british_losses = 6, .german_losses = 6});
  battle.play(british, "fire 13 at E3", {6});
  battle.play(british, "end");
  battle.play(germans, "fire H2 at 21", {6});
  for (int turn = 1; turn < 12; ++turn) battle.next_turn(germans);
  EXPECT_EQ(battle.play(germans, "end"),
            "British: 6 points for 2 platoons in the far row and 1 of the enemy's removed.\n"
            "Germans: 5 points for 2 platoons left and 1 of the enemy's lost or withdrawn.\n"
            "Victory for British, by 6 points to 5.\n");
}

TEST(Victory, ASideWithNoPieceLeftLosesAtOnce) {
  Battle battle({.attackers = {"C3"}, .defenders = {"C1"}, .conditions = in_the_open, .german_losses = 6});
  EXPECT_THAT(battle.play(british, "fire 11 at C1", {6}), HasSubstr("Victory for British: Germans have nothing left."));
}

TEST(Victory, WhenTheLastShotLeavesNeitherSideAPiecePointsDecide) {
  Battle battle({.attackers = {"C3"},
                 .defenders = {"C1"},
                 .conditions = "concealment = \"open\"\nammunition_track = 1",
                 .german_losses = 6});
  EXPECT_THAT(battle.play(british, "fire 11 at C1", {6}), HasSubstr("Victory for British, by 2 points to 1."));
}

std::string advice(const Battle& battle, Viewer side) { return battle.match().advise(side, 1).value(); }

TEST(Computer, ItFiresItsMortarWhileItHasAnObserver) {
  EXPECT_EQ(advice(Battle({.attackers = {"C3"}, .defenders = {"C1"}}), british), "mortar 71");
}

TEST(Computer, ItAssaultsAnEnemyThatItHasPinned) {
  Battle battle = ready_to_assault();
  battle.play(british, "mortar H6", {1});
  EXPECT_EQ(advice(battle, british), "assault 71 with 11");
}

TEST(Computer, OnTheLastTurnItStepsIntoTheFarRow) {
  const Battle battle({.attackers = {"A2"}, .defenders = {"H6"}, .woods = "B2 B3", .conditions = "turns = 1"});
  EXPECT_THAT(advice(battle, british), testing::MatchesRegex("move 11 to [AB]1"));
}

}  // namespace
}  // namespace starshell::battalion
