// Making a side's markers, numbering them and placing them, none of which may say which are real.
#pragma once

#include "night/state.hpp"

namespace starshell::night {

// Adds the party's pieces to the state, in order of number.
void muster(const Setup& setup, State& state, Referee& referee, SideId side, const Party& party);

// The same during play, when all are placed at once. Gives the new pieces.
std::span<const Piece> bring_on(const Setup& setup, State& state, Referee& referee, SideId side, const Party& party);

// The next unused number of the side's own block.
int draw_number(const Setup& setup, State& state, SideId side);

// Places every marker of the side that is not yet on the table.
void deploy_rest(const Setup& setup, State& state, Referee& referee, SideId side);

}  // namespace starshell::night
