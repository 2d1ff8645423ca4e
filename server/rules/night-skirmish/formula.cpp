#include "night/formula.hpp"

#include <algorithm>
#include <cstdlib>

#include "common/text.hpp"

namespace starshell::night {
namespace {

// docs/own-rules.md lists these.
constexpr int most_dice = 50;
constexpr int most_faces = 100;
constexpr int most_added = 1000;

}  // namespace

int Formula::thrown(Dice& dice, std::string_view purpose, Audience audience) const {
  if (count == 0) return add;
  return dice.sum({{purpose, audience, sides, count}, {{"modifier", add}}});
}

OrRefusal<Formula> read_formula(std::string_view text) {
  const auto unclear = [&] { return refuse("{} is not dice. Write them as d10, 2d6 or 3d6+1.", quote(text)); };
  const std::string plain = fold(text);
  Formula formula;
  if (plain.empty()) return unclear();
  for (std::string_view rest = plain; !rest.empty();) {
    const bool taken_off = rest.starts_with('-');
    if (taken_off || rest.starts_with('+')) rest.remove_prefix(1);
    const std::string_view term = trim(rest.substr(0, rest.find_first_of("+-")));
    rest.remove_prefix(std::min(rest.find_first_of("+-"), rest.size()));
    const auto letter = term.find('d');
    if (letter == std::string_view::npos) {
      const auto number = read_whole_number(term);
      if (!number) return unclear();
      formula.add += (taken_off ? -1 : 1) * std::min(*number, 3 * most_added);
      if (std::abs(formula.add) > most_added)
        return refuse("A roll may have {} added or taken off at most.", most_added);
      continue;
    }
    const auto count = letter == 0 ? 1 : read_whole_number(trim(term.substr(0, letter)));
    const auto sides = term.substr(letter + 1) == "%" ? 100 : read_whole_number(trim(term.substr(letter + 1)));
    if (!count || !sides || taken_off) return unclear();
    if (formula.count > 0) return refuse("A roll is of one kind of dice. Make two rolls of {}.", quote(text));
    if (*count < 1 || *count > most_dice || *sides < 2 || *sides > most_faces) {
      return refuse("A roll is 1 to {} dice, each of 2 to {} sides.", most_dice, most_faces);
    }
    if (*sides == 66) return refuse("For a d66, roll a d6 for the tens and then another for the units.");
    formula.count = *count;
    formula.sides = *sides;
  }
  return formula;
}

std::string to_text(const Formula& formula) {
  return fmt::format("{}d{}{}", formula.count > 1 ? std::to_string(formula.count) : "", formula.sides,
                     formula.add == 0 ? "" : fmt::format("{:+}", formula.add));
}

}  // namespace starshell::night
