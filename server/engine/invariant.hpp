// What must hold of a game. A breach freezes that game and no other.
#pragma once

#include <stdexcept>

namespace starshell {

// Its message is fixed text with nothing of the game in it, so it may be logged.
class BrokenInvariant : public std::logic_error {
 public:
  using std::logic_error::logic_error;
};

inline void ensure(bool holds, const char* what) {
  if (!holds) throw BrokenInvariant(what);
}

}  // namespace starshell
