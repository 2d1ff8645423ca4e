// Reads what a scenario says of a board of squares or hexes: its drawn map, and the cells that it names.
#pragma once

#include "common/cells.hpp"
#include "scenario/field.hpp"

namespace starshell {

inline constexpr int most_cells_across = 26;

// What one character of a drawn map stands for: {'w', "wood"}. Either case will do in the file.
struct MapSign {
  char sign = '.';
  std::string_view meaning;
};

struct DrawnMap {
  CellBoard board;
  std::vector<std::size_t> signs;  // for each of the board's cells, a place in the legend
};

// A list of rows, the top one first, with a sign for each cell and any spaces between: [". . w", " . r ."].
// None if it is absent or has a mistake.
std::optional<DrawnMap> read_map(const Field& rows, std::span<const MapSign> legend);

// "C4".
std::optional<Point> read_cell(const Field& field, const CellBoard& board);

// "A1-H2, C4", or a list of such texts. Each cell once, in the order given; none if it is absent or has a mistake.
std::vector<Point> read_cells(const Field& field, const CellBoard& board);

}  // namespace starshell
