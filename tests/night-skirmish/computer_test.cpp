// The computer player.
#include <set>

#include "rules/library.hpp"
#include "skirmish.hpp"

namespace starshell {
namespace {

using testing::IsSupersetOf;

// The computer plays to the end: every side, or one while the others pass. A refused order throws.
std::vector<std::string> play_out(TestGame& game, std::optional<Viewer> only = {}, std::uint64_t seed = 0) {
  constexpr std::size_t most_orders = 3000;
  std::vector<std::string> orders;
  while (!game.match().standing(spectator).over && orders.size() < most_orders) {
    const Viewer side = viewer_of(game.match().standing(spectator).awaited.front());
    const std::string order = only && side != only ? "end" : game.match().advise(side, ++seed).value();
    game.roll(side, order);
    orders.push_back(order);
  }
  EXPECT_LT(orders.size(), most_orders);
  return orders;
}

std::set<std::string> verbs_in(const std::vector<std::string>& orders) {
  std::set<std::string> verbs;
  for (const auto& order : orders) verbs.insert(order.substr(0, order.find(' ')));
  return verbs;
}

TEST(Computer, PlaysTheOldMillByLegalOrdersOfEveryMainKind) {
  std::set<std::string> verbs;
  for (std::uint64_t seed = 1; seed <= 5; ++seed) {
    TestGame game(library().shipped("old-mill").value(), {.silent = true}, seed);
    verbs.merge(verbs_in(play_out(game, {}, seed * 10'000)));
  }
  EXPECT_THAT(verbs, IsSupersetOf({"deploy", "move", "sneak", "spot", "shoot", "charge", "reload", "end"}));
}

TEST(Computer, GoesRoundAHouseOpensItsDoorAndHoldsTheObjective) {
  const auto house = terrain("wall", "[90, 48], [90, 35], [60, 35], [60, 65], [90, 65], [90, 52]") +
                     terrain("door", "[90, 48], [90, 52]") + objective(75, 50, 5);
  auto game = start({.markers = {man(1, 20, 50), man(11, 200, 0)}, .ground = house, .turns = 16});
  EXPECT_THAT(verbs_in(play_out(game, red)), Contains("open"));
  EXPECT_TRUE(within(game.place(red, "Man1"), cm(75, 50), {100}));
  EXPECT_THAT(game.view(red).status().result().winners(), ElementsAre(0));
}

TEST(Computer, FindsTheFordAcrossARiver) {
  const auto river = terrain("water", "[50, 0], [56, 0], [56, 80], [50, 80]") + objective(80, 20, 1);
  auto game = start({.markers = {man(1, 20, 20), man(11, 200, 100)}, .ground = river, .turns = 14});
  play_out(game, red);
  EXPECT_THAT(game.view(red).status().result().winners(), ElementsAre(0));
}

TEST(Computer, TakesAGoodShotAndChargesWhenItHasSurprise) {
  EXPECT_EQ(duel(14, {.ground = light("campfire", 40, 50) + strip("water", 26, 28)}).match().advise(red, 1),
            "shoot 11 with 1");
  EXPECT_EQ(duel(20, {}, "weapon = \"pistol\"").match().advise(red, 1), "charge 11 with 1");
  EXPECT_EQ(duel(20).match().advise(blue, 1), std::nullopt);
}

TEST(Computer, MovesFalseMarkersJustAsItMovesRealOnes) {
  const auto ground = objective(150, 50, 5) + line_at("hedge", 40);
  const auto seen_by_blue = [&](const Marker& first, const Marker& second) {
    auto game = start({.markers = {first, second, man(11, 200, 0)}, .ground = ground, .turns = 12});
    std::string seen;
    for (std::uint64_t turn = 1; turn <= 6; ++turn) {
      while (game.match().standing(red).awaited.front() == side_of(red)) {
        game.roll(red, game.match().advise(red, turn).value());
        seen += game.told(blue);
      }
      pass(game);
    }
    EXPECT_GT(where(game, 1).x, 600);
    EXPECT_GT(where(game, 2).x, 600);
    return seen;
  };
  EXPECT_EQ(seen_by_blue(man(1, 20, 40), dummy(2, 20, 60)), seen_by_blue(dummy(1, 20, 40), man(2, 20, 60)));
}

TEST(Computer, SeeksOutAndFightsTheEnemyWithNoObjectiveInEitherModeAndWithThreeSides) {
  for (const bool blind : {false, true}) {
    for (const bool three_sides : {false, true}) {
      Skirmish skirmish{.markers = {man(1, 50, 40), man(2, 50, 50), dummy(3, 50, 60), man(11, 150, 40),
                                    man(12, 150, 50), dummy(13, 150, 60)},
                        .ground = terrain("wall", "[100, 40], [100, 55]"),
                        .blind = blind,
                        .carcass = 1,
                        .turns = 30};
      if (three_sides) skirmish.markers.insert(skirmish.markers.end(), {man(21, 100, 95), dummy(22, 110, 95)});
      auto game = start(skirmish);
      const auto verbs = verbs_in(play_out(game));
      EXPECT_TRUE(verbs.contains("shoot") || verbs.contains("charge")) << blind << three_sides;
    }
  }
}

}  // namespace
}  // namespace starshell
