#include "letter/own_lines.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <optional>
#include <utility>

#include "common/sheet.hpp"
#include "common/text.hpp"
#include "letter/lines.hpp"
#include "letter/phrases.hpp"
#include "letter/quotation.hpp"

namespace starshell::letter {
namespace {

constexpr std::string_view sheet_opening = "=== Starshell: order sheet ===";
constexpr std::string_view sheet_closing = "=== Starshell: end of sheet ===";

// Only at the very top, where no mail program puts a quotation. A line of the sheet that begins as the closing line
// does is written with a space in front.
std::optional<std::vector<std::string>> enclosed_lines(std::string_view text) {
  const auto lines = lines_in(text);
  if (lines.empty() || lines.front() != sheet_opening) return std::nullopt;
  const auto end = std::ranges::find(lines, sheet_closing);
  if (end == lines.end()) return std::nullopt;
  std::vector<std::string> sheet;
  for (const auto line : std::span(lines.begin() + 1, end)) {
    sheet.emplace_back(trim(line) == sheet_closing ? line.substr(1) : line);
  }
  return sheet;
}

bool has_numeral(std::string_view text) { return text.find_first_of("0123456789") != std::string_view::npos; }

std::string with_straight_quotes(std::string_view line) {
  std::string plain(line);
  for (const auto& [curly, straight] : {std::pair{"‘", "'"}, {"’", "'"}, {"“", "\""}, {"”", "\""}, {"„", "\""}}) {
    boost::replace_all(plain, curly, straight);
  }
  return plain;
}

// Without a list's bullet, or what a phone or a formatting button puts around an order: "*End.*"
std::string undressed(std::string_view line) {
  while (line.size() > 2 && line.front() == line.back() && (line.front() == '*' || line.front() == '_')) {
    line = trim(line.substr(1, line.size() - 2));
  }
  const auto sheet = read_sheet(line);
  std::string order = sheet && sheet->size() == 1 ? sheet->front().text : std::string(line);
  if (order.find(' ') == std::string::npos) order.erase(order.find_last_not_of(".!,;") + 1);
  return order;
}

bool is_capital(char letter) { return letter >= 'A' && letter <= 'Z'; }

// "Ann Smith", "Team Leader".
bool is_titled(std::string_view line) {
  const auto words = split(line);
  return words.size() <= 4 && !has_numeral(line) &&
         std::ranges::any_of(line, [](char c) { return c >= 'a' && c <= 'z'; }) &&
         std::ranges::all_of(words, [](std::string_view word) { return is_capital(word.front()); });
}

class Sorting {
 public:
  explicit Sorting(std::span<const std::string> verbs) {
    for (const auto& verb : verbs) {
      for (const auto spelling : split(verb, "|")) verbs_.push_back(fold(spelling.substr(0, spelling.find(' '))));
    }
  }

  OwnLines sort(std::string_view text) {
    const auto lines = attributed_lines(text, [this](std::string_view line) { return begins_with_verb(line); });
    for (const auto& line : lines) take(line);
    OwnLines own;
    for (std::size_t i = 0; i < entries_.size(); ++i) {
      const auto& entry = entries_[i];
      if (entry.kind == Kind::order || (entry.kind == Kind::prose && is_botched_order(i))) {
        own.orders.emplace_back(undressed(entry.text));
      } else {
        own.set_aside.push_back(entry.text);
      }
    }
    return own;
  }

 private:
  enum class Kind { order, prose, aside };
  enum class Section { body, signed_off, signature };

  struct Entry {
    std::string text;
    Kind kind = Kind::prose;
    int paragraph = 0;
  };

  static std::string first_word(std::string_view folded) {
    const std::string order = undressed(folded);
    const auto words = split(order, " :");
    return words.empty() ? "" : std::string(words.front());
  }

  bool begins_with_verb(std::string_view folded) const {
    const std::string word = first_word(folded);
    if (word == "else" || folded.starts_with("or else ")) return true;
    return std::ranges::count(verbs_, word) > 0 && !opens_politely(folded);
  }

  // "Take care" is no order, even where "take" is a verb.
  static bool opens_politely(std::string_view folded) { return is_sign_off(folded) || is_greeting(folded); }

  // "Then please move 7" is "move 7".
  std::string without_preamble(const std::string& text) const {
    for (const auto word : split(text, " ,")) {
      if (is_among(fold(word), "please|then|and|now|next|also|finally")) continue;
      const std::string rest(word.begin(), std::string_view(text).end());
      return begins_with_verb(fold(rest)) ? rest : text;
    }
    return text;
  }

  // The line before, if it stands alone under the orders as a name does over a job's title.
  bool is_a_name(std::string_view before) const {
    return has_orders_ && !before.empty() && entries_.back().kind == Kind::prose && is_titled(before);
  }

