// A uniform grid over many segments, so that a question about one line looks only at those near it.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "geometry/segment.hpp"

namespace starshell {

class SegmentGrid {
 public:
  SegmentGrid() = default;
  SegmentGrid(std::span<const Segment> segments, Point far_corner);

  // Whether `holds` is true of the index of any segment that may come within `margin` of the line. It may be asked
  // about one segment more than once, and about some that are farther away.
  template <class Predicate>
  bool any_near(Segment line, Length margin, Predicate holds) const {
    return any_cell(line, margin, [&](std::size_t cell) { return std::ranges::any_of(cells_[cell], holds); });
  }

 private:
  template <class Predicate>
  bool any_cell(Segment line, Length margin, Predicate holds) const {
    if (line.from.x > line.to.x) std::swap(line.from, line.to);
    const int last_column = column_of(line.to.x + margin.mm);
    for (int column = column_of(line.from.x - margin.mm); column <= last_column; ++column) {
      const auto [first_row, last_row] = rows_crossed(line, margin, column);
      for (int row = first_row; row <= last_row; ++row) {
        const int cell = column * rows_ + row;
        if (holds(static_cast<std::size_t>(cell))) return true;
      }
    }
    return false;
  }

  int column_of(int x) const { return std::clamp(x / cell_size_, 0, columns_ - 1); }
  int row_of(int y) const { return std::clamp(y / cell_size_, 0, rows_ - 1); }
  std::pair<int, int> rows_crossed(Segment rightward, Length margin, int column) const;

  int cell_size_ = 1;
  int columns_ = 1;
  int rows_ = 1;
  std::vector<std::vector<std::uint32_t>> cells_{1};
};

}  // namespace starshell
