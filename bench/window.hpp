// The measured part of a run, which is the same for the server and for the bare relay.
#pragma once

#include "bench/bout.hpp"
#include "bench/gauges.hpp"
#include "bench/trials.hpp"

namespace starshell::bench {

Clock::duration duration_of(double seconds);
double share(std::uint64_t total, std::uint64_t among);

// Runs the loop, on which play has begun, through the warm-up and then the measured time.
Figures measure(const Trial& trial, Loop& loop, pid_t server, Tally& tally);

}  // namespace starshell::bench
