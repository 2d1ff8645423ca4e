// Where the computer player wants its stands to be, and the next move on the way there.
#pragma once

#include "indochina/orders.hpp"

namespace starshell::indochina {

// The worth of a move that no known enemy can fire at.
inline constexpr int safe_march = 700;

struct March {
  Point to;    // as ordered
  Point ends;  // for the first of the stands
  int worth = 0;
};

// Those that would move with it; none if it cannot.
Stands marching_with(const Outlook& outlook, const Shown& piece);

// None if they are where they should be, or can get no nearer.
std::optional<March> next_march(const Outlook& outlook, const Stands& group);

// The chance in a thousand that known enemies suppress none of the movers.
int safety_of(const Outlook& outlook, const Move& move);

bool hunts_tunnels(const Outlook& outlook);
bool worth_searching(const Outlook& outlook, const Feature& feature);

}  // namespace starshell::indochina
