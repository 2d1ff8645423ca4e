// How each look of feature is drawn. Patterns and emblems tell looks apart; colour only helps.
#pragma once

#include "common/wire.hpp"
#include "picture/pen.hpp"

namespace starshell::picture {

// A small drawing: repeated over an area as its pattern, or standing alone as an emblem.
enum class Motif {
  none,
  tree,
  stones,
  wave,
  house,
  crest,
  crop,
  puff,
  cross,
  warning,
  hole,
  flame,
  out,
  burst,
  flag,
  pin
};

struct Look {
  wire::Feature::Look look;
  Ink fill = ink::none;  // of an area
  Stroke edge;           // round an area
  Stroke line;           // of a feature that is a line
  Motif pattern = Motif::none;
  Motif emblem = Motif::none;
  Ink detail = ink::none;  // of either

  // Such a thing has no inside: given as an area it runs round the edge, and given as cells it joins their middles.
  bool is_linear() const { return fill.opacity == 0; }
};

// Looks lie in one array from the ground up, so their addresses give the order of drawing.
const Look& look_of(const wire::Feature& feature);

void draw_motifs(Pen& pen, Motif motif, Ink colour, std::span<const Spot> spots, double radius);
// A line in the look's manner: a hedge's bushes, wire's barbs.
void draw_run(Pen& pen, const Look& look, std::span<const Spot> spots);
// For the legend.
void draw_sample(Pen& pen, const Look& look, wire::Feature::Shape shape, Spot middle);

}  // namespace starshell::picture
