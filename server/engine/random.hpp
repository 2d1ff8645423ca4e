// Quick repeatable numbers for the computer player. Never for dice.
#pragma once

#include <cstdint>

namespace starshell {

// SplitMix64, whose sequence, unlike those of the standard distributions, is the same with every compiler.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  std::uint64_t next();
  int below(int limit) { return static_cast<int>(next() % static_cast<std::uint64_t>(limit)); }
  int between(int lowest, int highest) { return lowest + below(highest - lowest + 1); }
  bool percent(int chance) { return below(100) < chance; }

 private:
  std::uint64_t state_;
};

}  // namespace starshell
