#include "client/canvas.hpp"

#include <algorithm>
#include <utility>

#include "common/text.hpp"

namespace starshell::cli {

Canvas::Canvas(int columns, int rows, Style ground)
    : columns_(columns), rows_(rows), spots_(index({0, rows}), Spot{" ", ground}) {}

void Canvas::write(Point place, std::string_view text, Style style) {
  const Line line(text);
  const int width = line.width();
  if (width == 0 || !holds(place) || !holds(place + Point{width - 1, 0})) return;
  for (int column = 0; column < width;) {
    // A wide character takes two places.
    std::string sign = line.slice(column, 1).text();
    if (display_width(sign) == 0) sign = line.slice(column, 2).text();
    const int end = column + std::max(1, display_width(sign));
    for (; column < end; ++column) {
      Spot& spot = spots_.at(index(place + Point{column, 0}));
      const int paper = style.paper < 0 ? spot.style.paper : style.paper;
      spot = {std::exchange(sign, {}), style};
      spot.style.paper = paper;
    }
  }
}

Page Canvas::lines() const {
  Page page(static_cast<std::size_t>(rows_));
  for (int y = 0; y < rows_; ++y) {
    for (int x = 0; x < columns_; ++x) page[static_cast<std::size_t>(y)].add(at({x, y}).sign, at({x, y}).style);
  }
  return page;
}

}  // namespace starshell::cli
