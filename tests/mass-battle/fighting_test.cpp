// Shooting, combat and victory. The fractions were worked out apart from the engine, from the binomial distribution.
#include <gtest/gtest.h>

#include "field.hpp"

namespace starshell::mass {
namespace {

using testing::HasSubstr;
using testing::Not;

Table range_of(const char* shooters, const char* target) {
  return {.southern = {unit(shooters, "100, 120")}, .northern = {unit(target, "100, 100")}};
}

// Each of three dice is an unsaved hit with 1/2 * 5/6 = 5/12, and each hit confuses with 1/6.
TEST(Shooting, TheOddsAreExact) {
  const auto chances = Battle(range_of("bowmen", "spearmen")).chances(south, "shoot all");
  EXPECT_EQ(chances.at("no hits"), "343/1728");
  EXPECT_EQ(chances.at("1 hit"), "245/576");
  EXPECT_EQ(chances.at("2 hits"), "175/576");
  EXPECT_EQ(chances.at("3 hits"), "125/1728");
  EXPECT_EQ(chances.at("1 hit: no stand lost, confused"), "245/3456");
  EXPECT_EQ(chances.at("3 hits: 1 stand lost"), "15625/373248");
}

TEST(Shooting, GunsAllowNoSavesAndDefendedFootAreHitOnFive) {
  Table table = range_of("cannon", "guards");
  EXPECT_EQ(Battle(table).chances(south, "shoot all").at("no hits"), "1/16");
  for (const auto* kind : {"hill", "wood", "village"}) {
    table.terrain = {area(kind, 90, 95, 110, 101)};
    EXPECT_EQ(Battle(table).chances(south, "shoot all").at("no hits"), "16/81") << kind;
  }
  table = range_of("cannon", "knights");
  table.terrain = {area("hill", 90, 95, 110, 101)};
  EXPECT_EQ(Battle(table).chances(south, "shoot all").at("no hits"), "1/16");
}

TEST(Shooting, ItMustBeAtTheNearestEnemyWithinThirtyCentimetres) {
  Battle battle({.southern = {unit("bowmen", "100, 120"), unit("bowmen", "100, 132.1")},
                 .northern = {unit("warriors", "100, 100"), unit("knights", "100, 96")}});
  EXPECT_THAT(battle.refusal(south, "shoot knights with 2"), HasSubstr("must shoot at the nearest enemy"));
  EXPECT_THAT(battle.refusal(south, "shoot with 3"), HasSubstr("no enemy unit within 30 cm"));
  battle.play(south, "shoot warriors with 2", pool(3, 0));
  EXPECT_THAT(battle.refusal(south, "shoot with 2"), HasSubstr("only once a turn"));
  EXPECT_EQ(battle.play(south, "shoot all"), "No unit has a shot.\n");
}

TEST(Shooting, HitsAddUpWithinATurnAndSpareOnesLapse) {
  Battle battle({.southern = {unit("bowmen", "100, 120"), unit("bowmen", "100, 122")},
                 .northern = {unit("warriors", "100, 100")}});
  battle.play(south, "shoot with 2", pool(3, 2));
  EXPECT_EQ(battle.stat(north, "52", "stands"), "3 of 3");
  battle.play(south, "shoot with 3", pool(3, 3));
  EXPECT_EQ(battle.stat(north, "52", "stands"), "2 of 3");
  EXPECT_EQ(battle.score(south, "points"), "2");
  battle.play(south, "end", {1, 1, 1, 1, 1});
  battle.play(north, "end");
  battle.play(south, "shoot with 2", pool(3, 2));
  EXPECT_EQ(battle.stat(north, "52", "stands"), "2 of 3");
}

TEST(Shooting, EachUnsavedHitDrivesTheUnitBackADieAndOneFewerIfDefended) {
  Table table = range_of("bowmen", "spearmen");
  Battle battle(table);
  battle.play(south, "shoot all", then({pool(3, 3), pool(3, 1)}));
  battle.play(south, "end", {5, 2});
  EXPECT_EQ(battle.place(north, "52"), (Point{1000, 930}));
  EXPECT_FALSE(battle.has_badge(north, "52", "confused"));
  table.terrain = {area("hill", 90, 95, 110, 101)};
  Battle defended(table);
  defended.play(south, "shoot all", then({pool(3, 2), pool(2, 0)}));
  defended.play(south, "end", {4});
  EXPECT_EQ(defended.place(north, "52"), (Point{1000, 960}));
}

TEST(Shooting, ASixConfusesUntilTheEndOfTheUnitsNextCommandPhase) {
  Battle battle(range_of("bowmen", "warriors"));
  battle.play(south, "shoot all", pool(3, 1));
  battle.play(south, "end", {6});
  EXPECT_EQ(battle.refusal(north, "move 52 forward"), "Warriors 52 cannot move while confused.");
  battle.play(north, "move 51 to 185,10");
  EXPECT_FALSE(battle.has_badge(north, "52", "confused"));
}

// 1/3 to cast, then three dice at 1/2.
TEST(Spells, ABoltIsCastOnFiveAndThrowsThreeDiceWithNoSaves) {
  Table table = range_of("spearmen", "knights");
  table.southern_staff.push_back(character("wizard", "100, 131"));
  Battle battle(table);
  EXPECT_EQ(battle.chances(south, "cast bolt at knights").at("cast: no hits"), "1/24");
  Battle failed = battle;
  failed.play(south, "cast bolt at knights", {4});
  EXPECT_EQ(failed.bytes(north), "");
  battle.play(south, "cast bolt at knights", {5, 4, 4, 4});
  EXPECT_EQ(battle.stat(north, "52", "stands"), "2 of 3");
  table.southern_staff.back() = character("wizard", "100, 131.1");
  EXPECT_THAT(Battle(table).refusal(south, "cast bolt at knights"), HasSubstr("within 30 cm"));
}

// Warriors have four attacks a stand, three hits and no save, so their dice are easy to follow.
Table locked(std::vector<std::string> more_southern = {}, std::vector<std::string> more_northern = {}) {
  more_southern.insert(more_southern.begin(), unit("warriors", "100, 102"));
  more_northern.insert(more_northern.begin(), unit("warriors", "100, 100"));
  return {.southern = std::move(more_southern), .northern = std::move(more_northern)};
}

// Twelve dice at 5/12 against nine at 1/4.
TEST(Combat, TheOddsAreExact) {
  Battle battle(range_of("knights", "spearmen"));
  const std::string charge = "charge with 2";
  EXPECT_EQ(battle.chances(south, charge).at("wins the first round"), "31168796800986685/36520347436056576");
  battle.play(south, charge);
  const auto chances = battle.chances(south, "fight 2");
  EXPECT_EQ(chances.at("wins"), "31168796800986685/36520347436056576");
  EXPECT_EQ(chances.at("draws"), "95770035806776639/1168651117953810432");
  EXPECT_EQ(chances.at("loses: by 1 or 2"), "832000335541333/14427791579676672");
}

TEST(Combat, AChargeAddsAnAttackOnlyInTheOpen) {
  Table table = range_of("knights", "warriors");
  EXPECT_THAT(Battle(table).summary(south, "charge with 2"), HasSubstr("Knights 2: 12 dice at 4+"));
  table.terrain = {area("village", 90, 95, 110, 101)};
  EXPECT_THAT(Battle(table).summary(south, "charge with 2"), HasSubstr("Knights 2: 9 dice at 5+"));
}

TEST(Combat, OnlyStandsInContactStrikeAndWithOneFewerIfTakenInFlankOrRear) {
  const auto summary = [](const char* from) {
    return Battle({.southern = {unit("knights", from)}, .northern = {unit("warriors", "100, 100")}})
        .summary(south, "charge with 2");
  };
  EXPECT_THAT(summary("100, 90"), HasSubstr(": 9 dice at 4+, saved on 4+"));
  EXPECT_THAT(summary("125, 100"), HasSubstr("Knights 2: 4 dice"));
  EXPECT_THAT(summary("125, 100"), HasSubstr(": 3 dice at 4+, saved on 4+. Support: 0 to 1."));
}

TEST(Combat, AConfusedUnitHasOneAttackFewer) {
  Battle battle(locked({unit("bowmen", "120, 110")}));
  battle.play(south, "shoot all", pool(3, 1));
  EXPECT_THAT(battle.play(south, "end", then({{6}, pool(12, 0), pool(9, 0), pool(12, 0), pool(9, 0)})),
              HasSubstr("held in combat, and are confused"));
  EXPECT_EQ(battle.place(north, "52"), (Point{1000, 1000}));
}

TEST(Combat, FootStandsBesideOrBehindFightingFootSupportAndHorseDoNot) {
  const auto summary = [](std::vector<std::string> friends) {
    return Battle(locked(std::move(friends))).summary(south, "fight 2");
  };
  EXPECT_THAT(summary({unit("bowmen", "100, 104")}), HasSubstr("Support: 3 to 0."));
  EXPECT_THAT(summary({unit("bowmen", "112.5, 103")}), HasSubstr("Support: 1 to 0."));
  EXPECT_THAT(summary({unit("bowmen", "112, 104")}), Not(HasSubstr("Support")));
  EXPECT_THAT(summary({unit("knights", "100, 104")}), Not(HasSubstr("Support")));
}

TEST(Combat, TheLoserRetreatsTheDifferenceAndAPursuerHasOneAttackMore) {
  Battle battle(locked());
  const std::string told = battle.play(south, "end", then({pool(12, 2), pool(12, 0), pool(15, 0), pool(12, 0)}));
  EXPECT_THAT(told, HasSubstr("The round goes to South, 2 to 0."));
  EXPECT_EQ(battle.place(north, "52"), (Point{1000, 980}));
  EXPECT_EQ(battle.place(south, "2"), (Point{1000, 1000}));
  EXPECT_THAT(told, HasSubstr("Turn 1 of 6: North."));
}

TEST(Combat, SupportCountsTowardTheResultAndIsPushedBackWithTheLoser) {
  Battle battle(locked({}, {unit("bowmen", "100, 98")}));
  battle.play(south, "stance 2 stand");
  battle.play(south, "end", then({pool(12, 5), pool(12, 0)}));
  EXPECT_EQ(battle.stat(north, "52", "stands"), "2 of 3");
  EXPECT_EQ(battle.place(north, "52").y, 980);
  EXPECT_EQ(battle.place(north, "53"), (Point{1000, 960}));
  EXPECT_EQ(battle.place(south, "2"), (Point{1000, 1020}));
}

TEST(Combat, AWinnerFallsBackByStandingOrderInTheEnemysTurnToo) {
  Battle battle(locked());
  battle.play(south, "stance 2 fall back");
  battle.play(south, "end", pool(48, 0));
  battle.play(north, "end", then({pool(12, 0), pool(12, 1)}));
  EXPECT_EQ(battle.place(south, "2"), (Point{1000, 1120}));
}

TEST(Combat, TheRetreatIsDividedAmongTheLosersAndRoundedUp) {
  Battle battle({.southern = {unit("warriors", "100, 102")},
                 .northern = {unit("warriors", "94, 100"), unit("warriors", "106, 100")}});
  battle.play(south, "stance 2 stand");
  battle.play(south, "fight 2", then({pool(8, 2), pool(4, 2), pool(8, 0), pool(8, 0)}));
  EXPECT_THAT(battle.told(south), HasSubstr("4 to 2, counting support of 0 to 2"));
  EXPECT_EQ(battle.place(north, "52").y, 990);
  EXPECT_EQ(battle.place(north, "53").y, 990);
}

TEST(Combat, ALoserWhoseRetreatIsBlockedIsDestroyedWithTheCharacterWhoTouchesIt) {
  Table table = locked({unit("bowmen", "100, 96.5")});
  table.northern_staff.push_back(character("hero", "100, 99.5"));
  Battle battle(table);
  EXPECT_THAT(battle.play(south, "fight 2", then({pool(12, 2), pool(12, 0)})), HasSubstr("having no room to retreat"));
  EXPECT_FALSE(battle.piece(north, "53"));
  EXPECT_FALSE(battle.piece(north, "52"));
  EXPECT_EQ(battle.score(south, "points"), "10");
}

TEST(Victory, AnArmyWithdrawsAtHalfItsUnits) {
  Table table = locked({}, {unit("bowmen", "20, 20")});
  table.reserves = false;
  Battle battle(table);
  EXPECT_THAT(battle.play(south, "end", then({pool(12, 9), pool(12, 0)})),
              HasSubstr("Victory for South: the army of North withdraws, having lost half its units."));
  EXPECT_EQ(battle.view(Viewer::spectator).pieces_size(), 4);
}

TEST(Victory, AnArmyWithdrawsOnLosingItsGeneral) {
  Table table = locked();
  table.northern_staff = {character("general", "100, 99")};
  EXPECT_THAT(Battle(table).play(south, "end", then({pool(12, 9), pool(12, 0)})), HasSubstr("having lost its general"));
}

TEST(Victory, OtherwisePointsForLossesDecide) {
  Table table = range_of("cannon", "knights");
  table.turns = 1;
  Battle battle(table);
  battle.play(south, "shoot all", pool(4, 3));
  battle.play(south, "end", {1, 1, 1});
  EXPECT_THAT(battle.play(north, "end"), HasSubstr("Victory for South, by 4 points to 0."));
}

}  // namespace
}  // namespace starshell::mass
