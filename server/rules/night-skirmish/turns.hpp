// The order of play, from deployment to the result.
#pragma once

#include "night/state.hpp"

namespace starshell::night {

// The side has finished deploying, or closes its turn.
void close_turn(const Setup& setup, State& state, Referee& referee, SideId side);

}  // namespace starshell::night
