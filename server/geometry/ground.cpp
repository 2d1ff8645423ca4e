#include "geometry/ground.hpp"

#include <array>
#include <cstdlib>

namespace starshell {
namespace {

// What rounding the ends of a few stretches can add to their length.
constexpr Micrometres rounding_error = 2;

}  // namespace

Ground::Ground(Point far_corner, std::vector<Terrain> terrain) : far_corner_(far_corner), terrain_(std::move(terrain)) {
  std::vector<Segment> segments;
  for (std::size_t i = 0; i < terrain_.size(); ++i) {
    const auto& [kind, name, points] = terrain_[i];
    if (is_line(kind)) {
      for (std::size_t end = 1; end < points.size(); ++end) {
        segments.push_back({points[end - 1], points[end]});
        lines_.push_back({segments.back(), kind, i, doors_.size()});
      }
      if (kind == TerrainKind::door) doors_.push_back(i);
    } else if (!points.empty()) {
      const auto [left, right] = std::ranges::minmax(points, {}, &Point::x);
      const auto [top, bottom] = std::ranges::minmax(points, {}, &Point::y);
      areas_.push_back({kind, i, {left.x, top.y}, {right.x, bottom.y}});
    }
  }
  grid_ = SegmentGrid(segments, far_corner);
}

bool Ground::Area::may_meet(Segment line, Length margin) const {
  return std::max(line.from.x, line.to.x) + margin.mm >= top_left.x &&
         std::min(line.from.x, line.to.x) - margin.mm <= bottom_right.x &&
         std::max(line.from.y, line.to.y) + margin.mm >= top_left.y &&
         std::min(line.from.y, line.to.y) - margin.mm <= bottom_right.y;
}

bool Ground::on_table(Point point) const {
  return point.x >= 0 && point.y >= 0 && point.x <= far_corner_.x && point.y <= far_corner_.y;
}

const Terrain* Ground::area_at(TerrainKind kind, Point point) const {
  for (const auto& area : areas_) {
    const auto& terrain = terrain_[area.terrain];
    if (area.kind == kind && area.may_meet({point, point}) && contains(terrain.points, point)) return &terrain;
  }
  return nullptr;
}

const Terrain* Ground::obstacle_at(Point point) const {
  const Terrain* found = nullptr;
  any_line({point, point}, {}, [&](const Line& line) {
    if (line.kind != TerrainKind::hedge && lies_on(point, line.segment)) found = &terrain_[line.terrain];
    return found != nullptr;
  });
  return found != nullptr ? found : area_at(TerrainKind::water, point);
}

Micrometres Ground::length_in(Segment line, TerrainKind kind, TerrainKind or_kind) const {
  // Measured from the same end either way, so that rounding cannot make sight one-sided.
  if (line.to < line.from) std::swap(line.from, line.to);
  std::vector<Stretch> stretches;
  for (const auto& area : areas_) {
    if ((area.kind == kind || area.kind == or_kind) && area.may_meet(line)) {
      add_stretches_inside(line, terrain_[area.terrain].points, stretches);
    }
  }
  return stretches.empty() ? 0 : std::max<Micrometres>(total_length(std::move(stretches)) - rounding_error, 0);
}

bool Ground::sight(Point a, Point b, const Doors& open, Length wood_depth, SightHint* hint) const {
  const Segment look{a, b};
  const auto blocks = [&](const Line& line) {
    if (!line.stops_sight(open) || !touch(look, line.segment)) return false;
    if (hint != nullptr) hint->wall = static_cast<std::uint32_t>(&line - lines_.data());
    return true;
  };
  if ((hint != nullptr && hint->wall && blocks(lines_[*hint->wall])) || any_line(look, {}, blocks)) return false;
  return within(a, b, wood_depth) ||
         length_in(look, TerrainKind::wood, TerrainKind::wood) <= Micrometres{wood_depth.mm} * 1000;
}

const Terrain* Ground::barrier(Segment line, const Doors& open) const {
  const Line* first = nullptr;
  any_line(line, {}, [&](const Line& other) {
    if (other.stops_movement(open) && touch(line, other.segment) &&
        (first == nullptr || first_touch(line, other.segment) < first_touch(line, first->segment))) {
      first = &other;
    }
    return false;
  });
  return first == nullptr ? nullptr : &terrain_[first->terrain];
}

const Terrain* Ground::obstacle(Segment leg, const Doors& open) const {
  if (const auto* found = barrier(leg, open)) return found;
  for (const auto& area : areas_) {
    const auto& terrain = terrain_[area.terrain];
    if (area.kind == TerrainKind::water && area.may_meet(leg) && touch(leg, terrain.points)) return &terrain;
  }
  return nullptr;
}

Going Ground::going(Segment leg) const {
  // Two lengths of hedge that meet where the leg crosses are one crossing.
  std::vector<Micrometres> crossings;
  any_line(leg, {}, [&](const Line& line) {
    if (line.kind != TerrainKind::hedge || !touch(leg, line.segment) || lies_on(leg.from, line.segment)) return false;
    const auto at = first_touch(leg, line.segment);
    if (std::ranges::none_of(crossings, [&](Micrometres known) { return std::abs(known - at) <= rounding_error; })) {
      crossings.push_back(at);
    }
    return false;
  });
  return {fine_length(leg), length_in(leg, TerrainKind::wood, TerrainKind::rough), static_cast<int>(crossings.size())};
}

std::vector<Point> Ground::strides(Segment leg, Length stride, const Doors& open) const {
  auto points = strides_along(leg, stride);
  constexpr Length rounding{1};
  const auto water_near = [&](const Area& area) {
    return area.kind == TerrainKind::water && area.may_meet(leg, rounding);
  };
  const auto barrier_near = [&](const Line& line) {
    return touch(leg, line.segment) || within(line.segment.from, leg, rounding) ||
           within(line.segment.to, leg, rounding) || within(leg.from, line.segment, rounding) ||
           within(leg.to, line.segment, rounding);
  };
  if (std::ranges::any_of(areas_, water_near) || any_line(leg, rounding, barrier_near)) {
    std::erase_if(points, [&](Point point) {
      return obstacle_at(point) != nullptr || obstacle({leg.from, point}, open) != nullptr;
    });
  }
  return points;
}

bool Ground::in(TerrainKind area, Point point) const { return area_at(area, point) != nullptr; }

bool Ground::near(TerrainKind kind, Point point, Length limit) const {
  if (is_line(kind)) {
    return any_line({point, point}, limit,
                    [&](const Line& line) { return line.kind == kind && within(point, line.segment, limit); });
  }
  return std::ranges::any_of(areas_, [&](const Area& area) {
    return area.kind == kind && area.may_meet({point, point}, limit) &&
           within(point, terrain_[area.terrain].points, limit);
  });
}

bool Ground::screened(Segment line, Length limit) const {
  std::vector<std::size_t> beside;
  any_line({line.to, line.to}, limit, [&](const Line& other) {
    const bool screens = other.kind == TerrainKind::hedge || other.kind == TerrainKind::window;
    if (screens && within(line.to, other.segment, limit)) beside.push_back(other.terrain);
    return false;
  });
  return !beside.empty() && any_line(line, {}, [&](const Line& other) {
    return std::ranges::find(beside, other.terrain) != beside.end() && touch(line, other.segment);
  });
}

std::vector<Point> Ground::corners_near(Point point, Length limit, const Doors& open) const {
  std::vector<Point> corners;
  any_line({point, point}, limit, [&](const Line& line) {
    for (const auto end : {line.segment.from, line.segment.to}) {
      if (line.stops_sight(open) && within(point, end, limit)) corners.push_back(end);
    }
    return false;
  });
  std::ranges::sort(corners);
  corners.erase(std::unique(corners.begin(), corners.end()), corners.end());
  return corners;
}

std::string_view word_for(TerrainKind kind) {
  constexpr std::array<std::string_view, 7> words{"wall", "door", "window", "hedge", "wood", "rough", "water"};
  return words.at(static_cast<std::size_t>(kind));
}

std::string in_words(const Terrain& terrain) {
  if (!terrain.name.empty()) return terrain.name;
  return (terrain.kind < TerrainKind::rough ? "a " : "") + std::string(word_for(terrain.kind));
}

}  // namespace starshell
