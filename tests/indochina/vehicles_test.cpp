// The source's rules on vehicles and guns.
#include "field.hpp"

namespace starshell::indochina_test {
namespace {

// Their vehicle faces west, at us, unless it is told otherwise. A recoilless rifle adds 0 to hit and 4 to penetrate.
Field gun_against(std::string_view vehicle, std::string_view more = "", const std::string& passengers = "") {
  return {stand("recoilless", 10, 50),
          stand(vehicle, 50, 50, fmt::format("name = \"Wagon\"{}{}", more.empty() ? "" : ", ", more)) + passengers};
}

constexpr auto one_passenger = R"({ type = "rifles", in = "Wagon" })";

TEST(Vehicles, CountAsTheCoverOfTheirClassAgainstSmallArmsAndArtillery) {
  for (const auto& [vehicle, small_arms, artillery] : {std::tuple{"jeep", "3 dice on 5+", "3 dice on 5+"},
                                                       {"truck", "2 dice on 5+", "3 dice on 5+"},
                                                       {"half-track", "2 dice on 6+", "2 dice on 5+"},
                                                       {"tank", "", "2 dice on 6+"}}) {
    const auto game = Field{stand("rifles", 10, 50) + stand("observer", 10, 40), stand(vehicle, 50, 50)}.game();
    EXPECT_THAT(game.odds(us, "barrage A").summary(), HasSubstr(artillery)) << vehicle;
    if (*small_arms == 0) {
      EXPECT_THAT(game.refusal(us, "shoot A with 1"), HasSubstr("nothing that can harm"));
    } else {
      EXPECT_THAT(game.odds(us, "shoot A with 1").summary(), HasSubstr(small_arms)) << vehicle;
    }
  }
}

TEST(Vehicles, ActWithoutLimitAndMoveInGroupsButNeverFireInThem) {
  auto game = Field{stand("tank", 14, 50) + stand("half-track", 10, 50), stand("rifles", 80, 20),
                    patch("jungle", 40, 60, 50, 70)}
                  .game();
  for (const auto* order : {"move 1,2 to 20,50", "move 1,2 to 30,50"}) game.play(us, order);
  EXPECT_EQ(game.place(us, "2"), (Point{260, 500}));
  EXPECT_THAT(game.refusal(us, "shoot A with 1,2"), HasSubstr("never joins a fire group"));
  EXPECT_THAT(game.refusal(us, "move 1 to jungle"), HasSubstr("cannot drive into"));
}

TEST(Vehicles, FireAMainGunOnceAnInitiativeAndOnlyIfStillThroughoutIt) {
  const auto start = Field{stand("tank", 10, 50), stand("rifles", 50, 50) + stand("tank", 60, 70)}.game();
  auto game = start;
  EXPECT_THAT(game.odds(us, "shoot A with 1 using small arms").summary(), HasSubstr(": 4 dice"));
  game.play(us, "shoot A with 1", {5, 5, 1, 1, 1});
  EXPECT_THAT(game.refusal(us, "shoot B with 1"), HasSubstr("has fired its main gun"));
  EXPECT_THAT(game.refusal(us, "move 1 to 20,50"), HasSubstr("must stay still"));
  EXPECT_THAT(game.odds(us, "shoot A with 1").summary(), HasSubstr(": 4 dice"));
  game = start;
  game.play(us, "move 1 to 12,50");
  EXPECT_THAT(game.refusal(us, "shoot B with 1"), HasSubstr("has moved"));
  EXPECT_THAT(game.odds(us, "shoot A with 1").summary(), HasSubstr("3 dice on 5+ (4, -1 moved)"));
}

TEST(AntiTank, HeavyMachineGunsAndAutocannonThrowTwoDiceToHit) {
  for (const auto* firer : {"heavy HMG", "flak truck"}) {
    auto game = Field{stand(firer, 10, 50), stand("half-track", 50, 50)}.game();
    EXPECT_THAT(game.play(us, "shoot A with 1", {4, 4, 1, 1}), HasSubstr("2 dice on 4+"));
    EXPECT_TRUE(game.has_badge(us, "A", "2 track hits"));
  }
}

TEST(AntiTank, HitsOnFourOrFiveInCover) {
  Field field = gun_against("tank");
  EXPECT_THAT(field.game().play(us, "shoot A with 1", {3}), HasSubstr("unharmed"));
  field.terrain = patch("crops", 45, 45, 55, 55);
  EXPECT_THAT(field.game().play(us, "shoot A with 1", {4}), HasSubstr("unharmed"));
  EXPECT_THAT(field.game().play(us, "shoot A with 1", {5, 1}), HasSubstr("hit in the tracks"));
}

TEST(AntiTank, LocationFollowsTheTableForFrontRearAndSide) {
  for (const auto& [facing, places] : {std::pair{"west", "THHHUU"}, {"east", "THHHUU"}, {"north", "TTHHUU"}}) {
    const auto start = gun_against("tank", fmt::format("facing = \"{}\"", facing)).game();
    for (int face = 1; face <= 6; ++face) {
      auto game = start;
      const char place = places[face - 1];
      const auto told = game.play(us, "shoot A with 1", place == 'T' ? std::vector{4, face} : std::vector{4, face, 1});
      EXPECT_THAT(told, HasSubstr(place == 'T'   ? "): tracks"
                                  : place == 'H' ? "): hull"
                                                 : "): turret"))
          << facing << face;
    }
  }
}

TEST(AntiTank, AHullDownVehicleIgnoresTrackHits) {
  Field field = gun_against("tank");
  field.terrain = patch("hill", 45, 45, 55, 55);
  auto game = field.game();
  EXPECT_THAT(game.play(us, "shoot A with 1", {5, 1}), HasSubstr("unharmed"));
}

TEST(AntiTank, AWheelHitImmobilisesFourWheelsAndEachTrackHitMayHoldTheRest) {
  auto truck = gun_against("truck").game();
  truck.play(us, "shoot A with 1", {4, 1});
  EXPECT_THAT(truck.refusal(them, "move 51 to 60,50"), HasSubstr("immobilised"));

  for (const auto* vehicle : {"armoured car", "half-track", "tank"}) {
    auto game = Field{stand("heavy HMG", 10, 50, "fire_within = 1"), stand(vehicle, 50, 50)}.game();
    game.play(us, "shoot A with 1", {4, 4, 1, 1});
    game.play(them, "move 51 to 60,50", {3, 3});
    game.play(them, "move 51 to 70,50", {6, 2});
    EXPECT_EQ(game.place(them, "51"), (Point{600, 500}));
    EXPECT_TRUE(has_initiative(game, them));
    EXPECT_THAT(game.refusal(them, "move 51 to 70,50"), HasSubstr("held by its damaged tracks"));
  }
}

TEST(AntiTank, APenetrationSuppressesAndThenKillsOnFourWithItsMargin) {
  const auto start = gun_against("tank").game();
  auto game = start;
  EXPECT_THAT(game.play(us, "shoot A with 1", {4, 3, 3}), HasSubstr("unharmed"));
  game = start;
  game.play(us, "shoot A with 1", {4, 3, 4, 3});
  EXPECT_TRUE(game.has_badge(us, "A", "suppressed") && has_initiative(game, us));
  game = start;
  game.play(us, "shoot A with 1", {4, 3, 5, 3, 1});
  EXPECT_FALSE(game.piece(them, "51"));
  // Hit 1/2, not the tracks 5/6, then margins of 0, 1 and 2 kill on 3, 4 and 5 faces of 36.
  EXPECT_EQ(start.chances(us, "shoot A with 1").at("suppressed or worse: killed"), "5/36");
}

TEST(AntiTank, ThePrintedKillRollMustExceedTheMargin) {
  Field field = gun_against("tank");
  field.conditions = R"(kill_roll = "printed")";
  EXPECT_THAT(field.game().play(us, "shoot A with 1", {4, 3, 6, 2}), HasSubstr("is suppressed"));
  EXPECT_THAT(field.game().play(us, "shoot A with 1", {4, 3, 6, 3, 1}), HasSubstr("is destroyed"));
}

TEST(AntiTank, APenetratedBunkerSuppressesOrKillsAllInside) {
  const Field field{stand("recoilless", 10, 50), stand("HMG", 50, 50) + stand("leader", 50, 53),
                    patch("bunker", 47, 47, 53, 55)};
  auto game = field.game();
  game.play(us, "shoot A with 1", {5, 3, 3});
  EXPECT_TRUE(game.has_badge(us, "A", "suppressed") && game.has_badge(us, "B", "suppressed"));
  game = field.game();
  game.play(us, "shoot A with 1", {5, 3, 4});
  EXPECT_FALSE(game.piece(them, "51") || game.piece(them, "52"));
}

TEST(Vehicles, IgnorePinsAndWhenSuppressedMayOnlyMakeForTheirOwnEdge) {
  const auto start = Field{stand("rifles", 10, 50, "fire_within = 1"), stand("jeep", 50, 50)}.game();
  auto game = start;
  game.play(us, "shoot A with 1", {5, 1, 1});
  EXPECT_THAT(game.refusal(them, "move 51 to 40,50"), IsEmpty());
  game = start;
  game.play(us, "shoot A with 1", {5, 5, 1});
  game.play(us, "end");
  EXPECT_THAT(game.refusal(them, "shoot A with 51"), HasSubstr("suppressed"));
  EXPECT_THAT(game.refusal(them, "move 51 to 50,40"), HasSubstr("towards your own edge"));
  EXPECT_THAT(game.refusal(them, "move 51 to 60,45"), IsEmpty());
}

TEST(Vehicles, BurnOnFourIfSoftAndFiveIfArmouredAndSmokeABaseDownwind) {
  for (const auto& [vehicle, least] : {std::pair{"truck", 4}, {"half-track", 5}, {"tank", 5}}) {
    auto game = gun_against(vehicle).game();
    auto cold = game;
    cold.play(us, "shoot A with 1", {4, 3, 6, 6, least - 1});
    EXPECT_THAT(features(cold, us, "smoke"), IsEmpty());
    game.play(us, "shoot A with 1", {4, 3, 6, 6, least});
    game.play(us, "end");
    const auto cloud = features(game, us, "smoke").at(0);
    EXPECT_EQ(std::pair(from_wire(cloud.points(0)), from_wire(cloud.points(2))),
              std::pair(Point{485, 485}, Point{545, 515}));
  }
}

TEST(Passengers, OfADestroyedVehicleArePlacedBehindItAndTakeThreeDice) {
  auto game = gun_against("truck", "", one_passenger).game();
  EXPECT_FALSE(game.piece(us, "B"));
  game.play(us, "shoot A with 1", {4, 3, 6, 6, 1, 5, 5, 1});
  EXPECT_EQ(game.place(us, "B"), (Point{530, 500}));
  EXPECT_TRUE(game.has_badge(us, "B", "suppressed"));
}

TEST(Passengers, MayBailOutOfASuppressedVehicleAwayFromTheFireAndMustIfItIsImmobilised) {
  const Field field{stand("rifles", 50, 10), stand("truck", 50, 50, R"(name = "Wagon")") + one_passenger};
  for (const auto& [face, state] : {std::pair{5, "pinned"}, {4, "suppressed"}}) {
    auto game = field.game({.umpire = true});
    auto stuck = game;
    game.play(us, "shoot A with 1", {5, 5});
    game.play(us, "end");
    game.play(them, "dismount 51", {face});
    EXPECT_EQ(game.place(them, "52"), (Point{500, 530}));
    EXPECT_TRUE(game.has_badge(them, "52", state));
    stuck.play(the_umpire, "set 51 immobilised yes");
    stuck.play(us, "shoot A with 1", {5, 5, face});
    EXPECT_TRUE(stuck.has_badge(them, "52", state));
  }
}

TEST(Passengers, MountAndDismountAsMovesThatDrawFire) {
  auto game = Field{.ours = stand("truck", 10, 50) + stand("rifles", 10, 60),
                    .theirs = stand("rifles", 50, 50),
                    .they_react = true}
                  .game();
  game.play(us, "mount 2 in 1", {1, 1, 1});
  EXPECT_FALSE(game.piece(them, "B"));
  game.play(us, "move 1 to 20,50");
  game.play(us, "end");
  game.play(them, "end", {1});
  EXPECT_THAT(game.play(us, "dismount 2", {5, 1, 1}), HasSubstr("Rifles 2 is pinned"));
  EXPECT_TRUE(within(game.place(us, "2"), {200, 500}, {30}));
}

// A deficit of 2 wins 6 throws of the 32 that are not ties, and of 1, 10 of 31.
TEST(Vehicles, FightAtPlusTwoUnlessStalkedFromCloseCountryAndSmokeHelpsTheAttacker) {
  const auto chance = [](std::string terrain, std::string_view ruling = "") {
    auto game = Field{stand("rifles", 42, 50), stand("tank", 50, 50), std::move(terrain)}.game({.umpire = true});
    if (!ruling.empty()) game.play(the_umpire, ruling);
    return game.chances(us, "charge A with 1").at("won");
  };
  EXPECT_EQ(chance(""), "3/16");
  EXPECT_EQ(chance("", "terrain smoke at 48,48 52,52"), "10/31");
  for (const auto* kind : {"wood", "jungle", "crops", "rough", "building"})
    EXPECT_EQ(chance(patch(kind, 35, 45, 43, 55)), "1/2") << kind;
  EXPECT_EQ(chance(patch("paddy", 35, 45, 43, 55)), "3/16");
  EXPECT_EQ(chance(patch("wood", 35, 45, 42, 55)), "3/16");
}

TEST(Vehicles, LeaveByAnExitAndSoftskinsScore) {
  auto game = Field{.ours = stand("truck", 10, 50) + stand("tank", 10, 60),
                    .theirs = stand("rifles", 80, 20),
                    .objectives = R"({ name = "Gate", at = [40, 55], radius = 5, points = 3, exit = true })"}
                  .game();
  game.play(us, "move 1 to gate");
  game.play(us, "move 2 to gate");
  EXPECT_FALSE(game.piece(us, "1") || game.piece(us, "2"));
  EXPECT_EQ(game.view(them).status().sides(0).stats(0).value(), "3");
}

}  // namespace
}  // namespace starshell::indochina_test
