// What one viewer knows of the battle, and what can be told of the ground from that alone.
#pragma once

#include "engine/known.hpp"
#include "indochina/setup.hpp"

namespace starshell::indochina {

struct Wreck {
  Point at;
  std::size_t type = 0;

  bool operator==(const Wreck&) const = default;
};
BOOST_DESCRIBE_STRUCT(Wreck, (), (at, type))

// All that lies on the table but stands and terrain. A viewer's copy lacks the enemy's secrets.
struct Scene {
  std::vector<Hazard> hazards;
  std::vector<Section> sections;
  std::vector<PlannedFire> planned;
  std::vector<Cloud> clouds;
  std::vector<Wreck> wrecks;
  std::vector<Point> flares;
  std::vector<std::size_t> vanished;  // features in which a stand was seen to go to ground
  std::vector<std::size_t> combed;    // features that have been searched with success
  bool night = false;
  int wind = 0;
  std::optional<SideId> zone;  // of a viewer that is deploying

  // Null if it is not there, or not known.
  const Section* section(std::string_view name) const;
  bool operator==(const Scene&) const = default;
};
BOOST_DESCRIBE_STRUCT(Scene, (),
                      (hazards, sections, planned, clouds, wrecks, flares, vanished, combed, night, wind, zone))

struct Tally {
  int lost = 0;                      // the worth of stands that the enemy saw die
  int lost_unseen = 0;               // and of the rest
  int exits = 0;                     // points
  bool asks = false;                 // to be asked about each reaction
  std::vector<int> companies_below;  // those that have sent their one squad into a tunnel

  bool operator==(const Tally&) const = default;
};
BOOST_DESCRIBE_STRUCT(Tally, (), (lost, lost_unseen, exits, asks, companies_below))

// As much of a stand's move as was seen, while its enemy is asked whether to fire.
struct Passage {
  ContactId piece{};
  std::vector<Point> points;
  std::uint32_t bit = 0;  // its own in `reacted_to`

  bool operator==(const Passage&) const = default;
};

struct Situation {
  SideId initiative{};
  std::optional<int> orders_given;  // only for the side that has it
  std::array<Tally, 2> tallies;
  bool asking = false;
  std::vector<Passage> passages;
  bool night = false;
  int wind = 0;

  const Tally& operator[](SideId side) const { return tallies.at(index(side)); }
  bool operator==(const Situation&) const = default;
};

using Known = Knowledge<Stand, Scene, Situation>;
using Shown = Seen<Stand>;

std::string watch_in_words(const Setting& setting, const Watch& watch);  // "fire within 4 bases"

// Whether it matters which way it faces.
bool has_front(const Setting& setting, const Stand& stand);

enum class Cover { open, cover, bunker, impervious };

// A stand at a place, which need not be where it is now.
struct Posted {
  const Stand& stand;
  Point at;
};

inline Posted posted(const Shown& piece) { return {piece.details, *piece.at}; }
inline bool on_surface(const Shown& piece) { return piece.at && !piece.details.underground; }

// The rules of sight and cover. They use nothing of the scene that is a secret.
struct Battlefield {
  const Setting& setting;
  const Scene& scene;
  const Tables& rules = setting.rules;
  const Table& table = setting.table;

  const Type& type(const Stand& stand) const { return setting.type_of(stand); }
  std::string name(const Stand& stand) const;  // "rifles 3", "HMG B"

  bool sees(Point from, Point to) const;
  bool sees(Point from, const Feature& feature) const;
  bool covers(const Posted& firer, Point to) const;  // with its arc
  bool in_smoke(Point at) const;
  bool screens_retreat(Point from, Point at) const;
  bool lit(Point at) const;
  Cover cover_of(const Posted& target, bool from_artillery) const;

  // Where a battery's fire falls. Smoke lies along the wind, and high explosive along the firer's own edge.
  Box sheaf(SideId side, std::size_t battery, Point at, bool smoke) const;
  bool under(const Box& sheaf, Point at) const { return sheaf.grown(rules.half_base() - Length{1}).holds(at); }

  // Places round one, a base apart and the nearest first. Those in the same feature come before the rest.
  std::vector<Point> places_round(Point at) const;
  Point free_place(Point near, std::span<const Point> taken) const;
  bool is_free(Point at, std::span<const Point> taken) const;
};

// One side's view, with the pieces sorted into friends and enemies. It refers to what it is made from.
struct Outlook : Battlefield {
  Outlook(const Setting& its_setting, const Known& its_knowledge);

  const Known& known;
  SideId side;
  std::vector<const Shown*> friends;
  std::vector<const Shown*> enemies;  // only those on the surface

  const Shown& operator[](ContactId id) const { return piece_with(known.pieces, id); }
  const Type& type_of(const Shown& piece) const { return type(piece.details); }
  std::string name_of(const Shown& piece) const { return name(piece.details); }
  const Shown* own(std::string_view label) const;
  std::vector<const Shown*> passengers_of(const Shown& vehicle) const;

  // The unsuppressed leader of its platoon, if he is within a base. A leader is his own.
  const Shown* leader_beside(const Shown& piece) const;
  // It and all who could move or fire with it.
  std::vector<const Shown*> group_of(const Shown& piece) const;
  bool enemy_in_sight(Point from) const;
};

}  // namespace starshell::indochina
