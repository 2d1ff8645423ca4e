// The time that a side has for a turn, as it is typed and as it is shown.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "common/refusal.hpp"

namespace starshell {

inline constexpr std::int64_t shortest_turn_seconds = 60;
inline constexpr std::int64_t longest_turn_seconds = std::int64_t{30} * 24 * 60 * 60;

OrRefusal<void> check_turn_time(std::int64_t seconds);

// In seconds, from "2d", "36h", "2 days", "1 day and 12 hours", "1,5 days", "90 min" or "a week". Whatever is longer
// than the longest turn comes out as a second more than that.
std::optional<std::int64_t> read_duration(std::string_view text);

// The same, if a turn may be that long.
OrRefusal<std::int64_t> read_turn_time(std::string_view text);

// "2 days", "1 day 12 hours", "45 seconds": the largest unit, and the next if there is any of it.
std::string duration_text(std::int64_t seconds);

}  // namespace starshell
