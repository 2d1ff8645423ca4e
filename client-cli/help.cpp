#include "client/help.hpp"

#include <algorithm>

#include "client/symbols.hpp"
#include "common/text.hpp"

namespace starshell::cli {
namespace {

using Words = std::vector<std::string>;

constexpr int least_example_columns = 22;
constexpr int most_example_columns = 32;
constexpr std::size_t most_words_in_a_name = 8;

bool has(const auto& items, std::string_view item) { return std::ranges::find(items, item) != items.end(); }

void add_once(Words& words, const std::string& word) {
  if (!word.empty() && !has(words, word)) words.push_back(word);
}

const wire::Offer* offer_of(const wire::Offers& offers, const Verb& verb) {
  const auto found = std::ranges::find(offers.offers(), verb.name, &wire::Offer::verb);
  return found == offers.offers().end() ? nullptr : &*found;
}

std::string first_sentence(const std::string& text) {
  const auto end = text.find(". ");
  return end == std::string::npos ? text : text.substr(0, end + 1);
}

// A seat can be handed to the computer only if that can play the game.
bool has_hints(const wire::View& view) {
  return std::ranges::none_of(view.verbs(), [](const wire::Verb& verb) {
    return verb.name() == "hand" && std::ranges::none_of(verb.patterns(), [](const std::string& pattern) {
             return pattern.ends_with("computer");
           });
  });
}

bool suits(const wire::View& view, const Verb& local) {
  return local.name == "hint" ? has_hints(view) : local.name != "as" || is_umpire(view);
}

// The game's verbs come first: one of them hides a local command of the same name.
std::vector<Verb> all_verbs(const wire::View& view) {
  auto verbs = verbs_of(view);
  for (const auto& verb : local_verbs()) {
    if (suits(view, verb) && verb_of(verbs, verb.name) == nullptr) verbs.push_back(verb);
  }
  return verbs;
}

Words names_of(const std::vector<Verb>& verbs) {
  Words names(verbs.size());
  std::ranges::transform(verbs, names.begin(), &Verb::name);
  return names;
}

// A keyword that has been typed rules out the patterns that lack it, which would take it as part of a name.
Verb narrowed(Verb verb, std::string_view line) {
  const std::string folded = fold(line);
  for (const auto word : split(folded)) {
    const auto lacks_it = [&](const std::string& pattern) { return !has(split(pattern, " []|"), word); };
    if (!std::ranges::all_of(verb.patterns, lacks_it)) std::erase_if(verb.patterns, lacks_it);
  }
  return verb;
}

// With nothing typed yet, only the likely ones.
Words fillers_of(const wire::View& view, std::string_view slot, bool begun) {
  if (slot == "VERB") return names_of(all_verbs(view));
  if (slot == "SIDE") {
    Words sides;
    for (const auto& side : view.sides()) sides.push_back(side.id());
    return sides;
  }
  const bool anything = slot == "THING" || slot == "A" || slot == "B" || (slot.starts_with("PLACE") && begun);
  Words words;
  for (const auto& piece : view.pieces()) {
    const bool own = is_own(view, piece.side());
    const bool idle = piece.ready() || begun || view.status().turn() == 0;
    const bool ruled_on = is_umpire(view) && slot.starts_with("PIECE");
    if (!anything && !ruled_on && !(own ? slot.starts_with("PIECE") && idle : slot == "TARGET")) continue;
    add_once(words, piece.label());
    if (begun && piece.symbol() != wire::Piece::MARKER && piece.symbol() != wire::Piece::FALSE_MARKER) {
      add_once(words, piece.name());
    }
  }
  // Shorter first, so that numbers are in order.
  std::ranges::sort(words, {}, [](const std::string& word) { return std::pair(word.size(), word); });
  if (anything || slot == "NAME" || slot.starts_with("PLACE")) {
    for (const auto* feature : features_of(view)) add_once(words, feature->name());
  }
  return words;
}

Words choices_after(const wire::View& view, const std::vector<Verb>& verbs, std::string_view head, bool begun) {
  if (trim(head).empty()) return names_of(verbs);
  const Verb* verb = verb_of(verbs, head);
  if (verb == nullptr) return {};
  Words keywords;
  Words fillers;
  for (const auto& part : Grammar({narrowed(*verb, head)}).expected_after(head)) {
    if (part.front() < 'A' || part.front() > 'Z') {
      keywords.push_back(part);
    } else {
      for (const auto& word : fillers_of(view, part, begun)) add_once(fillers, word);
    }
  }
  const bool after_verb = split(head).size() == 1;
  if (begun || after_verb || keywords.empty()) keywords.insert(keywords.end(), fillers.begin(), fillers.end());
  return keywords;
}

// "brack" finds "Sergeant Brack", if nothing begins with it.
Words matching(const Words& choices, std::string_view typed) {
  const std::string start = fold(typed) + (typed.ends_with(' ') ? " " : "");
  Words beginning;
  Words inside;
  for (const auto& choice : choices) {
    const std::string folded = fold(choice);
    if (folded.starts_with(start)) beginning.push_back(choice);
    if (folded.find(" " + start) != std::string::npos) inside.push_back(choice);
  }
  return beginning.empty() ? inside : beginning;
}

}  // namespace

const std::vector<Verb>& local_verbs() {
  static const std::vector<Verb> verbs = {
      {"odds", {"odds ORDER"}, "An order's exact chances, without sending it."},
      {"hint", {"hint"}, "What the computer would do now. It knows only what you know."},
      {"look", {"look [at] THING"}, "All you know of a piece, feature or cell."},
      {"measure",
       {"measure [from] A to B", "measure A B"},
       "The distance between two things. Each is a piece, a named feature or a place."},
      {"map",
       {"map|zoom [THING]"},
       "Zoom in on a piece or place; alone, zoom out. \"map +\" and \"map -\" go closer and farther."},
      {"as",
       {"as SIDE"},
       "See just what a side, or the spectator, sees. \"as umpire\" shows the truth again. Your orders are still the "
       "umpire's, and go by his labels."},
      {"roster", {"roster"}, "Every piece that you know of."},
      {"status", {"status"}, "The conditions, and the named places."},
      {"log", {"log"}, "Every report so far."},
      {"briefing", {"briefing"}, "What the game is about."},
      {"wait", {"wait"}, "Hold a script until it is your turn."},
      {"help", {"help|? [VERB]"}, "This list, or more about one order."},
      {"quit", {"quit|exit"}, "Leave. The game and your seat are kept."},
  };
  return verbs;
}

const Verb* verb_of(const std::vector<Verb>& verbs, std::string_view line) {
  const std::string folded = fold(line);
  const std::string_view word = std::string_view(folded).substr(0, folded.find(' '));
  for (const auto& verb : verbs) {
    for (const std::string_view pattern : verb.patterns) {
      if (has(split(pattern.substr(0, pattern.find(' ')), "|"), word)) return &verb;
    }
  }
  return nullptr;
}

Page help_page(const wire::View& view, const wire::Offers& offers) {
  int columns = least_example_columns;
  for (const auto& offer : offers.offers()) {
    if (const int width = Line(offer.example()).width(); width <= most_example_columns)
      columns = std::max(columns, width);
  }
  const auto entry = [&](const std::string& example, const Verb& verb) {
    return Line("  " + example, style::typed).pad_to(columns + 2).add("  ").hang_here().add(first_sentence(verb.help));
  };
  Page page;
  Words others;
  Page rulings;  // few of an umpire's come with an example, so he is shown how each is written
  for (const auto& verb : verbs_of(view)) {
    const auto* offer = offer_of(offers, verb);
    if (offer == nullptr) {
      others.push_back(verb.name);
      const std::string usage = usages_of(verb).front();
      rulings.push_back(entry(usage.substr(0, usage.find(" [because")), verb));
      continue;
    }
    if (page.empty()) page.emplace_back("Orders that you can give now", style::strong);
    page.push_back(entry(offer->example().empty() ? verb.name : offer->example(), verb));
  }
  if (is_umpire(view)) {
    page.emplace_back("Other rulings. Most may end with \"because ...\"", style::strong);
    append(page, rulings);
  } else if (!others.empty()) {
    page.emplace_back(page.empty() ? "Orders" : "Other orders", style::strong);
    page.push_back(Line("  ").hang_here().add(listing(others, "and") + "."));
  }
  page.emplace_back(is_umpire(view) ? "Looking" : "Looking and thinking, which the enemy never hears of",
                    style::strong);
  for (const auto& verb : local_verbs()) {
    const bool players_own = verb.name == "odds" || verb.name == "hint";
    if (suits(view, verb) && !(players_own && is_umpire(view))) page.push_back(entry(usages_of(verb).front(), verb));
  }
  return page;
}

OrRefusal<Page> help_on(const wire::View& view, const wire::Offers& offers, std::string_view word) {
  const auto verbs = all_verbs(view);
  const Verb* verb = verb_of(verbs, word);
  if (verb == nullptr) return refuse("There is no order {}.{}", quote(word), suggestion(word, names_of(verbs)));
  Page page;
  for (const auto& usage : usages_of(*verb)) page.emplace_back(usage, style::strong);
  append(page, lines_of(verb->help));
  const auto* offer = offer_of(offers, *verb);
  if (offer == nullptr) return page;
  const auto add = [&](std::string_view title, const Words& labels) {
    if (!labels.empty()) page.push_back(Line(title, style::faint).add(listing(labels, "and")));
  };
  page.push_back(Line("For example: ", style::faint).add(offer->example(), style::typed));
  add("Able to now: ", {offer->pieces().begin(), offer->pieces().end()});
  add("Within reach: ", {offer->targets().begin(), offer->targets().end()});
  return page;
}

Page how_to_start(const wire::View& view) {
  if (is_umpire(view)) {
    Line line("You see everything. ");
    line.add("help", style::typed).add(" lists your rulings, and ");
    return {line.add("as SIDE", style::typed).add(" shows what one side sees. Tab completes words.")};
  }
  if (!view.seat().has_side()) return {Line("Type ").add("help", style::typed).add(" for ways to look at the game.")};
  Line line("Type an order and press Enter. ");
  line.add("help", style::typed).add(" lists the orders with examples, ");
  if (has_hints(view)) line.add("hint", style::typed).add(" suggests one, ");
  line.add("and ").add("odds ORDER", style::typed).add(" shows its chances first. Tab completes words.");
  const bool table = view.board().kind() == wire::Board::TABLE;
  return {line, Line(table ? fmt::format("A place is {} across and down, as on the map's edges: ",
                                         plural_of(unit_of(view.board())))
                           : "A place is a cell: ")
                    .add(table ? "30,40" : "C4", style::typed)
                    .add(".")};
}

std::string Completion::shared() const {
  if (choices.empty()) return {};
  if (choices.size() == 1) return choices.front() + " ";
  std::string start = choices.front();
  for (const auto& choice : choices) {
    while (!choice.starts_with(start) || !is_utf8(start)) start.pop_back();
  }
  return start;
}

Completion complete(const wire::View& view, std::string_view line) {
  const auto verbs = all_verbs(view);
  std::size_t order = 0;  // where the order begins
  if (const Verb* verb = verb_of(verbs, line); verb != nullptr && verb->name == "odds") {
    const auto space = line.find(' ', line.find_first_not_of(' '));
    if (space != std::string_view::npos) order = space + 1;
  }
  // A name may be several words long, so the longest unfinished one is tried first.
  std::vector<std::size_t> starts{order};
  for (std::size_t i = order; i < line.size(); ++i) {
    if (line[i] == ' ' || line[i] == ',') starts.push_back(i + 1);
  }
  for (const auto from : std::span(starts).last(std::min(starts.size(), most_words_in_a_name))) {
    const auto typed = line.substr(from);
    if (typed.starts_with(' ')) continue;
    const auto head = line.substr(order, from - order);
    const bool begun = !typed.empty() || head.ends_with(',');
    auto choices = matching(choices_after(view, verbs, head, begun), typed);
    if (!choices.empty()) return {from, std::move(choices)};
  }
  return {line.size(), {}};
}

}  // namespace starshell::cli
