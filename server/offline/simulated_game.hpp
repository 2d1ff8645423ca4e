// One game of the computer against itself, and what an onlooker who saw everything would note of it.
#pragma once

#include <map>
#include <span>
#include <vector>

#include "common/place.hpp"
#include "engine/match.hpp"

namespace starshell {

// How often something happened at each place.
using Counts = std::map<Point, int>;

struct SimulatedGame {
  std::vector<SideId> winners;
  int orders = 0;
  int turns = 0;
  std::vector<int> strength;  // by side: the real pieces that it ever had
  std::vector<int> losses;
  Counts spotted;
  Counts fell;
};

// `players` has one for each side. The table is looked at after each side's turn or, if `closely`, after each order,
// which is slower and places things exactly. Neither changes the game.
OrRefusal<SimulatedGame> simulate_game(const Scenario& scenario, std::span<const Opponent> players, std::uint64_t seed,
                                       bool closely);

}  // namespace starshell
