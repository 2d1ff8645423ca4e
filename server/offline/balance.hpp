// What many simulated games add up to.
#pragma once

#include <string>

#include "offline/simulated_game.hpp"

namespace starshell {

// Percentages.
struct Interval {
  double low = 0;
  double high = 0;
};

// Wilson's 95 % interval for a chance, which unlike the usual one holds near none and all.
Interval confidence(int successes, int trials);

// Whole numbers throughout, so that the order in which games are added makes no difference.
struct Balance {
  explicit Balance(std::size_t sides) : wins(sides), strength(sides), losses(sides) {}

  void add(const SimulatedGame& game);
  std::string text(const Billing& billing, std::uint64_t seed) const;
  std::string json(const Billing& billing, std::uint64_t seed) const;

  int games = 0;
  int draws = 0;
  std::int64_t orders = 0;
  std::map<int, int> lengths;  // games, by their number of turns
  std::vector<int> wins;
  std::vector<std::int64_t> strength;
  std::vector<std::int64_t> losses;
  Counts spotted;
  Counts fell;
};

}  // namespace starshell
