// How a piece is drawn: a counter that bears its label, or the rectangle that it covers.
#pragma once

#include <string>
#include <vector>

#include "common/wire.hpp"
#include "picture/pen.hpp"

namespace starshell::picture {

// Blue for the viewer's own, then orange: no pair of them depends on telling red from green.
Ink side_ink(const wire::View& view, std::uint32_t side);

bool is_round(const wire::Piece& piece);
// What its counter says, for the legend: "your real marker", "Picket: last seen".
std::string meaning_of(const wire::View& view, const wire::Piece& piece);

// All but the point of a facing lies in the box. With `named`, a name is fitted under the label.
void draw_counter(Pen& pen, const wire::View& view, const wire::Piece& piece, const Box& box, bool named = false);
void draw_ready_pip(Pen& pen, Spot middle, double radius);

// The corners run clockwise from the left of the front.
void draw_footprint(Pen& pen, const wire::View& view, const wire::Piece& piece, const std::vector<Spot>& corners);
// The colour of a label that is written on the piece.
Ink label_ink(const wire::View& view, const wire::Piece& piece);

}  // namespace starshell::picture
