#include "common/grammar.hpp"

#include <algorithm>

#include "common/protocol.hpp"
#include "common/text.hpp"

namespace starshell {
namespace {

using Part = Grammar::Part;

constexpr std::size_t most_readings = 8;
constexpr std::size_t most_words_in_a_slot = 400;

struct Word {
  std::string_view typed;
  std::string folded;
};

std::vector<Word> words_of(std::string_view line) {
  std::vector<Word> words;
  const auto all = split(line);
  words.reserve(all.size());
  for (const auto typed : all) words.push_back({typed, fold(typed)});
  return words;
}

bool spells(const Part& part, const Word& word) {
  return std::ranges::find(part.spellings, word.folded) != part.spellings.end();
}

Part part_from(std::string_view word) {
  if (word.front() >= 'A' && word.front() <= 'Z') return {std::string(word), {}};
  const auto spellings = split(word, "|");
  return {{}, {spellings.begin(), spellings.end()}};
}

// Every way to take or leave the bracketed parts, the fullest first.
std::vector<std::string> expand(const std::string& pattern) {
  const auto open = pattern.find('[');
  if (open == std::string::npos) return {pattern};
  const auto close = pattern.find(']', open);
  std::vector<std::string> forms;
  for (const auto& head :
       {pattern.substr(0, open) + pattern.substr(open + 1, close - open - 1), pattern.substr(0, open)}) {
    for (const auto& tail : expand(pattern.substr(close + 1))) forms.push_back(head + tail);
  }
  return forms;
}

// Finds the ways in which words fill parts. A line made of keywords could be cut in very many, so the search has a
// budget.
class Fitting {
 public:
  Fitting(const std::string& verb, std::size_t pattern, std::vector<Phrase>& found)
      : verb_(verb), pattern_(pattern), found_(found) {}

  void fit(std::span<const Part> parts, std::span<const Word> words) {
    if (--budget_ < 0 || found_.size() >= most_readings) return;
    if (parts.empty() || words.empty()) {
      if (parts.empty() && words.empty()) keep();
      return;
    }
    const Part& part = parts.front();
    if (part.slot.empty()) {
      if (spells(part, words.front())) fit(parts.subspan(1), words.subspan(1));
      return;
    }
    if (parts.size() == 1) {
      take(parts, words, words.size());
      return;
    }
    for (std::size_t count = 1; count < std::min(words.size(), most_words_in_a_slot); ++count) {
      if (!parts[1].slot.empty() || spells(parts[1], words[count])) take(parts, words, count);
    }
  }

 private:
  // The slots filled so far, latest first.
  struct Taken {
    const Taken* before;
    const std::string* slot;
    std::string_view words;
  };

  void take(std::span<const Part> parts, std::span<const Word> words, std::size_t count) {
    const Taken taken{last_, &parts.front().slot, {words.front().typed.begin(), words[count - 1].typed.end()}};
    last_ = &taken;
    fit(parts.subspan(1), words.subspan(count));
    last_ = taken.before;
  }

  void keep() {
    auto& slots = found_.emplace_back(Phrase{verb_, pattern_, {}}).slots;
    std::size_t count = 0;
    for (const Taken* one = last_; one != nullptr; one = one->before) ++count;
    slots.resize(count);
    for (const Taken* one = last_; one != nullptr; one = one->before)
      slots[--count] = {*one->slot, std::string(one->words)};
  }

  const std::string& verb_;
  std::size_t pattern_;
  const Taken* last_ = nullptr;
  std::vector<Phrase>& found_;
  int budget_ = 2000;
};

// The pattern with only the first spelling of each keyword.
std::string as_shown(std::string_view pattern) {
  std::string shown;
  for (const auto word : split(pattern)) {
    if (!shown.empty()) shown += ' ';
    shown += word.substr(0, word.find('|'));
  }
  return shown;
}

}  // namespace

std::string_view Phrase::operator[](std::string_view slot) const {
  for (const auto& [name, words] : slots) {
    if (name == slot) return words;
  }
  return {};
}

Grammar::Grammar(std::vector<Verb> verbs) : verbs_(std::move(verbs)) {
  for (std::size_t verb = 0; verb < verbs_.size(); ++verb) {
    for (std::size_t pattern = 0; pattern < verbs_[verb].patterns.size(); ++pattern) {
      for (const auto& text : expand(verbs_[verb].patterns[pattern])) {
        Form form{verb, pattern, {}};
        for (const auto word : split(text)) form.parts.push_back(part_from(word));
        if (!form.parts.empty()) forms_.push_back(std::move(form));
      }
    }
  }
}

OrRefusal<std::vector<Phrase>> Grammar::read(std::string_view line) const {
  if (line.size() > max_order_bytes) {
    return refuse("An order may be {} bytes long; that one is {}.", max_order_bytes, line.size());
  }
  const std::string clean = printable(line);
  const auto words = words_of(clean);
  if (words.empty()) return refuse("The order is empty.");

  const Verb* verb = nullptr;
  std::vector<Phrase> readings;
  for (const auto& form : forms_) {
    if (!spells(form.parts.front(), words.front())) continue;
    verb = &verbs_[form.verb];
    Fitting(verb->name, form.pattern, readings).fit(form.parts, words);
  }
  if (!readings.empty()) return readings;

  std::vector<std::string> choices;
  if (verb != nullptr) {
    for (const auto& pattern : verb->patterns) choices.push_back('"' + as_shown(pattern) + '"');
    return refuse("Write that as {}.", listing(choices, "or"));
  }
  for (const auto& known : verbs_) choices.push_back(known.name);
  std::string advice = suggestion(words.front().typed, choices);
  if (advice.empty()) advice = fmt::format(" The orders are {}.", listing(choices, "and"));
  return refuse("There is no order {}.{}", quote(words.front().typed), advice);
}

std::vector<std::string> Grammar::expected_after(std::string_view line) const {
  const std::string clean = printable(line);
  const auto words = words_of(clean);
  std::vector<std::string> expected;
  const auto expect = [&](const Part& part) {
    const auto& text = part.slot.empty() ? part.spellings.front() : part.slot;
    if (std::ranges::find(expected, text) == expected.end()) expected.push_back(text);
  };
  for (const auto& form : forms_) {
    // Each word fills the next part if it can, and otherwise lengthens the slot before it.
    std::size_t next = 0;
    const auto in_slot = [&] { return next > 0 && !form.parts[next - 1].slot.empty(); };
    const bool fits = std::ranges::all_of(words, [&](const Word& word) {
      const bool fills = next < form.parts.size() && (!form.parts[next].slot.empty() || spells(form.parts[next], word));
      if (fills) ++next;
      return fills || in_slot();
    });
    if (!fits) continue;
    if (next < form.parts.size()) expect(form.parts[next]);
    if (in_slot()) expect(form.parts[next - 1]);
  }
  return expected;
}

}  // namespace starshell
