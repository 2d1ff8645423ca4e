// Writing what a player has declared into the true state.
#pragma once

#include "night/state.hpp"

namespace starshell::night {

void record(const Setup& setup, State& state, Referee& referee, SideId side, const Declaration& declaration);

}  // namespace starshell::night
