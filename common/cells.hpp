// A board of squares or hexes: which cells it has, and how people name them one at a time, in lists and in blocks.
#pragma once

#include <string_view>
#include <vector>

#include "common/place.hpp"

namespace starshell {

struct CellBoard {
  int columns = 0;
  int rows = 0;

  bool holds(Point cell) const { return cell.x >= 0 && cell.y >= 0 && cell.x < columns && cell.y < rows; }
  std::size_t size() const { return index({0, rows}); }

  // A cell's place in `cells()`, which runs row by row.
  std::size_t index(Point cell) const {
    return static_cast<std::size_t>(cell.y) * static_cast<std::size_t>(columns) + static_cast<std::size_t>(cell.x);
  }
  std::vector<Point> cells() const;

  // "c4". A refusal says which cells there are.
  OrRefusal<Point> read(std::string_view text) const;

  // Cells and blocks between two corners, parted by spaces, commas or "and": "A1 B2, C3-D5". At least one, each once,
  // in the order given.
  OrRefusal<std::vector<Point>> read_several(std::string_view text) const;

  bool operator==(const CellBoard&) const = default;
};

}  // namespace starshell
