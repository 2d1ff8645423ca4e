#include "client/labels.hpp"

#include <cmath>

namespace starshell::cli {
namespace {

// Costs, on the scale of Labels::Worth.
constexpr int touching_another = 1;
constexpr int on_the_left = 3;
constexpr int per_column_astray = 16;
constexpr int across_a_wall = 60;

constexpr int farthest_rows = 8;

}  // namespace

Labels::Worth Labels::worth_at(Point place) const {
  const auto found = worth_.find(place);
  return found == worth_.end() ? ground : found->second;
}

std::optional<Labels::Berth> Labels::try_berth(Point home, Point sign, bool label_first, int label_width) const {
  const Point first = label_first ? sign - Point{label_width, 0} : sign;
  const Point before = first - Point{1, 0};
  const Point after = first + Point{label_width + 1, 0};
  // A label that comes first needs a gap before it, or it would read as part of its neighbour.
  if (label_first && (taken_.contains(before) || homes_.contains(before))) return std::nullopt;
  if (begins_with_label_.contains(after)) return std::nullopt;

  const Point astray = sign - home;
  int cost = static_cast<int>(per_column_astray * std::hypot(astray.x, 2 * astray.y));
  if (label_first) cost += on_the_left;
  if (taken_.contains(before) || taken_.contains(after) || homes_.contains(after)) cost += touching_another;
  for (Point place = first; place != after; ++place.x) {
    if (!holds(place) || taken_.contains(place) || (place != home && homes_.contains(place))) return std::nullopt;
    cost += worth_at(place);
  }
  return Berth{first, label_first, cost};
}

std::optional<Labels::Berth> Labels::take_berth(Point home, int label_width, const Beyond& beyond) {
  std::optional<Berth> best;
  for (int reach = 1; !best && reach <= farthest_rows; reach *= 2) {
    for (int y = -reach; y <= reach; ++y) {
      for (int x = -2 * reach; x <= 2 * reach; ++x) {
        for (const bool label_first : {false, true}) {
          const Point sign = home + Point{x, y};
          auto berth = try_berth(home, sign, label_first, label_width);
          if (!berth || (best && berth->cost >= best->cost)) continue;
          if (sign != home && beyond(sign)) berth->cost += across_a_wall;
          if (!best || berth->cost < best->cost) best = berth;
        }
      }
    }
  }
  if (!best) return std::nullopt;
  for (int x = 0; x <= label_width; ++x) taken_.insert(best->first + Point{x, 0});
  if (best->label_first) begins_with_label_.insert(best->first);
  return best;
}

bool Labels::take_spare_room(Point first, int width) {
  for (int x = -1; x <= width; ++x) {
    const Point place = first + Point{x, 0};
    if (taken_.contains(place) || worth_at(place) != ground || (x >= 0 && x < width && !holds(place))) return false;
  }
  for (int x = 0; x < width; ++x) taken_.insert(first + Point{x, 0});
  return true;
}

}  // namespace starshell::cli
