// The fuzzers' targets without libFuzzer, so that they stay in step with the readers.
#include <gtest/gtest.h>

#include <random>

#include "common/text.hpp"
#include "fuzzing/target.hpp"

namespace starshell::fuzz {
namespace {

class Fuzzed : public testing::TestWithParam<const Target*> {};

// A seed that is refused would leave the fuzzer at the reader's door.
TEST_P(Fuzzed, TakesEverySeedAndSurvivesAChangeToSome) {
  const Target& target = *GetParam();
  const auto seeds = target.seeds();
  ASSERT_GE(seeds.size(), 4U);
  for (const auto& seed : seeds) {
    // `verify` prints its findings.
    testing::internal::CaptureStdout();
    bool taken = false;
    EXPECT_NO_THROW(taken = target.read(seed));
    const std::string printed = testing::internal::GetCapturedStdout();
    EXPECT_TRUE(taken) << printable(seed.substr(0, 300)) << "\n" << printed;
  }

  std::minstd_rand random(1);
  const Chance chance{[&](std::size_t limit) { return random() % limit; }, [](std::string& bytes) { bytes += '?'; }};
  int changed = 0;
  for (int round = 0; round < 10; ++round) {
    const std::string& seed = seeds[chance.below(seeds.size())];
    std::string input = seed;
    target.mutate(input, chance);
    changed += input == seed ? 0 : 1;
    EXPECT_NO_THROW(target.read(input)) << printable(input.substr(0, 300));
  }
  EXPECT_GT(changed, 0);
}

// A record brings its own tables, so anyone may have cut a figure out of them.
TEST(ARecordsTables, MayLackAnyLine) {
  int cut = 0;
  for (const auto& seed : scenario_target.seeds()) {
    for (auto end = seed.find('\n', seed.find("#=== tables")); end < seed.size() - 1; end = seed.find('\n', end + 1)) {
      EXPECT_NO_THROW(scenario_target.read(std::string(seed).insert(end + 1, "#"))) << seed.substr(end + 1, 40);
      ++cut;
    }
  }
  EXPECT_GT(cut, 200);
}

INSTANTIATE_TEST_SUITE_P(Every, Fuzzed, testing::ValuesIn(targets().begin(), targets().end()),
                         [](const auto& one) { return std::string(one.param->name); });

}  // namespace
}  // namespace starshell::fuzz
