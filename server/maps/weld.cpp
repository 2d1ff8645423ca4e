// Closes the hairline gaps through which light and sight would get into a room that was drawn closed.
#include <algorithm>
#include <map>
#include <set>

#include "maps/plan.hpp"

namespace starshell {
namespace {

// Pairs of a point and a segment near it. A real map has a few for each point.
constexpr std::int64_t most_comparisons = 3'000'000;
// Rounding can lift a corner this far off a wall that it touched.
constexpr Length rounding{1};

class Welder {
 public:
  Welder(const std::vector<Terrain>& lines, Point far_corner, Length widest)
      : lines_(lines), far_corner_(far_corner), widest_(widest) {
    for (std::size_t line = 0; line < lines.size(); ++line) {
      Micrometres along = 0;
      for (std::size_t end = 1; end < lines[line].points.size(); ++end) {
        segments_.push_back({lines[line].points[end - 1], lines[line].points[end]});
        const Micrometres start = std::exchange(along, along + fine_length(segments_.back()));
        owners_.push_back({line, {start, along}});
      }
    }
    grid_ = SegmentGrid(segments_, far_corner);
  }

  std::optional<std::set<std::pair<Point, Point>>> bridges() && {
    for (std::size_t i = 0; i < segments_.size() && comparisons_ <= most_comparisons; ++i) {
      const bool first = i == 0 || owners_[i - 1].line != owners_[i].line;
      const bool last = i + 1 == segments_.size() || owners_[i + 1].line != owners_[i].line;
      const auto& points = lines_[owners_[i].line].points;
      const bool has_ends = points.front() != points.back();
      if (first && has_ends) join(segments_[i].from, owners_[i].stretch.from, i, widest_);
      join(segments_[i].to, owners_[i].stretch.to, i, last && has_ends ? widest_ : rounding);
    }
    if (comparisons_ > most_comparisons) return std::nullopt;
    return std::move(bridges_);
  }

 private:
  struct Owner {
    std::size_t line = 0;
    Stretch stretch;  // of that line
  };

  // To the nearest part of each line within reach that the point's own segment does not touch, and to the table's edge.
  void join(Point point, Micrometres along, std::size_t own, Length reach) {
    std::map<std::size_t, std::uint32_t> nearest;  // by line
    std::set<std::size_t> touched;
    const auto gap = [&](std::uint32_t i) { return distance_squared(point, nearest_point(segments_[i], point)); };
    grid_.any_near({point, point}, reach, [&](std::uint32_t i) {
      if (++comparisons_ > most_comparisons) return true;
      const auto& [line, stretch] = owners_[i];
      // A line's own neighbouring stretch is near without there being any gap.
      const bool neighbour = line == owners_[own].line &&
                             std::max(stretch.from - along, along - stretch.to) <= Micrometres{widest_.mm} * 3000;
      if (neighbour || !within(point, segments_[i], reach)) return false;
      if (lies_on(point, segments_[i]) || crosses_near(own, i, point)) touched.insert(line);
      auto& best = nearest.try_emplace(line, i).first->second;
      if (gap(i) < gap(best)) best = i;
      return false;
    });
    for (const auto& [line, i] : nearest) {
      if (!touched.contains(line)) bridge(point, foot_on(segments_[i], point));
    }
    for (const Point edge :
         {Point{0, point.y}, Point{far_corner_.x, point.y}, Point{point.x, 0}, Point{point.x, far_corner_.y}}) {
      if (within(point, edge, reach)) bridge(point, edge);
    }
  }

  // The point's segment overshoots the other by a little, which leaves no gap.
  bool crosses_near(std::size_t own, std::uint32_t other, Point point) const {
    const Segment inward = segments_[own].from == point ? segments_[own] : Segment{point, segments_[own].from};
    return touch(inward, segments_[other]) && first_touch(inward, segments_[other]) <= Micrometres{widest_.mm} * 2000;
  }

  // The nearest point of the millimetre grid to which a line from the point is sure to touch the segment.
  Point foot_on(Segment segment, Point point) const {
    const Point foot = nearest_point(segment, point);
    for (const Point by : {Point{}, {1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, -1}, {1, -1}, {-1, 1}}) {
      const Point end = foot + by;
      const bool on_table = end.x >= 0 && end.y >= 0 && end.x <= far_corner_.x && end.y <= far_corner_.y;
      if (on_table && end != point && touch({point, end}, segment)) return end;
    }
    return distance_squared(point, segment.from) < distance_squared(point, segment.to) ? segment.from : segment.to;
  }

  void bridge(Point from, Point to) {
    if (from != to) bridges_.emplace(std::min(from, to), std::max(from, to));
  }

  const std::vector<Terrain>& lines_;
  Point far_corner_;
  Length widest_;
  std::vector<Segment> segments_;
  std::vector<Owner> owners_;  // of each segment
  SegmentGrid grid_;
  std::set<std::pair<Point, Point>> bridges_;
  std::int64_t comparisons_ = 0;
};

}  // namespace

OrRefusal<int> weld(std::vector<Terrain>& terrain, Point far_corner, Length widest) {
  const auto bridges = Welder(terrain, far_corner, widest).bridges();
  if (!bridges) return refuse("The map has too many walls in one place to check them for gaps.");
  // A bridge lengthens a wall that ends at it, so that the scenario has fewer entries to read.
  std::multimap<Point, std::size_t> wall_ends;
  for (std::size_t i = 0; i < terrain.size(); ++i) {
    if (terrain[i].kind != TerrainKind::wall) continue;
    for (const Point end : {terrain[i].points.front(), terrain[i].points.back()}) wall_ends.emplace(end, i);
  }
  for (auto [from, to] : *bridges) {
    if (!wall_ends.contains(from)) std::swap(from, to);
    const auto wall = wall_ends.find(from);
    if (wall == wall_ends.end()) {
      terrain.push_back({TerrainKind::wall, "", {from, to}});
      continue;
    }
    auto& points = terrain[wall->second].points;
    points.insert(points.back() == from ? points.end() : points.begin(), to);
    wall_ends.erase(wall);
  }
  return static_cast<int>(bridges->size());
}

}  // namespace starshell
