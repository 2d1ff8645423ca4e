// Telling play since a game was last restored from play before that.
#pragma once

#include <cstdint>

namespace starshell {

// A restore moves the numbers of a game's goes to the run of this many that its fresh value picks.
inline constexpr std::uint32_t goes_in_an_era = 100'000;

// 0 for a game that has never been restored.
constexpr std::uint32_t era_of(std::uint32_t go) { return go / goes_in_an_era; }

}  // namespace starshell
