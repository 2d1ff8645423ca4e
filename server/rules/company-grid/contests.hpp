// Every throw that an order makes, as a function of a few figures and the dice. Play and odds both go through these.
#pragma once

#include "company/setup.hpp"
#include "engine/dice.hpp"

namespace starshell::company {

inline constexpr Audience both_sides = Audience::only(attacker) | Audience::only(defender);

struct Motivating {
  int needs = 0;
  Quality quality = Quality::average;
};

// The score for a square so far from its command base, if that is alive.
int motivation_score(const Tables& tables, bool tanks, std::optional<int> from_command);
// The action points won; 0 for a failure.
int motivate(Dice& dice, const Tables& tables, SideId side, const Motivating& square);

// The bases in a square, as whoever sees them can size them up.
struct Target {
  Point at;
  Cover cover = Cover::open;
  int bases = 0;
  int armour = 0;  // 0 unless they are tanks
};

struct Harm {
  int hits = 0;
  int killed = 0;
};

bool can_shoot(const Tables& tables, const Profile& firer, int range, const Target& target);

// Every firer must be able to shoot. The number of dice to hit would tell what is firing, so only its side sees them.
Harm shoot(Dice& dice, const Tables& tables, SideId side, std::span<const Profile> firers, int range,
           const Target& target);

// A mortar's HE. It does nothing to tanks.
Harm bombard(Dice& dice, const Tables& tables, SideId side, Kind mortar, const Target& target);
bool round_arrives(Dice& dice, const Tables& tables, SideId side, Round round);
bool flare_lights(Dice& dice, const Tables& tables, SideId side);

struct Barrage {
  std::string_view drift;  // "short"; empty if it fell true
  std::vector<Point> hit;  // sorted
};
Barrage lay_barrage(Dice& dice, const Setting& setting, SideId side, Point aim);
// What artillery HE does in a square that it hits. There is a die for each base, so only their owner sees them.
Harm shell(Dice& dice, const Tables& tables, SideId owner, const Target& target);

struct Melee {
  int defenders_killed = 0;
  int attackers_killed = 0;
  bool won = false;  // by the attacker
};
Melee assault(Dice& dice, const Tables& tables, int attackers, const Target& target);

int count_down(Dice& dice);

}  // namespace starshell::company
