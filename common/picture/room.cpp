#include "picture/room.hpp"

#include <algorithm>

namespace starshell::picture {

bool Room::is_free(const Box& box) const {
  return bounds_.holds(box) && std::ranges::none_of(taken_, [&](const Box& other) { return box.overlaps(other); });
}

bool Room::take_if_free(const Box& box) {
  const bool free = is_free(box);
  if (free) take(box);
  return free;
}

std::optional<Box> Room::take_nearest(Box box, double reach, double bearing) {
  constexpr int ring_gap = 7;
  const Spot wanted = box.middle;
  for (int radius = 0; radius <= reach; radius += ring_gap) {
    const int tries = radius == 0 ? 1 : radius < 60 ? 16 : 32;
    for (int i = 0; i < tries; ++i) {
      const int turns = i % 2 == 0 ? -i / 2 : (i + 1) / 2;
      box.middle = wanted + heading(bearing + 360.0 * turns / tries) * radius;
      if (take_if_free(box)) return box;
    }
  }
  return std::nullopt;
}

}  // namespace starshell::picture
