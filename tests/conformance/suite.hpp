// What a rule set tells the conformance suite, and how hard the suite works.
//
// To join, add one .cpp file to this folder with the line
//
//   const bool joined = join({"my-rules", twins, disclosures, deals});
//
// 1. `twins`: a TwinKind for each secret. It makes two scenario files that differ in that secret alone, or names
//    verbs that the side keeping the secret uses in one world and not the other.
// 2. `disclosures`: what the rules page says that a seat is shown, worked out from the umpire's view.
// 3. `deals`: automatic deployments that must not give away which markers are real, if the rules have any.
// 4. playthroughs/my-rules-NAME.orders: see playthrough_test.cpp. Two lines are enough to start one.
//
// night_skirmish.cpp is a full example. Every scenario in scenarios/, and one of each TwinKind, is played from the
// view and resumed without being listed. While working, run a part of the suite at a smaller size:
//
//   STARSHELL_TWIN_ORDERS=2000 STARSHELL_GAMES=1 conformance_test --gtest_filter='*my_rules*'
#pragma once

#include <array>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "common/wire.hpp"
#include "engine/match.hpp"
#include "engine/random.hpp"

namespace starshell::conformance {

struct Twins {
  std::array<std::string, 2> scenarios;
  SideId keeper{};  // of the secret. Every other side is compared, and so are the spectators.
};

// A verb that the keeper sometimes uses in one world alone. The other world gets the same words after `instead`, or
// no order if that is empty. If the disclosures then differ, the suite takes the order back.
struct Aside {
  std::string verb;
  std::string instead;
};

struct TwinKind {
  std::string name;
  std::function<Twins(Random&)> make;
  std::vector<Aside> asides;
};

// The truth about one step of one world, as the umpire has it. At the start of a game `before` is empty. A world
// that was given no order has a moment too, in which nothing happens.
struct Moment {
  const wire::View& before;
  const wire::View& after;
  const wire::Update& update;  // the reports, rolls and tracks between the two
  std::optional<SideId> by;
  std::string_view order;
};

// Writes down, in any form, all that the rules let this viewer learn of others at this moment: what it is now shown,
// and what it saw happen. Where the two worlds' texts are equal, so must the viewer's bytes be. Leave out dice, ids
// and the viewer's own secrets, which would excuse a leak through them. The end of a game discloses everything and
// need not be written. Each viewer of each world gets a copy of its own, so a function object may remember things.
using Disclosures = std::function<std::string(const Moment&, Viewer)>;

// A game is begun and given these orders. The spectators must then be shown all of `side`'s markers.
struct Deal {
  std::string name;
  std::string scenario;
  GameOptions options;
  std::vector<std::pair<SideId, std::string>> orders;
  SideId side{};
  bool places_are_fixed = false;  // by the file, so that only the numbers are the server's doing
};

struct RuleSet {
  std::string name;
  std::function<std::vector<TwinKind>()> twins;
  Disclosures disclosures;
  std::function<std::vector<Deal>()> deals;  // may be left out
};

bool join(RuleSet rules);
const std::vector<RuleSet>& rule_sets();
std::vector<std::string> rule_set_names();
const RuleSet& rule_set(std::string_view name);

// STARSHELL_TWIN_ORDERS: how many orders to compare for each rule set; 20,000 unless it is set.
int twin_orders();
// STARSHELL_GAMES: how many games of each shipped scenario to play; 3 unless it is set.
int games_to_play();
// Repeatable numbers for one purpose. STARSHELL_SEED gives other ones.
Random random_for(std::string_view purpose, int number);

Seed seed_from(Random& random);

// These two throw if they are refused.
std::string shipped(std::string_view name);
std::shared_ptr<const Scenario> load(const std::string& scenario);

// The sides, then the spectators.
std::vector<Viewer> seats_at(const Scenario& scenario);

// What a side gives the dice when it takes its seat.
std::string contribution_of(Viewer viewer);

// The bytes that a step sends to a viewer, and the update in them. Both are empty if it is sent nothing.
std::string_view bytes_for(const Step& step, Viewer viewer);
wire::Update update_for(const Step& step, Viewer viewer);

wire::View view_of(const Match& match, Viewer viewer);

// The words with underscores for all but letters and digits, as a test's name must be.
std::string test_name(std::string words);

template <class List>
const auto& any_of(const List& list, Random& random) {
  return *(list.begin() + random.below(static_cast<int>(list.size())));
}

}  // namespace starshell::conformance
