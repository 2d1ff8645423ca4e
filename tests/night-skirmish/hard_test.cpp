// The `hard` computer player: its habits one by one, and its strength.
#include <set>

#include "rules/library.hpp"
#include "skirmish.hpp"

namespace starshell {
namespace {

using testing::StartsWith;

const Opponent hard{Level::hard};

std::string hard_advice(const TestGame& game, Viewer side = red, std::uint64_t seed = 1) {
  return game.match().advise_as(hard, side, seed).value();
}

// Plays the awaited side's turn, and returns its orders. A refused one throws.
std::vector<std::string> take_turn(TestGame& game, const Opponent& player, std::uint64_t seed = 1) {
  const Standing before = game.match().standing(spectator);
  const Viewer side = viewer_of(before.awaited.front());
  std::vector<std::string> orders;
  do {
    orders.push_back(game.match().advise_as(player, side, seed * 1000 + orders.size()).value());
    game.roll(side, orders.back());
  } while (orders.back() != "end" && orders.back() != "deploy auto" && !game.match().standing(spectator).over);
  return orders;
}

// Returns the verbs that were used.
std::set<std::string> fight_it_out(TestGame& game, const std::vector<Opponent>& players) {
  std::set<std::string> verbs;
  for (std::uint64_t turn = 1; !game.match().standing(spectator).over; ++turn) {
    const Opponent& player = players.at(index(game.match().standing(spectator).awaited.front()));
    for (const auto& order : take_turn(game, player, turn)) verbs.insert(order.substr(0, order.find(' ')));
  }
  return verbs;
}

void play_unopposed(TestGame& game) {
  for (std::uint64_t turn = 1; !game.match().standing(spectator).over; ++turn) {
    take_turn(game, hard, turn);
    pass(game);
  }
}

TestGame shipped_game(std::string_view name, std::uint64_t seed) {
  return TestGame(library().shipped(name).value(), {.silent = true}, seed);
}

// Evenly matched players would win 47 or more of 80 at most seven times in a hundred.
TEST(Hard, BeatsEasyFromEitherSideOfAnEvenScenario) {
  int wins = 0;
  for (std::uint64_t seed = 0; seed < 80; ++seed) {
    std::vector<Opponent> players(2);
    players[seed % 2] = hard;
    auto game = shipped_game("fog-at-the-crossroads", seed);
    fight_it_out(game, players);
    wins += game.match().standing(spectator).winners == std::vector{side_at(seed % 2)} ? 1 : 0;
  }
  EXPECT_GE(wins, 47);
}

TEST(Hard, PlaysEveryNightScenarioToItsEndAndUsesEveryMainOrder) {
  std::set<std::string> verbs;
  for (const auto* name : {"old-mill", "sentry-go", "lit-windows", "sortie", "marigold"}) {
    auto game = shipped_game(name, 1);
    verbs.merge(fight_it_out(game, {hard, hard, hard}));
  }
  EXPECT_THAT(verbs, testing::IsSupersetOf(
                         {"deploy", "move", "sneak", "hide", "spot", "shoot", "charge", "reload", "carcass"}));
}

TEST(Hard, NeitherLevelGivesAnOrderThatItIsForbidden) {
  const std::vector<std::string> forbidden{"spot", "hide", "sneak", "charge", "carcass", "reload", "fight"};
  auto game = shipped_game("sortie", 1);
  const auto verbs = fight_it_out(game, {{Level::easy, forbidden}, {Level::hard, forbidden}});
  EXPECT_THAT(verbs, Contains("shoot"));
  for (const auto& verb : forbidden) EXPECT_THAT(verbs, Not(Contains(verb)));
}

TEST(Hard, ChargesFromHidingAndPicksTheManWhoseDeathIsLikeliest) {
  EXPECT_EQ(hard_advice(duel(20)), "charge 11 with 1");
  const Skirmish two_by_a_fire{
      .markers = {man(1, 20, 50), man(11, 38, 47, "quality = \"veteran\""), man(12, 38, 53, "quality = \"green\"")},
      .ground = light("campfire", 40, 50)};
  EXPECT_EQ(hard_advice(start(two_by_a_fire)), "charge 12 with 1");
}

TEST(Hard, DoesNotChargeAGreenManWhenAVeteranStandsInTheWay) {
  const Skirmish three_by_a_fire{.markers = {man(1, 20, 50), man(11, 34, 50, "quality = \"veteran\""),
                                             man(12, 40, 50, "quality = \"green\""), man(13, 36, 56)},
                                 .ground = light("campfire", 38, 52)};
  EXPECT_EQ(hard_advice(start(three_by_a_fire)), "charge 13 with 1");
}

TEST(Hard, GangsUpOnAManWhoIsAlreadyHurt) {
  for (const std::string hurt : {"11", "12"}) {
    auto game = start({.markers = {man(1, 20, 50), man(2, 10, 50), man(11, 38, 47), man(12, 38, 53)},
                       .ground = light("campfire", 40, 50)});
    game.play(red, "shoot " + hurt + " with 2", {1, 1});
    EXPECT_EQ(hard_advice(game), "charge " + hurt + " with 1");
  }
}

TEST(Hard, PassesUpAGoodBlowToTakeAnObjectiveOnTheLastTurn) {
  auto game = start({.markers = {man(1, 20, 50), man(11, 40, 50)},
                     .ground = light("campfire", 42, 50) + objective(20, 70, 3),
                     .turns = 1});
  EXPECT_THAT(hard_advice(game), StartsWith("move 1 to"));
  play_unopposed(game);
  EXPECT_THAT(game.view(red).status().result().winners(), ElementsAre(0));
}

// He would halt at 28,50 on finding the sentry, 6 cm short of the richer objective.
TEST(Hard, SettlesForALesserObjectiveWhenASentryWouldHaltItShortOfTheBetter) {
  auto game = start({.markers = {man(1, 20, 50), man(11, 38, 50)},
                     .ground = objective(44, 50, 3) + objective(20, 67, 2),
                     .turns = 1});
  take_turn(game, {Level::hard, {"charge"}});
  EXPECT_TRUE(within(where(game, 1), cm(20, 67), {100}));
}

TEST(Hard, RisksAnEvenFightOnTheLastTurnOnlyIfItIsNotWinning) {
  const auto last_order = [](const std::string& ground) {
    auto game = start({.markers = {man(1, 20, 50), man(11, 22, 50), man(2, 150, 50)}, .ground = ground, .turns = 1});
    return game.match().advise_as({Level::hard, {"shoot", "move", "sneak"}}, red, 1).value();
  };
  EXPECT_EQ(last_order(objective(150, 50, 3)), "end");
  EXPECT_EQ(last_order(""), "fight 11 with 1");
}

// With nothing to do but choose which marker to look at.
std::string where_it_looks(const TestGame& game) {
  return game.match().advise_as({Level::hard, {"move", "sneak", "charge"}}, red, 1).value();
}

TEST(Hard, WastesNoSpotOnAMarkerThatLetAFalseOneStandBesideIt) {
  auto game = start({.markers = {man(1, 20, 50), dummy(2, 40, 44), dummy(11, 34, 48), man(12, 40, 70)}});
  game.play(red, "move 2 to 50,34");
  EXPECT_EQ(where_it_looks(game), "spot 12 with 1");
}

TEST(Hard, LooksAtTheMarkerThatCostItAFalseOneThoughAnotherIsNearer) {
  auto game =
      start({.markers = {man(1, 20, 50), dummy(2, 58, 70), dummy(11, 40, 40), man(12, 42, 70), dummy(13, 190, 10)}});
  EXPECT_EQ(where_it_looks(after(game, "move 2 to 70,70")), "spot 11 with 1");
  game.play(red, "move 2 to 48,70");
  ASSERT_FALSE(on_table(game, 2));
  EXPECT_EQ(where_it_looks(game), "spot 12 with 1");
}

TEST(Hard, GoesRoundALightThatLiesOnItsWay) {
  auto game = start({.markers = {man(1, 20, 50), dummy(2, 20, 54), man(11, 200, 0)},
                     .ground = light("burning-building", 60, 50) + objective(110, 50, 3),
                     .turns = 10});
  for (std::uint64_t turn = 1; turn < 10; ++turn) {
    take_turn(game, hard, turn);
    pass(game);
  }
  EXPECT_FALSE(spotted(game, 1));
  ASSERT_TRUE(on_table(game, 2));
  EXPECT_GT(where(game, 1).x, 900);
  EXPECT_GT(where(game, 2).x, 900);
}

TEST(Hard, SendsFalseMarkersToThreatenGroundThatItsMenIgnore) {
  auto game = start({.markers = {man(1, 20, 50), dummy(2, 20, 45), dummy(3, 20, 55), man(11, 200, 0)},
                     .ground = objective(80, 20, 3) + objective(80, 80, 3),
                     .turns = 7});
  for (std::uint64_t turn = 1; turn < 7; ++turn) {
    take_turn(game, hard, turn);
    pass(game);
  }
  EXPECT_TRUE(within(where(game, 2), cm(80, 20), {150}));
  EXPECT_TRUE(within(where(game, 3), cm(80, 80), {150}));
}

TEST(Hard, ComesOutOfHidingToHoldAnObjectiveOnTheLastTurn) {
  auto game = start({.markers = {man(1, 50, 50), man(11, 200, 0)},
                     .ground = line_at("hedge", 51) + objective(50, 50, 3),
                     .turns = 2});
  game.play(red, "hide 1", {10});
  next_turn(game);
  EXPECT_THAT(hard_advice(game), StartsWith("move 1 to"));
  play_unopposed(game);
  EXPECT_THAT(game.view(red).status().result().winners(), ElementsAre(0));
}

TEST(Hard, GoesRoundAHouseAndOpensItsDoorInTime) {
  const auto house = terrain("wall", "[90, 48], [90, 35], [60, 35], [60, 65], [90, 65], [90, 52]") +
                     terrain("door", "[90, 48], [90, 52]") + objective(75, 50, 5);
  auto game = start({.markers = {man(1, 20, 50), man(11, 200, 0)}, .ground = house, .turns = 10});
  play_unopposed(game);
  EXPECT_THAT(game.view(red).status().result().winners(), ElementsAre(0));
}

TEST(Hard, FiresACarcassAtACrowdThatItsMenCanChargeAndNotAtALoneFarMarker) {
  const auto facing = [](std::vector<Marker> enemy) {
    enemy.insert(enemy.end(), {man(1, 20, 48), man(2, 20, 52)});
    return hard_advice(start({.markers = enemy, .carcass = 1}));
  };
  EXPECT_THAT(facing({man(11, 42, 47), man(12, 42, 50), man(13, 42, 53), man(14, 43, 56), man(15, 43, 44)}),
              StartsWith("carcass at 4"));
  EXPECT_THAT(facing({man(11, 120, 50)}), Not(StartsWith("carcass")));
}

TEST(Hard, SeeksOutTheEnemyWhereThereIsNothingToHold) {
  for (const bool blind : {false, true}) {
    auto game = start({.markers = {man(1, 50, 40), man(2, 50, 50), dummy(3, 50, 60), man(11, 150, 40), man(12, 150, 50),
                                   dummy(13, 150, 60)},
                       .ground = terrain("wall", "[100, 40], [100, 55]"),
                       .blind = blind});
    const auto verbs = fight_it_out(game, {hard, hard});
    EXPECT_TRUE(verbs.contains("shoot") || verbs.contains("charge")) << blind;
  }
}

TEST(Tutorial, EachLessonsOrderBringsTheNextLesson) {
  for (std::uint64_t seed = 1; seed <= 3; ++seed) {
    TestGame game(library().shipped("tutorial").value(), {.shuffle = true}, seed);
    EXPECT_THAT(game.told(red), HasSubstr("move 4 to 30,14"));
    EXPECT_THAT(game.roll(red, "move 4 to 30,14"), HasSubstr("spot 11 with 3"));
    EXPECT_THAT(game.roll(red, "spot 11 with 3"), HasSubstr("sneak 2 to 26,35"));
    EXPECT_THAT(game.roll(red, "sneak 2 to 26,35"), HasSubstr("Lesson 4"));
    game.roll(red, "end");
    take_turn(game, hard, seed);
    EXPECT_THAT(game.told(red), HasSubstr("sneak 2 to 33,33"));
    EXPECT_THAT(game.roll(red, "sneak 2 to 33,33"), HasSubstr("shoot 12 with 5"));
    EXPECT_EQ(game.refusal(red, "charge 12 with 1"), "");
    EXPECT_THAT(game.roll(red, "shoot 12 with 5"), HasSubstr("Lesson 6"));
    fight_it_out(game, {hard, {}});
    EXPECT_THAT(game.match().standing(spectator).winners, ElementsAre(side_of(red)));
  }
}

}  // namespace
}  // namespace starshell
