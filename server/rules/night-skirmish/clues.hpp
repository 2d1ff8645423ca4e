// Keeping each side's clues. They rest on its own pieces and its contacts alone, so a player could keep the same.
#pragma once

#include "night/state.hpp"

namespace starshell::night {

// As a marker is turned over. If one enemy marker alone could have seen it, its owner takes that one for real.
void note_turning_over(const Setup& setup, State& state, PieceId piece);

// After a look everywhere. An enemy marker that would have turned over one of the side's, had it been real, is false.
// `touched` must include every marker that a touched piece could spot, if it were real.
void note_what_went_unseen(const Setup& setup, State& state, const Touched& touched);

// Everyone has seen a figure become this marker.
void note_hiding(State& state, SideId hider, int number);

}  // namespace starshell::night
