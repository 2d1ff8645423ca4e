// Views built by hand, and ways to read what was drawn from them.
#pragma once

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "client/line.hpp"
#include "common/wire.hpp"

namespace starshell::cli {

using Feature = wire::Feature;
using Piece = wire::Piece;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

// The first of two sides is looking, and it is its turn.
wire::View empty_view(wire::Board::Kind kind, unsigned width, unsigned height);
// A table of 120 by 90 cm with a mill, a fire, a hedge, a wood and twelve markers a side.
wire::View mill_view();

Piece& add_piece(wire::View& view, unsigned side, const std::string& label, Piece::Symbol symbol, Point at,
                 const std::string& name = "");
Feature& add_feature(wire::View& view, Feature::Look look, Feature::Shape shape, const std::vector<Point>& points,
                     const std::string& name = "");

// As it would be piped: no colour, no trailing spaces.
std::vector<std::string> plain(const Page& page);
std::string text_of(const Page& page);

}  // namespace starshell::cli
