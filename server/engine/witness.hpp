// Playing a finished game again so as to see all of it.
#pragma once

#include "engine/match.hpp"

namespace starshell {

// Begins a game in which the umpire's viewer is told everything even if there is no umpire. Nothing else differs: not a
// face, nor what any other viewer is told. The scenario must be one of make_scenario's.
Step begin_witnessed(const Scenario& scenario, GameOptions options, const Seed& seed);

}  // namespace starshell
