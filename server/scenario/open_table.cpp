#include "scenario/open_table.hpp"

#include <algorithm>

namespace starshell {
namespace {

bool has_area(const std::vector<Point>& polygon) {
  const auto second = std::ranges::find_if(polygon, [&](Point other) { return other != polygon.front(); });
  return second != polygon.end() && std::ranges::any_of(polygon, [&](Point corner) {
           const Point along = *second - polygon.front();
           const Point across = corner - polygon.front();
           return std::int64_t{along.x} * across.y != std::int64_t{along.y} * across.x;
         });
}

}  // namespace

Point read_far_corner(const Field& scenario) {
  const Field table = scenario["table"].required();
  if (!table) return {largest_table.mm, largest_table.mm};
  return {table["width"].required().length(smallest_table, largest_table).value_or(largest_table).mm,
          table["height"].required().length(smallest_table, largest_table).value_or(largest_table).mm};
}

std::optional<Point> read_place(const Field& field, Point far_corner) {
  const auto point = field.point();
  if (!point || (point->x >= 0 && point->y >= 0 && point->x <= far_corner.x && point->y <= far_corner.y)) return point;
  field.mistake("{} is off the table, which runs from 0,0 to {}.", to_text(*point, field.unit()),
                to_text(far_corner, field.unit()));
  return std::nullopt;
}

std::vector<Point> read_outline(const Field& field, Point far_corner, bool is_area, std::size_t most) {
  const auto items = field.items(most);
  std::vector<Point> points;
  bool whole = true;
  for (const auto& item : items) {
    const auto point = read_place(item, far_corner);
    whole = whole && point;
    if (point && (points.empty() || points.back() != *point)) points.push_back(*point);
  }
  if (!whole || !field.is_list() || (items.empty() && !field.sound())) return {};
  if (is_area ? has_area(points) : points.size() >= 2) return points;
  field.mistake("{}", is_area ? "An area needs at least three points that are not in a line."
                              : "A line needs at least two different points.");
  return {};
}

std::optional<int> read_facing(const Field& field) {
  if (!field.is_text()) return field.whole(-360, 360);
  const auto point =
      field.one_of<int>({"north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"});
  return point ? std::optional(*point * 45) : std::nullopt;
}

}  // namespace starshell
