// How the computer is to play.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

namespace starshell {

// A rule set with one computer player plays the same at both.
enum class Level { easy, hard };

struct Opponent {
  Level level = Level::easy;
  // Verbs that it may not use, to measure what they are worth.
  std::vector<std::string> forbidden;

  bool may(std::string_view verb) const { return std::ranges::find(forbidden, verb) == forbidden.end(); }
};

}  // namespace starshell
