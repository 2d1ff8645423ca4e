// The room left on a board for counters and names, so that none covers another.
#pragma once

#include <optional>
#include <vector>

#include "picture/pen.hpp"

namespace starshell::picture {

class Room {
 public:
  explicit Room(const Box& bounds) : bounds_(bounds) {}

  void take(const Box& box) { taken_.push_back(box); }
  bool is_free(const Box& box) const;
  bool take_if_free(const Box& box);
  // Takes the free place that is nearest to the box's own, if there is one within reach. Of places equally near it
  // prefers the one that lies most nearly on the bearing.
  std::optional<Box> take_nearest(Box box, double reach, double bearing = 180);

 private:
  Box bounds_;
  std::vector<Box> taken_;
};

}  // namespace starshell::picture
