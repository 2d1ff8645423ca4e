// The questions that rules put to the dice. Rules never see a face, nor where the answer comes from.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "engine/viewer.hpp"

namespace starshell {

// One of value 0 is never shown.
struct Modifier {
  std::string name;
  int value = 0;
};
using Modifiers = std::vector<Modifier>;

int total_of(const Modifiers& modifiers);

// Why dice are thrown, who may see them, and which: {"spot", audience, 10} or {"order", audience, 6, 2} for 2d6.
// A roll whose existence, size or modifiers depend on a secret is for that secret's owner alone.
struct Throw {
  std::string_view purpose;  // one word, a literal
  Audience audience;
  int sides = 6;
  int count = 1;
};

// The total plus the modifiers must reach the target.
struct Test {
  Throw dice;
  int target = 0;
  Modifiers modifiers;
};

// The total must be at or under the sum of `chance`, which is first held between the bounds.
struct TestUnder {
  Throw dice;
  Modifiers chance;
  int lowest = 0;
  int highest = 0;

  int target() const;
};

// Each die that reaches the target, with the modifiers, is a hit.
struct DicePool {
  Throw dice;
  int target = 0;
  Modifiers modifiers;
};

// Each side throws the dice and adds its modifiers.
struct Opposed {
  Throw dice;
  Modifiers attacker;
  Modifiers defender;
};

enum class Winner { attacker, nobody, defender };

// The total, with the modifiers, picks the first row that it does not exceed, or else the last.
struct DiceTable {
  struct Row {
    int up_to = 0;
    std::string name;
  };
  Throw dice;
  std::vector<Row> rows;
  Modifiers modifiers;
};

// The total itself, with the modifiers, is the answer.
struct Sum {
  Throw dice;
  Modifiers modifiers;
};

using Question = std::variant<Test, TestUnder, DicePool, Opposed, DiceTable, Sum>;

class Dice {
 public:
  virtual ~Dice() = default;

  bool test(Test question) { return answer(std::move(question)) != 0; }
  bool test_under(TestUnder question) { return answer(std::move(question)) != 0; }
  int hits(DicePool question) { return question.dice.count > 0 ? answer(std::move(question)) : 0; }
  Winner opposed(Opposed question) { return static_cast<Winner>(answer(std::move(question))); }
  std::size_t table(DiceTable question) { return static_cast<std::size_t>(answer(std::move(question))); }
  int sum(Sum question) { return answer(std::move(question)); }

 private:
  virtual int answer(const Question& question) = 0;
};

// What follows is for the engine's kinds of Dice.

// A question as a viewer is shown it.
struct Roll {
  std::string_view purpose;
  Audience audience;
  int sides = 0;
  std::vector<int> faces;  // none in odds
  Modifiers modifiers;
  std::optional<int> target;
  std::string text;
  std::vector<int> natural;  // if the umpire overruled it
  std::string reason;
};

const Throw& throw_of(const Question& question);
int faces_needed(const Question& question);

// Every question is answered from a score, the sum of what each of its dice is worth. Play and odds share these two.
int worth(const Question& question, int die, int face);
int answer_to(const Question& question, int score);

int score_of(const Question& question, std::span<const int> faces);

// One roll, or the two of an opposed question. With no faces, the question alone.
std::vector<Roll> rolls_of(const Question& question, std::span<const int> faces);

}  // namespace starshell
