#include "common/sheet_orders.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "common/choosing.hpp"
#include "common/text.hpp"
#include "common/wire.hpp"

namespace starshell {
namespace {

// Those that are the same in every game, and wait for no turn.
constexpr std::array<std::string_view, 11> any_time_verbs{"say",   "team", "ask",  "draw",    "resign", "undo",
                                                          "allow", "deny", "hand", "reclaim", "veto"};

constexpr std::string_view between_words = " ,;:&#\"()-./";

std::string first_word(std::string_view text) {
  const auto words = split(text);
  return words.empty() ? "" : fold(words.front());
}

// "#7" is a way to write a piece's label.
std::string_view without_comment(std::string_view text) {
  for (std::size_t at = 0; at < text.size(); ++at) {
    const auto rest = text.substr(at);
    const bool is_label = rest.starts_with('#') && read_whole_number(rest.substr(1, rest.find_first_of(" ,-") - 1));
    if (rest.starts_with("//") || (rest.starts_with('#') && !is_label)) return trim(text.substr(0, at));
  }
  return text;
}

// With single spaces, and without the full stop or comma that may close it.
std::string tidy_order(std::span<const std::string_view> words) {
  std::string text;
  for (const auto word : words) text.append(text.empty() ? "" : " ").append(word);
  text.erase(text.find_last_not_of(" .,;!") + 1);
  return text;
}

std::string plain_end(std::string text) {
  const std::string folded = fold(text);
  for (const auto* wordy : {"end my turn", "end of turn", "end the turn", "end of my turn", "end my go"}) {
    if (folded == wordy) return "end";
  }
  return text;
}

// The words that a rule set might know something by, since the seat has been shown them.
class Vocabulary {
 public:
  void learn(std::string_view text) {
    const std::string folded = fold(text);
    for (const auto word : split(folded, between_words)) words_.emplace(word);
  }

  bool knows(std::string_view word) const {
    return words_.contains(word) || (word.ends_with('s') && words_.contains(word.substr(0, word.size() - 1)));
  }

 private:
  std::set<std::string, std::less<>> words_;
};

class SheetReader {
 public:
  SheetReader(const wire::View& view, const SecondOpinion& rules)
      : view_(view), rules_(rules), grammar_(verbs_of(view)) {
    for (const auto& piece : view.pieces()) {
      add_place({piece.label(), piece.name()});
      if (piece.side() == view.seat().side()) add_own(piece);
    }
    for (const auto& feature : view.board().terrain()) add_feature(feature);
    for (const auto& feature : view.features()) add_feature(feature);
    for (const auto& verb : grammar_.verbs()) {
      // A help text may tell of other ways to name things. Its numbers are only examples.
      std::string help = verb.name + ' ' + verb.help;
      std::erase_if(help, [](char c) { return c >= '0' && c <= '9'; });
      piece_words_.learn(help);
      place_words_.learn(help);
    }
    piece_words_.learn("all and the false marker");
    place_words_.learn("the north south east west northeast northwest southeast southwest");
  }

  void add(const SheetLine& line, std::vector<SheetItem>& items) const {
    auto words = split(line.text);
    const std::ptrdiff_t lead = fold(words.front()) == "or" && words.size() > 1 ? 1 : 0;
    const bool goes_on = is_else(words, words.begin() + lead);
    const bool may_go_on = !items.empty() && !is_chat(items.back().orders.back().text);
    if (!goes_on || !may_go_on) items.push_back({.number = line.number});
    SheetItem& item = items.back();
    if (goes_on && !may_go_on) {
      item.orders.push_back({line.text});
      item.mistake = "\"else\" needs an order before it.";
      return;
    }
    // A mail program may have broken the line just after the "else".
    if (!goes_on && items.size() > 1 && items[items.size() - 2].orders.back().text.empty()) {
      items.pop_back();
      items.back().orders.pop_back();
    }
    const auto rest = goes_on ? std::string_view(words[static_cast<std::size_t>(lead)].end(), words.back().end())
                              : std::string_view(line.text);
    add_orders(trim(rest), items.back().orders);
  }

  std::string mistake_in(const SheetItem& item) const {
    if (item.orders.size() > max_fallbacks + 1) return fmt::format("An order may have {} fallbacks.", max_fallbacks);
    for (const auto& order : item.orders) {
      if (order.text.empty()) return "\"else\" needs an order after it.";
      if (const auto sound = check(order.text); !sound) return sound.error().reason;
    }
    return {};
  }

