// A table's terrain, and what it does to sight and movement.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "geometry/segment_grid.hpp"

namespace starshell {

// The first four are lines and the rest are areas.
enum class TerrainKind { wall, door, window, hedge, wood, rough, water };

constexpr bool is_line(TerrainKind kind) { return kind <= TerrainKind::hedge; }

struct Terrain {
  TerrainKind kind = TerrainKind::wall;
  std::string name;
  std::vector<Point> points;
};

// Whether each door stands open, in the order in which the terrain lists them.
using Doors = std::vector<bool>;

// What lies along one straight leg.
struct Going {
  Micrometres length = 0;
  Micrometres slow = 0;  // of which in wood or rough
  int hedges = 0;
};

// Where to look first. A piece that walks on is usually hidden by the wall that hid it a stride ago.
struct SightHint {
  std::optional<std::uint32_t> wall;
};

class Ground {
 public:
  Ground() = default;
  Ground(Point far_corner, std::vector<Terrain> terrain);

  Point far_corner() const { return far_corner_; }
  const std::vector<Terrain>& terrain() const { return terrain_; }
  std::size_t door_count() const { return doors_.size(); }
  const Terrain& door(std::size_t door) const { return terrain_[doors_[door]]; }

  bool on_table(Point point) const;

  // The wall, door, window or water that keeps a piece from standing here. A door counts even when it is open, so
  // that closing it never shuts on anybody.
  const Terrain* obstacle_at(Point point) const;

  // Symmetric. Any touch of a wall or closed door blocks it, and so does more than `wood_depth` of wood.
  bool sight(Point a, Point b, const Doors& open, Length wood_depth, SightHint* hint = nullptr) const;

  // The first wall, window or closed door that the line touches.
  const Terrain* barrier(Segment line, const Doors& open) const;

  // That, or else water.
  const Terrain* obstacle(Segment leg, const Doors& open) const;

  // A hedge is paid for on reaching it, so one at the leg's start is not counted.
  Going going(Segment leg) const;

  // The leg in strides, without any that rounding has put on or beyond an obstacle. The leg must be clear.
  std::vector<Point> strides(Segment leg, Length stride, const Doors& open) const;

  bool in(TerrainKind area, Point point) const;
  bool near(TerrainKind kind, Point point, Length limit) const;

  // Whether the line crosses a hedge or window that is within the limit of the line's end.
  bool screened(Segment line, Length limit) const;

  // The ends of the walls and closed doors near a point: where shadows begin.
  std::vector<Point> corners_near(Point point, Length limit, const Doors& open) const;

 private:
  struct Line {
    Segment segment;
    TerrainKind kind = TerrainKind::wall;
    std::size_t terrain = 0;
    std::size_t door = 0;

    bool stops_sight(const Doors& open) const {
      return kind == TerrainKind::wall || (kind == TerrainKind::door && !open[door]);
    }
    bool stops_movement(const Doors& open) const { return kind == TerrainKind::window || stops_sight(open); }
  };

  struct Area {
    TerrainKind kind = TerrainKind::wood;
    std::size_t terrain = 0;
    Point top_left;
    Point bottom_right;

    bool may_meet(Segment line, Length margin = {}) const;
  };

  template <class Predicate>
  bool any_line(Segment near, Length margin, Predicate holds) const {
    return !lines_.empty() && grid_.any_near(near, margin, [&](std::uint32_t i) { return holds(lines_[i]); });
  }

  const Terrain* area_at(TerrainKind kind, Point point) const;
  Micrometres length_in(Segment line, TerrainKind kind, TerrainKind or_kind) const;

  Point far_corner_;
  std::vector<Terrain> terrain_;
  std::vector<std::size_t> doors_;
  std::vector<Line> lines_;
  std::vector<Area> areas_;
  SegmentGrid grid_;
};

// "wall", "door".
std::string_view word_for(TerrainKind kind);

// For a sentence: "Mill door", "a wall", "water".
std::string in_words(const Terrain& terrain);

}  // namespace starshell
