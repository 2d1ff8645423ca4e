// The odds that one side puts on each enemy piece being a man.
#pragma once

#include "night/known.hpp"

namespace starshell::night {

// Chances are in 100.
struct Suspect {
  const Shown* piece = nullptr;  // which may be only a mark
  Point at;
  int real = 0;
  int evading = 0;

  bool spotted() const { return piece->details.spotted; }
  bool shown() const { return !piece->last_seen; }
};

// Every enemy piece and mark, but for those that are proved false.
std::vector<Suspect> suspects_in(const Outlook& outlook);

// How many men to expect within the radius, in hundredths.
int men_near(std::span<const Suspect> suspects, Point point, Length radius);

}  // namespace starshell::night