 private:
  using Words = std::vector<std::string_view>;

  void add_own(const wire::Piece& piece) {
    own_.push_back({piece.label(), piece.name()});
    for (const auto* text : {&piece.label(), &piece.name(), &piece.group()}) piece_words_.learn(*text);
    for (const auto& badge : piece.badges()) piece_words_.learn(badge);
  }

  void add_feature(const wire::Feature& feature) {
    place_words_.learn(feature.kind());
    if (!feature.name().empty()) add_place({"", feature.name()});
  }

  void add_place(Choice place) {
    place_words_.learn(fmt::format("{} {}", place.label, place.name));
    if (!place.name.empty()) place_names_.emplace_back(place.name);
  }

  const Verb* verb_of(std::string_view text) const {
    const std::string word = first_word(text);
    const auto found = std::ranges::find_if(grammar_.verbs(), [&](const Verb& verb) {
      return std::ranges::any_of(verb.patterns, [&](std::string_view pattern) {
        return std::ranges::count(split(pattern.substr(0, pattern.find(' ')), "|"), word) > 0;
      });
    });
    return found == grammar_.verbs().end() ? nullptr : &*found;
  }

  bool is_chat(std::string_view text) const {
    const Verb* const verb = verb_of(text);
    return verb != nullptr && verb->patterns.front().ends_with(" TEXT");
  }

  // Else is also a name.
  bool is_else(const Words& words, Words::const_iterator word) const {
    if (fold(tidy_order({word, 1})) != "else" && fold(*word) != "else:") return false;
    const bool is_a_name = std::ranges::any_of(
        place_names_, [](const std::string& name) { return (' ' + fold(name) + ' ').find(" else ") != name.npos; });
    return !is_a_name || (word + 1 != words.end() && verb_of(tidy_order({word + 1, 1})) != nullptr);
  }

  // Chat takes the rest of the line, whatever is in it.
  void add_orders(std::string_view text, std::vector<SheetOrder>& orders) const {
    for (;;) {
      // The line is a mistake already, and each further "else" would have all the rest of it read again.
      if (orders.size() > max_fallbacks + 1) return orders.push_back({std::string(text)});
      const auto colon = text.find_first_of(": ");
      if (colon != text.npos && is_chat(text.substr(0, colon))) {
        return orders.push_back(order_of(fmt::format("{} {}", text.substr(0, colon), trim(text.substr(colon + 1)))));
      }
      const Words words = split(without_comment(text));
      auto word = words.begin();
      while (word != words.end() && !is_else(words, word)) ++word;
      const bool or_else = word != words.end() && word != words.begin() && fold(word[-1]) == "or";
      orders.push_back(order_of(tidy_order({words.begin(), word - (or_else ? 1 : 0)})));
      if (word == words.end()) return;
      text = trim(std::string_view(word->end(), text.end()));
    }
  }

  SheetOrder order_of(std::string text) const {
    const auto words = split(text);
    if (words.size() > 1 && (fold(words.back()) == "anyway" || fold(words.back()) == "anyways")) {
      std::string rest = tidy_order(std::span(words).first(words.size() - 1));
      const Verb* const verb = verb_of(rest);
      if (verb != nullptr && verb->name == "end") return {plain_end(std::move(rest)), SheetOrder::Kind::end_anyway};
    }
    const Verb* const verb = verb_of(text);
    if (verb == nullptr) return {std::move(text)};
    if (verb->name == "end") return {plain_end(std::move(text)), SheetOrder::Kind::end};
    const bool any_time = waits_for_no_turn(verb->name);
    return {std::move(text), any_time ? SheetOrder::Kind::any_time : SheetOrder::Kind::play};
  }

  // "hide 7. End".
  bool has_second_verb(std::string_view text) const {
    constexpr std::size_t room_for_a_verb = 40;
    for (auto stop = text.find(". "); stop != text.npos; stop = text.find(". ", stop + 1)) {
      if (verb_of(tidy_order(split(text.substr(stop + 1, room_for_a_verb)))) != nullptr) return true;
    }
    return false;
  }

