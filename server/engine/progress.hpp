// Whose turn it is and how the game ended: the part of a state that every rule set has, and everybody knows.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "engine/described.hpp"
#include "engine/viewer.hpp"

namespace starshell {

struct Result {
  std::vector<SideId> winners;  // none for a draw
  std::string text;

  bool operator==(const Result&) const = default;
};
BOOST_DESCRIBE_STRUCT(Result, (), (winners, text))

struct Progress {
  int turn = 0;                 // 0 during deployment
  int turns = 0;                // 0 where the last turn is not fixed
  std::uint32_t go = 0;         // counts every side's turns
  std::vector<SideId> playing;  // the sides that have neither resigned nor been beaten, in order
  std::vector<SideId> awaited;
  std::optional<Result> result;

  bool deploying() const { return turn == 0 && !result; }
  bool awaits(Viewer viewer) const { return is_side(viewer) && std::ranges::count(awaited, side_of(viewer)) > 0; }
  bool plays(SideId side) const { return std::ranges::count(playing, side) > 0; }

  // The side that follows this one within a turn, if any does.
  std::optional<SideId> after(SideId side) const {
    const auto next = std::ranges::upper_bound(playing, side);
    return next == playing.end() ? std::nullopt : std::optional(*next);
  }

  void hand_to(SideId side) {
    ++go;
    awaited = {side};
  }

  bool operator==(const Progress&) const = default;
};
BOOST_DESCRIBE_STRUCT(Progress, (), (turn, turns, go, playing, awaited, result))

}  // namespace starshell
