// Rectangles with a facing: where their corners lie, how far apart they are, and whether they overlap.
#pragma once

#include <array>

#include "geometry/segment.hpp"

namespace starshell {

// From 0 to 359.
constexpr int compass(int degrees) { return (degrees % 360 + 360) % 360; }

// The bearing of a direction to the nearest degree, clockwise from north. 0 for no direction.
int bearing_of(Point direction);

// An offset turned clockwise, to the nearest millimetre.
Point turned(Point offset, int degrees);

// The offset that goes that far on a bearing.
inline Point along(int bearing, Length how_far) { return turned({0, -how_far.mm}, bearing); }

// Clockwise, so that a face looks 90 degrees further round than the one before.
enum class Face { front, right, rear, left };

// One with no size is a point. Corners are rounded to the millimetre, so two that were set edge to edge on a slant may
// be a little apart, or overlap a little.
class Rectangle {
 public:
  explicit Rectangle(Point centre = {}, int facing = 0, Length width = {}, Length depth = {});

  Point centre() const { return centre_; }
  int facing() const { return facing_; }
  int facing(Face face) const { return compass(facing_ + 90 * static_cast<int>(face)); }
  Length width() const { return width_; }
  Length depth() const { return depth_; }
  Length radius() const { return radius_; }  // no corner is farther from the centre

  // Clockwise from the front left.
  const std::array<Point, 4>& corners() const { return corners_; }
  Segment edge(Face face) const;

  // Between the table and its own frame, in which its centre is 0,0 and it faces north.
  Point to_table(Point local) const { return centre_ + turned(local, facing_); }
  Point to_local(Point point) const { return turned(point - centre_, -facing_); }

  Rectangle at(Point centre) const { return Rectangle(centre, facing_, width_, depth_); }

 private:
  Point centre_;
  int facing_;
  Length width_;
  Length depth_;
  Length radius_;
  std::array<Point, 4> corners_;
};

// The smallest that faces north and holds the points, of which there is at least one.
Rectangle bounds_of(std::span<const Point> points);

// How far another rectangle lies wholly beyond the line of one face. Negative if any of it is on the near side.
Length clearance(const Rectangle& own, Face face, const Rectangle& other);

// The face with the greatest clearance. Front and rear are given a start of `bias` over the flanks.
Face face_toward(const Rectangle& own, const Rectangle& other, Length bias);

// Whether one would have to move more than `slack` to be clear of the other.
bool overlap(const Rectangle& a, const Rectangle& b, Length slack);

// Whether a polygon reaches more than `slack` inside the rectangle.
bool overlap(const Rectangle& rectangle, std::span<const Point> polygon, Length slack);

// From the point of `a` that is nearest `b` to the point of `b` that is nearest `a`: the same two whichever is named
// first. It has no length if they overlap.
Segment shortest_line(const Rectangle& a, const Rectangle& b);

// Between nearest points.
Length distance(const Rectangle& a, const Rectangle& b);
bool within(const Rectangle& a, const Rectangle& b, Length limit);

}  // namespace starshell
