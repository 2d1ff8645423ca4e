// Moving, alone and together; hiding and sneaking; and what a preview says of a move.
#include "skirmish.hpp"

namespace starshell {
namespace {

// Red's 1 at 20,50, with the enemy far off.
TestGame alone(std::string ground = "", std::string night = "half-moon", std::string keys = "") {
  return start({{man(1, 20, 50, std::move(keys)), man(11, 190, 50)}, std::move(ground), std::move(night)});
}

// Red's 1 may move exactly so far to the right.
void expect_reach(const TestGame& game, double reach) {
  EXPECT_EQ(game.refusal(red, "move 1 to " + to_text(cm(20 + reach, 50))), "") << reach;
  EXPECT_NE(game.refusal(red, "move 1 to " + to_text(cm(20.1 + reach, 50))), "") << reach;
}

TEST(Move, GoesNoFasterThanTheNightAllows) {
  for (const auto& [night, reach] :
       {std::pair{"full-moon", 24}, {"light-fog", 24}, {"half-moon", 16}, {"thick-fog", 16}, {"no-moon", 8}}) {
    expect_reach(alone("", night), reach);
  }
}

TEST(Move, APieceThatStartsInLightMovesAsByDay) {
  expect_reach(alone(light("torch", 20, 52.5), "no-moon"), 24);
  expect_reach(alone(light("torch", 24, 50), "no-moon"), 8);
}

TEST(Move, AHeavilyWoundedManGoesAtSlowMarch) { expect_reach(heavily_wounded(), 8); }

TEST(Move, AHedgeCostsFiveAndWoodAndRoughHalveTheSpeed) {
  expect_reach(alone(line_at("hedge", 22)), 11);
  expect_reach(alone(line_at("hedge", 22) + line_at("hedge", 24)), 6);
  expect_reach(alone(strip("wood", 10, 60)), 8);
  expect_reach(alone(strip("rough", 24, 60)), 10);
  expect_reach(alone(strip("rough", 10, 60) + strip("wood", 10, 60)), 8);
}

TEST(Move, AHedgeIsPaidForOnReachingItAndNotOnLeavingIt) {
  EXPECT_NE(alone(line_at("hedge", 32)).refusal(red, "move 1 to 32,50"), "");
  expect_reach(alone(line_at("hedge", 20)), 16);
}

TEST(Move, WallsWindowsClosedDoorsWaterAndSeamsBlockIt) {
  for (const auto& ground : {line_at("wall", 24), line_at("window", 24), line_at("door", 24), strip("water", 24, 25),
                             terrain("wall", "[24, 0], [24, 50]")}) {
    EXPECT_NE(alone(ground).refusal(red, "move 1 to 30,50"), "") << ground;
  }
  expect_reach(alone(line_at("door", 24, "open = true")), 16);
}

TEST(Move, NobodyStopsOnTheLineOfADoor) {
  EXPECT_EQ(where(after(alone(line_at("door", 24, "open = true")), "move 1 to 24,50"), 1), cm(23.5, 50));
}

TEST(Move, WaypointsGoRoundAWallAndAllOfThePathIsCounted) {
  const auto game = alone(terrain("wall", "[24, 0], [24, 52]"));
  EXPECT_THAT(game.refusal(red, "move 1 to 28,50"), HasSubstr("via"));
  EXPECT_EQ(where(after(game, "move 1 to 28,50 via 20,54 28,54"), 1), cm(28, 50));
  EXPECT_THAT(game.refusal(red, "move 1 to 28,50 via 20,55 28,55"), HasSubstr("can march 16 cm; that path is 18 cm"));
}

TEST(Move, StaysOnTheTable) {
  const auto game = start({{man(1, 5, 50), man(11, 190, 50)}});
  EXPECT_EQ(game.refusal(red, "move 1 to 0,50"), "");
  EXPECT_THAT(game.refusal(red, "move 1 to -0.1,50"), HasSubstr("leave the table"));
}

TEST(Move, MayPassThroughAFriendButNotEndBesideOne) {
  const auto game = start({{man(1, 20, 50), dummy(2, 28, 50), man(11, 190, 50)}});
  EXPECT_THAT(game.refusal(red, "move 1 to 30.5,50"), HasSubstr("within 2.5 cm of false marker 2"));
  EXPECT_EQ(game.refusal(red, "move 1 to 30.6,50"), "");
}

TEST(Move, MayNotPassBesideASpottedEnemyButEnemyMarkersDoNotBlock) {
  const auto game = duel(8);
  EXPECT_THAT(game.refusal(red, "move 1 to 32,52.5 via 20,52.5"), HasSubstr("within 2.5 cm of Man11"));
  EXPECT_EQ(game.refusal(red, "move 1 to 32,52.6 via 20,52.6"), "");
  const auto markers = start({{man(1, 0, 0), dummy(2, 20, 50), dummy(12, 28, 50), man(11, 190, 50)}});
  EXPECT_EQ(where(after(markers, "move 2 to 28,50"), 2), cm(28, 50));
}

TEST(Move, AManInContactMayLeaveButNotThroughHisEnemy) {
  const auto game = duel(2);
  EXPECT_EQ(where(after(game, "move 1 to 10,50"), 1), cm(10, 50));
  EXPECT_NE(game.refusal(red, "move 1 to 30,50"), "");
  EXPECT_NE(game.refusal(red, "move 1 to 19.8,50"), "");
}

TEST(Move, StopsWithinFiveMillimetresOfWhereItFindsARealEnemy) {
  const auto game = after(start({{man(1, 20, 50), man(11, 37.2, 50)}}), "move 1 to 36,50");
  EXPECT_TRUE(spotted(game, 11));
  EXPECT_GE(where(game, 1).x, 272);
  EXPECT_LT(where(game, 1).x, 277);
  EXPECT_FALSE(game.piece(red, "1")->ready());
}

TEST(Move, GoesOnPastAFalseMarker) {
  const auto game = after(start({{man(1, 20, 50), dummy(12, 37, 50), man(11, 190, 50)}}), "move 1 to 36,50");
  EXPECT_FALSE(on_table(game, 12));
  EXPECT_EQ(where(game, 1), cm(36, 50));
  EXPECT_FALSE(spotted(game, 1));
}

TEST(Move, AFalseMarkerThatBrushesASpotRadiusIsLostThere) {
  const auto game = after(start({{man(1, 0, 0), dummy(2, 20, 50), man(11, 28, 59.9)}}), "move 2 to 36,50");
  EXPECT_FALSE(on_table(game, 2));
  EXPECT_FALSE(spotted(game, 11));
}

TEST(Turn, SidesAlternateAndEachPieceActsOnceInAnyOrder) {
  auto game = start({{man(1, 20, 50), man(2, 20, 60), man(11, 190, 50)}});
  EXPECT_THAT(game.refusal(blue, "move 11 by 1,0"), HasSubstr("waiting for Red"));
  game.play(red, "move 2 by 1,0");
  EXPECT_THAT(game.refusal(red, "move 2 by 1,0"), HasSubstr("Yet to act: 1"));
  EXPECT_FALSE(game.piece(blue, "1")->ready());
  game.play(red, "move 1 by 1,0");
  pass(game);
  EXPECT_EQ(game.view(red).status().turn(), 1);
  EXPECT_THAT(game.refusal(red, "end"), HasSubstr("waiting for Blue"));
  pass(game);
  EXPECT_EQ(game.view(red).status().turn(), 2);
  EXPECT_EQ(game.refusal(red, "move 2 by 1,0"), "");
}

TestGame patrol(std::string ground = "") {
  return start(
      {{man(1, 20, 20), dummy(2, 20, 30), man(3, 20, 40), man(4, 20, 60), man(11, 190, 50)}, std::move(ground)});
}

TEST(GroupMove, MovesThePiecesListedEachAsFarAsItMay) {
  const auto game = after(patrol(terrain("hedge", "[25, 25], [25, 35]")), "move 1-2,4 by 30,0");
  EXPECT_EQ(where(game, 1), cm(36, 20));
  EXPECT_EQ(where(game, 2), cm(31, 30));
  EXPECT_EQ(where(game, 3), cm(20, 40));
  EXPECT_EQ(where(game, 4), cm(36, 60));
}

TEST(GroupMove, GoesInOrderOfNumberAndStopsShortOfFriends) {
  const auto game = after(start({{man(1, 20, 50), man(2, 40, 50), man(11, 190, 50)}}), "move 2,1 toward 30,50");
  EXPECT_EQ(where(game, 1), cm(30, 50));
  EXPECT_EQ(where(game, 2), cm(32.6, 50));
}

TEST(GroupMove, AllPassesOverPiecesThatHaveActedButANamedOneIsRefused) {
  auto game = after(patrol(), "move 3 by 1,0");
  EXPECT_THAT(game.refusal(red, "move 1,3 by 5,0"), HasSubstr("has acted"));
  game.play(red, "move all by 5,0");
  EXPECT_EQ(where(game, 3), cm(21, 40));
  EXPECT_EQ(where(game, 4), cm(25, 60));
}

TEST(GroupMove, APieceThatCannotMoveKeepsItsAction) {
  const auto game = after(patrol(terrain("wall", "[20.5, 15], [20.5, 25]")), "move all by 5,0");
  EXPECT_EQ(where(game, 1), cm(20, 20));
  EXPECT_TRUE(game.piece(red, "1")->ready());
  EXPECT_FALSE(game.piece(red, "2")->ready());
}

TEST(GroupMove, EachSneakerRollsForItself) {
  const auto game = after(patrol(), "sneak 1-3 by 30,0", {6, 5, 10});
  EXPECT_TRUE(evading(game, 1));
  EXPECT_FALSE(evading(game, 2));
  EXPECT_TRUE(evading(game, 3));
  EXPECT_EQ(where(game, 2), cm(28, 30));
  EXPECT_EQ(patrol().chances(red, "sneak 1-3 by 30,0")["2 of 3 evading"], "3/8");
}

TEST(Move, ToANamedPlaceGoesAsFarAsItCanAndEndsWithinReachOfADoor) {
  auto game = alone(line_at("door", 45, "name = \"Mill door\""));
  game.play(red, "move 1 to Mill door");
  EXPECT_EQ(where(game, 1), cm(36, 50));
  next_turn(game);
  game.play(red, "move all toward Mill door");
  next_turn(game);
  EXPECT_EQ(game.refusal(red, "open Mill door with 1"), "");
}

TEST(Hide, NeedsSomethingToHideByWithinTwoAndAHalfCentimetres) {
  for (const auto* kind : {"wall", "door", "window", "hedge"}) {
    EXPECT_EQ(alone(line_at(kind, 22.5)).refusal(red, "hide 1"), "") << kind;
    EXPECT_THAT(alone(line_at(kind, 22.6)).refusal(red, "hide 1"), HasSubstr("in the open")) << kind;
  }
  EXPECT_EQ(alone(line_at("door", 22, "open = true")).refusal(red, "hide 1"), "");
  EXPECT_EQ(alone(strip("wood", 22.5, 40)).refusal(red, "hide 1"), "");
  EXPECT_EQ(alone(strip("wood", 10, 40)).refusal(red, "hide 1"), "");
  EXPECT_NE(alone(strip("rough", 10, 40)).refusal(red, "hide 1"), "");
  EXPECT_NE(alone(strip("water", 21, 40)).refusal(red, "hide 1"), "");
}

TEST(Hide, NeedsEightWithEvadeAddedAndIsNeverAnnounced) {
  for (const auto& [skill, needs, odds] : {std::tuple{"evade = 0", 8, "3/10"}, {"evade = 2", 6, "1/2"}}) {
    const auto game = alone(line_at("hedge", 18), "half-moon", skill);
    EXPECT_EQ(game.chances(red, "hide 1")["hides"], odds);
    EXPECT_FALSE(evading(after(game, "hide 1", {needs - 1}), 1));
    const auto hidden = after(game, "hide 1", {needs});
    EXPECT_TRUE(evading(hidden, 1));
    EXPECT_EQ(hidden.bytes(blue), "");
    EXPECT_NE(hidden.refusal(red, "sneak 1 by 1,0"), "") << "it cannot move that turn";
  }
}

TEST(Hide, AHeavyWoundTakesTwoFromHidingAndSneaking) {
  auto game = heavily_wounded({.ground = line_at("hedge", 18)});
  EXPECT_EQ(game.chances(red, "hide 1")["hides"], "1/10");
  EXPECT_TRUE(spotted(after(game, "hide 1", {9}), 1));
  game.play(red, "hide 1", {10});
  next_turn(game);
  EXPECT_EQ(game.chances(red, "sneak Man1 by 1,0")["moves, evading"], "3/10");
  EXPECT_TRUE(after(game, "sneak Man1 by 1,0", {8}).has_badge(red, "Man1", "sneaking"));
  EXPECT_FALSE(after(game, "sneak Man1 by 1,0", {7}).has_badge(red, "Man1", "sneaking"));
}

TEST(Hide, ASpottedFigureBecomesAMarkerUnderANewNumber) {
  const auto before = heavily_wounded({.ground = line_at("hedge", 18)});
  const auto game = after(before, "hide 1", {10});
  const auto label = game.piece(red, "Man1")->label();
  EXPECT_NE(label, "1");
  EXPECT_THAT(labels_of(game, blue, red), ElementsAre(label));
  const auto marker = game.piece(blue, label).value();
  EXPECT_EQ(marker.symbol(), wire::Piece::MARKER);
  EXPECT_NE(marker.id(), before.piece(blue, "1")->id());
  EXPECT_EQ(marker.name(), "");
  EXPECT_THAT(marker.badges(), IsEmpty());
}

TEST(OutOfSight, MeansNoSpottedEnemyWithALineOfSightWithinTheGlimpseRange) {
  for (const auto& [night, range] :
       {std::pair{"full-moon", 60}, {"light-fog", 60}, {"half-moon", 40}, {"thick-fog", 40}, {"no-moon", 20}}) {
    const Skirmish hedged{.ground = line_at("hedge", 18), .night = night};
    for (const auto* order : {"hide 1", "sneak 1 by 0,5"}) {
      EXPECT_THAT(duel(range, hedged).refusal(red, order), HasSubstr("in sight of Man11")) << night;
      EXPECT_EQ(duel(range + 0.1, hedged).refusal(red, order), "") << night;
    }
  }
  EXPECT_EQ(start({{man(1, 20, 50), man(11, 31, 50)}, line_at("hedge", 18)}).refusal(red, "hide 1"), "");
}

TestGame hiding(Marker enemy = man(11, 190, 50)) {
  auto game = after(start({{man(1, 20, 50), dummy(2, 20, 90), std::move(enemy)}, line_at("hedge", 18)}), "hide 1", {8});
  next_turn(game);
  return game;
}

TEST(Hide, LastsUntilItMovesThroughSpottingAndAFailedSecondTry) {
  auto game = hiding(man(11, 50, 50));
  game.play(red, "hide 1", {1});
  next_turn(game);
  next_turn(game);
  game.play(red, "spot 11 with 1", {10});
  next_turn(game);
  EXPECT_TRUE(evading(game, 1));
  EXPECT_EQ(game.refusal(red, "sneak 1 by 5,0"), "") << "a hider may sneak in sight of the enemy";
}

TEST(Hide, AHiderMayReload) {
  auto game = after(duel(45, {.ground = line_at("hedge", 18)}), "shoot 11 with 1", {100});
  next_turn(game);
  game.play(red, "hide 1", {8});
  next_turn(game);
  EXPECT_TRUE(after(game, "reload Man1").has_badge(red, "Man1", "hiding"));
}

TEST(Evasion, ASlowMoveEndsItAndAFasterOneIsSpotted) {
  const auto slow = after(hiding(), "move 1 to 28,50");
  EXPECT_FALSE(evading(slow, 1));
  EXPECT_FALSE(spotted(slow, 1));
  EXPECT_TRUE(spotted(after(hiding(), "move 1 to 28.1,50"), 1));
  EXPECT_TRUE(spotted(after(hiding(), "move 1 to 16,50"), 1)) << "4 cm and a hedge cost 9";
}

TEST(Evasion, AFalseMarkerMayHideWithNoSkillAndIsLostIfItRuns) {
  auto game = hiding();
  EXPECT_EQ(game.chances(red, "hide 2")["hides"], "3/10");
  game.play(red, "hide 2", {8});
  next_turn(game);
  EXPECT_FALSE(on_table(after(game, "move 2 by 9,0"), 2));
}

TEST(Evasion, ShootingOrChargingFromHidingIsSpotted) {
  auto game = after(hiding(man(11, 40, 50)), "spot 11 with 1", {10});
  next_turn(game);
  for (const auto& done : {after(game, "shoot 11 with 1", {100}), after(game, "charge 11 with 1", {1, 5})}) {
    EXPECT_TRUE(spotted(done, 1));
    EXPECT_FALSE(evading(done, 1));
  }
}

TEST(Sneak, NeedsSixGoesAtSlowMarchAndMovesEvenIfItFails) {
  const auto game = alone("", "full-moon");
  EXPECT_EQ(game.chances(red, "sneak 1 to 28,50")["moves, evading"], "1/2");
  EXPECT_THAT(game.refusal(red, "sneak 1 to 28.1,50"), HasSubstr("can sneak 8 cm"));
  const auto silent = after(game, "sneak 1 to 28,50", {6});
  const auto noisy = after(game, "sneak 1 to 28,50", {5});
  EXPECT_TRUE(evading(silent, 1));
  EXPECT_FALSE(evading(noisy, 1));
  EXPECT_FALSE(spotted(noisy, 1));
  EXPECT_EQ(where(noisy, 1), cm(28, 50));
  EXPECT_EQ(silent.bytes(blue), noisy.bytes(blue));
  EXPECT_EQ(silent.bytes(blue), after(game, "move 1 to 28,50").bytes(blue));
  EXPECT_TRUE(evading(after(alone("", "half-moon", "evade = 2"), "sneak 1 by 1,0", {4}), 1));
}

TEST(Sneak, IsRolledBeforeTheMoveSoASilentManFindsTheSentryUnseen) {
  const auto game = after(start({{man(1, 20, 50), man(11, 34, 50)}}), "sneak 1 to 28,50", {6});
  EXPECT_TRUE(spotted(game, 11));
  EXPECT_FALSE(spotted(game, 1));
  EXPECT_EQ(where(game, 1), cm(24, 50));
}

TEST(Sneak, ASpottedFigureCannot) {
  EXPECT_THAT(heavily_wounded().refusal(red, "sneak 1 by 1,0"), HasSubstr("only a marker"));
}

TEST(Sneak, EvasionLastsUntilItsSideEndsATurnInWhichItDidNotSneakOrHide) {
  auto game = after(alone(light("campfire", 30, 50) + line_at("hedge", 29)), "sneak 1 to 28,50", {6});
  next_turn(game);
  EXPECT_TRUE(evading(game, 1));
  EXPECT_TRUE(spotted(after(game, "end"), 1));
  EXPECT_TRUE(spotted(after(after(game, "hide 1", {7}), "end"), 1));
  EXPECT_TRUE(evading(after(after(game, "hide 1", {8}), "end"), 1));
  EXPECT_TRUE(evading(after(after(game, "sneak 1 by 0,1", {6}), "end"), 1));
  EXPECT_TRUE(spotted(after(game, "sneak 1 by 0,1", {5}), 1));
}

TEST(Preview, GivesLengthPaceAndPathAndMovesNothing) {
  const auto game = alone(line_at("hedge", 22));
  const auto odds = game.odds(red, "move 1 to 26,50");
  EXPECT_THAT(odds.summary(), HasSubstr("11 cm to 26,50, at a march"));
  EXPECT_EQ(from_wire(odds.tracks(0).points(1)), cm(26, 50));
  EXPECT_THAT(odds.dangers(), IsEmpty());
  EXPECT_THAT(odds.chances(), IsEmpty());
}

TEST(Preview, NamesKnownDangers) {
  const auto lit = alone(light("candle", 28, 52, "name = \"Stub\""));
  EXPECT_THAT(lit.odds(red, "move 1 to 36,50").dangers(), ElementsAre(HasSubstr("light of Stub")));
  EXPECT_THAT(hiding().odds(red, "move 1 to 30,50").dangers(), ElementsAre(HasSubstr("gives it away")));
  EXPECT_THAT(duel(20).odds(red, "move 1 to 30,50").dangers(), ElementsAre(HasSubstr("spot radius of Man11")));
  EXPECT_THAT(duel(20).odds(red, "move 1 to 29.9,50").dangers(), IsEmpty());
  const auto fired =
      after(start({.markers = {man(1, 20, 50), man(11, 190, 50)}, .carcass = 1}), "carcass at 35,50", {8});
  EXPECT_THAT(fired.odds(red, "move 1 to 30,50").dangers(), ElementsAre(HasSubstr("carcass")));
}

TEST(Preview, TreatsRealAndFalseEnemyMarkersAlike) {
  const auto game = start({{man(1, 20, 50), man(11, 40, 50), dummy(12, 190, 50)}});
  const auto twin = start({{man(1, 20, 50), dummy(11, 40, 50), man(12, 190, 50)}});
  EXPECT_THAT(game.odds(red, "move 1 to 36,50").dangers(), ElementsAre(HasSubstr("if that is real")));
  for (const auto* order : {"move 1 to 36,50", "spot 11 with 1", "charge 11 with 1"}) {
    EXPECT_EQ(game.odds(red, order).DebugString(), twin.odds(red, order).DebugString());
  }
}

}  // namespace
}  // namespace starshell
