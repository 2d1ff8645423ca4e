#include "mail/wishes.hpp"

#include <algorithm>
#include <initializer_list>

#include "common/sheet_orders.hpp"
#include "common/text.hpp"
#include "letter/own_lines.hpp"

namespace starshell::mail {
namespace {

bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

// In lower case, without punctuation or politeness.
std::vector<std::string> bare_words(std::string_view line) {
  const std::string folded = fold(line);
  std::vector<std::string> words;
  for (const auto word : split(folded, " .,:;!?\"'*")) {
    if (!is_among(word, {"please", "thanks"})) words.emplace_back(word);
  }
  return words;
}

// A word for the mailbox stands alone on its line, so that "Stop hiding!" stops nothing.
bool take_word(std::string_view line, const std::vector<std::string>& verbs, Wishes& wishes) {
  auto words = bare_words(line);
  if (words.size() == 2 && words.back() == "only") words.pop_back();
  if (words.size() != 1 || std::ranges::count(verbs, words.front()) > 0) return false;
  const std::string& word = words.front();
  if (is_among(word, {"stop", "unsubscribe"})) {
    wishes.wants = Wants::nothing;
  } else if (is_among(word, {"notices", "notifications", "notify"})) {
    wishes.wants = wishes.wants.value_or(Wants::notices);
  } else if (is_among(word, {"start", "reports"})) {
    wishes.wants = wishes.wants.value_or(Wants::reports);
  } else if (is_among(word, {"report", "map"})) {
    wishes.report = true;
  } else if (word == "help") {
    wishes.help = true;
  } else if (word == "link") {
    wishes.link = true;
  } else {
    return is_among(word, {"yes", "confirm"});
  }
  return true;
}

// Whether the lines turn down an invitation: one is a short refusal, and none says yes.
bool says_no(const letter::OwnLines& own) {
  constexpr std::size_t longest_refusal = 6;
  bool no = false;
  for (const auto* lines : {&own.orders, &own.set_aside}) {
    for (const auto& line : *lines) {
      const auto words = bare_words(line);
      if (std::ranges::count(words, "yes") > 0) return false;
      if (words.empty() || words.size() > longest_refusal) continue;
      const std::string_view second = words.size() > 1 ? std::string_view(words[1]) : "";
      no = no ||
           (is_among(words[0], {"no", "nope", "stop", "unsubscribe", "remove"}) &&
            !is_among(second, {"problem", "worries", "idea"})) ||
           (words[0] == "not" && is_among(second, {"interested", "for", "me", "now"}));
    }
  }
  return no;
}

std::vector<std::string> spellings_of_verbs(const wire::View& view) {
  std::vector<std::string> spellings{"odds"};
  for (const auto& verb : view.verbs()) {
    for (const auto& pattern : verb.patterns()) {
      for (const auto word : split(std::string_view(pattern).substr(0, pattern.find(' ')), "|")) {
        if (std::ranges::count(spellings, word) == 0) spellings.emplace_back(word);
      }
    }
  }
  return spellings;
}

}  // namespace

Wishes::Need need_of(std::string_view order) {
  const auto words = bare_words(order);
  if (words.empty() || !waits_for_no_turn(words.front())) return Wishes::Need::turn;
  return is_among(words.front(), {"say", "team", "ask"}) ? Wishes::Need::nothing : Wishes::Need::news;
}

// The mailbox's own words are not given as verbs, or a name like "Stuart" would be taken for a misspelt "start".
Wishes read_wishes(std::string_view text, const wire::View& view) {
  const auto verbs = spellings_of_verbs(view);
  const auto own = letter::own_lines(text, verbs);
  Wishes wishes{.no = says_no(own)};
  for (const auto& line : own.orders) {
    const auto words = bare_words(line);
    if (words.empty() || words.front().starts_with('#') || take_word(line, verbs, wishes)) continue;
    if (words.front() == "odds") {
      const std::string_view asked = trim(line);
      wishes.forecasts.emplace_back(trim(asked.substr(std::min(asked.find(' '), asked.size()))));
    } else {
      wishes.sheet += line + "\n";
      wishes.need = std::max(wishes.need, need_of(line));
    }
  }
  for (const auto& line : own.set_aside) {
    if (!take_word(line, verbs, wishes)) wishes.set_aside.push_back(line);
  }
  return wishes;
}

}  // namespace starshell::mail
