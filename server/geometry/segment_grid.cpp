#include "geometry/segment_grid.hpp"

namespace starshell {

SegmentGrid::SegmentGrid(std::span<const Segment> segments, Point far_corner) {
  // About four segments to a cell: a handful of walls is one cell and a plain scan.
  const auto wanted = std::clamp<std::int64_t>(square_root(std::ssize(segments) / 4), 1, 64);
  cell_size_ = std::max(far_corner.x, far_corner.y) / static_cast<int>(wanted) + 1;
  columns_ = far_corner.x / cell_size_ + 1;
  rows_ = far_corner.y / cell_size_ + 1;
  cells_.resize(static_cast<std::size_t>(columns_) * static_cast<std::size_t>(rows_));
  for (std::uint32_t i = 0; i < segments.size(); ++i) {
    any_cell(segments[i], {}, [&](std::size_t cell) {
      cells_[cell].push_back(i);
      return false;
    });
  }
}

std::pair<int, int> SegmentGrid::rows_crossed(Segment rightward, Length margin, int column) const {
  const auto [from, to] = rightward;
  int entry = from.y;
  int exit = to.y;
  if (from.x != to.x) {
    const auto y_at = [&](int x) {
      const std::int64_t across = std::clamp(x, rightward.from.x, rightward.to.x) - rightward.from.x;
      const Point whole = rightward.to - rightward.from;
      return rightward.from.y + static_cast<int>(across * whole.y / whole.x);
    };
    // The outermost columns stand for everything beyond them too.
    if (column > 0) entry = y_at(column * cell_size_ - margin.mm);
    if (column < columns_ - 1) exit = y_at((column + 1) * cell_size_ + margin.mm);
  }
  const int slack = margin.mm + 1;  // the division above rounds
  return {row_of(std::min(entry, exit) - slack), row_of(std::max(entry, exit) + slack)};
}

}  // namespace starshell
