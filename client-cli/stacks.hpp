// The roster of a game whose pieces stand several to a cell: a line for each cell.
#pragma once

#include <span>

#include "client/line.hpp"
#include "common/wire.hpp"

namespace starshell::cli {

// Whether some cell holds more than two pieces, or more than two of a group wait off the board.
bool is_stacked(const wire::View& view);

// The pieces are one side's, in order of label. One's own keep their labels, for orders; others are counted.
Page stack_rows(const wire::View& view, std::span<const wire::Piece* const> pieces);

}  // namespace starshell::cli
