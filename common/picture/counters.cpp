#include "picture/counters.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "common/text.hpp"
#include "common/view_words.hpp"

namespace starshell::picture {
namespace {

using Piece = wire::Piece;

struct Livery {
  Ink bright;
  Ink dull;
};

constexpr std::array liveries{Livery{{0x7cc8ff}, {0x1c4f80}}, Livery{{0xff9336}, {0x83400c}},
                              Livery{{0xf1f1ea}, {0x5d5d59}}, Livery{{0xbb8cf5}, {0x51307f}},
                              Livery{{0xe3d74a}, {0x625b12}}};

const Livery& livery_of(const wire::View& view, std::uint32_t side) {
  if (is_own(view, side)) return liveries.front();
  if (!view.seat().has_side()) return liveries.at(side % liveries.size());
  return liveries.at(1 + (side < view.seat().side() ? side : side - 1) % (liveries.size() - 1));
}

bool is_solid(const Piece& piece) {
  return !piece.has_last_seen() && piece.symbol() != Piece::MARKER && piece.symbol() != Piece::FALSE_MARKER;
}

// Paints the path: solid for what is known to be real, dull for the unknown, hollow for what is not there.
void paint_body(Pen& pen, const wire::View& view, const Piece& piece, double size) {
  const Livery& livery = livery_of(view, piece.side());
  if (piece.has_last_seen()) {
    pen.paint(ink::ground.faded(0.5), {livery.bright.faded(0.7), size * 0.05, size * 0.06});
  } else if (piece.symbol() == Piece::FALSE_MARKER) {
    pen.paint(ink::dark.faded(0.85), {livery.bright, size * 0.07, size * 0.2});
  } else if (piece.symbol() == Piece::MARKER) {
    pen.paint(livery.dull, {livery.bright, size * 0.07});
  } else {
    pen.paint(livery.bright, {ink::dark, size * 0.05});
  }
}

// As large as fits, down to a size that can still be read by zooming in; then cut.
void write_fitted(Pen& pen, std::string_view text, Type type, Spot middle, double width) {
  const double least = std::min(7.0, type.size * 0.6);
  while (type.size - 1 >= least && pen.width_of(text, type) > width) --type.size;
  pen.write(pen.cut_to(text, type, width), type, middle);
}

// "Machine gun" is "MG", and "No. 2 Company" is "No. 2".
std::string short_name(Pen& pen, const std::string& name, const Type& type, double width) {
  std::string plain = printable(name);
  const auto words = split(plain);
  if (pen.width_of(plain, type) <= width * 1.25 || words.size() < 2) return plain;
  const auto long_word = std::ranges::find_if(words, [](std::string_view word) { return display_width(word) > 3; });
  if (long_word != words.begin() && fold(words.front()) != "the")
    return fmt::format("{}", fmt::join(words.begin(), long_word, " "));
  std::string initials;
  for (const auto word : words) {
    std::size_t size = 1;
    while (size < word.size() && !is_utf8(word.substr(0, size))) ++size;
    initials += capitalised(std::string(word.substr(0, size)));
  }
  return initials;
}

void draw_front(Pen& pen, Spot edge, Spot forward, double size) {
  const Spot aside{-forward.y, forward.x};
  pen.polygon(std::array{edge + forward * size, edge + aside * size, edge - aside * size})
      .paint(ink::bright, {ink::dark, 1});
}

}  // namespace

Ink side_ink(const wire::View& view, std::uint32_t side) { return livery_of(view, side).bright; }

Ink label_ink(const wire::View& view, const Piece& piece) {
  if (is_solid(piece)) return ink::dark;
  if (piece.has_last_seen()) return side_ink(view, piece.side()).faded(0.75);
  return piece.symbol() == Piece::MARKER ? ink::bright : side_ink(view, piece.side());
}

bool is_round(const Piece& piece) {
  return piece.symbol() == Piece::MARKER || piece.symbol() == Piece::FALSE_MARKER ||
         piece.symbol() == Piece::REAL_MARKER;
}

std::string meaning_of(const wire::View& view, const Piece& piece) {
  const bool own = is_own(view, piece.side());
  const std::string whose = own ? "your" : side_name(view, piece.side()) + ":";
  if (piece.has_last_seen()) return (own ? "yours," : whose) + " last seen";
  switch (piece.symbol()) {
    case Piece::MARKER: return whose + " marker";
    case Piece::FALSE_MARKER: return whose + " false marker";
    case Piece::REAL_MARKER: return whose + " real marker";
    case Piece::VEHICLE: return whose + " vehicle";
    case Piece::GUN: return whose + " gun";
    default: return (own ? "yours," : whose) + " in the open";
  }
}

void draw_ready_pip(Pen& pen, Spot middle, double radius) {
  pen.circle(middle, radius).paint(ink::alert, {ink::dark, radius * 0.35});
}

void draw_counter(Pen& pen, const wire::View& view, const Piece& piece, const Box& box, bool named) {
  const double size = box.height;
  const Box body{box.middle, box.width - size * 0.08, size * 0.92, size * (is_round(piece) ? 0.46 : 0.08)};
  if (piece.has_facing() && !piece.has_footprint()) {
    const Spot forward = heading(piece.facing() % 360);
    const double to_edge = is_round(piece) ? 1 : 1 / std::max(std::abs(forward.x), std::abs(forward.y));
    draw_front(pen, box.middle + Spot{forward.x * body.width, forward.y * body.height} * (0.5 * to_edge), forward,
               size * 0.26);
  }
  if (piece.symbol() == Piece::GUN) {
    const double shoulder = body.top() + size * 0.3;
    pen.polygon(std::array<Spot, 5>{{{body.left(), body.bottom()},
                                     {body.left(), shoulder},
                                     {body.middle.x, box.top() - size * 0.04},
                                     {body.right(), shoulder},
                                     {body.right(), body.bottom()}}});
  } else {
    pen.box(body);
  }
  paint_body(pen, view, piece, size);
  if (piece.symbol() == Piece::VEHICLE) {
    for (const double x : {body.left() + size * 0.08, body.right() - size * 0.08}) {
      pen.line({x, body.top() + size * 0.06}, {x, body.bottom() - size * 0.04});
    }
    pen.stroke({label_ink(view, piece), size * 0.11, size * 0.11});
  }

  // Tracks and dashes must not be taken for part of the label.
  const double border = piece.symbol() == Piece::VEHICLE ? 0.28 : piece.symbol() == Piece::FALSE_MARKER ? 0.24 : 0.14;
  const double width = body.width - size * border;
  const Ink colour = label_ink(view, piece);
  const double drop = piece.symbol() == Piece::GUN ? size * 0.06 : 0;
  const Type small{size * 0.27, colour};
  const double narrow = is_round(piece) ? width * 0.72 : width;
  const std::string name = named && size >= 30 ? short_name(pen, piece.name(), small, narrow) : "";
  if (!name.empty() && name != piece.label()) {
    write_fitted(pen, piece.label(), {size * 0.48, colour, true}, box.middle + Spot{0, drop - size * 0.13}, width);
    write_fitted(pen, name, small, box.middle + Spot{0, size * 0.26}, narrow);
  } else {
    write_fitted(pen, piece.label(), {size * 0.58, colour, true}, box.middle + Spot{0, drop}, width);
  }
  if (may_act(view, piece)) draw_ready_pip(pen, {box.right() - size * 0.11, box.top() + size * 0.11}, size * 0.14);
}

void draw_footprint(Pen& pen, const wire::View& view, const Piece& piece, const std::vector<Spot>& corners) {
  pen.polygon(corners);
  paint_body(pen, view, piece, 28);
  const double depth = length(corners[3] - corners[0]);
  const double width = length(corners[1] - corners[0]);
  if (piece.symbol() == Piece::VEHICLE) {
    const Spot inward = (corners[1] - corners[0]) * 0.1;
    pen.line(corners[0] + inward, corners[3] + inward).line(corners[1] - inward, corners[2] - inward);
    pen.stroke({label_ink(view, piece), std::min(4.0, width * 0.12), 3});
  }
  if (!piece.has_facing() || piece.has_last_seen()) return;
  pen.line(corners[0], corners[1]).stroke({ink::bright, std::clamp(depth * 0.2, 1.5, 3.5)});
  draw_front(pen, (corners[0] + corners[1]) * 0.5, heading(piece.facing() % 360), std::clamp(width * 0.3, 4.0, 9.0));
}

}  // namespace starshell::picture
