#include "engine/dice.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "engine/overloaded.hpp"

namespace starshell {
namespace {

Modifiers in_effect(Modifiers modifiers) {
  std::erase_if(modifiers, [](const Modifier& modifier) { return modifier.value == 0; });
  return modifiers;
}

// ", +2 skill, -1 range".
std::string spelt_out(std::span<const Modifier> modifiers) {
  std::string text;
  for (const auto& [name, value] : modifiers) text += fmt::format(", {:+} {}", value, name);
  return text;
}

// "spot: d10 rolled 8", to which each kind of question adds.
Roll begun(const Throw& dice, std::string_view who, std::span<const int> faces, const Modifiers& modifiers,
           std::optional<int> target) {
  Roll roll{dice.purpose, dice.audience, dice.sides, {faces.begin(), faces.end()}, in_effect(modifiers), target, {}};
  roll.text =
      fmt::format("{}{}: {}d{}", dice.purpose, who, dice.count == 1 ? "" : std::to_string(dice.count), dice.sides);
  if (!faces.empty()) roll.text += fmt::format(" rolled {}", fmt::join(faces, " "));
  return roll;
}

// "spot: d10 rolled 8, -1 range = 7".
Roll added_up(const Throw& dice, std::string_view who, std::span<const int> faces, const Modifiers& modifiers,
              std::optional<int> target) {
  Roll roll = begun(dice, who, faces, modifiers, target);
  roll.text += spelt_out(roll.modifiers);
  if (faces.size() > 1 || (!faces.empty() && !roll.modifiers.empty())) {
    roll.text += fmt::format(" = {}", std::accumulate(faces.begin(), faces.end(), total_of(modifiers)));
  }
  return roll;
}

// "1-4 light, 5-8 heavy, 9+ killed".
std::string rows_in_words(const DiceTable& table) {
  std::vector<std::string> rows;
  int from = table.dice.count + total_of(table.modifiers);
  for (const auto& row : table.rows) {
    if (&row == &table.rows.back()) {
      rows.push_back(fmt::format("{}+ {}", from, row.name));
    } else if (row.up_to >= from) {
      rows.push_back(row.up_to == from ? fmt::format("{} {}", from, row.name)
                                       : fmt::format("{}-{} {}", from, row.up_to, row.name));
      from = row.up_to + 1;
    }
  }
  return fmt::format("{}", fmt::join(rows, ", "));
}

}  // namespace

int total_of(const Modifiers& modifiers) {
  int total = 0;
  for (const auto& modifier : modifiers) total += modifier.value;
  return total;
}

int TestUnder::target() const { return std::max(lowest, std::min(total_of(chance), highest)); }

const Throw& throw_of(const Question& question) {
  return std::visit([](const auto& asked) -> const Throw& { return asked.dice; }, question);
}

int faces_needed(const Question& question) {
  return throw_of(question).count * (std::holds_alternative<Opposed>(question) ? 2 : 1);
}

int worth(const Question& question, int die, int face) {
  if (const auto* pool = std::get_if<DicePool>(&question))
    return face + total_of(pool->modifiers) >= pool->target ? 1 : 0;
  return die < throw_of(question).count ? face : -face;
}

int score_of(const Question& question, std::span<const int> faces) {
  int score = 0;
  int die = 0;
  for (const int face : faces) score += worth(question, die++, face);
  return score;
}

int answer_to(const Question& question, int score) {
  return std::visit(
      Overloaded{
          [&](const Test& test) { return score + total_of(test.modifiers) >= test.target ? 1 : 0; },
          [&](const TestUnder& test) { return score <= test.target() ? 1 : 0; },
          [&](const DicePool&) { return score; },
          [&](const Opposed& opposed) {
            const int lead = score + total_of(opposed.attacker) - total_of(opposed.defender);
            return static_cast<int>(lead == 0 ? Winner::nobody : lead > 0 ? Winner::attacker : Winner::defender);
          },
          [&](const DiceTable& table) {
            const int total = score + total_of(table.modifiers);
            const auto row = std::find_if(table.rows.begin(), table.rows.end() - 1,
                                          [&](const DiceTable::Row& next) { return total <= next.up_to; });
            return static_cast<int>(row - table.rows.begin());
          },
          [&](const Sum& sum) { return score + total_of(sum.modifiers); },
      },
      question);
}

std::vector<Roll> rolls_of(const Question& question, std::span<const int> faces) {
  const int answer = answer_to(question, score_of(question, faces));
  const auto ending = [&](Roll roll, const std::string& need, std::string_view outcome) {
    roll.text += need;
    if (!faces.empty()) roll.text += fmt::format(": {}", outcome);
    return std::vector{std::move(roll)};
  };
  const std::string_view verdict = answer != 0 ? "success" : "failure";
  return std::visit(
      Overloaded{
          [&](const Test& test) {
            return ending(added_up(test.dice, "", faces, test.modifiers, test.target),
                          fmt::format("; needs {} or more", test.target), verdict);
          },
          [&](const TestUnder& test) {
            Roll roll = begun(test.dice, "", faces, test.chance, test.target());
            std::string why = spelt_out(roll.modifiers);
            why.erase(0, why.find_first_not_of(", +"));
            if (test.target() != total_of(test.chance)) why += fmt::format(", held to {}", test.target());
            return ending(std::move(roll), fmt::format("; needs {} or less ({})", test.target(), why), verdict);
          },
          [&](const DicePool& pool) {
            Roll roll = begun(pool.dice, "", faces, pool.modifiers, pool.target);
            const auto need = fmt::format("{}; each needs {} or more", spelt_out(roll.modifiers), pool.target);
            return ending(std::move(roll), need, fmt::format("{} of {}", answer, pool.dice.count));
          },
          [&](const Opposed& opposed) {
            const auto half = faces.size() / 2;
            return std::vector{added_up(opposed.dice, ", attacker", faces.first(half), opposed.attacker, {}),
                               added_up(opposed.dice, ", defender", faces.last(half), opposed.defender, {})};
          },
          [&](const DiceTable& table) {
            return ending(added_up(table.dice, "", faces, table.modifiers, {}),
                          fmt::format(" ({})", rows_in_words(table)),
                          table.rows[static_cast<std::size_t>(answer)].name);
          },
          [&](const Sum& sum) { return std::vector{added_up(sum.dice, "", faces, sum.modifiers, {})}; },
      },
      question);
}

}  // namespace starshell
