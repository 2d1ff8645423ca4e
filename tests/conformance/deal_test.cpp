// Automatic deployment, default numbers and shuffling must not say which markers are real. Over 2,000 deals, markers
// are ranked in each way that an onlooker could rank them, and every rank must be real equally often.
#include <gtest/gtest.h>

#include <algorithm>
#include <boost/math/distributions/chi_squared.hpp>
#include <map>

#include "suite.hpp"

namespace starshell::conformance {
namespace {

constexpr int deals_made = 2000;
constexpr double significance = 0.001;

// What an onlooker has to go by, and the truth.
struct Marker {
  std::int64_t number = 0;
  std::int64_t id = 0;
  std::int64_t listed = 0;
  std::int64_t across = 0;
  std::int64_t down = 0;
  std::int64_t from_the_others = 0;
  std::int64_t from_the_middle = 0;  // of the board
  bool real = false;
};

struct Clue {
  const char* name;
  std::int64_t Marker::* field;
};

constexpr std::array clues{
    Clue{"number", &Marker::number},
    Clue{"id", &Marker::id},
    Clue{"position in the list", &Marker::listed},
    Clue{"place across the board", &Marker::across},
    Clue{"place down the board", &Marker::down},
    Clue{"distance from the other markers", &Marker::from_the_others},
    Clue{"distance from the middle of the board", &Marker::from_the_middle},
};

std::vector<Marker> deal_once(const Scenario& scenario, const Deal& deal, const Seed& dice) {
  auto match = scenario.begin(deal.options, dice).next;
  for (const auto& [side, order] : deal.orders) match = match->order(viewer_of(side), order, {}).value().next;
  const auto shown = view_of(*match, Viewer::spectator);
  const auto own = view_of(*match, viewer_of(deal.side));
  std::map<Point, bool> real;
  for (const auto& piece : own.pieces()) {
    if (piece.side() != index(deal.side) || !piece.has_at()) continue;
    real[from_wire(piece.at())] = piece.symbol() != wire::Piece::FALSE_MARKER;
  }

  const Point middle{static_cast<int>(shown.board().width() / 2), static_cast<int>(shown.board().height() / 2)};
  std::vector<Marker> markers;
  for (const auto& piece : shown.pieces()) {
    if (piece.side() != index(deal.side) || !piece.has_at()) continue;
    const Point at = from_wire(piece.at());
    Marker marker{.id = piece.id(), .listed = std::ssize(markers), .across = at.x, .down = at.y, .real = real.at(at)};
    // Labels in the order 9, 10 and Z, AA.
    for (const char letter : piece.label()) marker.number = marker.number * 128 + letter;
    for (const auto& other : real) marker.from_the_others += distance_squared(at, other.first);
    marker.from_the_middle = distance_squared(at, middle);
    markers.push_back(marker);
  }
  return markers;
}

// The chance of counts at least this uneven, if each deal picks its real markers blindly. A deal's picks are without
// replacement, which the factor (n - 1) / n allows for.
double chance_of(const std::vector<int>& times_real, int deals) {
  const auto ranks = static_cast<double>(times_real.size());
  double expected = 0;
  for (const int times : times_real) expected += times / ranks;
  double statistic = 0;
  for (const int times : times_real) statistic += (times - expected) * (times - expected);
  statistic *= (ranks - 1) / ranks / (expected * (1 - expected / deals));
  return boost::math::cdf(boost::math::complement(boost::math::chi_squared(ranks - 1), statistic));
}

// For each clue, the chance that blind luck would make it look this good.
std::map<std::string, double> worth_of_clues(const Deal& deal, int deals) {
  const auto scenario = load(deal.scenario);
  std::array<std::vector<int>, clues.size()> times_real;
  for (int number = 0; number < deals; ++number) {
    Random random = random_for(deal.name, number);
    const auto markers = deal_once(*scenario, deal, seed_from(random));
    for (std::size_t clue = 0; clue < clues.size(); ++clue) {
      if (number == 0) times_real[clue].resize(markers.size());
      ensure(markers.size() > 1 && markers.size() == times_real[clue].size(), "a deal must show all its markers");
      // Ties stay in the order of the list.
      auto ranked = markers;
      const auto field = clues[clue].field;
      std::stable_sort(ranked.begin(), ranked.end(), [field](auto& a, auto& b) { return a.*field < b.*field; });
      for (std::size_t rank = 0; rank < ranked.size(); ++rank) times_real[clue][rank] += ranked[rank].real ? 1 : 0;
    }
  }
  std::map<std::string, double> chances;
  for (std::size_t clue = 0; clue < clues.size(); ++clue)
    chances[clues[clue].name] = chance_of(times_real[clue], deals);
  return chances;
}

struct Case {
  std::string rules;
  Deal deal;

  friend void PrintTo(const Case& one, std::ostream* out) { *out << one.deal.name; }
};

std::vector<Case> cases() {
  std::vector<Case> all;
  for (const auto& rules : rule_sets()) {
    if (!rules.deals) continue;
    for (const auto& deal : rules.deals()) all.push_back({rules.name, deal});
  }
  return all;
}

class Dealing : public testing::TestWithParam<Case> {};

TEST_P(Dealing, GuessingRealMarkersDoesNoBetterThanChance) {
  const auto& [rules, deal] = GetParam();
  double least = 1;
  for (const auto& [clue, chance] : worth_of_clues(deal, deals_made)) {
    if (deal.places_are_fixed && clue != "number") continue;
    EXPECT_GT(chance, significance) << "A marker's " << clue << " says whether it is real.";
    least = std::min(least, chance);
  }
  fmt::print("{}, {}: {} deals, least p = {:.3f}\n", rules, deal.name, deals_made, least);
}

INSTANTIATE_TEST_SUITE_P(Every, Dealing, testing::ValuesIn(cases()),
                         [](const auto& one) { return test_name(one.param.rules + " " + one.param.deal.name); });

TEST(Guessing, AFileThatFixesItsMarkersIsGivenAwayByEveryClue) {
  const Deal fixed{"fixed", shipped("old-mill"), {}, {{side_at(0), "deploy auto"}}, side_at(1)};
  for (const auto& [clue, chance] : worth_of_clues(fixed, 20)) EXPECT_LT(chance, significance) << clue;
}

// With two markers and one real this is a coin: 1,074 heads in 2,000 is 3.309 standard deviations, p = 0.00094.
TEST(Guessing, TheStatisticAgreesWithTheNormalCurve) { EXPECT_NEAR(chance_of({1074, 926}, 2000), 0.00094, 0.00001); }

}  // namespace
}  // namespace starshell::conformance
