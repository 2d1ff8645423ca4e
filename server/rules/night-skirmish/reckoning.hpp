// The quick sums by which the `hard` computer player judges a roll. Chances are in 100.
#pragma once

#include "night/contests.hpp"

namespace starshell::night {

// The first worth with that chance, and otherwise the second.
constexpr int blend(int chance, int then, int otherwise) { return (chance * then + (100 - chance) * otherwise) / 100; }

constexpr int either(int chance, int other_chance) { return chance + (100 - chance) * other_chance / 100; }

// The chance in 100 that a d10 with this much added beats another.
inline int chance_to_win(int edge) {
  const int lead = std::clamp(edge, -9, 10);
  return lead > 0 ? 100 - (10 - lead) * (11 - lead) / 2 : (9 + lead) * (10 + lead) / 2;
}

inline int gain_from_melee(int edge, int harm_done, int harm_taken) {
  return (chance_to_win(edge) * harm_done - chance_to_win(-edge) * harm_taken) / 100;
}

inline int prowess(const Conditions& night, const Details& man) {
  return aptitude_for(Trial::melee, night, man) - (man.wound == Wound::heavy ? night.wounded_melee_penalty : 0);
}

inline Length reach_of_a_charge(const Conditions& night, const Details& man) {
  if (man.wound == Wound::heavy) return night.reach(Pace::slow_march);
  return night.reach(night.top_pace == Pace::slow_march ? Pace::march : Pace::at_the_double);
}

inline int chance_to_spot(const Conditions& night, Length range, int skill) {
  return std::clamp(11 - night.spot_factor + skill - std::max(range.mm - 1, 0) / night.spot_band.mm, 0, 10) * 10;
}

}  // namespace starshell::night
