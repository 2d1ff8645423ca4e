// Finding what a player names on the board, looking at it, and measuring from it.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "client/line.hpp"
#include "common/wire.hpp"
#include "starshell/v1/session.pb.h"

namespace starshell::cli {

// It points into the view, and so is good until the next update.
struct Found {
  std::string name;
  std::optional<Point> at;  // none for a piece that is off the board
  const wire::Piece* piece = nullptr;
  const wire::Feature* feature = nullptr;
};

// A piece by label or name, a named feature, coordinates or a cell. Part of a name will do if it fits only one.
OrRefusal<Found> find(const wire::View& view, std::string_view words);
// The same, but it must be on the board.
OrRefusal<Point> find_place(const wire::View& view, std::string_view words);

// Millimetres, squares with a diagonal as one, or hexes.
int range_between(const wire::Board& board, Point a, Point b);

OrRefusal<Page> measure(const wire::View& view, std::string_view from, std::string_view to);
OrRefusal<Page> look(const wire::View& view, const wire::Offers& offers, std::string_view words);

}  // namespace starshell::cli
