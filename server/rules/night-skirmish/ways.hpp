// The few moves, of all that a piece could make, that the `hard` computer player weighs.
#pragma once

#include "night/prospects.hpp"

namespace starshell {
class Random;
}

namespace starshell::night {

// A move that the piece would not be refused.
struct Way {
  std::vector<Point> path;  // from where it stands
  bool slow = false;        // no faster than a slow march
};

struct Ways {
  std::vector<Way> open;
  std::optional<std::size_t> door;  // a closed one on its route, that it can reach from where it stands
};

Ways ways_for(const Outlook& outlook, const Shown& piece, const Prospects& prospects, Random& random);

}  // namespace starshell::night
