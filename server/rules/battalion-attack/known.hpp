// What one viewer knows of the battle, and the rules that can be applied from that alone: who can hit what, on what.
#pragma once

#include "battalion/setup.hpp"
#include "engine/dice.hpp"
#include "engine/known.hpp"

namespace starshell::battalion {

// What is printed on a counter, and how it lies. A viewer's copy of a hidden enemy has only the first four.
struct Counter {
  SideId side{};
  std::string label;
  bool hidden = false;
  bool hit = false;  // since its side's last turn ended; everyone saw the die
  Kind kind = Kind::unknown;
  std::size_t company = 0;
  bool spent = false;

  bool platoon() const { return kind == Kind::rifles || kind == Kind::machine_gun; }
  bool operator==(const Counter&) const = default;
};
BOOST_DESCRIBE_STRUCT(Counter, (), (side, label, hidden, hit, kind, company, spent))

struct Tally {
  std::optional<int> track;  // none where it is a secret
  int lost = 0;              // platoons removed or withdrawn
  int lost_unseen = 0;       // those of them that left a marker behind
  int shots = 0;             // the ammunition track
  std::optional<Point> mortar_this_turn;
  std::optional<Point> mortar_last_turn;
  int added = 0;  // platoons that the umpire has brought on, less those that he has taken off

  bool operator==(const Tally&) const = default;
};
BOOST_DESCRIBE_STRUCT(Tally, (), (track, lost, lost_unseen, shots, mortar_this_turn, mortar_last_turn, added))

struct Scene {
  Map map;
  bool zone = false;  // the viewer is deploying

  bool operator==(const Scene&) const = default;
};

struct Situation {
  std::vector<Tally> tallies;
  int in_far_row = 0;

  const Tally& operator[](SideId side) const { return tallies[index(side)]; }
  bool operator==(const Situation&) const = default;
};

using Known = Knowledge<Counter, Scene, Situation>;
using Shown = Seen<Counter>;

std::string name_of(const Counter& counter);  // "platoon 12", "marker 74", "the machine gun"
int points_of(const Setting& setting, const Situation& situation, SideId side);

// What a shot needs on a die, or why it cannot be taken.
struct Aim {
  enum class Bar { none, out_of_range, out_of_sight, check_fire };

  Bar bar = Bar::none;
  int base = 0;
  int terrain = 0, obscured = 0, friends = 0, ranging = 0;  // the penalties

  int needs() const { return base + terrain + obscured + friends + ranging; }
  int sixths() const { return bar == Bar::none ? std::clamp(7 - needs(), 0, 6) : 0; }
  Test test(std::string_view purpose, Audience audience) const;
};

Test assault_test(const Conditions& rules);

// One side's view, with the pieces sorted into friends and enemies. It refers to what it is made from.
struct Outlook {
  Outlook(const Setting& its_setting, const Known& its_knowledge);

  const Setting& setting;
  const Known& known;
  const Conditions& rules = setting.rules;
  const Map& map = known.scene.map;
  SideId side = side_of(known.viewer);
  const Tally& tally = known.situation[side];
  std::vector<const Shown*> friends;  // in order of label
  std::vector<const Shown*> enemies;  // likewise, and only those on the map

  const Shown& operator[](ContactId id) const { return piece_with(known.pieces, id); }
  const Shown* occupant(Point hex) const;
  bool seen_by_enemy(Point hex) const;

  // The empty hexes that a piece could move to, or enter by.
  std::vector<Point> moves_of(const Shown& piece) const;

  // For a platoon of either side, were it to stand at `from`.
  Aim aim(const Counter& firer, Point from, Point to) const;
  // Through the eyes of the fresh platoon that sees best.
  Aim aim_mortar(Point to) const;
  bool mortar_ready() const { return setting[side].mortar && !tally.mortar_this_turn; }
};

}  // namespace starshell::battalion
