// Orders, brigades, moves, charges and characters.
#include <gtest/gtest.h>

#include "field.hpp"

namespace starshell::mass {
namespace {

using testing::HasSubstr;

// The general is 1, the hero 2, the wizard 3, and the first unit 4.
Table with_staff(std::vector<std::string> southern, std::vector<std::string> northern = {}) {
  Table table{.southern = std::move(southern), .northern = std::move(northern)};
  table.southern_staff = {character("general", "100, 125"), character("hero", "104, 125"),
                          character("wizard", "96, 125")};
  return table;
}

Table one_unit() { return with_staff({unit("spearmen", "100, 120")}); }

TEST(Orders, AnUnmodifiedOneSucceedsWith21Or26Or30In36) {
  const Battle battle(one_unit());
  EXPECT_EQ(battle.chances(south, "move 4 forward by wizard").at("obeyed"), "7/12");
  EXPECT_EQ(battle.chances(south, "move 4 forward by hero").at("obeyed"), "13/18");
  EXPECT_EQ(battle.chances(south, "move 4 forward by general").at("obeyed"), "5/6");
}

TEST(Orders, AGeneralsSecondOrderAt65CentimetresByDayNeedsFiveOrLess) {
  Battle battle({.southern = {unit("spearmen", "100, 79")}});
  battle.play(south, "move 2 forward", obeyed);
  EXPECT_THAT(battle.summary(south, "move 2 forward"),
              HasSubstr("5 or less (command 9, -3 distance, -1 earlier orders)"));
  EXPECT_EQ(battle.chances(south, "move 2 forward").at("obeyed"), "5/18");
  EXPECT_THAT(Battle(battle).play(south, "move 2 forward", {2, 3}), HasSubstr("they obey"));
  EXPECT_THAT(battle.play(south, "move 2 forward", {3, 3}), HasSubstr("it fails"));
}

TEST(Orders, DenseTerrainAnEnemyNearAndEachStandLostMakeOneHarder) {
  const Battle battle({.southern = {unit("spearmen", "100, 120", "stands = 1")},
                       .northern = {unit("bowmen", "100, 98")},
                       .terrain = {area("village", 90, 118, 110, 122)}});
  EXPECT_THAT(battle.summary(south, "move 2 back"),
              HasSubstr("5 or less (command 9, -1 enemy near, -1 dense terrain, -2 stands lost)"));
}

TEST(Orders, AUnitTakesThreeAtMost) {
  Battle battle(one_unit());
  for (int i = 0; i < 3; ++i) battle.play(south, "move 4 forward 2", obeyed);
  EXPECT_EQ(battle.refusal(south, "move 4 forward"), "Spearmen 4 can take only 3 orders a turn.");
  battle.next_turn(south);
  EXPECT_EQ(battle.refusal(south, "move 4 forward"), "");
}

TEST(Orders, OneThatCouldNotSucceedIsRefused) {
  EXPECT_THAT(
      Battle({.southern = {unit("spearmen", "100, 83")}, .weather = "blizzard"}).refusal(south, "move 2 forward"),
      HasSubstr("would need 1 or less (command 9, -8 distance). Bring a character nearer."));
}

TEST(Orders, AWizardReachesTwentyCentimetres) {
  EXPECT_EQ(Battle(with_staff({unit("spearmen", "100, 104")})).refusal(south, "move 4 forward by 3"), "");
  EXPECT_THAT(Battle(with_staff({unit("spearmen", "100, 103.9")})).refusal(south, "move 4 forward by 3"),
              HasSubstr("up to 20 cm"));
}

TEST(Orders, AFailureEndsThatCharactersOrdersAndTheGeneralsEndsAll) {
  Battle battle(one_unit());
  battle.play(south, "move 4 forward by hero", {4, 5});
  EXPECT_EQ(battle.place(south, "4"), (Point{1000, 1200}));
  EXPECT_THAT(battle.refusal(south, "move 4 forward by hero"), HasSubstr("gives no more this turn"));
  EXPECT_THAT(battle.play(south, "move 4 forward", {6, 6}), HasSubstr("no more orders this turn"));
  EXPECT_THAT(battle.refusal(south, "move 4 forward by wizard"), HasSubstr("Your general has failed"));
}

TEST(Orders, TheCommanderWithTheBestChanceIsChosenButTheGeneralOnlyIfBetterByTwo) {
  EXPECT_THAT(Battle(one_unit()).summary(south, "move 4 forward"), HasSubstr("Hero 2 needs 8"));
  Table table = one_unit();
  table.southern_staff[1] = character("hero", "100, 145");
  EXPECT_THAT(Battle(table).summary(south, "move 4 forward"), HasSubstr("General 1 needs 9"));
}

TEST(Orders, AHerosTwelveIsABlunder) {
  const Battle battle(one_unit());
  const auto chances = battle.chances(south, "move 4 forward 1 by hero");
  EXPECT_EQ(chances.at("blunder: falls back"), "1/72");
  EXPECT_EQ(chances.at("blunder: halts"), "1/108");
  EXPECT_EQ(chances.at("blunder: rushes forward"), "1/216");
  EXPECT_FALSE(battle.chances(south, "move 4 forward by general").contains("blunder"));
  for (const auto& [face, y] : {std::pair{1, 1300}, {3, 1300}, {4, 1200}, {5, 1200}, {6, 1000}}) {
    Battle blundered = battle;
    blundered.play(south, "move 4 forward 1 by hero", {6, 6, face});
    EXPECT_EQ(blundered.place(south, "4"), (Point{1000, y})) << face;
    EXPECT_THAT(blundered.refusal(south, "move 4 forward"), HasSubstr("no more this turn"));
  }
}

TEST(Brigades, FourTouchingUnitsMoveAsOneOnOneRollMeasuredToTheFarthest) {
  Battle battle({.southern = {unit("spearmen", "100, 120"), unit("spearmen", "112, 120"), unit("knights", "124, 120"),
                              unit("spearmen", "136, 120"), unit("spearmen", "100, 122")}});
  EXPECT_THAT(battle.refusal(south, "move 2-6 forward"), HasSubstr("4 touching units at most"));
  EXPECT_THAT(battle.refusal(south, "move 2,3,5 forward"), HasSubstr("Order 2,3 apart from the rest."));
  EXPECT_THAT(battle.play(south, "move 2-5 forward", obeyed), HasSubstr("-1 distance"));
  EXPECT_EQ(battle.place(south, "2"), (Point{1000, 1000}));
  EXPECT_EQ(battle.place(south, "4"), (Point{1240, 1000}));
}

TEST(Brigades, OneWheelsAboutItsMiddleAndNoUnitExceedsItsPace) {
  Battle battle({.southern = {unit("spearmen", "94, 120"), unit("spearmen", "106, 120")}});
  EXPECT_THAT(battle.refusal(south, "move 2,3 to 100,100 facing east"),
              HasSubstr("That wheel would take a unit farther"));
  battle.play(south, "turn 2,3 to east", obeyed);
  EXPECT_EQ(battle.place(south, "2"), (Point{1000, 1140}));
  EXPECT_EQ(battle.place(south, "3"), (Point{1000, 1260}));
  EXPECT_EQ(battle.piece(south, "3")->facing(), 90U);
}

TEST(Moving, EachArmHasItsPace) {
  for (const auto& [troops, y] : {std::pair{"spearmen", 1000}, {"knights", 900}, {"cannon", 1100}, {"eagles", 200}}) {
    Battle battle({.southern = {unit(troops, "100, 120")}});
    battle.play(south, "move 2 toward 100,0", obeyed);
    EXPECT_EQ(battle.place(south, "2").y, y) << troops;
  }
}

TEST(Moving, TooLongAMoveIsRefusedWithOneThatWouldWork) {
  EXPECT_EQ(Battle(one_unit()).refusal(south, "move 4 to 100,95"),
            "Spearmen 4 can go 20 cm, and that is 25 cm. \"move 4 toward 100,95\" would get as far as 100,100.");
}

TEST(Moving, ADistanceAfterByIsNotTakenForACommander) {
  EXPECT_THAT(Battle(one_unit()).refusal(south, "move 4 forward by 10"), HasSubstr("A distance needs no word"));
}

TEST(Moving, ALoneUnitFacesTheWayThatItWentUnlessToldOtherwise) {
  Battle battle(one_unit());
  battle.play(south, "move 4 to 110,110", obeyed);
  EXPECT_EQ(battle.piece(south, "4")->facing(), 45U);
  battle.play(south, "MOVE Spearmen 4 to 110,5 100 facing 0,100", obeyed);
  EXPECT_EQ(battle.place(south, "4"), (Point{1105, 1000}));
  EXPECT_EQ(battle.piece(south, "4")->facing(), 270U);
}

TEST(Moving, ALineIsTwelveByTwoAndAColumnFourBySix) {
  Battle battle(one_unit());
  const auto size = [&] {
    return std::pair(battle.piece(south, "4")->footprint().width(), battle.piece(south, "4")->footprint().depth());
  };
  EXPECT_EQ(size(), std::pair(120U, 20U));
  battle.play(south, "form 4 in column", obeyed);
  EXPECT_EQ(size(), std::pair(40U, 60U));
}

TEST(Moving, WoodsAdmitOnlyFootAndFlyersPassOverThem) {
  const auto refusal = [](const char* troops, const char* order) {
    return Battle({.southern = {unit(troops, "100, 120")}, .terrain = {area("wood", 80, 105, 120, 112)}})
        .refusal(south, order);
  };
  EXPECT_EQ(refusal("spearmen", "move 2 to 100,110"), "");
  EXPECT_THAT(refusal("knights", "move 2 to 100,100"),
              HasSubstr("only foot may enter a wood. \"move 2 toward 100,100\" would get as far as 100,113."));
  EXPECT_THAT(refusal("eagles", "move 2 to 100,110"), HasSubstr("only foot"));
  EXPECT_EQ(refusal("eagles", "move 2 to 100,100"), "");
}

TEST(Moving, FriendsLetAUnitThroughAndTheEnemyDoesNot) {
  const Battle battle({.southern = {unit("knights", "100, 120"), unit("spearmen", "100, 114")},
                       .northern = {unit("bowmen", "100, 100")}});
  EXPECT_EQ(battle.refusal(south, "move 2 to 100,103"), "");
  EXPECT_THAT(battle.refusal(south, "move 2 to 100,115"), HasSubstr("another unit of yours"));
  EXPECT_THAT(battle.refusal(south, "move 2 to 100,102.5"), HasSubstr("the enemy is in the way"));
  EXPECT_THAT(battle.refusal(south, "move 2 to 100,92"), HasSubstr("the enemy is in the way"));
}

TEST(Initiative, AUnitChargesTheNearestEnemyWithinTwentyCentimetresWithoutAnOrder) {
  Battle battle(
      {.southern = {unit("knights", "100, 120")}, .northern = {unit("bowmen", "100, 98"), unit("cannon", "135, 120")}});
  EXPECT_THAT(battle.summary(south, "charge cannon with 2"), HasSubstr("needs 8 or less"));
  battle.play(south, "charge with 2");
  EXPECT_EQ(battle.place(south, "2"), (Point{1000, 1000}));
  EXPECT_TRUE(battle.has_badge(south, "2", "charging"));
  EXPECT_THAT(Battle({.southern = {unit("knights", "100, 120")}, .northern = {unit("bowmen", "100, 97.9")}})
                  .summary(south, "charge with 2"),
              HasSubstr("needs 9 or less"));
}

TEST(Initiative, EvadingIsUpToFullPaceStraightAwayAndEndsTheUnitsMoves) {
  Battle battle({.southern = {unit("riders", "100, 120")}, .northern = {unit("warriors", "103, 110")}});
  Battle shorter = battle;
  shorter.play(south, "evade 2 for 7,5 cm");
  EXPECT_EQ(shorter.place(south, "2"), (Point{1000, 1275}));
  battle.play(south, "evade 2");
  EXPECT_EQ(battle.place(south, "2"), (Point{1000, 1500}));
  EXPECT_THAT(battle.refusal(south, "move 2 forward"), HasSubstr("no more this turn"));
}

TEST(Charges, TheChargerWheelsToPutItsFrontAgainstTheNearestFace) {
  struct Case {
    const char* from;
    Point contact;
    unsigned facing;
    const char* face;
  };
  for (const auto& [from, contact, facing, face] :
       {Case{"104, 115", {1000, 1020}, 0, "front"}, Case{"125, 100", {1070, 1000}, 270, "left flank"},
        Case{"98, 85", {1000, 980}, 180, "rear"}}) {
    Battle battle({.southern = {unit("knights", from, "facing = 40")}, .northern = {unit("bowmen", "100, 100")}});
    EXPECT_THAT(battle.summary(south, "charge bowmen with knights"), HasSubstr(std::string("against the ") + face));
    battle.play(south, "charge bowmen with knights");
    EXPECT_EQ(battle.place(south, "2"), contact) << face;
    EXPECT_EQ(battle.piece(south, "2")->facing(), facing) << face;
  }
}

TEST(Charges, TheDistanceIsMeasuredBetweenNearestPoints) {
  const auto refusal = [](const char* at) {
    return Battle({.southern = {unit("knights", "100, 120")}, .northern = {unit("bowmen", at)}})
        .refusal(south, "charge with 2");
  };
  EXPECT_EQ(refusal("130, 94"), "");
  EXPECT_THAT(refusal("130, 93.9"), HasSubstr("Knights 2 can charge 30 cm"));
}

TEST(Charges, ABrigadesSecondRankClosesUpBehindTheFirst) {
  Battle battle({.southern = {unit("spearmen", "100, 115"), unit("spearmen", "100, 117")},
                 .northern = {unit("bowmen", "100, 100")}});
  battle.play(south, "charge bowmen with 2,3");
  EXPECT_EQ(battle.place(south, "2"), (Point{1000, 1020}));
  EXPECT_EQ(battle.place(south, "3"), (Point{1000, 1040}));
}

TEST(Characters, OneMovesSixtyCentimetresToWithinTwentyOfAUnitAndThatEndsTheOrders) {
  Battle battle({.southern = {unit("spearmen", "100, 50"), unit("spearmen", "100, 140")}});
  EXPECT_THAT(battle.refusal(south, "move general to 100,64.9"), HasSubstr("may move 60 cm"));
  EXPECT_THAT(battle.refusal(south, "move general to 100,71.1"), HasSubstr("within 20 cm of a unit"));
  battle.play(south, "move general to 100,65");
  EXPECT_THAT(battle.refusal(south, "move 2 forward"), HasSubstr("too late to move units"));
  EXPECT_THAT(battle.refusal(south, "move general to 100,60"), HasSubstr("has moved"));
}

TEST(Characters, OneSeesAndIsSeenOnlyWhereHeStartsAndEnds) {
  Battle battle(
      {.southern = {unit("spearmen", "100, 60")}, .northern = {unit("bowmen", "110, 100")}, .weather = "night"});
  battle.play(south, "move 1 to 100,70");
  EXPECT_EQ(battle.bytes(north), "");
  EXPECT_EQ(battle.told(south), "General 1 moves to 100,70.\n");
}

TEST(Characters, OneWhomTheEnemyReachesJoinsAUnitWithinThirtyCentimetresOrIsLost) {
  const auto overrun = [](const char* friends_at) {
    Table table{.southern = {unit("knights", "100, 120")}, .northern = {unit("bowmen", friends_at)}};
    table.northern_staff.push_back(character("hero", "100, 110"));
    Battle battle(table);
    battle.play(south, "move 2 forward 20", obeyed);
    return battle;
  };
  EXPECT_THAT(overrun("100, 79").told(north), HasSubstr("Hero 52 is reached by the enemy, and flees to bowmen 53."));
  EXPECT_EQ(overrun("100, 79").place(north, "52"), (Point{1000, 782}));
  EXPECT_FALSE(overrun("100, 78.9").piece(north, "52"));
  EXPECT_EQ(overrun("100, 78.9").score(south, "points"), "4");
}

}  // namespace
}  // namespace starshell::mass
