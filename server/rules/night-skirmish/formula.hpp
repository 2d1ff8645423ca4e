// Dice as wargamers write them: "2d6+1".
#pragma once

#include <string_view>

#include "common/refusal.hpp"
#include "engine/dice.hpp"

namespace starshell::night {

struct Formula {
  int count = 0;  // none for a plain number
  int sides = 6;
  int add = 0;

  int least() const { return count + add; }
  int most() const { return count * sides + add; }

  // A plain number throws nothing.
  int thrown(Dice& dice, std::string_view purpose, Audience audience) const;
};

// "d6", "2D6 + 1", "7 + d4": one kind of dice, and any numbers to add or take off.
OrRefusal<Formula> read_formula(std::string_view text);

std::string to_text(const Formula& formula);

}  // namespace starshell::night
