// The mailbox's bounds, which keep it from pestering anyone.
#pragma once

#include <cstddef>
#include <cstdint>

namespace starshell::mail {

inline constexpr std::int64_t minute = 60;
inline constexpr std::int64_t day = 24 * (60 * minute);

// Requests to confirm.
inline constexpr int approaches_of_a_seat = 5;   // in a day
inline constexpr int unanswered_approaches = 3;  // to one address, in `approach_memory`
inline constexpr std::int64_t approach_memory = 30 * day;

// Answers to one address in one game, in a day. A reply past either limit is not acted on, which ends any loop.
inline constexpr int most_answers = 120;
inline constexpr int most_baffled_answers = 6;  // in a row, to replies that were not understood

// News waits for more to gather. Between mails of nothing but news, the gap grows fourfold, up to a day.
inline constexpr std::int64_t news_gathering = 2 * minute;
inline constexpr std::int64_t first_news_gap = 15 * minute;

inline constexpr std::size_t most_forecasts = 10;  // for one reply
inline constexpr int most_lines_set_aside = 5;     // that are quoted back

}  // namespace starshell::mail
