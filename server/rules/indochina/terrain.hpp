// The table's features, and what they and smoke do to sight and movement.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "engine/described.hpp"
#include "engine/viewer.hpp"
#include "geometry/rectangle.hpp"

namespace starshell::indochina {

// Those up to crops block sight, and those up to entrenchment give cover. A road is only drawn.
enum class Land { wood, jungle, building, bunker, hill, crops, rough, entrenchment, paddy, road };

inline constexpr std::array<std::string_view, 10> land_words{"wood",  "jungle", "building",     "bunker", "hill",
                                                             "crops", "rough",  "entrenchment", "paddy",  "road"};

// A rectangle that lies square to the table.
struct Box {
  Point low;
  Point high;

  bool holds(Point at) const { return at.x >= low.x && at.x <= high.x && at.y >= low.y && at.y <= high.y; }
  bool may_meet(Segment line) const;
  bool meets(Segment line) const { return may_meet(line) && touch(line, corners()); }
  Box grown(Length by) const { return {low - Point{by.mm, by.mm}, high + Point{by.mm, by.mm}}; }
  Point middle() const { return {(low.x + high.x) / 2, (low.y + high.y) / 2}; }
  std::array<Point, 4> corners() const { return {low, {high.x, low.y}, high, {low.x, high.y}}; }
  bool operator==(const Box&) const = default;
};
BOOST_DESCRIBE_STRUCT(Box, (), (low, high))

Box box_round(std::span<const Point> points);

struct Feature {
  Land land = Land::wood;
  std::string name;
  Polygon outline;  // empty once the umpire has cleared it
  Box box;
  Point middle;  // inside it
  int room = 0;  // for so many stands

  bool holds(Point at) const { return box.holds(at) && contains(outline, at); }
  bool blocks_sight() const { return land <= Land::crops; }
  bool gives_cover() const { return land <= Land::entrenchment; }
  bool structure() const { return land == Land::building || land == Land::bunker; }
  bool hard_cover() const { return structure() || land == Land::entrenchment; }
  bool close_country() const { return land <= Land::rough && land != Land::hill; }
  bool bars_vehicles() const { return land <= Land::bunker || land == Land::paddy; }
};

Feature make_feature(Land land, std::string name, Polygon outline, Length base);

// A place in the polygon, as near its centre as can be found.
Point middle_of(const Polygon& outline);

// How far along the line it first runs inside the polygon, and how far it then stays there.
std::optional<Stretch> first_stretch(Segment line, const Polygon& outline);

struct Cloud {
  Box box;
  std::optional<SideId> side;  // none for a burning vehicle's, which never lifts and bars nobody

  bool operator==(const Cloud&) const = default;
};
BOOST_DESCRIBE_STRUCT(Cloud, (), (box, side))

struct Table {
  Point far_corner;
  std::vector<Feature> features;

  bool holds(Point at) const { return Box{{}, far_corner}.holds(at); }
  Point nearest_on(Point at) const;

  // The last listed, where they overlap. Never a road.
  const Feature* feature_at(Point at) const;
  std::size_t index_of(const Feature& feature) const { return static_cast<std::size_t>(&feature - features.data()); }

  // Features block sight through them, but not into or out of them.
  bool clear_between(Point a, Point b) const;

  // How far a place is from the north, east, south or west edge.
  int from_edge(Point at, int quarter) const;
};

// A step of this length towards a quarter.
Point step_towards(int quarter, Length length);

// Whether `to` lies in an arc of so many degrees, centred on the facing.
bool in_arc(Point from, int facing, int arc, Point to);

}  // namespace starshell::indochina