  void take(const ReplyLine& line) {
    const std::string before = std::exchange(last_line_, "");
    const std::string text = without_preamble(with_straight_quotes(line.text));
    const bool verb = begins_with_verb(fold(text));
    const bool bare_end = fold(undressed(text)) == "end";
    if (bare_end && section_ == Section::signed_off && line.author != ReplyLine::Author::quoted)
      section_ = Section::body;
    if (line.author == ReplyLine::Author::quoted) {
      section_ = Section::body;
      ++paragraph_;
    } else if (line.folded == "--" || begins_legal_footer(line.folded)) {
      // A footer that comes before any order is a banner, and ends with its paragraph.
      section_ = Section::signature;
      banner_ = line.folded != "--" && !has_orders_;
      if (banner_) entries_.push_back({text, Kind::aside, paragraph_});
    } else if (line.folded.find_first_not_of("-_=*~. ") == std::string::npos || is_device_line(line.folded)) {
      if (std::exchange(banner_, false)) section_ = Section::body;
      ++paragraph_;
    } else if (text.starts_with('#') || text.starts_with("//") || (section_ == Section::signature && !verb)) {
      return;
    } else if (line.author == ReplyLine::Author::doubtful || section_ != Section::body) {
      entries_.push_back({text, Kind::aside, paragraph_});
    } else if (opens_politely(line.folded)) {
      if (has_orders_ && is_sign_off(line.folded)) section_ = Section::signed_off;
      entries_.push_back({text, Kind::aside, paragraph_});
    } else if (verb && text.find(' ') != std::string::npos && is_titled(text) && is_a_name(before)) {
      section_ = Section::signed_off;
      entries_.push_back({text, Kind::aside, paragraph_});
    } else if (!bare_end && continues(before, text, verb)) {
      entries_.back().text += ' ' + text;
      last_line_ = text;
    } else {
      entries_.push_back({text, verb ? Kind::order : Kind::prose, paragraph_});
      if (verb) last_order_ = entries_.size() - 1;
      if (verb && !std::exchange(has_orders_, true)) first_order_ = last_order_;
      last_line_ = text;
    }
  }

  // Whether the line is the rest of one that was wrapped with nothing to say so. A sentence, in chat or out of it, may
  // run on into a word that is also a verb. But an order that was joined to chat would be told to the enemy, so chat
  // takes in no more than that one word.
  bool continues(std::string_view before, std::string_view text, bool verb) const {
    if (before.empty() || !could_be_wrapped(before, text)) return false;
    if (!verb) return !(is_near_verb(fold(text)) && has_numeral(text));
    if (is_capital(text.front())) return false;
    if (entries_.back().kind == Kind::order && text.find(' ') != std::string_view::npos) return false;
    const bool finished = std::string_view(".!?:").find(before.back()) != std::string_view::npos;
    return !finished && !has_numeral(text) && (entries_.back().kind == Kind::prose || !has_numeral(before));
  }

  bool is_near_verb(std::string_view folded) const {
    const std::string word = first_word(folded);
    const auto glued = [&](const std::string& verb) {
      return word.size() > verb.size() && word.starts_with(verb) && has_numeral(word.substr(verb.size(), 1));
    };
    if (std::ranges::any_of(verbs_, glued)) return true;
    return !is_among(word, "and|the|then|here|have|more|also|that|this|what|will|well|good|nice|your|sorry|some|one") &&
           closest(word, verbs_).has_value();
  }

  // Whether a line that begins with no verb was meant for an order. If it was, playing the rest without it could lose
  // the game; if it was not, stopping the sheet for it would cost a day.
  bool is_botched_order(std::size_t i) const {
    const std::string folded = fold(undressed(entries_[i].text));
    const auto words = split(folded);
    if (words.empty() || folded.ends_with(':') || folded.ends_with('?') || folded.ends_with(',')) return false;
    const auto is_order_at = [&](std::size_t at) {
      return at < entries_.size() && entries_[at].kind == Kind::order &&
             entries_[at].paragraph == entries_[i].paragraph;
    };
    // Some programs make a paragraph of every line.
    const bool before_order = is_order_at(i + 1) || (i > first_order_ && i < last_order_);
    const bool among_orders = before_order || (i > 0 && is_order_at(i - 1));
    if (is_near_verb(folded)) {
      // "Ned" at the foot is a name, and "ned" is a slip.
      const bool capital = is_capital(entries_[i].text.front());
      if (has_numeral(folded)) return among_orders || words.size() <= 8;
      if (capital && words.size() > 2 && (folded.ends_with('.') || folded.ends_with('!'))) return false;
      return before_order || (!capital && (among_orders || words.size() <= 3));
    }
    if (is_among(first_word(folded), "turn|round|day|game|tel|tel.|phone|mob|mobile|cell|fax|m|t|ps|p.s."))
      return false;
    // "Odo move to 30,52".
    const auto is_verb = [&](std::string_view word) { return std::ranges::count(verbs_, word) > 0; };
    const auto is_link = [](std::string_view word) { return is_among(word, "to|toward|towards|with|at"); };
    if (among_orders && std::ranges::any_of(std::span(words).first(std::min<std::size_t>(words.size(), 3)), is_verb) &&
        (has_numeral(folded) || std::ranges::any_of(words, is_link))) {
      return true;
    }
    return among_orders && words.size() > 1 && (has_numeral(words[0]) || has_numeral(words[1]));
  }

  std::vector<std::string> verbs_;
  std::vector<Entry> entries_;
  std::string last_line_;  // if the next may continue it
  Section section_ = Section::body;
  bool banner_ = false;
  bool has_orders_ = false;
  std::size_t first_order_ = 0;  // among the entries
  std::size_t last_order_ = 0;
  int paragraph_ = 0;
};

}  // namespace

std::string OwnLines::sheet() const {
  std::string text;
  for (const auto& order : orders) text += order + '\n';
  return text;
}

OwnLines own_lines(std::string_view text, std::span<const std::string> verbs) {
  if (auto sheet = enclosed_lines(text)) return {std::move(*sheet), {}};
  return Sorting(verbs).sort(text);
}

std::string enclosed_sheet(std::string_view sheet) {
  const std::string plain = with_lf(sheet);
  std::string text = fmt::format("{}\n", sheet_opening);
  for (const auto line : lines_in(plain)) text += fmt::format("{}{}\n", trim(line) == sheet_closing ? " " : "", line);
  return fmt::format("{}{}\n", text, sheet_closing);
}

}  // namespace starshell::letter
