// What a scenario fixes: the table, the weather to come, and the two armies.
#pragma once

#include "geometry/ground.hpp"
#include "mass/look.hpp"
#include "scenario/heading.hpp"

namespace starshell::mass {

// The first side's pieces are numbered from 1 and the second's from 51, so no number says how large an army is.
inline constexpr int numbers_to_a_side = 50;
inline constexpr std::size_t most_landmarks = 100;
inline constexpr std::size_t most_landmark_points = 60;

enum class Cover : std::uint8_t { wood, village, hill };

std::string_view in_words(Cover cover);

struct Landmark {
  Cover cover = Cover::wood;
  std::string name;
  Polygon outline;
  Rectangle bounds;

  Landmark(Cover its_cover, std::string its_name, Polygon its_outline);
};

class Land {
 public:
  Land() = default;
  Land(Point far_corner, std::vector<Landmark> landmarks);

  Point far_corner() const { return screens_.far_corner(); }
  const std::vector<Landmark>& landmarks() const { return landmarks_; }
  // Whatever blocks sight, villages included, as woods.
  const Ground& screens() const { return screens_; }

  bool holds(const Rectangle& shape) const;
  Point nearest_on_table(Point point) const;
  bool in(Cover cover, Point point) const;
  bool dense(Point point) const { return in(Cover::wood, point) || in(Cover::village, point); }
  bool wood_under(const Rectangle& shape) const;
  bool wood_across(Segment line) const;

 private:
  std::vector<Landmark> landmarks_;
  Ground screens_;
};

// Each is due from its turn on, once the one before has happened.
struct Change {
  int turn = 0;
  Weather weather = Weather::daylight;
  std::optional<int> roll;  // what a die must reach, once a turn
};

struct Camp {
  std::string name;
  Polygon zone;  // may be empty if the file places the whole army
  int facing = 0;
};

// No secret.
struct Setting {
  Conditions rules;
  int turns = 0;
  Land land;
  std::vector<Change> changes;
  std::vector<Camp> camps;

  const Camp& operator[](SideId side) const { return camps[index(side)]; }
};

struct Recruit {
  Look look;
  std::string name;  // a character's own, if he has one
  std::string brigade;
  std::optional<Point> at;
};

struct Setup {
  Setting setting;
  std::vector<std::vector<Recruit>> armies;  // the general, the other characters, then the units
};

Setup read_setup(const Field& scenario, const Field& tables, const Heading& heading);

}  // namespace starshell::mass
