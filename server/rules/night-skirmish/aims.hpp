// Where the `hard` computer player is sending each of its pieces.
#pragma once

#include "night/routes.hpp"
#include "night/suspects.hpp"

namespace starshell::night {

struct Aim {
  Point at;
  Length radius;
  int points = 0;  // none if it is the enemy himself
  std::shared_ptr<const Routes::Slope> slope;
  bool first = true;  // of the men who are sent there

  // To the edge of it, round whatever is in the way.
  Length remaining(const Setting& setting, Point from) const;
};

class Aims {
 public:
  Aims(const Outlook& outlook, std::span<const Suspect> suspects);

  Aim of(const Shown& piece) const;

 private:
  void share_out(std::span<const Suspect> suspects, bool men);

  const Outlook& outlook_;
  Point quarry_;                                                  // where there are no objectives
  std::map<ContactId, std::pair<std::size_t, bool>> objectives_;  // and where there are: which, and whether it is first
};

}  // namespace starshell::night
