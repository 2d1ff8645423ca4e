// Draws a view's board in characters: a table, squares or hexes.
#pragma once

#include <optional>
#include <vector>

#include "client/line.hpp"
#include "common/wire.hpp"

namespace starshell::cli {

inline constexpr int closest_zoom = 5;

// For a first look at one piece or place.
inline int usual_zoom(const wire::Board& board) { return board.kind() == wire::Board::TABLE ? 2 : 1; }

struct Framing {
  // The room that the map may take, its coordinates included.
  int columns = 0;
  int rows = 0;
  // 0 for the whole board, or as much of it as fits.
  int zoom = 0;
  std::optional<Point> centre;
  // Moves to draw.
  std::vector<wire::Track> tracks;
};

struct Map {
  Page picture;  // lines of equal width
  Page legend;   // an item for each thing in the picture

  int columns() const { return picture.empty() ? 0 : picture.front().width(); }
};

Map draw_table(const wire::View& view, const Framing& framing);
Map draw_grid(const wire::View& view, const Framing& framing);

inline Map draw_map(const wire::View& view, const Framing& framing) {
  if (view.board().width() == 0 || view.board().height() == 0) return {};
  return view.board().kind() == wire::Board::TABLE ? draw_table(view, framing) : draw_grid(view, framing);
}

// The fewest rows in which the whole board can be drawn.
int fewest_rows(const wire::Board& board);

}  // namespace starshell::cli
