// What is the same in every game of turns and points: whose turn comes next, and who has won.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/referee.hpp"

namespace starshell {

// The side whose turn follows this one's, with the count of turns brought on if need be. None after the last turn.
std::optional<SideId> next_to_play(Progress& progress, SideId side);

// Awaits the side, and tells everyone.
void hand_turn_to(Progress& progress, Referee& referee, SideId side, std::string_view name);

struct Score {
  SideId side{};
  std::string name;
  int points = 0;
  std::vector<std::string> reasons;  // "2 kills", "holding the mill (5)"
};

// Reads out the scores, of which there are at least two, and ends the game: the highest wins, and a tie is a draw.
void finish_on_points(Progress& progress, Referee& referee, std::vector<Score> scores);

}  // namespace starshell
