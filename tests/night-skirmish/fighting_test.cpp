// Shooting, reloading, wounds, melee, command and victory.
#include <numeric>

#include "skirmish.hpp"

namespace starshell {
namespace {

constexpr std::string_view shot = "shoot 11 with 1";

// Red's 1 hits Blue's unhurt 11 on exactly this roll, and the odds agree.
void expect_chance(const TestGame& game, int chance) {
  EXPECT_TRUE(badged(after(game, shot, {chance, 1}), 11, "light wound")) << chance;
  EXPECT_THAT(after(game, shot, {chance + 1}).told(red), HasSubstr("misses")) << chance;
  const int common = std::gcd(chance, 100);
  EXPECT_EQ(game.chances(red, shot)["hit"], fmt::format("{}/{}", chance / common, 100 / common));
}

TEST(Shooting, EachWeaponHasThreeBandsThatIncludeTheirLimits) {
  const Skirmish as_by_day{.conditions = "shooting_penalty = 0"};
  using Bands = std::vector<std::pair<int, int>>;
  for (const auto& [weapon, bands] : {std::pair{"musket", Bands{{15, 60}, {30, 45}, {45, 25}}},
                                      {"rifle", {{20, 65}, {40, 50}, {60, 35}}},
                                      {"pistol", {{5, 55}, {10, 35}, {15, 15}}}}) {
    const auto armed = fmt::format("weapon = \"{}\"", weapon);
    double from = 0;
    for (const auto& [range, chance] : bands) {
      expect_chance(duel(from + 0.1, as_by_day, armed), chance);
      expect_chance(duel(range, as_by_day, armed), chance);
      from = range;
    }
    EXPECT_THAT(duel(from + 0.1, as_by_day, armed).refusal(red, shot), HasSubstr(fmt::format("reaches {} cm", from)));
  }
}

TEST(Shooting, EachNightHasItsPenalty) {
  for (const auto& [night, penalty] :
       {std::pair{"full-moon", 10}, {"light-fog", 10}, {"half-moon", 20}, {"thick-fog", 20}, {"no-moon", 30}}) {
    expect_chance(duel(20, {.night = night}), 45 - penalty);
  }
}

TEST(Shooting, ALitTargetCostsNoPenaltyButALitShooterGainsNothing) {
  expect_chance(duel(20, {.ground = light("campfire", 42, 50)}), 45);
  expect_chance(duel(20, {.ground = light("campfire", 18, 50)}), 25);
}

TEST(Shooting, AtOrFromTheLightOfACarcassIsFiveHarder) {
  const auto game = duel(20, {.carcass = 1});
  expect_chance(after(game, "carcass at 40,50", {8}), 40);
  expect_chance(after(game, "carcass at 20,50", {8}), 20);
  expect_chance(after(duel(12, {.carcass = 1}), "carcass at 26,50", {8}), 55);
}

TEST(Shooting, QualityIsWorthTen) {
  expect_chance(duel(20, {}, "quality = \"veteran\""), 35);
  expect_chance(duel(20, {}, "quality = \"green\""), 15);
}

TEST(Shooting, CoverIsAWoodStoodInOrAHedgeOrWindowCrossedBesideTheTarget) {
  for (const auto& ground : {strip("wood", 38, 60), line_at("hedge", 37.5), line_at("window", 37.5)}) {
    expect_chance(duel(20, {.ground = ground}), 10);
  }
  for (const auto& ground : {strip("wood", 36, 39), strip("rough", 30, 60), line_at("hedge", 37.4),
                             line_at("hedge", 41), line_at("hedge", 21), line_at("wall", 41)}) {
    expect_chance(duel(20, {.ground = ground}), 25);
  }
}

TEST(Shooting, AHeavyWoundTakesTwenty) {
  expect_chance(heavily_wounded({.conditions = "weapons.musket.long = [45, 70]"}), 30);
}

TEST(Shooting, TheChanceIsHeldBetweenFiveAndNinetyFive) {
  expect_chance(duel(45, {.night = "no-moon"}), 5);
  expect_chance(duel(10, {.conditions = "shooting_penalty = 0\nweapons.musket.short = [15, 100]"}), 95);
}

TEST(Shooting, NeedsARealShooterAndASpottedTargetAndGivesTheShooterAway) {
  const auto game = duel(20, {{dummy(2, 20, 60), man(12, 40, 70)}});
  EXPECT_THAT(game.refusal(red, "shoot 11 with 2"), HasSubstr("cannot shoot"));
  EXPECT_THAT(game.refusal(red, "shoot 12 with 1"), HasSubstr("spot 12 with 1"));
  EXPECT_FALSE(spotted(game, 1));
  EXPECT_EQ(after(game, shot, {100}).piece(blue, "1")->name(), "Man1");
}

TEST(Shooting, AManInContactMayShootOnlyWhatHeTouches) {
  const auto game = duel(2.5, {{man(12, 20, 58)}});
  EXPECT_THAT(game.refusal(red, "shoot 12 with 1"), HasSubstr("only what it touches"));
  EXPECT_EQ(game.refusal(red, shot), "");
  EXPECT_EQ(duel(2.6, {{man(12, 20, 58)}}).refusal(red, "shoot 12 with 1"), "");
}

int turns_to_reload(const Skirmish& skirmish, std::string_view weapon) {
  auto game = after(duel(12, skirmish, fmt::format("weapon = \"{}\"", weapon)), shot, {100});
  int turns = 0;
  for (next_turn(game); !game.refusal(red, shot).empty(); next_turn(game), ++turns) game.play(red, "reload 1");
  EXPECT_THAT(game.refusal(red, "reload 1"), HasSubstr("already loaded"));
  return turns;
}

TEST(Reloading, IsNormalUnderAFullMoonAndTakesOneMoreTurnUnderAHalf) {
  for (const auto& [night, more] : {std::pair{"full-moon", 0}, {"light-fog", 0}, {"half-moon", 1}, {"thick-fog", 1}}) {
    EXPECT_EQ(turns_to_reload({.night = night}, "musket"), 1 + more) << night;
    EXPECT_EQ(turns_to_reload({.night = night}, "rifle"), 2 + more) << night;
    EXPECT_EQ(turns_to_reload({.night = night}, "pistol"), 1 + more) << night;
  }
}

TEST(Reloading, IsImpossibleWithNoMoonExceptInLightWhereItIsAsByDay) {
  auto game = after(duel(12, {.night = "no-moon"}), shot, {100});
  next_turn(game);
  EXPECT_THAT(game.refusal(red, "reload 1"), HasSubstr("must stand in light"));
  EXPECT_EQ(turns_to_reload({.ground = light("candle", 20, 51), .night = "no-moon"}, "musket"), 1);
  EXPECT_EQ(turns_to_reload({.ground = light("candle", 20, 51)}, "rifle"), 2);
}

TEST(Reloading, NeedNotBeDoneInTurnsRunning) {
  auto game = after(duel(20), shot, {100});
  for (const auto* order : {"reload 1", "move 1 by 1,0", "reload 1"}) {
    next_turn(game);
    EXPECT_THAT(game.refusal(red, shot), HasSubstr("not loaded"));
    game.play(red, order);
  }
  next_turn(game);
  EXPECT_EQ(game.refusal(red, shot), "");
}

// Red's 1 and 2 can both shoot at 11, and Blue can lose him without being beaten.
TestGame firing_squad() { return duel(20, {{man(2, 20, 55), man(12, 190, 50)}}); }

TEST(Wounds, OneToFourIsLightFiveToEightHeavyAndMoreKills) {
  const auto game = firing_squad();
  EXPECT_TRUE(after(game, shot, {1, 4}).has_badge(red, "11", "light wound"));
  EXPECT_TRUE(after(game, shot, {1, 5}).has_badge(red, "11", "heavy wound"));
  EXPECT_TRUE(badged(after(game, shot, {1, 8}), 11, "heavy wound"));
  EXPECT_FALSE(on_table(after(game, shot, {1, 9}), 11));
  auto odds = game.chances(red, shot);
  EXPECT_EQ(odds["hit: lightly wounded"], "1/10");
  EXPECT_EQ(odds["hit: heavily wounded"], "1/10");
  EXPECT_EQ(odds["hit: killed"], "1/20");
  EXPECT_EQ(odds["miss"], "3/4");
}

TEST(Wounds, ASecondLightWoundIsHeavyAndAnyWoundKillsAHeavilyWoundedMan) {
  const auto light = after(firing_squad(), shot, {1, 1});
  EXPECT_TRUE(badged(after(light, "shoot 11 with 2", {1, 1}), 11, "heavy wound"));
  EXPECT_TRUE(badged(after(light, "shoot 11 with 2", {1, 8}), 11, "heavy wound"));
  EXPECT_FALSE(on_table(after(after(firing_squad(), shot, {1, 5}), "shoot 11 with 2", {1}), 11));
}

// Red's 1 adds this much more to his die than Blue's 11 does.
void expect_edge(const TestGame& game, std::string_view order, int edge) {
  const int die = 5 - edge / 2;
  EXPECT_THAT(after(game, order, {die, die + edge}).told(red), HasSubstr("neither is hurt")) << edge;
  EXPECT_TRUE(badged(after(game, order, {die + 1, die + edge, 1}), 11, "light wound")) << edge;
  EXPECT_TRUE(badged(after(game, order, {die, die + edge + 1, 1}), 1, "light wound")) << edge;
}

constexpr std::string_view fight = "fight 11 with 1";
constexpr std::string_view charge = "charge 11 with 1";

TEST(Melee, TheLowerTakesAWoundAndQualityIsWorthOne) {
  expect_edge(duel(2.5), fight, 0);
  expect_edge(duel(2.5, {}, "quality = \"veteran\""), fight, 1);
  expect_edge(duel(2.5, {}, "quality = \"green\"", "quality = \"veteran\""), fight, -2);
  auto odds = duel(2.5).chances(red, fight);
  EXPECT_EQ(odds["wins"], "9/20");
  EXPECT_EQ(odds["a tie"], "1/10");
  EXPECT_EQ(odds["loses"], "9/20");
}

TEST(Melee, AHeavyWoundTakesTwo) {
  auto game = after(duel(2.5), fight, {1, 10, 5});
  next_turn(game);
  EXPECT_THAT(after(game, fight, {7, 5}).told(red), HasSubstr("neither is hurt"));
  EXPECT_EQ(game.chances(red, fight)["wins"], "7/25");  // 28 of the 100 pairs differ by 3 or more
}

TEST(Melee, NeedsContactWhichAWindowPreventsAndAHedgeDoesNot) {
  EXPECT_THAT(duel(2.6).refusal(red, fight), HasSubstr(charge));
  EXPECT_NE(duel(2, {.ground = line_at("window", 21)}).refusal(red, fight), "");
  EXPECT_EQ(duel(2, {.ground = line_at("hedge", 21)}).refusal(red, fight), "");
}

TEST(Charge, AddsOneAgainstASpottedFigureAndAMarkerHasSurpriseWhicheverSideCharged) {
  expect_edge(duel(8), charge, 1);
  expect_edge(duel(20), charge, 4);
  EXPECT_EQ(duel(20).chances(red, charge)["wins"], "79/100");  // all but the 21 pairs that trail by 4 or more
  expect_edge(start({{man(1, 20, 50), man(11, 40, 50)}}), charge, 0);
  expect_edge(start({{man(1, 20, 50), man(11, 40, 50)}, light("candle", 20, 50)}), charge, -3);
}

TEST(Charge, GoesOnePaceFasterThanTheNightAllowsAndTwentyFourAtMost) {
  for (const auto& [night, reach] : {std::pair{"full-moon", 24}, {"half-moon", 24}, {"no-moon", 16}}) {
    EXPECT_EQ(duel(reach, {.night = night}).refusal(red, charge), "") << night;
    EXPECT_THAT(duel(reach + 0.1, {.night = night}).refusal(red, charge),
                HasSubstr(fmt::format("can charge {} cm", reach)));
  }
  EXPECT_EQ(duel(24, {.ground = light("candle", 20, 50), .night = "no-moon"}).refusal(red, charge), "");
  EXPECT_THAT(heavily_wounded().refusal(red, charge), HasSubstr("can charge 8 cm"));
}

TEST(Charge, GoesStraightAndPaysForTheGoing) {
  EXPECT_THAT(duel(20, {.ground = strip("water", 28, 30)}).refusal(red, charge), HasSubstr("water is between"));
  EXPECT_EQ(duel(21.5, {.ground = line_at("hedge", 30)}).refusal(red, charge), "");
  EXPECT_THAT(duel(22, {.ground = line_at("hedge", 30)}).refusal(red, charge), HasSubstr("costs 24.5 cm"));
  EXPECT_THAT(duel(2).refusal(red, charge), HasSubstr(fight));
}

TEST(Charge, DoesNotStopForSpottingAndEndsInContact) {
  const auto game = after(start({{man(1, 20, 50), man(11, 44, 50), man(12, 30, 59)}}), charge, {5, 5});
  EXPECT_TRUE(spotted(game, 12));
  EXPECT_EQ(where(game, 1), cm(41.5, 50));
}

TEST(Charge, StopsWhereItsTargetProvesFalseAndIsSpottedAllTheSame) {
  const auto game = after(start({{man(1, 20, 50), dummy(11, 44, 50), man(12, 190, 50)}}), charge);
  EXPECT_FALSE(on_table(game, 11));
  EXPECT_TRUE(spotted(game, 1));
  EXPECT_EQ(where(game, 1), cm(34, 50));
}

TEST(Charge, FightsTheFirstRealEnemyTouched) {
  const auto game = after(start({{man(1, 20, 50), man(11, 44, 50), man(12, 34, 52)}}), charge, {6, 5, 1});
  EXPECT_TRUE(badged(game, 12, "light wound"));
  EXPECT_FALSE(badged(game, 11, "light wound"));
}

TEST(Command, TheRadiusIsFortyLessTheNightsCut) {
  for (const auto& [night, radius] :
       {std::pair{"full-moon", 30}, {"light-fog", 30}, {"half-moon", 20}, {"thick-fog", 20}, {"no-moon", 16}}) {
    const auto game =
        start({.markers = {man(1, 50, 50), man(2, 50 + radius, 50), man(3, 49.9 - radius, 50), man(11, 190, 0)},
               .night = night,
               .one_section = true});
    EXPECT_FALSE(badged(game, 1, "out of command")) << night;
    EXPECT_FALSE(badged(game, 2, "out of command")) << night;
    EXPECT_TRUE(badged(game, 3, "out of command")) << night;
  }
}

// Red's 1 is far from his leader.
TestGame straggler(double range, const std::string& keys = "") {
  return duel(range, {.markers = {man(2, 0, 0, "leader = true")}, .one_section = true}, keys);
}

TEST(Command, AStragglerNeedsFourToShootAndTheEnemyHearsNothingOfAFailure) {
  for (const auto& [quality, needs] : {std::pair{"regular", 4}, {"veteran", 3}, {"green", 5}}) {
    const auto game = straggler(20, fmt::format("quality = \"{}\"", quality));
    EXPECT_TRUE(badged(after(game, shot, {needs, 100}), 1, "unloaded")) << quality;
    const auto failed = after(game, shot, {needs - 1});
    EXPECT_FALSE(badged(failed, 1, "unloaded"));
    EXPECT_FALSE(failed.piece(red, "1")->ready());
    EXPECT_EQ(failed.bytes(blue), "");
  }
  EXPECT_EQ(straggler(20).chances(red, shot)["hit"], "7/40");
}

TEST(Command, AStragglerTestsToChargeAndOnceSpottedToMoveButNotToFightOrAsAMarker) {
  EXPECT_EQ(where(after(straggler(20), charge, {3}), 1), cm(20, 50));
  EXPECT_EQ(where(after(straggler(20), charge, {4, 1, 5}), 1), cm(37.5, 50));
  EXPECT_EQ(where(after(straggler(20), "move 1 by 0,5"), 1), cm(20, 55));
  EXPECT_EQ(where(after(straggler(8), "move 1 by 0,5", {3}), 1), cm(20, 50));
  EXPECT_EQ(where(after(straggler(8), "move 1 by 0,5", {4}), 1), cm(20, 55));
  EXPECT_THAT(after(straggler(2), fight, {5, 5}).told(red), HasSubstr("neither is hurt"));
}

TEST(Command, ALeaderCommandsHisOwnSectionOnly) {
  auto text = Skirmish{.markers = {man(1, 20, 50), man(11, 190, 0), man(12, 150, 50)}, .one_section = true}.text();
  text += "[[sides.sections]]\nfigures = [{ name = \"Other\", marker = 13, at = [155, 50] }]\n";
  EXPECT_TRUE(badged(TestGame(text), 12, "out of command"));
}

TEST(Command, TheFirstListedLeadsUnlessOneIsNamedAndTheNextListedSucceedsHimFromTheNextTurn) {
  const auto game = start({.markers = {man(2, 0, 0), man(1, 20, 50), man(13, 190, 0), man(11, 28, 50, "leader = true"),
                                       man(14, 190, 50), man(12, 190, 55)},
                           .conditions = "command_radius = 200",
                           .one_section = true});
  EXPECT_TRUE(badged(game, 2, "leader"));
  EXPECT_FALSE(badged(game, 13, "leader"));
  auto bereft = after(game, shot, {1, 10});
  EXPECT_FALSE(badged(bereft, 14, "leader"));
  pass(bereft);
  EXPECT_TRUE(badged(bereft, 14, "leader"));
  EXPECT_FALSE(badged(bereft, 12, "out of command"));
  EXPECT_THAT(bereft.told(red), Not(HasSubstr("command")));
}

TEST(Command, ASectionThatLosesItsLeaderInItsOwnTurnIsOutOfCommandForTheRestOfIt) {
  auto game = after(duel(2, {.markers = {man(2, 5, 50), man(3, 5, 55)}, .one_section = true}), fight, {1, 10, 10});
  EXPECT_TRUE(badged(game, 2, "out of command"));
  next_turn(game);
  EXPECT_TRUE(badged(game, 2, "leader"));
}

std::vector<std::uint32_t> winners(const TestGame& game) {
  const auto view = game.view(spectator);
  EXPECT_EQ(view.status().phase(), "over");
  return {view.status().result().winners().begin(), view.status().result().winners().end()};
}

TEST(Victory, LosingMoreThanHalfIsDefeatAtOnceButHalfIsNot) {
  auto game = after(duel(8, {{man(2, 20, 55), man(12, 28, 55), dummy(13, 190, 0)}}), shot, {1, 10});
  EXPECT_EQ(game.view(red).status().phase(), "play");
  game.play(red, "shoot 12 with 2", {1, 10});
  EXPECT_THAT(winners(game), ElementsAre(0));
  EXPECT_THAT(game.refusal(red, "end"), HasSubstr("game is over"));
}

TestGame at_dawn(TestGame game) {
  while (game.view(red).status().phase() != "over") pass(game);
  return game;
}

TEST(Victory, AnObjectiveGoesToTheOnlySideWithRealFiguresWithinItsRadius) {
  const auto result = [](const Marker& rival) {
    return winners(at_dawn(
        start({.markers = {man(1, 90, 50), man(11, 190, 0), rival}, .ground = objective(100, 50, 3), .turns = 2})));
  };
  EXPECT_THAT(result(man(12, 110.1, 50)), ElementsAre(0));
  EXPECT_THAT(result(dummy(12, 110, 50)), ElementsAre(0));
  EXPECT_THAT(result(man(12, 110, 50)), IsEmpty());
}

TEST(Victory, AnEvadingManNeitherHoldsNorContests) {
  const Skirmish contested{.markers = {man(1, 90, 50), man(11, 110, 50)},
                           .ground = objective(100, 50, 3) + line_at("hedge", 89),
                           .turns = 1};
  EXPECT_THAT(winners(at_dawn(after(start(contested), "hide 1", {8}))), ElementsAre(1));
  EXPECT_THAT(winners(at_dawn(after(start(contested), "sneak 1 by 1,0", {6}))), ElementsAre(1));
}

TEST(Victory, AKillIsWorthOnePointAndEqualPointsAreADraw) {
  const auto result = [](int points) {
    const Skirmish skirmish{.markers = {man(12, 150, 50)}, .ground = objective(150, 50, points), .turns = 2};
    return winners(at_dawn(after(duel(8, skirmish), shot, {1, 10})));
  };
  EXPECT_THAT(result(0), ElementsAre(0));
  EXPECT_THAT(result(1), IsEmpty());
  EXPECT_THAT(result(2), ElementsAre(1));
}

TEST(Victory, ComesAfterEverySideHasPlayedTheLastTurnAndLaysEverythingOpen) {
  auto game = start({.markers = {man(1, 20, 50), man(11, 190, 50), dummy(12, 190, 0)}, .turns = 2});
  next_turn(game);
  pass(game);
  EXPECT_EQ(game.view(red).status().phase(), "play");
  pass(game);
  EXPECT_THAT(winners(game), IsEmpty());
  EXPECT_EQ(game.piece(red, "11")->name(), "Man11");
  EXPECT_EQ(game.piece(spectator, "12")->symbol(), wire::Piece::FALSE_MARKER);
}

}  // namespace
}  // namespace starshell
