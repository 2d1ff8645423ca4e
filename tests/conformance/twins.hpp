// Twin worlds: two games that differ in one side's secret, given the same dice and the same orders. Until the rules
// disclose the difference to a seat, everything that it is sent or can ask for is compared byte for byte.
#pragma once

#include "suite.hpp"

namespace starshell::conformance {

// Nothing is counted while the two worlds are still the same.
struct Tally {
  int pairs = 0;
  int orders = 0;      // accepted, with at least one other side compared afterwards
  int in_contact = 0;  // those of them that led to a sighting or a combat
  int refusals = 0;
  int forecasts = 0;  // odds and previews
  int rejoins = 0;

  Tally& operator+=(const Tally& more);
};

// One thing that a side sent, for playing the pair again through a host.
struct Act {
  Viewer by{};
  std::array<std::string, 2> orders;  // empty for a world that was sent none
  std::vector<Viewer> compared;       // afterwards
  bool accepted = false;
};

struct Difference {
  std::string in;  // "update", "view", "offers", "advice", "odds" or "refusal"
  std::string account;
};

struct Comparison {
  Tally tally;
  std::optional<Difference> difference;
  Twins twins;
  bool umpired = false;
  std::vector<Viewer> compared_at_first;
  std::vector<Act> acts;
  Act last_tried;
};

// Stands between the suite and a game, to plant a leak in it.
using Tampering = std::function<std::shared_ptr<const Match>(std::shared_ptr<const Match>)>;

// Plays one pair of this kind, with an umpire or with an unseen witness who is told what he would be. Each side has
// claimed its seat, in order, with `contribution_of`.
Comparison compare_twins(const RuleSet& rules, const TwinKind& kind, const Seed& dice, Random& random,
                         const Tampering& tampering = {});

// Plays pairs until that many orders have been compared, a difference is found, or the pairs prove barren.
Comparison compare_orders(const RuleSet& rules, const TwinKind& kind, int orders, const Tampering& tampering = {});

}  // namespace starshell::conformance
