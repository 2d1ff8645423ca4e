// The room left on a board for counters and names, so that none covers another.
#pragma once

#include <optional>
#include <vector>

#include "picture/pen.hpp"

namespace starshell::picture {

class Room {
 public:
  explicit Room(const Box& bounds);

  void take(const Box& box);
  bool is_free(const Box& box) const;
  bool take_if_free(const Box& box);
  // Takes the free place that is nearest to the box's own, if there is one within reach. Of places equally near it
  // prefers the one that lies most nearly on the bearing.
  std::optional<Box> take_nearest(Box box, double reach, double bearing = 180);

 private:
  // The patch that a distance from the left or top of the bounds falls in.
  static std::size_t patch_at(double offset, double extent);
  bool every_patch(const Box& box, const auto& passes) const;

  Box bounds_;
  std::size_t columns_;
  std::vector<std::vector<Box>> patches_;  // row by row, each with the boxes that reach into it
};

}  // namespace starshell::picture
