#include "twins.hpp"

#include <gtest/gtest.h>

#include <map>

namespace starshell::conformance {
namespace {

struct Case {
  const RuleSet* rules = nullptr;
  TwinKind kind;
  int kinds = 0;  // that its rule set has

  friend void PrintTo(const Case& one, std::ostream* out) { *out << one.kind.name; }
};

std::vector<Case> cases() {
  std::vector<Case> all;
  for (const auto& rules : rule_sets()) {
    const auto kinds = rules.twins();
    for (const auto& kind : kinds) all.push_back({&rules, kind, static_cast<int>(kinds.size())});
  }
  return all;
}

void print(std::string_view title, const Tally& tally) {
  fmt::print("{}: {} orders compared ({} in contact) in {} pairs; {} refusals, {} odds and previews, {} rejoins\n",
             title, tally.orders, tally.in_contact, tally.pairs, tally.refusals, tally.forecasts, tally.rejoins);
}

class TwinWorlds : public testing::TestWithParam<Case> {
 public:
  static void TearDownTestSuite() {
    for (const auto& [name, tally] : totals) print(name + ", in all", tally);
  }

 protected:
  static inline std::map<std::string, Tally> totals;
};

// Each kind must reach an equal share of its rule set's orders, so the total is reached and no kind is empty.
TEST_P(TwinWorlds, OtherSeatsGetTheSameBytesUntilTheSecretIsDisclosed) {
  const auto& [rules, kind, kinds] = GetParam();
  const int share = (twin_orders() + kinds - 1) / kinds;
  const auto comparison = compare_orders(*rules, kind, share);
  const Tally& tally = comparison.tally;
  totals[rules->name] += tally;
  print(rules->name + ", " + kind.name, tally);

  ASSERT_FALSE(comparison.difference) << comparison.difference->account;
  EXPECT_GE(tally.orders, share) << "These twins are told apart too soon, or never differ.";
  EXPECT_GE(tally.refusals, share / 20);
  EXPECT_GE(tally.forecasts, share / 20);
  EXPECT_GE(tally.rejoins, share / 20);
}

INSTANTIATE_TEST_SUITE_P(Every, TwinWorlds, testing::ValuesIn(cases()),
                         [](const auto& one) { return test_name(one.param.rules->name + " " + one.param.kind.name); });

}  // namespace
}  // namespace starshell::conformance
