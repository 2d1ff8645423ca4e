// What one viewer knows of the battle.
#pragma once

#include "engine/known.hpp"
#include "mass/battlefield.hpp"

namespace starshell::mass {

// What a unit does when it wins a round of combat.
enum class Stance : std::uint8_t { pursue, stand, fall_back };

std::string_view in_words(Stance stance);

// What a piece has done in this turn.
struct Duty {
  int orders = 0;         // given to it, obeyed or not
  bool finished = false;  // a unit may move no more; a character has moved
  bool silenced = false;  // a character has failed an order
  bool shot = false;      // or tried a spell
  bool fought = false;
  Length pace_left;  // after halting at the sight of an enemy

  bool operator==(const Duty&) const = default;
};
BOOST_DESCRIBE_STRUCT(Duty, (), (orders, finished, silenced, shot, fought, pace_left))

// What only its own side knows of a piece.
struct Papers {
  int number = 0;
  std::string name;  // a character's own
  std::string brigade;
  Stance stance = Stance::pursue;
  Duty duty;
  bool phantom = false;  // the umpire's: shown only to the other side

  bool operator==(const Papers&) const = default;
};
BOOST_DESCRIBE_STRUCT(Papers, (), (number, name, brigade, stance, duty, phantom))

struct Details {
  Look look;
  std::uint32_t letter = 0;  // of an enemy
  int stung = 0;             // unsaved hits from this turn's shooting
  std::optional<Papers> papers;

  bool operator==(const Details&) const = default;
};

std::string label_of(const Details& piece);
std::string title_of(const Conditions& rules, const Details& piece);  // "Spearmen", "Hero Osric"
std::string name_of(const Conditions& rules, const Details& piece);   // "spearmen 4", "enemy knights C"

// An order that belongs to a later phase closes those before it.
enum class Phase : std::uint8_t { command, characters, shooting, combat };

struct Scene {
  Sky sky;
  std::optional<SideId> zone;  // the viewer is deploying in it

  bool operator==(const Scene&) const = default;
};

struct Tally {
  struct Own {
    int units = 0;  // that it began with
    bool operator==(const Own&) const = default;
  };
  int points = 0;
  int units_lost = 0;
  std::optional<Own> own;

  bool operator==(const Tally&) const = default;
};

struct Situation {
  Weather weather = Weather::daylight;
  std::size_t changes = 0;  // of the weather, that have happened
  std::array<Tally, 2> tallies;
  // The rest are known to the side whose turn it is.
  Phase phase = Phase::command;
  bool orders_over = false;

  bool operator==(const Situation&) const = default;
};

using Known = Knowledge<Details, Scene, Situation>;
using Shown = Seen<Details>;

// One side's view as a battlefield, in which a body's key is its place among the known pieces. It refers to what it is
// made from.
struct Outlook {
  Outlook(const Setting& its_setting, const Known& its_knowledge);

  const Setting& setting;
  const Known& known;
  const Conditions& rules = setting.rules;
  SideId side = side_of(known.viewer);
  Phase phase = known.situation.phase;
  Battlefield field;
  Bodies units;       // its own that are on the table, in order of number
  Bodies characters;  // likewise
  Bodies enemies;     // the units in sight, in order of id

  const Shown& operator[](const Body& body) const { return known.pieces[body.key]; }
  const Papers& papers(const Body& own) const { return *(*this)[own].details.papers; }
  const Duty& duty(const Body& own) const { return papers(own).duty; }
  std::string label(const Body& body) const { return label_of((*this)[body].details); }
  std::string name(const Body& body) const { return name_of(rules, (*this)[body].details); }
  std::string labels(std::span<const Body> bodies) const;  // "4,5"
  std::string names(std::span<const Body> bodies) const;
};

}  // namespace starshell::mass
