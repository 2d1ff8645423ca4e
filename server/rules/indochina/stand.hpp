// A stand, and the works that a side may have laid: what the truth, a scenario and a viewer's knowledge all hold.
#pragma once

#include "indochina/tables.hpp"
#include "indochina/terrain.hpp"

namespace starshell::indochina {

// Also the effect of fire, in which `fit` is none.
enum class Morale { fit, pinned, suppressed, killed };

// When a stand fires at an enemy that moves.
struct Watch {
  enum class When { at_will, within, feature, hold };

  When when = When::at_will;
  int which = 0;  // the bases, or the feature

  bool operator==(const Watch&) const = default;
};
BOOST_DESCRIBE_STRUCT(Watch, (), (when, which))

struct Stand {
  // What an enemy sees of it once it is revealed.
  SideId side{};
  std::string label;
  std::size_t type = 0;
  Quality quality = Quality::average;
  Morale morale = Morale::fit;
  int facing = 0;
  bool hugging = false;
  bool no_fire = false;
  bool spider_hole = false;
  bool bazooka = false;
  bool underground = false;
  bool immobilised = false;
  int track_hits = 0;

  // The rest is for its own side.
  bool hidden = false;
  bool phantom = false;  // the umpire's: shown to the enemy alone
  std::string name;
  std::string platoon;
  int company = 0;
  Watch watch;
  bool ladders = false;
  int satchels = 0;
  int flares = 0;
  std::size_t battery = 0;
  int missions = 0;
  std::vector<Point> registered;
  std::string aboard;   // the label of its vehicle
  std::string section;  // of the tunnel
  bool tunnel_squad = false;
  bool through_wire = false;  // it has passed the throw for the wire that it stands in
  std::vector<std::size_t> searched;
  std::uint32_t reacted_to = 0;  // a bit for each stand of the move that is being made

  // In this initiative.
  bool moved = false;
  bool stuck = false;
  bool fired_main = false;
  bool fired_at = false;
  bool called = false;  // or sent up a flare
  bool has_searched = false;

  bool operator==(const Stand&) const = default;
};
BOOST_DESCRIBE_STRUCT(Stand, (),
                      (side, label, type, quality, morale, facing, hugging, no_fire, spider_hole, bazooka, underground,
                       immobilised, track_hits, hidden, phantom, name, platoon, company, watch, ladders, satchels,
                       flares, battery, missions, registered, aboard, section, tunnel_squad, through_wire, searched,
                       reacted_to, moved, stuck, fired_main, fired_at, called, has_searched))

struct Hazard {
  enum class Kind { wire, punji, mines };

  Kind kind = Kind::wire;
  std::optional<SideId> side;  // whose troops know the way through; none if it was never concealed
  Polygon outline;
  bool found = true;

  bool threatens(SideId mover) const { return side != mover; }
  bool operator==(const Hazard&) const = default;
};
BOOST_DESCRIBE_STRUCT(Hazard, (), (kind, side, outline, found))

inline constexpr std::array<std::string_view, 3> hazard_words{"wire", "punji", "mines"};

// One section of a tunnel.
struct Section {
  SideId side{};
  std::string name;
  Point at;
  bool mouth = false;
  bool blocked = false;
  std::vector<std::string> next;  // the sections to either side
  bool found = false;             // by the enemy: its name, its place and its mouth
  bool entered = false;           // by the enemy, who then knows where it leads

  bool open() const { return mouth && !blocked; }
  bool operator==(const Section&) const = default;
};
BOOST_DESCRIBE_STRUCT(Section, (), (side, name, at, mouth, blocked, next, found, entered))

}  // namespace starshell::indochina
