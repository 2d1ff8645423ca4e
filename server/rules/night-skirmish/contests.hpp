// Every roll of a night game, as a question built from a few figures. Play puts them to the dice, and odds enumerate
// them.
#pragma once

#include "engine/dice.hpp"
#include "night/known.hpp"

namespace starshell::night {

std::vector<std::string> purposes_of(const Setting& setting);

// Who sees the dice of a shot or a melee. Onlookers in a blind game get the outcome alone.
Audience combat_audience(const Setting& setting, SideId one, SideId other);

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
  Quality quality = Quality::regular;
  Wound wound = Wound::none;
  bool charging = false;  // a spotted figure
  bool surprise = false;  // he was a marker when the charge was ordered
};

struct MeleeOutcome {
  Winner winner = Winner::nobody;
  Wound wound = Wound::none;  // how badly the loser is now hurt
};

MeleeOutcome melee(Dice& dice, const Table& table, const Fighter& attacker, const Fighter& defender);

// From the point aimed at to where it lands.
Point carcass_drift(Dice& dice, const Conditions& night, SideId firer);

Night roll_for_the_moon(Dice& dice, const Tables& tables);

std::string_view in_words(Wound wound);  // "lightly wounded"

}  // namespace starshell::night
