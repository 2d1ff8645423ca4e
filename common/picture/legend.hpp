// The key below the board: each thing that is drawn, once.
#pragma once

#include "picture/muster.hpp"
#include "picture/scenery.hpp"

namespace starshell::picture {

// What the board shows besides its features and pieces.
struct Extras {
  bool moves = false;
  int hottest = 0;
};

inline constexpr Ink heat_ink{0xff4fa3};

// An arrow along a way that a piece has come.
void draw_move(Pen& pen, std::span<const Spot> way, Ink colour);

// Gives its foot.
double draw_legend(Pen& pen, const wire::View& view, const Scenery& scenery, const Muster& muster, Extras extras,
                   double top);

}  // namespace starshell::picture
