// Woods, villages and hills, and what lies in them.
#include <algorithm>

#include "mass/battlefield.hpp"

namespace starshell::mass {

std::string_view in_words(Cover cover) {
  return std::array{"wood", "village", "hill"}.at(static_cast<std::size_t>(cover));
}

Landmark::Landmark(Cover its_cover, std::string its_name, Polygon its_outline)
    : cover(its_cover), name(std::move(its_name)), outline(std::move(its_outline)), bounds(bounds_of(outline)) {}

Land::Land(Point far_corner, std::vector<Landmark> landmarks) : landmarks_(std::move(landmarks)) {
  std::vector<Terrain> screens;
  for (const auto& landmark : landmarks_) {
    if (landmark.cover != Cover::hill) screens.push_back({TerrainKind::wood, "", landmark.outline});
  }
  screens_ = Ground(far_corner, std::move(screens));
}

Point Land::nearest_on_table(Point point) const {
  return {std::clamp(point.x, 0, far_corner().x), std::clamp(point.y, 0, far_corner().y)};
}

bool Land::holds(const Rectangle& shape) const {
  return std::ranges::all_of(shape.corners(), [&](Point corner) { return screens_.on_table(corner); });
}

bool Land::in(Cover cover, Point point) const {
  return std::ranges::any_of(landmarks_, [&](const Landmark& landmark) {
    return landmark.cover == cover && within(point, landmark.bounds.centre(), landmark.bounds.radius()) &&
           contains(landmark.outline, point);
  });
}

bool Land::wood_under(const Rectangle& shape) const {
  return std::ranges::any_of(landmarks_, [&](const Landmark& landmark) {
    return landmark.cover == Cover::wood && overlap(shape, landmark.bounds, {}) &&
           overlap(shape, landmark.outline, slack);
  });
}

bool Land::wood_across(Segment line) const {
  return std::ranges::any_of(landmarks_, [&](const Landmark& landmark) {
    return landmark.cover == Cover::wood && touch(line, landmark.outline);
  });
}

}  // namespace starshell::mass
