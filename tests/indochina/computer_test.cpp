// The computer player, and a count of the orders and rules that come into play in the shipped scenarios.
#include "common/text.hpp"
#include "engine/random.hpp"
#include "engine/witness.hpp"
#include "field.hpp"
#include "rules/library.hpp"
#include "starshell/v1/session.pb.h"

namespace starshell::indochina_test {
namespace {

// Something in an order, or in what the umpire is told, that shows a rule at work.
constexpr std::array signs{"> deploy auto",
                           "> move",
                           "> retreat",
                           "> shoot",
                           "> rally",
                           "> charge",
                           "> recon",
                           "> barrage",
                           " then smoke",
                           "> smoke",
                           "> hug",
                           "> rise",
                           "> face",
                           "> mount",
                           "> dismount",
                           "> satchel",
                           "> search",
                           "> block",
                           " down\n",
                           " up\n",
                           "crawls to",
                           "> flare",
                           " at will\n",
                           " within ",
                           " only ",
                           " hold\n",
                           "> react A",
                           "> react auto",
                           "> end",
                           "reacts to",
                           "is No Fire",
                           "+1 ambush",
                           "finds the enemy",
                           "finds nobody",
                           "-1 night",
                           "registered target",
                           "planned fire is due",
                           "falls short",
                           "lifts.",
                           "ignores the pin, and charges",
                           "cadre: d6",
                           "+1 against ground-hugging",
                           "+2 against suppressed",
                           "+2 vehicle",
                           "+1 ladders",
                           "is hung up",
                           "finds punji",
                           "runs onto mines",
                           "+2 not fired at",
                           "anti-tank: 2d6",
                           "hull down",
                           "and immobilised",
                           "hit in the tracks",
                           "held by its damaged tracks",
                           "penetration: d6",
                           "The wreck burns",
                           "thrown from the wreck",
                           "bails out",
                           "flechette",
                           "+1 bazooka",
                           "bazooka's die",
                           "-1 moved",
                           "main gun",
                           "tunnel mouth is found",
                           "+2 enemy vanished here",
                           "-1 large",
                           " blocks ",
                           "fails to block",
                           "fight in the tunnel",
                           "falls back",
                           "leaves the table"};

// All that is ordered and told in one game. If `asking`, the defender has chosen to be asked about its reactions.
std::string story_of(const Scenario& scenario, std::uint64_t number, bool asking) {
  Random random(number);
  Seed seed{};
  for (auto& byte : seed) byte = static_cast<std::uint8_t>(random.next());
  auto match = begin_witnessed(scenario, {}, seed).next;
  std::string story;
  while (!match->standing(us).over) {
    const Viewer side = viewer_of(match->standing(us).awaited.front());
    const std::string order =
        side == them && std::exchange(asking, false) ? "reactions ask" : match->advise(side, random.next()).value();
    const Step step = match->order(side, order, {}).value();
    story += "> " + order + "\n";
    for (const auto& told : step.told) {
      wire::Response response;
      if (told.viewer != the_umpire || !response.ParseFromString(told.response)) continue;
      for (const auto& report : response.update().reports()) {
        story += report.text() + "\n";
        for (const auto& roll : report.rolls()) story += roll.text() + "\n";
      }
    }
    match = step.next;
  }
  return story;
}

// Twenty games of each scenario, and more until the rarest rule has turned up.
TEST(Computer, BringsEveryKindOfOrderAndRuleIntoPlay) {
  std::vector<std::shared_ptr<const Scenario>> scenarios;
  for (const auto* name : {"route-coloniale", "village-search", "night-post"}) {
    scenarios.push_back(library().load({library().shipped(name).value(), {}}, name).value());
  }
  std::array<int, signs.size()> games{};
  std::uint64_t number = 0;
  for (; number < 20 || (number < 200 && std::ranges::count(games, 0) > 0); ++number) {
    for (const auto& scenario : scenarios) {
      const std::string story = story_of(*scenario, number, number % 10 == 9);
      for (std::size_t i = 0; i < signs.size(); ++i)
        games.at(i) += story.find(signs.at(i)) != std::string::npos ? 1 : 0;
    }
  }
  fmt::print("Of {} games:\n", number * scenarios.size());
  for (std::size_t i = 0; i < signs.size(); ++i) {
    fmt::print("{:3} games: {}\n", games.at(i), trim(printable(signs.at(i))));
    EXPECT_GT(games.at(i), 0) << signs.at(i);
  }
}

TEST(Computer, FinishesOffASuppressedEnemyRatherThanPass) {
  auto game = Field{stand("rifles", 40, 50), stand("rifles", 50, 50)}.game({.umpire = true});
  game.play(the_umpire, "set 51 suppressed yes");
  EXPECT_EQ(game.match().advise(us, 1), "charge A with 1");
}

}  // namespace
}  // namespace starshell::indochina_test
