// The base game: initiative, moves, fire, reaction, rallying, close combat, night, and the odds of each.
#include "field.hpp"
#include "starshell/v1/session.pb.h"

namespace starshell::indochina_test {
namespace {

std::string platoon() {
  return stand("rifles", 10, 47) + stand("rifles", 10, 53) + stand("rifles", 13, 50) + stand("leader", 10, 50);
}
Field duel(std::string terrain = "") { return {stand("rifles", 10, 50), stand("rifles", 50, 50), std::move(terrain)}; }

// N. Lloyd's figures: the percentage that pins or worse, and that suppresses or worse.
void expect_odds(const TestGame& game, Viewer side, std::string_view order, double pins, double suppresses,
                 double to_within = 0.005) {
  const auto odds = percentages(game, side, order);
  EXPECT_NEAR(100 - std::stod(odds.at("not suppressed: no effect")), pins, to_within) << order;
  EXPECT_NEAR(std::stod(odds.at("suppressed or worse")), suppresses, to_within) << order;
}

TEST(Odds, AgreeWithThePublishedFigures) {
  expect_odds(duel(patch("wood", 45, 45, 55, 55)).game(), us, "shoot A with 1", 55.56, 11.11);
  expect_odds(duel().game(), us, "shoot A with 1", 70.37, 25.93);
  expect_odds(Field{stand("HMG", 10, 50), stand("rifles", 50, 50)}.game(), us, "shoot A with 1", 80.25, 40.74);
  expect_odds(Field{stand("HMG", 10, 50), stand("rifles", 50, 50), patch("bunker", 48, 48, 52, 52)}.game(), us,
              "shoot A with 1", 42.13, 7.41);
  expect_odds(Field{platoon(), stand("rifles", 50, 50)}.game(), us, "shoot A with 1-3", 97.4, 59.4, 0.05);

  auto flechette = Field{stand("rifles", 38, 50), stand("howitzer", 50, 50)}.game();
  flechette.play(us, "end");
  flechette.play(them, "reactions ask");
  flechette.play(them, "end", {1});
  flechette.play(us, "move 1 to 43,50");
  expect_odds(flechette, them, "react A with 51 at 43,50", 91.22, 64.88);
}

TEST(Fire, OneHitPinsTwoSuppressAndThreeKill) {
  const auto start = duel().game();
  auto game = start;
  game.play(us, "shoot A with 1", {4, 5, 1});
  EXPECT_TRUE(game.has_badge(us, "A", "pinned"));
  EXPECT_TRUE(has_initiative(game, them));
  EXPECT_THAT(game.refusal(them, "move 51 to 60,50"), HasSubstr("is pinned"));
  EXPECT_THAT(game.refusal(them, "shoot A with 51"), IsEmpty());

  game = start;
  game.play(us, "fire 1 at A", {6, 5, 1});
  EXPECT_TRUE(game.has_badge(us, "A", "suppressed"));
  EXPECT_TRUE(has_initiative(game, us));

  game = start;
  game.play(us, "shoot A", {6, 5, 5});
  EXPECT_FALSE(game.piece(them, "51"));
}

TEST(Fire, ASuppressedStandMayOnlyRallyAndASecondSuppressionKills) {
  auto game = duel().game();
  game.play(us, "shoot A with 1", {5, 5, 1});
  auto again = game;
  again.play(us, "shoot A with 1", {5, 5, 1});
  EXPECT_FALSE(again.piece(them, "51"));
  game.play(us, "end");
  for (const auto* order : {"shoot A with 51", "move 51 to 60,50", "hug 51"})
    EXPECT_THAT(game.refusal(them, order), HasSubstr("may only rally"));
}

TEST(Fire, PinsOfAGroupDoNotAddUp) {
  auto game = Field{platoon(), stand("rifles", 50, 50)}.game();
  game.play(us, "shoot A with Alpha", {5, 1, 1, 5, 1, 1, 5, 1, 1});
  EXPECT_TRUE(game.has_badge(us, "A", "pinned"));
  EXPECT_TRUE(has_initiative(game, them));
}

TEST(Fire, AGroupMustBeWithinABaseOfItsLeader) {
  const auto group = [](double y) {
    return Field{stand("rifles", 10, 47) + stand("rifles", 10, y) + stand("leader", 10, 50), stand("rifles", 50, 50)}
        .game();
  };
  EXPECT_THAT(group(56).refusal(us, "shoot A with 1,2"), IsEmpty());
  EXPECT_THAT(group(56.1).refusal(us, "shoot A with 1,2"), HasSubstr("cannot act together"));
  EXPECT_THAT(group(56.1).refusal(us, "move 1,2 to 20,50"), HasSubstr("cannot act together"));
  EXPECT_THAT(group(56.1).play(us, "move 1-3 to 20,50"), Not(HasSubstr("Rifles 2")));
}

TEST(Fire, FeaturesBlockSightThroughThemButNotIntoOrOutOfThem) {
  for (const auto* kind : {"wood", "jungle", "building", "bunker", "hill", "crops"}) {
    EXPECT_THAT(duel(patch(kind, 25, 45, 35, 55)).game().refusal(us, "shoot A with 1"), HasSubstr("cannot see"))
        << kind;
    EXPECT_THAT(duel(patch(kind, 5, 45, 15, 55) + patch(kind, 45, 45, 55, 55)).game().refusal(us, "shoot A with 1"),
                IsEmpty())
        << kind;
  }
  for (const auto* kind : {"rough", "entrenchment", "paddy", "road"}) {
    EXPECT_THAT(duel(patch(kind, 25, 45, 35, 55)).game().refusal(us, "shoot A with 1"), IsEmpty()) << kind;
  }
  EXPECT_EQ(duel(patch("rough", 45, 45, 55, 55)).game().chances(us, "shoot A").at("suppressed or worse"), "1/9");
  EXPECT_EQ(duel(patch("paddy", 45, 45, 55, 55)).game().chances(us, "shoot A").at("suppressed or worse"), "7/27");
}

TEST(Fire, AMachineGunFiresInItsArcAndASniperIgnoresCover) {
  auto game = Field{stand("HMG", 10, 50), stand("rifles", 30, 30) + stand("rifles", 31, 72)}.game();
  EXPECT_THAT(game.refusal(us, "shoot A with 1"), IsEmpty());
  EXPECT_THAT(game.refusal(us, "shoot B with 1"), HasSubstr("arc"));
  game.play(us, "face 1 towards B");
  EXPECT_THAT(game.refusal(us, "shoot B with 1"), IsEmpty());
  const auto sniper = Field{stand("sniper", 10, 50), stand("rifles", 50, 50), patch("wood", 45, 45, 55, 55)}.game();
  EXPECT_EQ(sniper.chances(us, "shoot A with 1").at("suppressed or worse"), "7/27");
}

TEST(Fire, HuggingTheGroundCostsADieAndRisingDrawsFire) {
  Field field = duel();
  field.they_react = true;
  auto game = field.game();
  game.play(us, "hug 1");
  EXPECT_EQ(game.chances(them, "shoot A with 51").at("suppressed or worse"), "1/9");
  EXPECT_THAT(game.play(us, "rise 1", {5, 1, 1}), HasSubstr("is pinned"));
}

TEST(Moves, EndInTheFirstNewFeature) {
  auto game =
      duel(patch("wood", 20, 45, 30, 55) + patch("rough", 34, 45, 40, 55) + patch("road", 0, 49, 100, 51)).game();
  game.play(us, "move 1 to 44,50");
  EXPECT_EQ(game.place(us, "1"), (Point{245, 500}));
  game.play(us, "move 1 to rough");
  EXPECT_EQ(game.place(us, "1"), (Point{370, 500}));
  EXPECT_THAT(game.refusal(us, "move 1 to 140,50"), HasSubstr("off the table"));
  game.play(us, "move 1 to 42,50");
  EXPECT_THAT(game.refusal(us, "move 1 to 60,50"), HasSubstr("charge A with 1"));
}

TEST(Moves, AGroupArrivesAsAGroup) {
  auto game = Field{platoon(), stand("rifles", 80, 20), patch("wood", 30, 44, 42, 56)}.game();
  game.play(us, "move alpha to wood");
  EXPECT_EQ(game.place(us, "4"), (Point{360, 500}));
  EXPECT_THAT(game.refusal(us, "shoot A with 1-3"), IsEmpty());
}

TEST(Moves, ARetreatDrawsNoFireInsideTheFeature) {
  const auto start = Field{.ours = stand("rifles", 28, 50),
                           .theirs = stand("rifles", 50, 50),
                           .terrain = patch("wood", 20, 40, 30, 60),
                           .they_react = true}
                         .game();
  auto game = start;
  game.play(us, "retreat 1 to 15,50");
  EXPECT_EQ(game.place(us, "1"), (Point{150, 500}));
  game = start;
  EXPECT_THAT(game.play(us, "move 1 to 15,50", {5, 1}), HasSubstr("is pinned"));
  EXPECT_THAT(start.refusal(us, "retreat 1 to 35,50"), HasSubstr("nearer your own edge"));
}

TEST(Reaction, APinStopsTheMoverAndASuppressionTakesTheInitiative) {
  Field field = duel();
  field.they_react = true;
  auto game = field.game();
  game.play(us, "move 1 to 30,50", {5, 1, 1});
  EXPECT_EQ(game.place(us, "1"), (Point{115, 500}));
  EXPECT_TRUE(has_initiative(game, us));
  game = field.game();
  const auto go = game.view(us).status().go();
  game.play(us, "move 1 to 30,50", {5, 6, 1});
  EXPECT_TRUE(has_initiative(game, them));
  EXPECT_EQ(game.view(us).status().go(), go + 1);
}

TEST(Reaction, AStandThatMissesIsNoFireUntilTheInitiativeChanges) {
  Field field = duel();
  field.they_react = true;
  auto game = field.game();
  game.play(us, "move 1 to 20,50", {4, 4, 4});
  EXPECT_TRUE(game.has_badge(us, "A", "no fire"));
  game.play(us, "move 1 to 30,50");
  game.play(us, "end");
  EXPECT_FALSE(game.has_badge(us, "A", "no fire"));
}

TEST(Reaction, StandingOrdersFireAtTheFirstPointThatMeetsThem) {
  const auto under = [](std::string_view orders, const std::vector<int>& faces) {
    auto game = duel(patch("paddy", 30, 45, 42, 55)).game();
    game.play(us, "end");
    game.play(them, orders);
    game.play(them, "end", {1});
    game.play(us, "move 1 to 40,50", faces);
    return game.place(us, "1").x;
  };
  EXPECT_EQ(under("watch 51 at will", {5, 1, 1}), 115);
  EXPECT_EQ(under("watch 51 within 4 bases", {5, 1, 1}), 355);
  EXPECT_EQ(under("watch 51 only paddy", {5, 1, 1}), 310);
  EXPECT_EQ(under("watch 51 hold fire", {}), 400);
}

TEST(Reaction, TheNearestFiresFirst) {
  auto game =
      Field{
          .ours = stand("rifles", 10, 50), .theirs = stand("rifles", 60, 50) + stand("HMG", 50, 40), .they_react = true}
          .game();
  EXPECT_THAT(game.play(us, "move 1 to 20,50", {5, 5, 1, 1}), HasSubstr("HMG A reacts"));
}

TEST(Reaction, ASideThatAsksIsAskedAfterEveryMoveThatItIsShown) {
  auto game =
      Field{stand("rifles", 10, 50) + stand("rifles", 10, 20), stand("rifles", 50, 50), patch("wood", 20, 10, 30, 40)}
          .game();
  game.play(us, "end");
  game.play(them, "reactions ask");
  game.play(them, "end", {1});
  game.play(us, "move 2 to 12,20");
  ASSERT_TRUE(has_initiative(game, them));
  EXPECT_THAT(game.refusal(them, "react A with 51"), HasSubstr("cannot see"));
  EXPECT_THAT(game.refusal(them, "move 51 to 60,50"), HasSubstr("The enemy is moving"));
  game.play(them, "end");
  game.play(us, "move 1 to 40,50");
  game.play(them, "react B with 51 at 25,50", {5, 1, 1});
  EXPECT_EQ(game.place(us, "1"), (Point{250, 500}));
  EXPECT_TRUE(has_initiative(game, us));
}

TEST(Initiative, PassesAfterSixtyOrders) {
  auto game = duel().game();
  for (int order = 0; order < 60; ++order) {
    ASSERT_TRUE(has_initiative(game, us));
    game.play(us, order % 2 == 0 ? "move 1 to 12,50" : "move 1 to 10,50");
  }
  EXPECT_TRUE(has_initiative(game, them));
}

TEST(Initiative, TheClockMovesOnFiveAfterTheDefendersAndTheObjectivesThenDecide) {
  Field field = duel();
  field.objectives =
      R"({ name = "Ford", at = [10, 50], radius = 5, points = 3 }, { name = "Bridge", at = [30, 20], radius = 5, points = 2 })";
  auto game = field.game();
  for (const auto& [face, turn] : {std::pair{4, 1U}, {5, 2U}}) {
    game.play(us, "end");
    game.play(them, "pass", {face});
    EXPECT_EQ(game.view(us).status().turn(), turn);
  }
  game.play(us, "end");
  EXPECT_THAT(game.play(them, "end", {6}), HasSubstr("Victory for Us, by 3 points to 2."));
}

TEST(Rallying, DependsOnQualityLeaderAndTheEnemyInSight) {
  const auto chance = [](std::string_view quality, std::string_view state, std::string_view leader = "",
                         std::string terrain = "") {
    auto game = Field{stand("rifles", 10, 50, fmt::format("quality = \"{}\"", quality)) + std::string(leader),
                      stand("rifles", 50, 50), std::move(terrain)}
                    .game({.umpire = true});
    game.play(the_umpire, fmt::format("set 1 {} yes", state));
    return game.chances(us, "rally 1").at("rallies");
  };
  EXPECT_EQ(chance("green", "pinned"), "1/3");
  EXPECT_EQ(chance("average", "pinned"), "1/2");
  EXPECT_EQ(chance("veteran", "pinned"), "2/3");
  EXPECT_EQ(chance("average", "suppressed"), "1/3");
  EXPECT_EQ(chance("average", "suppressed", stand("leader", 10, 55)), "1/2");
  EXPECT_EQ(chance("average", "suppressed", stand("leader", 10, 55), patch("hill", 25, 40, 35, 60)), "2/3");
}

TEST(Rallying, FailureLosesTheInitiative) {
  auto game = duel().game({.umpire = true});
  game.play(the_umpire, "set 1 pinned yes");
  auto other = game;
  game.play(us, "rally 1", {4});
  EXPECT_TRUE(has_initiative(game, us) && !game.has_badge(us, "1", "pinned"));
  other.play(us, "rally 1", {3});
  EXPECT_TRUE(has_initiative(other, them) && other.has_badge(us, "1", "pinned"));
}

TEST(CloseCombat, TiesAreThrownAgainAndTheLosersDie) {
  auto game = duel().game();
  EXPECT_EQ(game.chances(us, "charge A with 1").at("won"), "1/2");
  auto lost = game;
  game.play(us, "charge A with 1", {1, 1, 1, 3, 3, 4, 2});
  EXPECT_TRUE(!game.piece(them, "51") && has_initiative(game, us));
  lost.play(us, "charge A with 1", {1, 1, 1, 2, 4});
  EXPECT_TRUE(!lost.piece(us, "1") && has_initiative(lost, them));
}

// A lead of 1 wins 21 throws of the 31 that are not ties; of 2, 26 of 32; of 3, 30 of 33; of 4, 33 of 34.
TEST(CloseCombat, CountsQualitySquadsLeaderAndTheTargetsState) {
  const auto chance = [](const std::string& ours, std::string_view order,
                         std::initializer_list<const char*> rulings = {}) {
    auto game = Field{ours, stand("rifles", 50, 50)}.game({.umpire = true});
    for (const auto* ruling : rulings) game.play(the_umpire, ruling);
    return game.chances(us, order).at("won");
  };
  const std::string squad = stand("rifles", 10, 50);
  EXPECT_EQ(chance(stand("rifles", 10, 50, R"(quality = "veteran")"), "charge A with 1"), "21/31");
  EXPECT_EQ(chance(stand("rifles", 10, 50, R"(quality = "green")"), "charge A with 1"), "10/31");
  EXPECT_EQ(chance(platoon(), "charge A with 1,2"), "21/31");
  EXPECT_EQ(chance(platoon(), "charge A with 1-4"), "10/11");
  EXPECT_EQ(chance(squad, "charge A with 1", {"set 51 suppressed yes"}), "13/16");
  EXPECT_EQ(chance(squad, "charge A with 1", {"set 51 hugging yes"}), "21/31");
  EXPECT_EQ(chance(squad, "charge A with 1", {"set 51 hugging yes", "set 51 suppressed yes"}), "13/16");
}

TEST(Night, AStandMovesOnceAndFireLosesADieUnlessTheTargetIsLitOrInCover) {
  auto game = Field{stand("rifles", 10, 50) + stand("leader", 26, 60),
                    stand("rifles", 40, 50) + stand("rifles", 50, 20), patch("rough", 45, 15, 55, 25), "night = true"}
                  .game();
  game.play(us, "move 1 to 12,50");
  EXPECT_THAT(game.refusal(us, "move 1 to 14,50"), HasSubstr("moves once"));
  EXPECT_EQ(game.chances(us, "shoot A with 1").at("suppressed or worse"), "1/9");
  EXPECT_EQ(game.chances(us, "shoot B with 1").at("suppressed or worse"), "1/9");
  EXPECT_THAT(game.refusal(us, "flare 52,60"), HasSubstr("reaches 25 cm"));
  game.play(us, "flare 46,50");
  EXPECT_EQ(game.chances(us, "shoot A with 1").at("suppressed or worse"), "7/27");
  game.play(us, "end");
  EXPECT_THAT(features(game, us, "flare"), IsEmpty());
}

TEST(Areas, AStandSeesAndReachesIntoAWoodButNotBeyondIt) {
  const auto game = duel(patch("wood", 20, 0, 30, 100)).game();
  wire::Areas areas;
  game.match().areas(us, game.piece(us, "1")->id(), areas);
  ASSERT_EQ(areas.areas_size(), 2);
  for (const auto& area : areas.areas()) {
    EXPECT_NEAR(std::ranges::max(area.points(), {}, &wire::Point::x).x(), 300, 2) << area.kind();
  }
}

TEST(Orders, NameStandsAsReportsDoAndRefusalsSayWhatWouldWork) {
  const auto game = Field{platoon(), stand("HMG", 50, 50)}.game();
  for (const auto* order : {"SHOOT hmg a WITH rifles 1", "fire at A with 1 and 2", "shoot a with all",
                            "move Rifles 3 to 20, 50", "move 3 to 20,5 50,5"}) {
    EXPECT_THAT(game.refusal(us, order), IsEmpty()) << order;
  }
  EXPECT_THAT(game.refusal(us, "shoot A with 4"), HasSubstr("nothing to fire"));
  EXPECT_THAT(game.refusal(us, "move 1 to Depto"), HasSubstr("Did you mean \"Depot\""));
}

}  // namespace
}  // namespace starshell::indochina_test
