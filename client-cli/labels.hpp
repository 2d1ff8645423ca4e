// Finds room on a map for labels, so that none covers another or the place where a piece stands.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>

#include "common/place.hpp"

namespace starshell::cli {

class Labels {
 public:
  // How much would be lost by writing over a place.
  enum Worth { ground = 0, line = 5, landmark = 12 };

  // Where a piece's sign and label go, side by side.
  struct Berth {
    Point first;
    bool label_first = false;
    int cost = 0;
  };

  // Whether a place is across a wall from the thing being labelled.
  using Beyond = std::function<bool(Point)>;

  explicit Labels(Point size) : size_(size) {}

  void value(Point place, Worth worth) { worth_[place] = worth; }
  Worth worth_at(Point place) const;

  // Every piece's place is reserved before any is given a berth.
  void reserve(Point home) { homes_.insert(home); }
  // The sign is at home if it can be, and otherwise as near as there is room.
  std::optional<Berth> take_berth(Point home, int label_width, const Beyond& beyond);
  // For a name, which is left out unless it covers nothing but ground.
  bool take_spare_room(Point first, int width);

 private:
  bool holds(Point place) const { return place.x >= 0 && place.y >= 0 && place.x < size_.x && place.y < size_.y; }
  std::optional<Berth> try_berth(Point home, Point sign, bool label_first, int label_width) const;

  Point size_;
  std::map<Point, Worth> worth_;
  std::set<Point> homes_;
  std::set<Point> taken_;
  std::set<Point> begins_with_label_;
};

}  // namespace starshell::cli
