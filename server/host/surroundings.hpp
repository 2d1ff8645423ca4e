// All that the host takes from outside itself. Given the same, two hosts send the same bytes.
#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

#include "engine/match.hpp"

namespace starshell {

using Task = std::function<void()>;

// Each of these runs a task later, never within the call, and may be called from any thread.
struct Threads {
  std::function<void(Task)> home;    // the one thread that owns the connections and live games
  std::function<void(Task)> pool;    // for slow work on immutable values
  std::function<void(Task)> writer;  // for commits
};

// The clock and randomness are used on the home thread alone.
struct Surroundings {
  Threads threads;
  std::function<std::int64_t()> now;  // seconds since 1970
  // Fresh random bytes. `stream` names who they are for, so that a repeatable source can keep one seat's draws from
  // shifting another's.
  std::function<Seed(std::string_view stream)> random;
};

// The system's clock and its cryptographic randomness.
Surroundings real_surroundings(Threads threads);

}  // namespace starshell
