// What a scenario fixes: the setting, which is no secret, and the forces, which are.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/viewer.hpp"
#include "geometry/light.hpp"
#include "night/conditions.hpp"

namespace starshell {
struct Heading;
}

namespace starshell::night {

class Routes;

struct Lamp {
  std::string name;
  std::string kind;
  Pool pool;
};

struct Objective {
  std::string name;
  Point at;
  Length radius;
  int points = 0;
};

struct Camp {
  std::string name;
  Polygon zone;
};

struct Setting {
  Tables tables;
  std::optional<Night> night;  // none if it is diced
  bool blind = false;
  int turns = 0;
  Ground ground;
  Doors doors;  // as they start
  std::vector<Lamp> lamps;
  std::vector<Objective> objectives;
  std::vector<Camp> sides;
  std::shared_ptr<const Routes> routes;  // for the computer player

  const Camp& side(SideId id) const { return sides[index(id)]; }
};

// The value is what it adds to a die.
enum class Quality { green = -1, regular, veteran };

// What an enemy learns of a figure by spotting it.
struct Likeness {
  std::string name;
  std::size_t weapon = 0;
  Quality quality = Quality::regular;
};

struct Skills {
  int listen_and_observe = 0;
  int evade = 0;

  bool operator==(const Skills&) const = default;
};

// What the file says of one marker.
struct Placing {
  std::optional<int> number;
  std::optional<Point> at;
};

struct Figure {
  Likeness likeness;
  Skills skills;
  std::size_t section = 0;
  bool leader = false;
  Placing placing;
};

struct Force {
  std::vector<std::string> sections;
  std::vector<Figure> figures;                        // section by section, as listed
  std::optional<std::vector<Placing>> false_markers;  // in place of the marker factor
  int carcass = 0;
};

struct Setup {
  Setting setting;
  std::vector<Force> forces;

  const Force& force(SideId side) const { return forces[index(side)]; }
};

// Of use only if the file turns out to be sound.
Setup read_setup(const Field& scenario, const Field& tables, const Heading& heading);

// Where automatic deployment may put a marker: points of the zone that can be stood on, no two of them in contact.
std::vector<Point> places_in(const Polygon& zone, const Ground& ground, Length contact);

std::string_view in_words(Quality quality);

}  // namespace starshell::night
