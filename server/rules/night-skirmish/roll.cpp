// A player's own roll: "2d6+1 privately for morale".
#include "common/text.hpp"
#include "night/declarations.hpp"

namespace starshell::night {
namespace {

constexpr int longest_label = 80;
constexpr int highest_score = 1000;

using Words = std::vector<std::string_view>;

std::string bare_word(std::string_view word) {
  std::string plain = fold(word);
  while (plain.ends_with(',') || plain.ends_with(':') || plain.ends_with('.')) plain.pop_back();
  return plain;
}

// Wherever such a word stands, it is safer to keep a roll private than to show it.
bool take_privacy(Words& words) {
  bool found = false;
  for (auto word = words.begin(); word != words.end();) {
    const std::string plain = bare_word(*word);
    const bool noun = plain == "private" || plain == "secret";
    const bool after_in = noun && word != words.begin() && fold(word[-1]) == "in";
    if (plain != "privately" && plain != "secretly" && !after_in && !(noun && word == words.begin())) {
      ++word;
      continue;
    }
    found = true;
    word = words.erase(after_in ? word - 1 : word, word + 1);
  }
  return found;
}

}  // namespace

int RollDice::thrown(Dice& with, Audience audience) const {
  if (!hitting_on) return dice.thrown(with, "dice", audience);
  return with.hits({{"dice", audience, dice.sides, dice.count}, *hitting_on, {{"modifier", dice.add}}});
}

OrRefusal<RollDice> read_roll(std::string_view dice_words, std::string_view label) {
  RollDice roll;
  Words words = split(dice_words);
  Words label_words = split(label);
  roll.in_private = take_privacy(words);

  std::string formula;
  auto word = words.begin();
  for (; word != words.end() && bare_word(*word).find_first_not_of("0123456789d%+-") == std::string::npos; ++word)
    formula += (formula.empty() ? "" : " ") + bare_word(*word);
  const auto dice = read_formula(formula.empty() ? dice_words : formula);
  if (!dice) return refuse(dice);
  if (dice->count == 0) return refuse("Say which dice, as in \"roll {}d6\".", std::max(dice->add, 1));
  roll.dice = *dice;

  words.erase(words.begin(), word);
  roll.in_private = take_privacy(words) || roll.in_private;
  if (!words.empty() && fold(words.front()) == "hitting") {
    std::string score = words.size() > 2 && fold(words[1]) == "on" ? bare_word(words[2]) : "";
    if (score.ends_with('+')) score.pop_back();
    roll.hitting_on = read_whole_number(score);
    if (!roll.hitting_on || *roll.hitting_on > highest_score) return refuse("Write that as \"roll 6d6 hitting on 4\".");
    words.erase(words.begin(), words.begin() + 3);
  }
  // "for Private Pike" is a label, and "for morale in private" is more.
  label_words.insert(label_words.begin(), "for");
  roll.in_private = take_privacy(label_words) || roll.in_private;
  words.insert(words.end(), label_words.begin() + 1, label_words.end());
  if (!words.empty() && fold(words.front()) == "for") words.erase(words.begin());
  for (const auto part : words) {
    const std::string plain = bare_word(part);
    if (plain.size() > 1 && (plain[0] == '+' || plain[0] == '-') && read_whole_number(plain.substr(1))) {
      return refuse(
          "{} would not be counted there. Put every number straight after the dice: \"roll 2d6 +1 -2 for morale\".",
          quote(part));
    }
    roll.label.append(roll.label.empty() ? "" : " ").append(part);
  }
  if (display_width(roll.label) > longest_label || roll.label.size() > std::size_t{4} * longest_label)
    return refuse("What a roll is for may be {} characters long.", longest_label);
  return roll;
}

}  // namespace starshell::night
