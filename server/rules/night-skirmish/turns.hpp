// The order of play, from deployment to the result.
#pragma once

#include "night/state.hpp"

namespace starshell::night {

// The side has finished deploying, or closes its turn.
void close_turn(const Setup& setup, State& state, Referee& referee, SideId side);

// Awaits the side, in the present turn.
void begin_go(const Setup& setup, State& state, Referee& referee, SideId side);

// With a free sequence, a turn closes for all sides at once.
void close_free_turn(const Setup& setup, State& state, Referee& referee);

}  // namespace starshell::night
