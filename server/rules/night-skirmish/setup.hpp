// What a scenario fixes: the setting, which is no secret, and the forces and events, which are.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/viewer.hpp"
#include "geometry/light.hpp"
#include "night/conditions.hpp"
#include "night/formula.hpp"

namespace starshell {
struct Heading;
}

namespace starshell::night {

class Routes;

struct Lamp {
  std::string name;
  std::string kind;
  Pool pool;
  bool lit = true;  // as it starts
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
  std::string id;
};

struct Setting {
  Tables tables;
  std::optional<Night> night;  // none if it is diced
  bool blind = false;
  bool lesson = false;  // its messages say who stands where, and count on what the first side's enemies will do
  bool manual = false;  // the players settle shots and fights themselves
  bool free = false;    // they say whose go it is, and how far and how often a piece may act
  Unit unit = Unit::centimetre;
  Formula turns;  // 0 for no limit. Its dice are no secret, but their throw is.
  Ground ground;
  Doors doors;  // as they start
  std::vector<Lamp> lamps;
  std::vector<Objective> objectives;
  std::vector<Camp> sides;
  std::shared_ptr<const Routes> routes;  // for the computer player

  const Camp& side(SideId id) const { return sides[index(id)]; }
  bool own_rules() const { return manual || free; }

  // As orders and reports have them.
  std::string text(Length length) const { return to_text(length, unit); }
  std::string text(Point place) const { return to_text(place, unit); }

  // A scenario that names a moonless night has allowed for its slowness already.
  int turns_on(Night first, int count) const {
    return count + (!night && first == Night::no_moon ? (count + 2) / 3 : 0);
  }
};

// What an enemy learns of a figure by spotting it.
struct Likeness {
  std::string name;
  std::size_t weapon = 0;
  Trait quality;
};

using Skills = std::vector<Trait>;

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
  int men = 1;  // more for a unit
};

// Markers that come on to the table together.
struct Party {
  std::vector<int> figures;                           // in the side's list
  std::optional<std::vector<Placing>> false_markers;  // in place of the marker factor
  Polygon zone;                                       // for those that the file does not place
};

struct Force {
  std::vector<std::string> sections;
  std::vector<Figure> figures;  // section by section, as listed, with those that have yet to arrive
  Party first;                  // that it starts with
  int carcass = 0;
  std::size_t false_markers_to_come = 0;
};

// What a side has done or seen.
enum class Cue {
  acted,
  enemy_seen,
  enemy_spotted,
  false_marker_found,
  spotted,
  false_marker_lost,
  hiding,
  sneaking,
  in_light,
  unloaded,
  wounded,
};

struct Event {
  Formula turn{.add = 1};
  std::optional<Cue> cue;      // from that turn on, it waits for this
  std::optional<SideId> side;  // whose message and reinforcements they are
  std::string message;
  std::optional<Night> night;
  std::vector<std::size_t> lit;  // lamps
  std::vector<std::size_t> doused;
  std::optional<Party> party;
};

struct Setup {
  Setting setting;
  std::vector<Force> forces;
  std::vector<Event> events;

  const Force& force(SideId side) const { return forces[index(side)]; }
};

// Of use only if the file turns out to be sound.
Setup read_setup(const Field& scenario, const Field& tables, const Heading& heading);

// Where automatic deployment may put a marker: points of the zone that can be stood on, no two of them in contact.
std::vector<Point> places_in(const Polygon& zone, const Ground& ground, Length contact);

}  // namespace starshell::night