  OrRefusal<void> check(const std::string& text) const {
    if (has_second_verb(text) && !is_chat(text) && !rules_(text)) return refuse("Write one order to a line.");
    const auto readings = grammar_.read(text);
    if (!readings) {
      const Verb* const verb = verb_of(text);
      if (verb != nullptr && verb->name == "end") return refuse(R"(Write that as "end" or "end anyway".)");
      return refuse("{}{}", readings.error().reason, verb == nullptr ? "" : misspelt_keyword(*verb, text));
    }
    if (readings->front().verb == "hand" && fold(text).ends_with("friend")) {
      return refuse("That order makes a link, so it cannot go in a sheet. Give it by itself.");
    }
    std::optional<Refusal> doubt;
    for (const auto& phrase : *readings) {
      const auto named = check_names(phrase, text);
      if (named) return {};
      if (!doubt) doubt = named.error();
    }
    if (rules_(text)) return {};
    return tl::unexpected(*doubt);
  }

  static std::string misspelt_keyword(const Verb& verb, std::string_view text) {
    std::vector<std::string> keywords;
    for (const auto& pattern : verb.patterns) {
      for (const auto word : split(pattern, " |[]")) {
        if (fold(word) == word) keywords.emplace_back(word);
      }
    }
    for (const auto word : split(text)) {
      const auto meant = closest(word, keywords);
      if (meant && std::ranges::count(keywords, fold(word)) == 0) return suggestion(word, keywords);
    }
    return {};
  }

  // A target is left to the rules: an earlier line may bring it into view.
  OrRefusal<void> check_names(const Phrase& phrase, std::string_view text) const {
    for (const auto& [slot, words] : phrase.slots) {
      OrRefusal<void> sound;
      if (slot == "PIECE" || slot == "PIECES" || slot == "MARKER") sound = check_pieces(words, text);
      if (slot == "PLACE" || slot == "NAME" || slot == "OFFSET") sound = check_place(words);
      if (!sound) return sound;
    }
    return {};
  }

  OrRefusal<void> check_pieces(std::string_view words, std::string_view text) const {
    const auto chosen = choose_several(words, own_, "piece of yours");
    if (chosen) return {};
    if (!knows_all(piece_words_, words)) return refuse("{}: {}", quote(words), chosen.error().reason);
    // A word that fits several pieces may mean them all, and only the rules can say.
    const auto one = choose(words, own_, "piece of yours");
    const auto opinion = rules_(text);
    if (!one && !opinion && opinion.error().reason == one.error().reason) {
      return refuse("{}: {}", quote(words), one.error().reason);
    }
    return {};
  }

  OrRefusal<void> check_place(std::string_view words) const {
    const bool on_a_table = view_.board().kind() == wire::Board::TABLE;
    if (on_a_table && looks_like_point(words)) return read_point(words).map([](Point) {});
    if (knows_all(place_words_, words)) return {};
    // It may be the label of a piece that has yet to be seen.
    if (words.size() <= 3 && words.find_first_of(between_words) == words.npos) return {};
    const std::string advice = suggestion(words, place_names_);
    if (!advice.empty()) return refuse("Nothing is called {}.{}", quote(words), advice);
    return refuse("{} is neither a name on your map nor {}.", quote(words),
                  on_a_table ? "coordinates such as 30,40" : "a place such as C4");
  }

  bool knows_all(const Vocabulary& known, std::string_view words) const {
    const bool has_cells = view_.board().kind() != wire::Board::TABLE;
    if (has_cells && read_cell(words)) return true;
    const std::string folded = fold(words);
    return std::ranges::all_of(split(folded, between_words), [&](std::string_view word) {
      return known.knows(word) || (has_cells && read_cell(word));
    });
  }

  const wire::View& view_;
  const SecondOpinion& rules_;
  Grammar grammar_;
  std::vector<Choice> own_;
  std::vector<std::string> place_names_;  // of features and pieces
  Vocabulary piece_words_;
  Vocabulary place_words_;
};

}  // namespace

bool waits_for_no_turn(std::string_view verb) { return std::ranges::count(any_time_verbs, verb) > 0; }

std::string SheetItem::text() const {
  std::string whole;
  for (const auto& order : orders) {
    if (&order != &orders.front()) whole += " else ";
    whole += order.text;
    if (order.kind == SheetOrder::Kind::end_anyway) whole += " anyway";
  }
  return std::string(trim(whole));
}

std::vector<SheetItem> understand_sheet(std::span<const SheetLine> lines, const wire::View& view,
                                        const SecondOpinion& rules) {
  const SheetReader reader(view, rules);
  std::vector<SheetItem> items;
  for (const auto& line : lines) reader.add(line, items);
  for (auto& item : items) {
    if (item.mistake.empty()) item.mistake = reader.mistake_in(item);
  }
  return items;
}

}  // namespace starshell
