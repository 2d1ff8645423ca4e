#include "client/symbols.hpp"

#include <algorithm>
#include <array>

namespace starshell::cli {
namespace {

using Feature = wire::Feature;
using Piece = wire::Piece;

struct Look {
  Feature::Look look;
  Symbol symbol;
};

// From the ground up.
constexpr std::array looks = {
    Look{Feature::ROAD, {":", 187, 238}},      Look{Feature::FIELD, {"\"", 149, 58, true}},
    Look{Feature::HILL, {"^", 180, 95, true}}, Look{Feature::ROUGH, {",", 144, 237, true}},
    Look{Feature::WOOD, {"♣", 28, 22, true}},  Look{Feature::WATER, {"≈", 39, 18}},
    Look{Feature::BUILDING, {"▓", 242, 239}},  Look{Feature::WIRE, {"#", 250, 235}},
    Look{Feature::HAZARD, {"‡", 209, 52}},     Look{Feature::ZONE, {"'", 69, 17, true}},
    Look{Feature::LIGHT, {"░", 136, 94}},      Look{Feature::SMOKE, {"▒", 246, 240}},
    Look{Feature::OBJECTIVE, {"◆", 213}},      Look{Feature::HEDGE, {"§", 71}},
    Look{Feature::WALL, {"─", 252}},           Look{Feature::WINDOW, {"=", 117}},
    Look{Feature::DOOR, {"■", 173}},           Look{Feature::OPEN_DOOR, {"□", 173}},
    Look{Feature::BURROW, {"∩", 215}},         Look{Feature::UNLIT, {"⊘", 246}},
    Look{Feature::FLASH, {"*", 227}},          Look{Feature::MARK, {"¤", 250}},
};

const Look* look_of(Feature::Look look) {
  const auto* found = std::ranges::find(looks, look, &Look::look);
  return found == looks.end() ? &looks.back() : found;
}

struct Livery {
  std::string_view figure;
  int text_ink;
  int paper;
  int dull_paper;
  int dull_ink;
};

constexpr std::array liveries = {Livery{"@", 6, 45, 24, 153}, Livery{"!", 1, 203, 88, 224},
                                 Livery{"&", 5, 177, 54, 225}, Livery{"%", 2, 113, 28, 194},
                                 Livery{"$", 3, 221, 58, 230}};

// A player's own side always has the first.
std::size_t livery_of(const wire::View& view, std::uint32_t side) {
  if (is_own(view, side)) return 0;
  if (!view.seat().has_side()) return side % liveries.size();
  return 1 + (side < view.seat().side() ? side : side - 1) % (liveries.size() - 1);
}

std::string meaning_of(const wire::View& view, const Piece& piece) {
  if (piece.has_last_seen()) return "last seen";
  const bool own = is_own(view, piece.side());
  const bool one_enemy = view.seat().has_side() && view.sides_size() == 2;
  const std::string whose = own ? "your" : one_enemy ? "enemy" : side_name(view, piece.side());
  switch (piece.symbol()) {
    case Piece::FALSE_MARKER: return own ? "false" : whose + " false";
    case Piece::REAL_MARKER: return own ? "real" : whose + " real";
    case Piece::FIGURE: return own ? "yours" : whose;
    case Piece::VEHICLE: return whose + " vehicle";
    case Piece::GUN: return whose + " gun";
    default: return whose + " marker";
  }
}

void add_once(Page& items, const Line& item) {
  if (std::ranges::find(items, item.text(), &Line::text) == items.end()) items.push_back(item);
}

}  // namespace

Symbol symbol_of(Feature::Look look) { return look_of(look)->symbol; }

std::vector<const Feature*> features_of(const wire::View& view) {
  std::vector<const Feature*> features;
  for (const Look& layer : looks) {
    for (const auto* list : {&view.board().terrain(), &view.features()}) {
      for (const auto& feature : *list) {
        if (look_of(feature.look()) == &layer) features.push_back(&feature);
      }
    }
  }
  return features;
}

Style side_style(const wire::View& view, std::uint32_t side) {
  return {.ink = liveries.at(livery_of(view, side)).text_ink, .bold = true};
}

std::string_view sign_of(const wire::View& view, const Piece& piece) {
  if (piece.has_last_seen()) return "×";
  const auto livery = livery_of(view, piece.side());
  // Whoever sees under both sides' markers must be able to tell them apart without colour.
  const bool second = !view.seat().has_side() && livery % 2 == 1;
  switch (piece.symbol()) {
    case Piece::FALSE_MARKER: return second ? "◌" : "○";
    case Piece::REAL_MARKER: return second ? "◉" : "●";
    case Piece::FIGURE: return liveries.at(livery).figure;
    case Piece::VEHICLE: return livery == 0 ? "▬" : "▭";
    case Piece::GUN: return livery == 0 ? "▲" : "△";
    default: return "?";
  }
}

// Bright for what is known to be real, dull for the rest; grey for one's own pieces that have acted.
Style map_style(const wire::View& view, const Piece& piece) {
  const Livery& livery = liveries.at(livery_of(view, piece.side()));
  if (piece.has_last_seen()) return {.ink = livery.paper, .paper = 236};
  const bool real = piece.symbol() != Piece::MARKER && piece.symbol() != Piece::FALSE_MARKER;
  if (is_own(view, piece.side()) && is_awaited(view) && view.status().turn() > 0 && !piece.ready()) {
    return {.ink = real ? livery.paper : 250, .paper = 238};
  }
  return real ? Style{.ink = 16, .paper = livery.paper} : Style{.ink = livery.dull_ink, .paper = livery.dull_paper};
}

Symbol footprint_symbol(const wire::View& view, const Piece& piece, std::string_view sign) {
  const Livery& livery = liveries.at(livery_of(view, piece.side()));
  return {sign, livery.dull_ink, livery.dull_paper};
}

void Legend::add(const Symbol& symbol, std::string_view meaning) {
  add_once(ground_, Line(symbol.sign, symbol.style()).add(" ").add(meaning, style::faint));
}

void Legend::add(const wire::View& view, const Piece& piece) {
  Piece fresh = piece;
  fresh.set_ready(true);
  const std::string meaning = meaning_of(view, piece);
  const auto rank = piece.has_last_seen() ? liveries.size() : livery_of(view, piece.side());
  pieces_[{rank, piece.has_last_seen() ? 0 : -piece.symbol(), meaning}] =
      Line(sign_of(view, piece), map_style(view, fresh)).add(" ").add(meaning, style::faint);
}

void Legend::note(std::string_view text) { add_once(notes_, Line(text, style::alert)); }

Page Legend::items() const {
  Page items = notes_;
  for (const auto& [rank, item] : pieces_) items.push_back(item);
  append(items, ground_);
  return items;
}

}  // namespace starshell::cli
