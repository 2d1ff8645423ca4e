#include "picture/room.hpp"

#include <algorithm>

namespace starshell::picture {

Room::Room(const Box& bounds)
    : bounds_(bounds),
      columns_(patch_at(bounds.width, bounds.width) + 1),
      patches_(columns_ * (patch_at(bounds.height, bounds.height) + 1)) {}

std::size_t Room::patch_at(double offset, double extent) {
  constexpr double patch_size = 40;
  return static_cast<std::size_t>(std::clamp(offset, 0.0, extent) / patch_size);
}

bool Room::every_patch(const Box& box, const auto& passes) const {
  const auto left = patch_at(box.left() - bounds_.left(), bounds_.width);
  const auto right = patch_at(box.right() - bounds_.left(), bounds_.width);
  const auto bottom = patch_at(box.bottom() - bounds_.top(), bounds_.height);
  for (auto row = patch_at(box.top() - bounds_.top(), bounds_.height); row <= bottom; ++row) {
    for (auto column = left; column <= right; ++column) {
      if (!passes(row * columns_ + column)) return false;
    }
  }
  return true;
}

void Room::take(const Box& box) {
  every_patch(box, [&](std::size_t patch) {
    patches_[patch].push_back(box);
    return true;
  });
}

bool Room::is_free(const Box& box) const {
  return bounds_.holds(box) && every_patch(box, [&](std::size_t patch) {
           return std::ranges::none_of(patches_[patch], [&](const Box& other) { return box.overlaps(other); });
         });
}

bool Room::take_if_free(const Box& box) {
  const bool free = is_free(box);
  if (free) take(box);
  return free;
}

std::optional<Box> Room::take_nearest(Box box, double reach, double bearing) {
  constexpr int ring_gap = 7;
  const Spot wanted = box.middle;
  for (int radius = 0; radius <= reach; radius += std::max(ring_gap, radius / 12)) {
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
