// Exact questions about segments and polygons on the millimetre grid.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "common/place.hpp"

namespace starshell {

struct Segment {
  Point from;
  Point to;
};

using Polygon = std::vector<Point>;

// Distances along a line that must be added up are kept finer than a Length, and rounded once.
using Micrometres = std::int64_t;

struct Stretch {
  Micrometres from = 0;
  Micrometres to = 0;
};

constexpr std::int64_t cross(Point a, Point b) { return std::int64_t{a.x} * b.y - std::int64_t{a.y} * b.x; }
constexpr std::int64_t dot(Point a, Point b) { return std::int64_t{a.x} * b.x + std::int64_t{a.y} * b.y; }

Micrometres fine_length(Segment segment);

bool lies_on(Point point, Segment segment);

// Whether they share any point, ends included.
bool touch(Segment a, Segment b);

// How far along `line` it first touches `other`. They must touch.
Micrometres first_touch(Segment line, Segment other);

bool within(Point point, Segment segment, Length limit);

// To the nearest millimetre.
Point nearest_point(Segment segment, Point point);

// The point that far from `from` in the direction of `to`, to the nearest millimetre. It may lie beyond `to`.
Point point_along(Segment segment, Length how_far);

// Points along the segment, each at most `stride` from the last, ending with its end. Their spacing does not depend
// on the segment's length, so a move that is cut short does not betray where it was going.
std::vector<Point> strides_along(Segment segment, Length stride);

// A vector 16,384 long on a bearing in degrees, clockwise from north, which is up.
Point heading(int degrees);

// The edge is part of the polygon.
bool contains(std::span<const Point> polygon, Point point);

bool within(Point point, std::span<const Point> polygon, Length limit);

bool touch(Segment segment, std::span<const Point> polygon);

// Adds the stretches of the line that lie in the polygon.
void add_stretches_inside(Segment line, std::span<const Point> polygon, std::vector<Stretch>& stretches);

// Their length, with overlaps counted once.
Micrometres total_length(std::vector<Stretch> stretches);

}  // namespace starshell
