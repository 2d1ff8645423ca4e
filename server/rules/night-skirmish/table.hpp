// The table as it stands: the setting with the moon, the doors and the lights. All of it is known to everyone.
#pragma once

#include "engine/described.hpp"
#include "night/setup.hpp"

namespace starshell::night {

struct Carcass {
  Point at;
  SideId side{};
  int turn = 0;  // in which it was fired

  bool operator==(const Carcass&) const = default;
};
BOOST_DESCRIBE_STRUCT(Carcass, (), (at, side, turn))

struct Scene {
  Night night = Night::half_moon;
  Doors open;
  std::vector<bool> burning;  // for each lamp
  std::vector<Carcass> carcasses;

  bool operator==(const Scene&) const = default;
};
BOOST_DESCRIBE_STRUCT(Scene, (), (night, open, burning, carcasses))

// Refers to its setting and scene, which must outlive it.
class Table {
 public:
  Table(const Setting& setting, const Scene& scene) : setting_(setting), scene_(scene) {}

  const Setting& setting() const { return setting_; }
  const Scene& scene() const { return scene_; }
  const Ground& ground() const { return setting_.ground; }
  const Conditions& night() const { return setting_.tables.on(scene_.night); }
  const Weapon& weapon(const Likeness& figure) const { return setting_.tables.weapons[figure.weapon]; }

  std::string text(Length length) const { return setting_.text(length); }
  std::string text(Point place) const { return setting_.text(place); }

  // How far one order may take a piece. With a free sequence, that is from any corner round to the opposite one.
  Length reach(Pace pace) const {
    return setting_.free ? Length{ground().far_corner().x + ground().far_corner().y} : night().reach(pace);
  }
  // Friends stand farther apart than this. Other rules may have them base to base.
  Length spacing() const { return setting_.free ? Length{10} : night().contact; }

  bool sight(Point a, Point b, SightHint* hint = nullptr) const {
    return ground().sight(a, b, scene_.open, night().wood_depth, hint);
  }

  // Near enough, with no wall, window or closed door between.
  bool in_contact(Point a, Point b) const {
    return within(a, b, night().contact) && ground().barrier({a, b}, scene_.open) == nullptr;
  }
  bool at_door(Point point, std::size_t door) const;

  Pool pool_of(const Carcass& carcass) const { return {carcass.at, night().carcass_radius, {}}; }
  bool shines(const Pool& pool, Point point) const {
    return within(pool.at, point, pool.radius) && shines_on(pool, point, ground(), scene_.open, night().wood_depth);
  }
  const Lamp* lamp_over(Point point) const;
  bool under_carcass(Point point) const;
  bool lit(Point point) const { return has_lights() && (lamp_over(point) != nullptr || under_carcass(point)); }

  // Beyond this, only light gives a marker away.
  Length spotting_reach() const { return std::max(night().spot_radius, night().contact); }
  bool has_lights() const { return !setting_.lamps.empty() || !scene_.carcasses.empty(); }
  // A quick first test, which leaves shadows out.
  bool light_may_fall_on(Segment line) const;

  bool has_cover(Point target, Point shooter) const;
  bool hiding_place(Point point) const;

  // A path's length, with what the going adds unless the sequence is free.
  Length cost(std::span<const Point> path) const;

 private:
  const Setting& setting_;
  const Scene& scene_;
};

Point middle_of(const Terrain& terrain);

}  // namespace starshell::night
