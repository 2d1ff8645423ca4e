// The source's rules on smoke, cadres, obstacles, spider holes, satchel charges, flechette and bazookas; and the
// indirect fire that smoke depends on.
#include <set>

#include "field.hpp"

namespace starshell::indochina_test {
namespace {

Field shelling(const std::string& theirs = stand("rifles", 50, 50),
               std::string_view battery = R"(battery = "medium")") {
  return {stand("observer", 10, 50, battery) + stand("rifles", 10, 30), theirs};
}

std::pair<Point, Point> cloud_in(const TestGame& game) {
  const auto cloud = features(game, us, "smoke").at(0);
  return {from_wire(cloud.points(0)), from_wire(cloud.points(2))};
}

TEST(IndirectFire, IsCalledOnceAnInitiativeOnThreeAndNeverLosesIt) {
  auto game = shelling().game();
  EXPECT_EQ(game.chances(us, "barrage A").at("arrives: on target"), "4/9");
  auto failed = game;
  failed.play(us, "barrage A", {2});
  EXPECT_TRUE(has_initiative(failed, us));
  EXPECT_THAT(failed.bytes(them), IsEmpty());
  EXPECT_THAT(failed.refusal(us, "barrage A"), HasSubstr("called once"));
  game.play(us, "barrage 50,50 with 1", {3, 3, 5, 1, 1, 1});
  EXPECT_TRUE(game.has_badge(us, "A", "pinned") && has_initiative(game, us));
}

TEST(IndirectFire, HasTheDiceAndSheafOfItsWeight) {
  for (const auto& [battery, dice, bases] : {std::tuple{"light", 3U, 2}, {"medium", 4U, 3}, {"heavy", 5U, 4}}) {
    const double edge = 50 + 1.5 * bases + 1.5;
    auto game = shelling(stand("rifles", 50, edge - 0.1) + stand("rifles", 50, 100 - edge),
                         fmt::format("battery = \"{}\"", battery))
                    .game();
    std::vector faces{3, 3};
    faces.resize(2 + dice, 6);
    game.play(us, "barrage 50,50", faces);
    EXPECT_TRUE(!game.piece(them, "51") && game.piece(them, "52")) << battery;
  }
}

TEST(IndirectFire, NeedsSightAndAMissionUnlessItsTargetIsRegisteredOrPlanned) {
  Field field =
      shelling(stand("rifles", 50, 50),
               R"(missions = 1, registered = [[50, 50]], planned = [{ at = [50, 50], time = "06:30", smoke = true }])");
  field.terrain = patch("hill", 25, 40, 35, 60);
  auto game = field.game();
  EXPECT_THAT(game.refusal(us, "barrage 60,50"), HasSubstr("cannot see"));
  game.play(us, "barrage 50,50", {1, 1, 1});
  game.play(us, "end");
  EXPECT_THAT(features(game, them, "planned fire"), IsEmpty());
  EXPECT_THAT(game.play(them, "end", {5, 5, 5, 1}), HasSubstr("Rifles 51 is suppressed"));
  EXPECT_EQ(features(game, them, "smoke").size(), 1U);
  EXPECT_THAT(game.refusal(us, "barrage 50,50"), HasSubstr("0 missions"));
}

TEST(Smoke, CoversTheSheafAndLiesAlongTheWind) {
  Field field = shelling();
  auto game = field.game();
  game.play(us, "smoke 30,50", {3, 3});
  EXPECT_EQ(cloud_in(game), std::pair(Point{255, 485}, Point{345, 515}));
  field.conditions = R"(wind = "north")";
  game = field.game();
  game.play(us, "smoke 30,50", {3, 3});
  EXPECT_EQ(cloud_in(game), std::pair(Point{285, 455}, Point{315, 545}));
}

TEST(Smoke, TheWindIsDicedUnlessTheScenarioGivesIt) {
  Field field = shelling();
  field.conditions = "# no wind";
  std::set<std::string> winds;
  for (std::uint64_t seed = 1; seed <= 30; ++seed)
    winds.insert(TestGame(field.file(), {}, seed).view(us).status().conditions(1).value());
  EXPECT_EQ(winds.size(), 4U);
}

TEST(Smoke, FallsShortInTheDirectionOfTheWindAndExplosiveTowardsTheGuns) {
  auto game = shelling().game();
  auto explosive = game;
  EXPECT_THAT(game.play(us, "smoke 30,50", {3, 2, 1}), HasSubstr("Smoke comes down at 33,50"));
  EXPECT_THAT(explosive.play(us, "barrage 30,50", {3, 2, 1}), HasSubstr("falls at 27,50"));
}

TEST(Smoke, ContinuesABarrageWithoutAnotherCall) {
  auto game = shelling().game();
  game.play(us, "barrage A then smoke", {3, 3, 5, 5, 1, 1});
  EXPECT_TRUE(game.has_badge(us, "A", "suppressed"));
  EXPECT_EQ(features(game, them, "smoke").size(), 1U);
}

TEST(Smoke, LiftsOnFiveAtTheEndOfEachInitiativeTheFirstIncluded) {
  auto game = shelling().game();
  game.play(us, "smoke 30,50", {3, 3});
  auto at_once = game;
  at_once.play(us, "end", {5});
  EXPECT_THAT(features(at_once, us, "smoke"), IsEmpty());
  game.play(us, "end", {4});
  EXPECT_EQ(features(game, us, "smoke").size(), 1U);
  game.play(them, "end", {6, 1});
  EXPECT_THAT(features(game, us, "smoke"), IsEmpty());
}

TEST(Smoke, MayFallOnFriendsOnlyInFieldWorksOrHardCover) {
  Field field = shelling();
  for (const auto& [kind, allowed] :
       {std::pair{"wood", false}, {"entrenchment", true}, {"building", true}, {"bunker", true}}) {
    field.terrain = patch(kind, 5, 25, 15, 35);
    EXPECT_EQ(field.game().refusal(us, "smoke 10,30").empty(), allowed) << kind;
  }
}

TEST(Smoke, TheEnemyMayNotEnterItButMayRetreatFromIt) {
  auto game =
      Field{stand("observer", 10, 50) + stand("rifles", 52, 40), stand("rifles", 52, 51) + stand("rifles", 50, 70)}
          .game();
  game.play(us, "smoke 50,50", {3, 3});
  EXPECT_THAT(game.refusal(us, "move 2 to 48,49"), IsEmpty());
  game.play(us, "watch 2 within 3");
  game.play(us, "end", {1});
  EXPECT_THAT(game.refusal(them, "move 52 to 48,50"), HasSubstr("may not enter the enemy's smoke"));
  auto moved = game;
  moved.play(them, "move 51 to 55,51.4", {1, 1, 1});
  game.play(them, "retreat 51 to 53.5,54");
  EXPECT_EQ(game.place(them, "51"), (Point{535, 540}));
}

TEST(Smoke, HidesAWholeBaseBlindsACentreAndBlocksSightThrough) {
  auto game = Field{stand("observer", 10, 50) + stand("rifles", 50, 30),
                    stand("rifles", 47, 50) + stand("rifles", 50, 70) + stand("rifles", 53, 51), "",
                    "batteries.light.sheaf = 4"}
                  .game();
  game.play(us, "smoke 50,50", {3, 3});
  EXPECT_THAT(game.refusal(us, "shoot A with 2"), HasSubstr("cannot see"));
  EXPECT_THAT(game.refusal(us, "shoot B with 2"), HasSubstr("cannot see"));
  EXPECT_THAT(game.refusal(us, "shoot C with 2"), IsEmpty());
  game.play(us, "end", {1});
  EXPECT_THAT(game.refusal(them, "shoot B with 53"), HasSubstr("cannot see"));
}

TEST(Smoke, ThoseInsideSeeEachOtherAtPointBlankAndCountCover) {
  auto game = Field{stand("rifles", 44, 50), stand("rifles", 50, 50) + stand("rifles", 51, 53)}.game({.umpire = true});
  game.play(the_umpire, "terrain smoke at 40,45 60,55");
  EXPECT_EQ(game.chances(us, "shoot A with 1").at("suppressed or worse"), "1/9");
  EXPECT_EQ(game.chances(them, "shoot A with 51").at("suppressed or worse"), "1/9");
  EXPECT_THAT(game.refusal(us, "shoot B with 1"), HasSubstr("cannot see"));
}

TestGame banzai(const std::string& beside = "") {
  return Field{.ours = stand("regulars", 30, 50) + beside,
               .theirs = stand("rifles", 50, 50),
               .they_react = true,
               .we_are_viet_minh = true}
      .game();
}

TEST(Regulars, WhoChargeIgnoreAPinAndDieOnASuppression) {
  auto game = banzai();
  game.play(us, "charge A with 1", {5, 1, 1, 6, 1});
  EXPECT_FALSE(game.piece(them, "51"));
  game = banzai();
  game.play(us, "charge A with 1", {5, 5, 1});
  EXPECT_TRUE(!game.piece(us, "1") && has_initiative(game, them));
  game = banzai();
  game.play(us, "move 1 to 40,50", {5, 5, 1});
  EXPECT_TRUE(game.has_badge(us, "1", "suppressed"));
}

TEST(Regulars, ACadreWithinABaseThrowsToInspireThem) {
  for (const auto& [face, squad, cadre] : {std::tuple{1, false, false},
                                           {2, false, true},
                                           {3, false, true},
                                           {4, true, true},
                                           {5, true, true},
                                           {6, true, false}}) {
    auto game = banzai(stand("cadre", 30, 54));
    std::vector faces{5, 5, 1, face};
    if (squad) faces.insert(faces.end(), {6, 1});
    game.play(us, "charge A with 1", faces);
    EXPECT_EQ(game.piece(us, "1").has_value(), squad) << face;
    EXPECT_EQ(game.piece(us, "2").has_value(), cadre) << face;
  }
  auto far = banzai(stand("cadre", 30, 57));
  far.play(us, "charge A with 1", {5, 5, 1});
  EXPECT_FALSE(far.piece(us, "1"));
  auto three_hits = banzai(stand("cadre", 30, 54));
  three_hits.play(us, "charge A with 1", {5, 5, 5});
  EXPECT_FALSE(three_hits.piece(us, "1"));
}

TEST(Obstacles, WireAndOvertPunjiStopAMoveAndHangUpOnThreeOrLessButLaddersAddOne) {
  for (const auto* kind : {"wire", "punji"}) {
    auto game = Field{stand("rifles", 10, 50) + stand("rifles", 10, 55, "ladders = true"), stand("rifles", 80, 50),
                      patch(kind, 20, 40, 24, 60)}
                    .game();
    game.play(us, "move 1 to 40,50");
    EXPECT_EQ(game.place(us, "1"), (Point{220, 500}));
    auto through = game;
    through.play(us, "move 1 to 40,50", {4});
    EXPECT_EQ(through.place(us, "1"), (Point{400, 500}));
    game.play(us, "move 1 to 40,50", {3});
    EXPECT_TRUE(has_initiative(game, us));
    EXPECT_THAT(game.refusal(us, "move 1 to 40,50"), HasSubstr("hung up"));
    game.play(us, "move 2 to 40,55");
    game.play(us, "move 2 to 40,55", {3});
    EXPECT_EQ(game.place(us, "2"), (Point{400, 550}));
  }
}

TestGame trapped(std::string_view kind) {
  return Field{.ours = stand("rifles", 10, 50),
               .theirs = stand("rifles", 30, 58),
               .their_works = fmt::format(R"(hazards = [{{ kind = "{}", points = [[20, 40], [24, 60]] }}])", kind)}
      .game();
}

TEST(Obstacles, ConcealedPunjiIsFoundByEnteringItAndThrownForAtOnce) {
  auto game = trapped("punji");
  EXPECT_THAT(features(game, us, "punji"), IsEmpty());
  auto through = game;
  game.play(us, "move 1 to 40,45", {3});
  EXPECT_EQ(features(game, us, "punji").size(), 1U);
  EXPECT_TRUE(game.has_badge(us, "1", "hung up"));
  through.play(us, "move 1 to 40,45", {4});
  EXPECT_EQ(through.place(us, "1"), (Point{400, 450}));
}

TEST(Obstacles, AMinefieldIsFoundByEnteringItAndAttacksWithFourDiceButNotItsOwners) {
  auto game = trapped("mines");
  auto owners = game;
  game.play(us, "move 1 to 40,50", {5, 5, 1, 1});
  EXPECT_EQ(game.place(us, "1"), (Point{205, 500}));
  EXPECT_TRUE(game.has_badge(us, "1", "suppressed") && has_initiative(game, them));
  owners.play(us, "watch 1 hold");
  owners.play(us, "end");
  owners.play(them, "move 51 to 15,58");
  EXPECT_THAT(features(owners, us, "mines"), IsEmpty());
}

TEST(SpiderHoles, AreABunkerForOneSniperWhoFiresThroughFortyFiveDegrees) {
  const auto game =
      Field{stand("rifles", 10, 34) + stand("rifles", 11, 68), stand("sniper", 50, 50, "spider_hole = true")}.game();
  EXPECT_EQ(game.chances(us, "shoot A with 1").at("suppressed or worse"), "1/36");
  EXPECT_NO_THROW(game.odds(them, "shoot A with 51"));
  EXPECT_THROW(game.odds(them, "shoot B with 51"), std::runtime_error);
  EXPECT_THAT(mistakes_in(Field{stand("rifles", 10, 50, "spider_hole = true"), ""}.file()),
              HasSubstr("only for a sniper"));
}

TEST(SatchelCharges, ThrowADieForTheirDiceAndAddTwoIfNotFiredAt) {
  const Field field{stand("rifles", 30, 50, "satchels = 1"), stand("leader", 50, 50), patch("bunker", 47, 47, 53, 53)};
  auto game = field.game();
  game.play(us, "satchel A with 1", {1, 5, 5, 1});
  EXPECT_TRUE(game.has_badge(us, "A", "suppressed"));
  EXPECT_THAT(game.refusal(us, "satchel A with 1"), HasSubstr("no satchel"));
  game = field.game();
  game.play(us, "satchel A with 1", {6, 5, 5, 5, 1, 1, 1});
  EXPECT_FALSE(game.piece(them, "51"));

  game =
      Field{.ours = field.ours, .theirs = stand("rifles", 50, 50), .terrain = field.terrain, .they_react = true}.game();
  game.play(us, "satchel A with 1", {1, 1, 1, 1, 5});
  EXPECT_TRUE(game.has_badge(us, "A", "pinned"));
  EXPECT_THAT((Field{field.ours, field.theirs}.game().refusal(us, "satchel A with 1")), HasSubstr("for a vehicle, or"));
}

TEST(SatchelCharges, CountAsArtilleryAgainstAVehicleAndKillAVolunteer) {
  auto game = Field{stand("volunteer", 47, 50), stand("tank", 50, 50)}.game({.umpire = true});
  game.play(the_umpire, "set 51 no-fire yes");
  game.play(us, "satchel A with 1", {2, 6, 6, 5});
  EXPECT_TRUE(game.has_badge(us, "A", "suppressed"));
  EXPECT_FALSE(game.piece(us, "1"));
}

TEST(Flechette, IsSixDiceOfReactiveFireWithinTwoBasesAfter1951AndNoFireUnlessItSuppresses) {
  Field field{stand("rifles", 30, 50), stand("howitzer", 50, 50, "fire_within = 2")};
  auto game = field.game();
  game.play(us, "move 1 to 44,50", {5, 1, 1, 1, 1, 1});
  EXPECT_EQ(game.place(us, "1"), (Point{420, 500}));
  EXPECT_TRUE(game.has_badge(us, "A", "no fire"));
  field.terrain = patch("rough", 25, 45, 46, 55);
  EXPECT_THAT(field.game().play(us, "move 1 to 44,50", {5, 5, 1, 1, 1}), HasSubstr("flechette, 5 dice"));
  field.conditions = "year = 1951";
  EXPECT_THAT(field.game().play(us, "move 1 to 44,50", {5, 1, 1, 1}), HasSubstr("main gun, 4 dice"));
}

// At a bunker: two dice on 6 and one on 5. Two hits or more are 1/36 + 10/36 * 1/3 = 13/108.
TEST(Bazookas, AddADieAgainstCoverWhichKeepsItsScoreAgainstABunker) {
  const auto chance = [](std::string terrain) {
    return Field{stand("rifles", 10, 50, "bazooka = true"), stand("rifles", 50, 50), std::move(terrain)}
        .game()
        .chances(us, "shoot A with 1")
        .at("suppressed or worse");
  };
  EXPECT_EQ(chance(""), "7/27");
  EXPECT_EQ(chance(patch("wood", 45, 45, 55, 55)), "7/27");
  EXPECT_EQ(chance(patch("bunker", 45, 45, 55, 55)), "13/108");
}

}  // namespace
}  // namespace starshell::indochina_test
