// What turns a marker over: nearness, light, the Spot action and carcass; and what evading is safe from.
#include "skirmish.hpp"

namespace starshell {
namespace {

// Whether Blue's marker is spotted at the start by a man at 20,50.
bool seen_at(double x, double y, std::string ground = "", std::string night = "half-moon") {
  return spotted(start({{man(1, 20, 50), man(11, x, y)}, std::move(ground), std::move(night)}), 11);
}

TEST(SpotRadius, IsThatOfTheNightAndIncludesItsLimit) {
  for (const auto& [night, radius] :
       {std::pair{"full-moon", 15}, {"light-fog", 15}, {"half-moon", 10}, {"thick-fog", 10}, {"no-moon", 5}}) {
    EXPECT_TRUE(seen_at(20 + radius, 50, "", night)) << night;
    EXPECT_FALSE(seen_at(20.1 + radius, 50, "", night)) << night;
  }
  EXPECT_TRUE(seen_at(26, 58));
  EXPECT_FALSE(seen_at(26.1, 58));
}

TEST(SpotRadius, TwoHiddenMenFindEachOtherTogether) {
  const auto game = start({{man(1, 20, 50), man(11, 30, 50)}});
  EXPECT_TRUE(spotted(game, 1));
  EXPECT_TRUE(spotted(game, 11));
}

TEST(SpotRadius, AFalseMarkerLeavesTheTableAndFindsNobody) {
  const auto game = start({{man(1, 0, 0), dummy(2, 20, 50), dummy(3, 100, 50), man(11, 25, 50), dummy(12, 101, 50)}});
  EXPECT_FALSE(on_table(game, 2));
  EXPECT_FALSE(game.piece(blue, "2"));
  EXPECT_FALSE(spotted(game, 11));
  EXPECT_TRUE(on_table(game, 3));
  EXPECT_TRUE(on_table(game, 12));
}

TEST(Sight, WallsAndClosedDoorsBlockItAndOtherTerrainDoesNot) {
  EXPECT_FALSE(seen_at(28, 50, line_at("wall", 24)));
  EXPECT_FALSE(seen_at(28, 50, line_at("door", 24)));
  EXPECT_TRUE(seen_at(28, 50, line_at("door", 24, "open = true")));
  EXPECT_TRUE(seen_at(28, 50, line_at("window", 24)));
  EXPECT_TRUE(seen_at(28, 50, line_at("hedge", 24)));
  EXPECT_TRUE(seen_at(28, 50, strip("rough", 21, 27)));
  EXPECT_TRUE(seen_at(28, 50, strip("water", 21, 27)));
}

TEST(Sight, GoesFiveCentimetresThroughWood) {
  EXPECT_TRUE(seen_at(28, 50, strip("wood", 23, 60)));
  EXPECT_FALSE(seen_at(28.1, 50, strip("wood", 23, 60)));
}

TEST(Sight, IsBlockedByAWallsEndAndByAJoint) {
  EXPECT_FALSE(seen_at(28, 50, terrain("wall", "[24, 0], [24, 50]")));
  EXPECT_TRUE(seen_at(28, 50, terrain("wall", "[24, 0], [24, 49.9]")));
  EXPECT_FALSE(seen_at(28, 50, terrain("wall", "[24, 0], [24, 50]") + terrain("wall", "[24, 50], [24, 100]")));
}

TEST(Sight, IsNeverBlockedByPieces) {
  const auto game = start({{man(1, 20, 50), man(2, 35, 50), man(11, 50, 50), man(12, 65, 50)}});
  EXPECT_TRUE(spotted(after(game, "spot 12 with 1", {10}), 12));
}

TEST(Spotted, TheEnemyLearnsNameWeaponQualityAndLeadershipButNotSkillsOrLoading) {
  auto game =
      start({{man(1, 20, 50), man(11, 35, 50, R"(name = "Owl", weapon = "rifle", quality = "veteran", evade = 2)")}});
  EXPECT_EQ(game.piece(red, "11")->symbol(), wire::Piece::MARKER);
  EXPECT_THAT(game.view(red).DebugString(), Not(HasSubstr("Owl")));
  game.play(red, "spot 11 with 1", {10});
  pass(game);
  game.play(blue, "spot 1 with Owl", {10});
  next_turn(game);
  game.play(blue, "shoot 1 with Owl", {100});

  const auto owl = game.piece(red, "Owl").value();
  EXPECT_EQ(owl.label(), "11");
  EXPECT_EQ(owl.symbol(), wire::Piece::FIGURE);
  EXPECT_THAT(owl.badges(), ElementsAre("leader"));
  std::vector<std::string> stats;
  for (const auto& stat : owl.stats()) stats.push_back(stat.value());
  EXPECT_THAT(stats, ElementsAre("rifle", "veteran"));
  EXPECT_TRUE(badged(game, 11, "unloaded"));
}

TEST(Light, EachKindOfPoolShowsAMarkerAtAnyRange) {
  for (const auto& [kind, radius] :
       {std::pair{"candle", 2.5}, {"torch", 2.5}, {"campfire", 7.5}, {"burning-building", 20.0}}) {
    EXPECT_TRUE(seen_at(170 + radius, 50, light(kind, 170, 50))) << kind;
    EXPECT_FALSE(seen_at(170.1 + radius, 50, light(kind, 170, 50))) << kind;
  }
  EXPECT_TRUE(seen_at(182, 50, light("candle", 170, 50, "radius = 12")));
}

TEST(Light, AWindowCastsAQuarterCircleOfTen) {
  const auto window = light("window", 100, 50, "facing = \"south\"");
  EXPECT_TRUE(seen_at(100, 60, window));
  EXPECT_FALSE(seen_at(100, 60.1, window));
  EXPECT_TRUE(seen_at(105, 55, window));
  EXPECT_FALSE(seen_at(105.1, 55, window));
  EXPECT_FALSE(seen_at(100, 48, window));
}

TEST(Light, WallsClosedDoorsAndDeepWoodCastShadows) {
  const auto fire = light("campfire", 100, 50);
  EXPECT_FALSE(seen_at(93, 50, fire + line_at("wall", 98)));
  EXPECT_FALSE(seen_at(93, 50, fire + line_at("door", 98)));
  EXPECT_TRUE(seen_at(93, 50, fire + line_at("window", 98)));
  EXPECT_TRUE(seen_at(93, 50, fire + line_at("hedge", 98)));
  EXPECT_TRUE(seen_at(93, 50, fire + strip("wood", 94, 99)));
  EXPECT_FALSE(seen_at(93, 50, fire + strip("wood", 94, 99.1)));
}

TEST(Light, ShowsNothingUnlessARealEnemyHasALineOfSight) {
  const auto game =
      start({{man(1, 20, 50), dummy(2, 80, 50), man(11, 100, 50)}, light("campfire", 100, 50) + line_at("wall", 50)});
  EXPECT_FALSE(spotted(game, 11));
}

TEST(Light, AMarkerThatOnlyCrossesAPoolIsSpottedAndGoesOn) {
  const auto game = after(start({{man(1, 20, 50), man(11, 150, 50)}, light("candle", 28, 52.4)}), "move 1 to 36,50");
  EXPECT_TRUE(spotted(game, 1));
  EXPECT_EQ(where(game, 1), cm(36, 50));
}

TEST(Light, ADousedLightShowsNothingAndEveryoneLearnsOfIt) {
  auto game = start({.markers = {man(1, 20, 50), dummy(2, 47.5, 50), dummy(3, 50, 53), man(11, 150, 50)},
                     .ground = light("candle", 50, 50, "name = \"Stub\"\nradius = 1"),
                     .blind = true});
  EXPECT_THAT(game.refusal(red, "douse Stub with 3"), HasSubstr("within 2.5 cm of Stub"));
  game.play(red, "douse Stub with 2");
  EXPECT_EQ(game.told(blue), "Stub goes out.\n");
  EXPECT_EQ(game.view(spectator).features(0).look(), wire::Feature::UNLIT);
  next_turn(game);
  EXPECT_THAT(game.refusal(red, "douse Stub with 2"), HasSubstr("already out"));
  EXPECT_TRUE(on_table(after(game, "move 2 to 50,50"), 2));
}

TEST(Light, CanBeDousedFromItsVeryMiddle) {
  EXPECT_EQ(start({{man(1, 20, 50), man(11, 150, 50)}, light("torch", 20, 50)}).refusal(red, "douse torch with 1"), "");
}

TEST(Doors, OpeningOneLetsSightThroughAtOnce) {
  auto game = start({{man(1, 20, 50), man(2, 19.9, 80), man(11, 28, 50)}, line_at("door", 22.5, "name = \"Gate\"")});
  EXPECT_THAT(game.refusal(red, "open Gate with 2"), HasSubstr("move 2 toward Gate"));
  EXPECT_THAT(game.refusal(red, "close Gate with 1"), HasSubstr("already closed"));
  game.play(red, "open Gate with 1");
  EXPECT_TRUE(spotted(game, 1));
  EXPECT_TRUE(spotted(game, 11));
  next_turn(game);
  game.play(red, "close Gate with 1");
  EXPECT_EQ(game.told(blue), "Gate closes.\n");
  pass(game);
  EXPECT_THAT(game.refusal(blue, "shoot 1 with 11"), HasSubstr("no line of sight"));
}

TEST(Spot, NeedsTheNightsSpotFactor) {
  for (const auto& [night, factor] :
       {std::pair{"full-moon", 5}, {"light-fog", 5}, {"half-moon", 7}, {"thick-fog", 7}, {"no-moon", 9}}) {
    const auto game = start({{man(1, 20, 50), man(11, 35, 50)}, "", night, "spot_radius = 1"});
    EXPECT_TRUE(spotted(after(game, "spot 11 with 1", {factor}), 11)) << night;
    EXPECT_FALSE(spotted(after(game, "spot 11 with 1", {factor - 1}), 11)) << night;
  }
}

TEST(Spot, LosesOneForEachFifteenCentimetresOrPartAndAddsListenAndObserve) {
  struct Case {
    double range;
    int skill;
    int needs;
    std::string odds;
  };
  for (const auto& [range, skill, needs, odds] : {Case{15, 0, 7, "2/5"},
                                                  {15.1, 0, 8, "3/10"},
                                                  {30, 0, 8, "3/10"},
                                                  {30.1, 0, 9, "1/5"},
                                                  {60, 0, 10, "1/10"},
                                                  {40, 2, 7, "2/5"}}) {
    const auto game = start({{man(1, 20, 50, fmt::format("listen_and_observe = {}", skill)), man(11, 20 + range, 50)}});
    EXPECT_EQ(game.chances(red, "spot 11 with 1")["spotted"], odds) << range;
    EXPECT_TRUE(spotted(after(game, "spot 11 with 1", {needs}), 11)) << range;
    EXPECT_FALSE(spotted(after(game, "spot 11 with 1", {needs - 1}), 11)) << range;
  }
}

TEST(Spot, NoRollSucceedsOrFailsAutomatically) {
  const auto far = start({{man(1, 20, 50), man(11, 81, 50)}});
  EXPECT_EQ(far.chances(red, "spot 11 with 1")["sees nothing"], "1/1");
  EXPECT_FALSE(spotted(after(far, "spot 11 with 1", {10}), 11));
  const auto keen = start({{man(1, 20, 50, "listen_and_observe = 6"), man(11, 35, 50)}});
  EXPECT_TRUE(spotted(after(keen, "spot 11 with 1", {1}), 11));
}

TEST(Spot, IsForRealFiguresWithALineOfSight) {
  const auto game = start({{man(1, 20, 50), dummy(2, 60, 80), man(11, 60, 50)}, line_at("wall", 40)});
  EXPECT_THAT(game.refusal(red, "spot 11 with 1"), HasSubstr("no line of sight"));
  EXPECT_THAT(game.refusal(red, "spot 11 with 2"), HasSubstr("cannot spot"));
}

TEST(Spot, TheEnemyHearsNothingOfAFailureAndNeverWhoLooked) {
  const auto game = start({{man(1, 20, 50), man(2, 50, 50), man(11, 35, 50)}});
  const auto failed = after(game, "spot 11 with 1", {6});
  EXPECT_THAT(failed.told(red), HasSubstr("sees nothing"));
  EXPECT_EQ(failed.bytes(blue), "");
  EXPECT_EQ(failed.bytes(spectator), "");
  const auto found = after(game, "spot 11 with 1", {7});
  EXPECT_THAT(found.told(blue), HasSubstr("is spotted"));
  EXPECT_EQ(found.bytes(blue), after(game, "spot 11 with 2", {10}).bytes(blue));
  EXPECT_FALSE(spotted(found, 1));
}

TEST(Spot, TurnsOverWhatIsWithinTheSpotRadiusOfTheFigureFoundAndGoesOneStepOnly) {
  auto game = start({{man(1, 20, 50), man(11, 50, 50), man(12, 60, 50), dummy(13, 50, 58), man(14, 68, 50),
                      man(15, 39.9, 50), man(16, 50, 44), dummy(17, 55, 55)},
                     terrain("wall", "[47, 47], [53, 47]") + terrain("hedge", "[56, 56], [58, 56]")});
  pass(game);
  game.play(blue, "hide 17", {10});
  pass(game);
  game.play(red, "spot 11 with 1", {10});
  EXPECT_TRUE(spotted(game, 12));
  EXPECT_FALSE(on_table(game, 13));
  EXPECT_FALSE(spotted(game, 14)) << "two steps away";
  EXPECT_FALSE(spotted(game, 15)) << "beyond the radius";
  EXPECT_FALSE(spotted(game, 16)) << "behind a wall";
  EXPECT_TRUE(on_table(game, 17)) << "evading";
}

TEST(Spot, AFalseMarkerGivesNoNeighbourAway) {
  const auto game = after(start({{man(1, 20, 50), dummy(11, 50, 50), man(12, 55, 50)}}), "spot 11 with 1", {10});
  EXPECT_FALSE(on_table(game, 11));
  EXPECT_FALSE(spotted(game, 12));
}

// Red's 1 is hiding by a hedge, and Blue is to play.
TestGame in_hiding(Skirmish skirmish) {
  skirmish.markers.push_back(man(1, 20, 50));
  skirmish.ground += line_at("hedge", 18);
  auto game = after(start(skirmish), "hide 1", {8});
  pass(game);
  return game;
}

TEST(Evading, AGoodSpotRollIsShownAndSeesNothing) {
  const auto game = after(in_hiding({{man(11, 35, 50)}}), "spot 1 with 11", {10});
  EXPECT_FALSE(spotted(game, 1));
  EXPECT_THAT(game.told(blue), HasSubstr("sees nothing"));
  EXPECT_THAT(game.update(blue).reports(0).rolls(0).faces(), ElementsAre(10));
  EXPECT_EQ(game.bytes(red), "");
}

TEST(Evading, IsSafeFromTheSpotRadiusAndStillSpotsButATouchFindsIt) {
  const auto game = in_hiding({{man(11, 35, 50)}});
  const auto near = after(game, "move 11 to 22.6,50");
  EXPECT_FALSE(spotted(near, 1));
  EXPECT_TRUE(spotted(near, 11));
  const auto touching = after(game, "move 11 to 22.5,50");
  EXPECT_TRUE(spotted(touching, 1));
  EXPECT_FALSE(evading(touching, 1));
}

TEST(Evading, IsNotTouchedThroughAWindow) {
  const auto game = in_hiding({{man(11, 35, 50)}, line_at("window", 21)});
  EXPECT_FALSE(spotted(after(game, "move 11 to 22,50"), 1));
}

TEST(Evading, IsSafeInALightPool) {
  auto game = start({{man(1, 20, 50), man(11, 150, 50)}, light("campfire", 30, 50)});
  EXPECT_FALSE(spotted(after(game, "sneak 1 to 28,50", {6}), 1));
  EXPECT_TRUE(spotted(after(game, "sneak 1 to 28,50", {5}), 1));
}

TEST(Carcass, TurnsOverEveryMarkerWithinEightCentimetresOfEitherSideEvadingOrNot) {
  auto game = in_hiding({.markers = {dummy(2, 28, 42), man(3, 28, 58.1), man(11, 36, 50), man(12, 30, 45)},
                         .ground = terrain("wall", "[29, 47], [31, 47]"),
                         .night = "no-moon",
                         .conditions = "spot_radius = 1",
                         .carcass = 1});
  game.play(blue, "carcass at 28,50", {8});
  EXPECT_TRUE(spotted(game, 1));
  EXPECT_FALSE(on_table(game, 2));
  EXPECT_FALSE(spotted(game, 3));
  EXPECT_TRUE(spotted(game, 11));
  EXPECT_FALSE(spotted(game, 12)) << "in the wall's shadow";
}

TEST(Carcass, LandsOnEightOrMoreAndOtherwiseScattersTwoDiceInOneOfEightDirections) {
  const auto game = start({.markers = {man(1, 0, 0), man(11, 200, 100)}, .carcass = 1});
  const auto lands = [&](const std::vector<int>& faces) {
    return from_wire(after(game, "carcass at 100,50", faces).view(blue).features(0).at());
  };
  EXPECT_EQ(game.chances(red, "carcass at 100,50")["lands on the point"], "3/10");
  EXPECT_EQ(lands({8}), cm(100, 50));
  const std::vector compass{cm(100, 40), cm(107.1, 42.9), cm(110, 50), cm(107.1, 57.1),
                            cm(100, 60), cm(92.9, 57.1),  cm(90, 50),  cm(92.9, 42.9)};
  int face = 0;
  for (const auto place : compass) EXPECT_TRUE(within(lands({7, 4, 6, ++face}), place, {1})) << face;
  EXPECT_EQ(lands({1, 10, 10, 3}), cm(120, 50));
}

TEST(Carcass, OneThatFallsOffTheTableStillLightsItsEdge) {
  const auto game = start({.markers = {man(1, 100, 0), man(11, 1, 50)}, .carcass = 1});
  EXPECT_TRUE(spotted(after(game, "carcass at 0,50", {1, 2, 3, 7}), 11));
}

TEST(Carcass, OneThatLandsOnAWallFallsBesideItAndLightsThatSide) {
  const auto game = after(
      start(
          {.markers = {man(1, 0, 0), man(11, 97, 50), man(12, 103, 50)}, .ground = line_at("wall", 100), .carcass = 1}),
      "carcass at 100,50", {8});
  EXPECT_NE(spotted(game, 11), spotted(game, 12));
}

TEST(Carcass, ItsLightLetsAManMoveAsByDay) {
  const auto game = start({.markers = {man(1, 20, 50), man(11, 190, 50)}, .night = "no-moon", .carcass = 1});
  EXPECT_EQ(where(after(after(game, "carcass at 20,50", {8}), "move 1 by 99,0"), 1), cm(44, 50));
}

TEST(Carcass, BurnsUntilTheEndOfTheFirersNextTurn) {
  auto game = after(start({.markers = {man(1, 0, 0), man(11, 115, 50)}, .carcass = 1}), "carcass at 100,50", {8});
  pass(game);
  EXPECT_TRUE(spotted(after(game, "move 11 to 108,50"), 11));
  pass(game);
  EXPECT_EQ(game.view(blue).features_size(), 1);
  pass(game);
  EXPECT_EQ(game.view(blue).features_size(), 0);
  EXPECT_FALSE(spotted(after(game, "move 11 to 108,50"), 11));
}

TEST(Carcass, IsFiredOnceATurnWhileRoundsLastAndUsesNobodysAction) {
  auto game = after(start({.markers = {man(1, 0, 0), man(11, 200, 50)}, .carcass = 2}), "carcass at 100,50", {8});
  EXPECT_TRUE(game.piece(red, "1")->ready());
  EXPECT_THAT(game.refusal(red, "carcass at 100,50"), HasSubstr("one carcass a turn"));
  next_turn(game);
  EXPECT_THAT(game.refusal(red, "carcass at 201,50"), HasSubstr("off the table"));
  game.play(red, "carcass at 100,50", {8});
  next_turn(game);
  EXPECT_THAT(game.refusal(red, "carcass at 100,50"), HasSubstr("no rounds"));
}

TEST(Carcass, IsRefusedInFog) {
  for (const auto* night : {"light-fog", "thick-fog"}) {
    const auto game = start({.markers = {man(1, 0, 0), man(11, 200, 50)}, .night = night, .carcass = 2});
    EXPECT_THAT(game.refusal(red, "carcass at 100,50"), HasSubstr("fog"));
  }
}

}  // namespace
}  // namespace starshell
