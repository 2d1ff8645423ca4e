// Why a command ends early, and the exit status that says so.
#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <utility>

namespace starshell::cli {

enum class Exit { done = 0, refused = 1, bad_usage = 2, unreached = 3 };

// Only `Exit::unreached` is worth another try.
struct Stop : std::runtime_error {
  template <class... Args>
  Stop(Exit why, fmt::format_string<Args...> reason, Args&&... args)
      : std::runtime_error(fmt::format(reason, std::forward<Args>(args)...)), status(why) {}

  Exit status;
  bool lasting = false;  // a few seconds will not mend it
};

}  // namespace starshell::cli
