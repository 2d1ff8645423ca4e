// Going on with a game from a saved copy, when its seats may have seen what came after.
#pragma once

#include "engine/match.hpp"

namespace starshell {

// Everyone is told. The fresh bytes go into the dice as a claim's contribution does, so no roll that has been seen
// comes again, and they pick a new era, so no order written earlier is played. The match must be of a make_scenario
// scenario.
Step go_on_restored(const Match& match, std::string_view fresh);

}  // namespace starshell
