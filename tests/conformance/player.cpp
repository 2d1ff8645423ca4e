#include "player.hpp"

#include <algorithm>

#include "common/text.hpp"

namespace starshell::conformance {
namespace {

bool is_slot(std::string_view word) { return word.front() >= 'A' && word.front() <= 'Z'; }

// The words of a pattern, with each optional part taken or left out.
std::vector<std::string_view> words_from(std::string_view pattern, Random& random) {
  std::vector<std::string_view> words;
  bool leaving_out = false;
  for (auto word : split(pattern)) {
    if (word.starts_with('[')) {
      word.remove_prefix(1);
      leaving_out = random.percent(70);
    }
    const bool closes = word.ends_with(']');
    if (closes) word.remove_suffix(1);
    if (!leaving_out) words.push_back(word.substr(0, word.find('|')));
    if (closes) leaving_out = false;
  }
  return words;
}

}  // namespace

bool is_table_talk(std::string_view verb) {
  return verb == "say" || verb == "team" || verb == "ask" || verb == "draw" || verb == "resign" || verb == "undo" ||
         verb == "allow" || verb == "deny";
}

std::string replaced(std::string text, std::string_view gap, std::string_view words) {
  for (auto at = text.find(gap); at != std::string::npos; at = text.find(gap, at + words.size())) {
    text.replace(at, gap.size(), words);
  }
  return text;
}

void Player::hear(const Step& step) {
  if (!bytes_for(step, seat_).empty()) apply_update(update_for(step, seat_), view_);
}

std::string Player::order(const Match& match, Random& random) const {
  if (random.percent(35)) return match.advise(seat_, random.next()).value_or("");
  wire::Offers offers;
  match.offers(seat_, offers);
  std::vector<const wire::Offer*> choices;
  for (const auto& offer : offers.offers()) {
    if (offer.verb() == "ask") continue;  // so that the same orders do for a game without an umpire
    // An offer with nothing to choose tends to end the turn, and resigning the game.
    const bool has_choices = offer.pieces_size() + offer.targets_size() > 0;
    const int in_a_thousand = offer.verb() == "resign"      ? 1
                              : is_table_talk(offer.verb()) ? 10
                              : has_choices                 ? 1000
                                                            : 150;
    if (random.below(1000) < in_a_thousand) choices.push_back(&offer);
  }
  if (choices.empty()) return match.advise(seat_, random.next()).value_or("");
  return order_from(*any_of(choices, random), random);
}

std::string Player::order_from(const wire::Offer& offer, Random& random) const {
  const int way = random.below(10);
  if (way < 2) return offer.example();
  if (way < 4) {
    std::string order;
    Point near;
    for (const auto word : split(offer.example())) {
      const char* const slot = std::ranges::count(offer.pieces(), word) > 0    ? "PIECE"
                               : std::ranges::count(offer.targets(), word) > 0 ? "TARGET"
                                                                               : nullptr;
      if (!order.empty()) order += ' ';
      order += slot != nullptr && random.percent(60) ? filling(slot, offer, near, random) : std::string(word);
    }
    return order;
  }
  const auto verb = std::ranges::find(view_.verbs(), offer.verb(), &wire::Verb::name);
  ensure(verb != view_.verbs().end(), "an offer names a verb that the view lacks");
  return from_pattern(*verb, offer, false, random);
}

std::string Player::order_with_gap(Random& random) const {
  const wire::Verb* verb = &any_of(view_.verbs(), random);
  while (is_table_talk(verb->name())) verb = &any_of(view_.verbs(), random);
  return from_pattern(*verb, {}, true, random);
}

std::string Player::from_pattern(const wire::Verb& verb, const wire::Offer& offer, bool with_gap,
                                 Random& random) const {
  const auto words = words_from(any_of(verb.patterns(), random), random);
  const auto slots = static_cast<int>(std::ranges::count_if(words, is_slot));
  int until_gap = with_gap && slots > 0 ? random.below(slots) : -1;
  const auto* anchor = some_piece(random.percent(50), random);
  Point near = anchor != nullptr ? from_wire(anchor->at()) : Point{};
  std::string order;
  for (const auto word : words) {
    if (!order.empty()) order += ' ';
    if (!is_slot(word)) {
      order += word;
    } else {
      order += until_gap-- == 0 ? "{}" : filling(word, offer, near, random);
    }
  }
  return order;
}

// `near` follows the last piece named, so that the places after it are within its reach.
std::string Player::filling(std::string_view slot, const wire::Offer& offer, Point& near, Random& random) const {
  const auto label_of_some = [&](bool own) {
    const auto* piece = some_piece(own, random);
    return piece != nullptr ? piece->label() : "1";
  };
  if (slot == "TEXT") return "hush";
  if (slot == "DICE") return "2d6";
  if (slot == "OFFSET") {
    // In braces, because compilers differ on the order in which they work out a call's arguments.
    const Point offset{random.between(-12, 12), random.between(-12, 12)};
    return fmt::format("{},{}", offset.x, offset.y);
  }
  if (slot == "PIECES" && random.percent(6)) return "all";
  if (slot == "PIECE" || slot == "PIECES" || slot == "MARKER") {
    std::string label = offer.pieces().empty() ? label_of_some(true) : any_of(offer.pieces(), random);
    for (const auto& piece : view_.pieces()) {
      if (piece.has_at() && piece.label() == label) near = from_wire(piece.at());
    }
    if (slot == "PIECES" && random.percent(15)) label += "," + label_of_some(true);
    return label;
  }
  if (!offer.targets().empty() && random.percent(85)) return any_of(offer.targets(), random);
  if (slot == "TARGET") return label_of_some(false);
  if (slot == "NAME" && !view_.features().empty()) return any_of(view_.features(), random).name();
  if (!slot.starts_with("PLACE") && !offer.example().empty() && random.percent(70)) {
    return std::string(any_of(split(offer.example()), random));
  }
  for (const auto& feature : view_.features()) {
    if (feature.look() == wire::Feature::ZONE && !feature.points().empty()) {
      near = from_wire(any_of(feature.points(), random));
    }
  }
  const auto* enemy = random.percent(20) ? some_piece(false, random) : nullptr;
  return place_near(enemy != nullptr ? from_wire(enemy->at()) : near, random);
}

// Marks of lost pieces count too: a careless player names them.
const wire::Piece* Player::some_piece(bool own, Random& random) const {
  for (int tries = 0; tries < 8 && !view_.pieces().empty(); ++tries) {
    const auto& piece = any_of(view_.pieces(), random);
    if ((piece.side() == index(seat_)) == own) return &piece;
  }
  return nullptr;
}

std::string Player::place_near(Point point, Random& random) const {
  const auto& board = view_.board();
  const bool table = board.kind() == wire::Board::TABLE;
  const int reach = (table ? 60 : 1) * random.between(1, 2);
  const auto within_board = [&](int middle, std::uint32_t size) {
    return std::clamp(middle + random.between(-reach, reach), 0, static_cast<int>(size) - 1);
  };
  const Point place{within_board(point.x, board.width()), within_board(point.y, board.height())};
  return table ? to_text(place) : cell_name(place);
}

}  // namespace starshell::conformance
