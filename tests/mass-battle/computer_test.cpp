// The computer player on the shipped scenarios: that it beats a side which does nothing, and that between them its
// games bring every kind of order and every rule into play.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <cstdlib>

#include "common/text.hpp"
#include "field.hpp"
#include "rules/library.hpp"

namespace starshell::mass {
namespace {

constexpr std::array scenarios{"last-light-at-harrow", "white-pass"};

// Words that are in an order, or in what its giver is told, only when that order or rule is in play.
constexpr std::array signs{
    "> deploy", "> move", "> turn", " in line toward", " in column toward", "> charge", "> evade", "> shoot",
    "> cast bolt", "> cast light", "> fight", "> stance", "> end",
    // Command
    "-1 distance", "earlier orders", "enemy near", "dense terrain", "stands lost", "and he gives no more",
    "no more orders this turn", "a blunder!", "[brigade]", "[initiative]", "[on after a halt]", "[rides]",
    // Sight
    "change: twilight", "change: night", "change: blizzard", "change: snowfall", "No change", "Sighted",
    "Lost from sight", "at the sight of the enemy", "light flares", "light goes out",
    // Shooting and combat
    "Shooting from", "A bolt from", "each needs 5 or more", "are driven back", "are confused", "lose 1 stand",
    ", charging", ", pursuing", "taken in flank or rear", "confused, strike", "counting support", "The round is drawn",
    "retreat to", "make way", "no room to retreat", "fall back to", "put to flight", "An enemy",
    // Endings
    "half its units", "points to"};

// Plays the order. Returns it, what its giver was told, and notes of what kind it was.
std::string account_of(Battle& battle, Viewer side, const std::string& order) {
  const auto words = split(order);
  const bool halted =
      words[0] == "charge" &&
      battle.piece(side, split(words[3], ",")[0])->DebugString().find("may charge") != std::string::npos;
  std::string text = "> " + order + "\n" + battle.roll(side, order);
  const bool rolled = text.find("order: 2d6") != std::string::npos;
  if (words[0] == "move") text += !rolled ? "[rides]" : words[1].find(',') != std::string::npos ? "[brigade]" : "";
  if (words[0] == "charge" && !rolled) text += halted ? "[on after a halt]" : "[initiative]";
  return text;
}

// STARSHELL_GAMES gives the number of games of each scenario.
TEST(Computer, ItsGamesBringEveryKindOfOrderAndRuleIntoPlay) {
  const char* const wanted = std::getenv("STARSHELL_GAMES");
  const int games = read_whole_number(wanted != nullptr ? wanted : "").value_or(12);
  std::map<std::string, int> counts;
  std::uint64_t seed = 0;
  for (const auto* name : scenarios) {
    for (int game = 0; game < games; ++game) {
      Battle battle(library().shipped(name).value(), {}, ++seed);
      for (std::uint64_t number = seed << 16U; !battle.match().standing(south).over; ++number) {
        const Viewer side = viewer_of(battle.match().standing(south).awaited.front());
        const std::string order = battle.match().advise(side, number).value();
        const std::string account = account_of(battle, side, order);
        for (const auto* sign : signs) counts[sign] += account.find(sign) != std::string::npos ? 1 : 0;
      }
    }
  }
  for (const auto* sign : signs) {
    if (wanted != nullptr) fmt::print("{:>8} {}\n", counts[sign], sign);
    EXPECT_GT(counts[sign], 0) << sign;
  }
}

TEST(Computer, ItFindsAndBeatsAnArmyThatOnlyStandsItsGround) {
  int wins = 0;
  for (const auto* name : scenarios) {
    for (std::uint64_t seed = 0; seed < 6; ++seed) {
      const Viewer computer = seed % 2 == 0 ? south : north;
      Battle battle(library().shipped(name).value(), {}, seed);
      for (std::uint64_t number = 0; !battle.match().standing(south).over; ++number) {
        const Viewer side = viewer_of(battle.match().standing(south).awaited.front());
        battle.roll(side,
                    (side == computer ? battle.match().advise(side, number) : battle.match().idle_order(side)).value());
      }
      wins += battle.match().standing(south).winners == std::vector{side_of(computer)} ? 1 : 0;
    }
  }
  EXPECT_GE(wins, 10) << "of 12";
}

}  // namespace
}  // namespace starshell::mass
