#include <gmock/gmock.h>

#include "engine/odds.hpp"
#include "engine/referee.hpp"

namespace starshell {
namespace {

using testing::ElementsAre;

constexpr Audience everyone = Audience::everyone();
constexpr Audience first_side = Audience::only(side_at(0));

std::vector<int> draw(DiceKeys& keys, Audience audience, int sides, int count) {
  CommittedFaces faces(keys);
  std::vector<int> drawn(static_cast<std::size_t>(count));
  for (int& face : drawn) face = faces.draw(audience, sides);
  return drawn;
}

DiceKeys keys_from_counting_bytes() {
  DiceKeys keys;
  for (std::size_t i = 0; i < keys.seed.size(); ++i) keys.seed[i] = static_cast<std::uint8_t>(i);
  return keys;
}

// Worked out with Python's hashlib from the derivation in docs/dice.md.
TEST(CommittedDice, FollowThePublishedDerivation) {
  auto keys = keys_from_counting_bytes();
  EXPECT_THAT(draw(keys, everyone, 100, 4), ElementsAre(37, 15, 33, 35));
  keys.contribute("a contribution");
  EXPECT_THAT(draw(keys, everyone, 10, 4), ElementsAre(2, 1, 9, 8));
  EXPECT_THAT(draw(keys, first_side, 6, 4), ElementsAre(4, 1, 3, 1));
}

TEST(CommittedDice, OneAudiencesRollsDoNotMoveAnothers) {
  auto quiet = keys_from_counting_bytes();
  auto busy = quiet;
  draw(busy, first_side, 10, 7);
  EXPECT_EQ(draw(quiet, everyone, 100, 20), draw(busy, everyone, 100, 20));
}

double chi_squared(const std::vector<int>& faces, int sides) {
  std::vector<int> counts(static_cast<std::size_t>(sides));
  for (const int face : faces) ++counts.at(static_cast<std::size_t>(face - 1));
  const double expected = static_cast<double>(faces.size()) / sides;
  double sum = 0;
  for (const int count : counts) sum += (count - expected) * (count - expected) / expected;
  return sum;
}

// The bounds are the points of the chi-squared distribution that a fair die passes once in a thousand seeds.
TEST(CommittedDice, AMillionRollsOfEachDieAreEven) {
  const char* fewer = std::getenv("STARSHELL_TEST_ROLLS");
  const int rolls = fewer != nullptr ? std::stoi(fewer) : 1'000'000;
  auto keys = keys_from_counting_bytes();
  for (const auto& [sides, bound] : {std::pair{6, 20.515}, {8, 24.322}, {10, 27.877}, {100, 148.230}}) {
    EXPECT_LT(chi_squared(draw(keys, everyone, sides, rolls), sides), bound) << "d" << sides;
  }
}

// Taken modulo this many faces, a 32-bit number would land in the lowest third three times in eight.
TEST(CommittedDice, ANumberThatWouldFavourLowFacesIsDrawnAgain) {
  constexpr int third = 1 << 29;
  auto keys = keys_from_counting_bytes();
  auto faces = draw(keys, everyone, 3 * third, 12'000);
  for (int& face : faces) face = (face - 1) / third + 1;
  EXPECT_LT(chi_squared(faces, 3), 13.816);
  EXPECT_NEAR(static_cast<double>(keys.counts.at(0).drawn), 16'000, 300);  // three in four are used
}

std::map<std::string, std::string> fractions(const std::function<std::string(Dice&)>& contest) {
  const Odds odds = odds_of(contest).value();
  std::map<std::string, std::string> all;
  for (const auto* list : {&odds.chances, &odds.totals}) {
    for (const auto& chance : *list) all[chance.outcome] = chance.fraction;
  }
  return all;
}

TEST(Odds, TwoDiceAtOrUnderEightAre26In36) {
  auto odds = fractions(
      [](Dice& dice) { return dice.test_under({{"order", everyone, 6, 2}, {{"command", 8}}, 0, 12}) ? "yes" : "no"; });
  EXPECT_EQ(odds["yes"], "13/18");
  EXPECT_EQ(odds["no"], "5/18");
}

TEST(Odds, APoolIsBinomial) {
  auto odds = fractions([](Dice& dice) { return std::to_string(dice.hits({{"fire", everyone, 6, 3}, 5})); });
  EXPECT_EQ(odds, (decltype(odds){{"0", "8/27"}, {"1", "4/9"}, {"2", "2/9"}, {"3", "1/27"}}));
}

TEST(Odds, FractionsOutgrowSixtyFourBits) {
  auto odds = fractions([](Dice& dice) { return dice.hits({{"fire", everyone, 6, 30}, 6}) == 30 ? "all" : "fewer"; });
  EXPECT_EQ(odds["all"], "1/221073919720733357899776");  // 6 to the 30th
}

TEST(Odds, LaterRollsDependOnEarlierAnswersAndKindsAreSummed) {
  auto odds = fractions([](Dice& dice) {
    // With +1, the attacker wins 55 of the 100 pairs of faces.
    if (dice.opposed({{"melee", everyone, 10}, {{"charging", 1}}, {}}) != Winner::attacker) return "held";
    return dice.table({{"wound", everyone, 10}, {{8, "hurt"}, {10, "killed"}}}) == 0 ? "won: hurt" : "won: killed";
  });
  EXPECT_EQ(odds,
            (decltype(odds){{"held", "9/20"}, {"won", "11/20"}, {"won: hurt", "11/25"}, {"won: killed", "11/100"}}));
}

TEST(Odds, APoolWhoseSizeVariesIsListedOnce) {
  const auto odds = odds_of([](Dice& dice) {
    return std::to_string(dice.hits({{"save", everyone, 6, dice.hits({{"shoot", everyone, 6, 3}, 6})}, 4}));
  });
  ASSERT_EQ(odds->rolls.size(), 2U);
  EXPECT_EQ(odds->rolls[0].text, "shoot: 3d6; each needs 6 or more");
  EXPECT_EQ(odds->rolls[1].text, "save: up to 3d6; each needs 4 or more");
}

TEST(Odds, AContestWithTooManyBranchesIsRefused) {
  const auto odds = odds_of([](Dice& dice) {
    for (int i = 0; i < 40; ++i) dice.test({{"coin", everyone, 2}, 2});
    return "done";
  });
  EXPECT_THAT(odds.error().reason, testing::HasSubstr("20000 ways"));
}

TEST(Rolls, AreShownWithEachModifierAndOnlyToTheirAudience) {
  const std::vector faces{8};
  RecordedFaces recorded(faces);
  const std::array listening{viewer_of(side_at(0)), viewer_of(side_at(1))};
  Referee referee(recorded, listening);
  EXPECT_TRUE(referee.dice().test({{"spot", first_side, 10}, 7, {{"skill", 2}, {"wound", 0}, {"range", -3}}}));
  referee.tell_with_rolls(everyone, News::event, "Something happens.");
  const Reports reports = std::move(referee).reports();
  EXPECT_EQ(reports[0].at(0).rolls.at(0).text, "spot: d10 rolled 8, +2 skill, -3 range = 7; needs 7 or more: success");
  EXPECT_TRUE(reports[1].at(0).rolls.empty());
}

}  // namespace
}  // namespace starshell
