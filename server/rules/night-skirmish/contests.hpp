// Every roll of a night game, as a question built from a few figures. Play puts them to the dice, and odds enumerate
// them.
#pragma once

#include "engine/dice.hpp"
#include "night/known.hpp"

namespace starshell::night {

std::vector<std::string> purposes_of(const Setting& setting);

// Who sees the dice of a shot or a melee. Onlookers in a blind game get the outcome alone.
Audience combat_audience(const Setting& setting, SideId one, SideId other);

// What a man's quality adds to a roll, with his skills if the viewer knows them. 0 for an enemy marker.
int aptitude_for(Trial trial, const Conditions& night, const Details& man);

// True at once for a figure in command.
bool obeys(Dice& dice, const Conditions& night, const Details& figure);

Test spot_test(const Conditions& night, const Details& spotter, Length range);
Test hide_test(const Conditions& night, const Details& piece);
Test sneak_test(const Conditions& night, const Details& piece);

int chance_to_hit(const Table& table, const Shown& shooter, const Shown& target);

// How badly the target is now hurt, or nothing for a miss.
std::optional<Wound> fire(Dice& dice, const Table& table, const Shown& shooter, const Shown& target);

struct Fighter {
  SideId side{};
  const Trait* quality = nullptr;
  Wound wound = Wound::none;
  bool charging = false;           // a spotted figure
  bool surprise = false;           // he was a marker when the charge was ordered
  const Skills* skills = nullptr;  // none if they are not known
};

// As far as the viewer knows him. A marker is taken for an unhurt regular.
Fighter fighter_from(const Setting& setting, const Details& piece);

struct MeleeOutcome {
  Winner winner = Winner::nobody;
  Wound wound = Wound::none;  // how badly the loser is now hurt
};

MeleeOutcome melee(Dice& dice, const Table& table, const Fighter& attacker, const Fighter& defender);

// From the point aimed at to where it lands.
Point carcass_drift(Dice& dice, const Conditions& night, SideId firer);

Night roll_for_the_moon(Dice& dice, const Tables& tables);

}  // namespace starshell::night
