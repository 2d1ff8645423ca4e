#include "indochina/terrain.hpp"

#include <algorithm>

namespace starshell::indochina {
namespace {

// The middles of a grid of cells over the polygon's box, where they fall inside it.
std::vector<Point> lattice_in(const Polygon& outline, int columns, int rows) {
  const auto [low, high] = box_round(outline);
  std::vector<Point> points;
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      const Point at = low + Point{(high.x - low.x) * (2 * column + 1) / (2 * columns),
                                   (high.y - low.y) * (2 * row + 1) / (2 * rows)};
      if (contains(outline, at)) points.push_back(at);
    }
  }
  return points;
}

}  // namespace

bool Box::may_meet(Segment line) const {
  return std::max(line.from.x, line.to.x) >= low.x && std::min(line.from.x, line.to.x) <= high.x &&
         std::max(line.from.y, line.to.y) >= low.y && std::min(line.from.y, line.to.y) <= high.y;
}

Box box_round(std::span<const Point> points) {
  const auto [left, right] = std::ranges::minmax(points, {}, &Point::x);
  const auto [top, bottom] = std::ranges::minmax(points, {}, &Point::y);
  return {{left.x, top.y}, {right.x, bottom.y}};
}

Point middle_of(const Polygon& outline) {
  const Point centre = box_round(outline).middle();
  if (contains(outline, centre)) return centre;
  const auto inside = lattice_in(outline, 12, 12);
  if (inside.empty()) return outline.front();
  return std::ranges::min(inside, {}, [&](Point at) { return distance_squared(at, centre); });
}

Feature make_feature(Land land, std::string name, Polygon outline, Length base) {
  const Box box = box_round(outline);
  const auto across = [&](int size) { return std::clamp(size / base.mm, 1, 20); };
  const auto room = lattice_in(outline, across(box.high.x - box.low.x), across(box.high.y - box.low.y)).size();
  const Point middle = middle_of(outline);
  return {land, std::move(name), std::move(outline), box, middle, static_cast<int>(room)};
}

std::optional<Stretch> first_stretch(Segment line, const Polygon& outline) {
  std::vector<Stretch> stretches;
  add_stretches_inside(line, outline, stretches);
  // A line that only clips a corner has no point of the millimetre grid inside.
  std::erase_if(stretches, [](const Stretch& stretch) { return stretch.to - stretch.from < 3000; });
  if (stretches.empty()) return std::nullopt;
  return std::ranges::min(stretches, {}, &Stretch::from);
}

Point Table::nearest_on(Point at) const {
  return {std::clamp(at.x, 0, far_corner.x), std::clamp(at.y, 0, far_corner.y)};
}

const Feature* Table::feature_at(Point at) const {
  for (auto feature = features.rbegin(); feature != features.rend(); ++feature) {
    if (feature->land != Land::road && feature->holds(at)) return &*feature;
  }
  return nullptr;
}

bool Table::clear_between(Point a, Point b) const {
  const Segment look{a, b};
  return std::ranges::none_of(features, [&](const Feature& feature) {
    return feature.blocks_sight() && feature.box.may_meet(look) && !feature.holds(a) && !feature.holds(b) &&
           touch(look, feature.outline);
  });
}

int Table::from_edge(Point at, int quarter) const {
  return std::array{at.y, far_corner.x - at.x, far_corner.y - at.y, at.x}.at(static_cast<std::size_t>(quarter));
}

Point step_towards(int quarter, Length length) {
  const int size = quarter % 4 == 1 || quarter % 4 == 2 ? length.mm : -length.mm;
  return quarter % 2 == 0 ? Point{0, size} : Point{size, 0};
}

bool in_arc(Point from, int facing, int arc, Point to) {
  if (arc >= 360 || from == to) return true;
  const int turn = compass(bearing_of(to - from) - facing);
  return 2 * std::min(turn, 360 - turn) <= arc;
}

}  // namespace starshell::indochina
