#include "engine/odds.hpp"

#include <algorithm>
#include <boost/multiprecision/cpp_int.hpp>
#include <map>

namespace starshell {
namespace {

using Whole = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>, boost::multiprecision::et_off>;

constexpr std::size_t most_rolls_listed = 12;

struct Fraction {
  Whole ways = 0;
  Whole out_of = 1;

  void add(const Fraction& other) {
    ways = ways * other.out_of + other.ways * out_of;
    out_of *= other.out_of;
    // Euclid's method; Boost's own trips g++ 12's warnings.
    Whole common = out_of;
    for (Whole rest = ways; rest != 0; std::swap(common, rest)) common %= rest;
    ways /= common;
    out_of /= common;
  }
};

// One question: each answer that it can have, with the number of throws that give it.
struct Fork {
  std::vector<std::pair<int, Whole>> answers;
  Whole throws = 1;
  std::size_t taken = 0;
};

Fork fork_of(const Question& question) {
  Fork fork;
  const int sides = throw_of(question).sides;
  std::map<int, Whole> scores{{0, 1}};
  for (int die = 0; die < faces_needed(question); ++die) {
    std::map<int, Whole> next;
    for (const auto& [score, ways] : scores) {
      for (int face = 1; face <= sides; ++face) next[score + worth(question, die, face)] += ways;
    }
    scores = std::move(next);
    fork.throws *= sides;
  }
  std::map<int, Whole> answers;
  for (const auto& [score, ways] : scores) answers[answer_to(question, score)] += ways;
  fork.answers.assign(answers.begin(), answers.end());
  if (std::holds_alternative<Test>(question) || std::holds_alternative<TestUnder>(question)) {
    std::ranges::reverse(fork.answers);
  }
  return fork;
}

// Gives a contest the same answers as last time up to the deepest question that has another, like an odometer.
class EnumeratedDice final : public Dice {
 public:
  explicit EnumeratedDice(std::vector<Roll>& asked) : asked_(asked) {}

  Fraction chance_of_this_run() const {
    Fraction chance{1, 1};
    for (const auto& fork : forks_) {
      chance.ways *= fork.answers[fork.taken].second;
      chance.out_of *= fork.throws;
    }
    return chance;
  }

  bool next_run() {
    depth_ = 0;
    while (!forks_.empty() && ++forks_.back().taken == forks_.back().answers.size()) forks_.pop_back();
    return !forks_.empty();
  }

 private:
  int answer(const Question& question) override {
    if (depth_ == forks_.size()) {
      forks_.push_back(fork_of(question));
      list(question);
    }
    const Fork& fork = forks_[depth_++];
    return fork.answers[fork.taken].first;
  }

  // Pools that differ only in size, such as the saves against so many hits, are listed once, as the largest.
  // A question with no purpose stands for other dice, and is not listed.
  void list(const Question& question) {
    if (throw_of(question).purpose.empty()) return;
    if (const auto* pool = std::get_if<DicePool>(&question)) {
      DicePool one_die = *pool;
      one_die.dice.count = 1;
      auto& [place, largest] =
          pools_.try_emplace(rolls_of(one_die, std::span<const int>{}).front().text, asked_.size(), pool->dice.count)
              .first->second;
      if (place < asked_.size()) {
        if (pool->dice.count == largest) return;
        one_die.dice.count = largest = std::max(largest, pool->dice.count);
        asked_[place].text =
            rolls_of(one_die, std::span<const int>{}).front().text.insert(pool->dice.purpose.size() + 2, "up to ");
        return;
      }
    }
    for (auto& roll : rolls_of(question, std::span<const int>{})) {
      if (asked_.size() < most_rolls_listed && std::ranges::count(asked_, roll.text, &Roll::text) == 0) {
        asked_.push_back(std::move(roll));
      }
    }
  }

  std::vector<Roll>& asked_;
  std::map<std::string, std::pair<std::size_t, int>> pools_;
  std::vector<Fork> forks_;
  std::size_t depth_ = 0;
};

std::string percent_of(const Fraction& chance) {
  const auto hundredths = static_cast<int>((chance.ways * 20'000 + chance.out_of) / (chance.out_of * 2));
  return fmt::format("{}.{:02}", hundredths / 100, hundredths % 100);
}

class Tally {
 public:
  void add(const std::string& outcome, const Fraction& chance) {
    auto total = std::ranges::find(totals_, outcome, &Total::first);
    if (total == totals_.end()) total = totals_.insert(total, {outcome, {}});
    total->second.add(chance);
  }

  std::vector<Chance> chances() const {
    std::vector<Chance> all;
    all.reserve(totals_.size());
    for (const auto& [outcome, chance] : totals_) {
      all.push_back({outcome, chance.ways.str() + "/" + chance.out_of.str(), percent_of(chance)});
    }
    return all;
  }

 private:
  using Total = std::pair<std::string, Fraction>;
  std::vector<Total> totals_;
};

}  // namespace

OrRefusal<Odds> odds_of(const std::function<std::string(Dice&)>& contest) {
  std::vector<Roll> rolls;
  EnumeratedDice dice(rolls);
  Tally outcomes;
  Tally kinds;
  int branches = 0;
  do {
    if (++branches > max_odds_branches) {
      return refuse("That order can go more than {} ways, too many to count. Ask about a part of it.",
                    max_odds_branches);
    }
    const std::string outcome = contest(dice);
    const Fraction chance = dice.chance_of_this_run();
    outcomes.add(outcome, chance);
    if (const auto colon = outcome.find(':'); colon != std::string::npos) kinds.add(outcome.substr(0, colon), chance);
  } while (dice.next_run());
  return Odds{outcomes.chances(), kinds.chances(), std::move(rolls)};
}

}  // namespace starshell
