// What can be seen from where: the dark, and the smoke, light and gunfire that change it.
#pragma once

#include <algorithm>

#include "company/setup.hpp"
#include "engine/described.hpp"

namespace starshell::company {

// Smoke or illumination, and the side that dices for its going.
struct Cloud {
  Point at;
  SideId side{};

  auto operator<=>(const Cloud&) const = default;
};
BOOST_DESCRIBE_STRUCT(Cloud, (), (at, side))

// Each list is sorted. All is public but the fire markers, of which a viewer has those that it can see.
struct Sky {
  int visual_range = 0;
  std::vector<Cloud> smoke;
  std::vector<Cloud> lights;
  std::vector<Point> flames;  // lit by their own flamethrowers until this turn ends
  std::vector<Point> fire_markers;

  bool smoky(Point square) const;
  bool lit(Point square) const;

  bool operator==(const Sky&) const = default;
};
BOOST_DESCRIBE_STRUCT(Sky, (), (visual_range, smoke, lights, flames, fire_markers))

// Adds to a sorted list what is not in it already.
template <class T>
void add_once(std::vector<T>& sorted, const T& item) {
  const auto place = std::lower_bound(sorted.begin(), sorted.end(), item);
  if (place == sorted.end() || *place != item) sorted.insert(place, item);
}

class Sight {
 public:
  Sight(const Setting& setting, const Sky& sky) : setting_(setting), sky_(sky) {}

  // Whether there would be a line of sight by day. It is the same both ways.
  bool clear(Point from, Point to) const;
  // Whether the dark would let troops be made out, given a line of sight.
  bool makes_out(Point from, Point to) const;
  bool sees(Point from, Point to) const { return makes_out(from, to) && clear(from, to); }

  // A lit square that is fired on sees the gunfire, however far off.
  bool sees_gunfire(Point target) const { return setting_.night == Night::advanced && sky_.lit(target); }
  // On the darkest nights, whether a tank or gun that fires from beyond visual range gives itself away.
  bool sees_gun_flash(Point from, Point gun) const;

 private:
  const Setting& setting_;
  const Sky& sky_;
};

}  // namespace starshell::company
