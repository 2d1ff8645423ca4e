// What a hit is worth to the `hard` computer player, given the score and the time left. See weights.hpp for units.
#pragma once

#include "night/suspects.hpp"

namespace starshell::night {

class Stakes {
 public:
  Stakes(const Outlook& outlook, std::span<const Suspect> suspects);

  bool last_turn() const { return last_turn_; }  // for certain
  bool ahead_on_kills() const { return kills_ > tally_.lost; }

  // The bounty is what a kill is worth beyond the man.
  int harm_of_a_hit(Wound wound, int bounty) const;
  int harm_to(const Details& enemy, int bounty) const;
  int harm_to_own(const Details& man) const;

 private:
  const Conditions& night_;
  const Tally::Own& tally_;
  int kills_;
  bool last_turn_;
  int wounds_count_;  // per cent of what they would early in the game
  int ferocity_;
};

}  // namespace starshell::night
