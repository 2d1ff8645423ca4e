// A rectangle of character places to draw a map on. Whatever falls outside it is dropped.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "client/line.hpp"
#include "common/place.hpp"

namespace starshell::cli {

class Canvas {
 public:
  struct Spot {
    std::string sign = " ";  // empty under the right half of a wide character
    Style style;
  };

  Canvas(int columns, int rows, Style ground = {});

  int columns() const { return columns_; }
  int rows() const { return rows_; }
  bool holds(Point place) const { return place.x >= 0 && place.y >= 0 && place.x < columns_ && place.y < rows_; }
  // The place must be on the canvas.
  const Spot& at(Point place) const { return spots_.at(index(place)); }

  // Writes the text rightwards from a place, if all of it fits. A style without paper keeps the paper that is there.
  void write(Point place, std::string_view text, Style style);

  Page lines() const;

 private:
  std::size_t index(Point place) const {
    return static_cast<std::size_t>(place.y) * static_cast<std::size_t>(columns_) + static_cast<std::size_t>(place.x);
  }

  int columns_;
  int rows_;
  std::vector<Spot> spots_;
};

}  // namespace starshell::cli
