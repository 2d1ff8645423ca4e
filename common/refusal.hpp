// A "no" as a value, with a reason that a person can act on.
#pragma once

#include <fmt/core.h>

#include <string>
#include <tl/expected.hpp>
#include <utility>

namespace starshell {

struct Refusal {
  std::string reason;
};

template <class T>
using OrRefusal = tl::expected<T, Refusal>;

template <class... Args>
tl::unexpected<Refusal> refuse(fmt::format_string<Args...> reason, Args&&... args) {
  return tl::unexpected(Refusal{fmt::format(reason, std::forward<Args>(args)...)});
}

// Hands a refusal on to a caller that returns another type.
template <class T>
tl::unexpected<Refusal> refuse(const OrRefusal<T>& refused) {
  return tl::unexpected(refused.error());
}

}  // namespace starshell
