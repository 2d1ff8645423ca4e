// A scenario's timed events: reading them, and making them happen.
#pragma once

#include "night/state.hpp"

namespace starshell::night {

class ForceReader;

// A number of turns, or dice for one.
std::optional<Formula> read_turn(const Field& field);

// The rest of the setup is complete.
std::vector<Event> read_events(const Field& scenario, const Heading& heading, const Setting& setting,
                               ForceReader& forces);

// Settles in secret when each event is due.
void set_timetable(const Setup& setup, State& state, Referee& referee);

// Brings about whatever is due by this turn and waits on nothing else.
void run_timetable(const Setup& setup, State& state, Referee& referee);

// Delivers each message whose reader has now done or seen what it waits on.
void take_cues(const Setup& setup, State& state, Referee& referee);

}  // namespace starshell::night
