// Exact odds: a contest is run once for every sequence of answers that the dice could give it.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "common/refusal.hpp"
#include "engine/dice.hpp"

namespace starshell {

inline constexpr int max_odds_branches = 20'000;

struct Chance {
  std::string outcome;
  std::string fraction;  // in lowest terms
  std::string percent;   // to two places
};

struct Odds {
  std::vector<Chance> chances;  // in the order first reached, successes before failures
  std::vector<Chance> totals;   // of outcomes that share the words before a colon: "hit: killed" counts to "hit"
  std::vector<Roll> rolls;      // each different question that may be put
};

OrRefusal<Odds> odds_of(const std::function<std::string(Dice&)>& contest);

}  // namespace starshell
