// A turn report: which updates belong in it, and its words as plain text and as HTML.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "common/wire.hpp"

namespace starshell {

// No report holds more, so nobody need fetch more of a seat's history than its last so many updates.
inline constexpr std::size_t most_updates_in_report = 1000;

// The tail of a seat's history, which is in order and may lack its start, from the update that ended the seat's last
// turn. A turn whose end was taken back has not ended. A seat with no side gets this turn and the one before.
// Updates later than the view are left out.
std::span<const wire::Update> since_last_turn(const wire::View& view, std::span<const wire::Update> history);

// The view, which should have its offers, with the updates since its last turn.
wire::TurnReport turn_report(const wire::View& view, std::span<const wire::Update> history, std::int64_t deadline = 0);

// "The Old Mill: Raiders, turn 2 of 12". One printable line.
std::string report_title(const wire::View& view);

// "Fri 25 Dec 2026, 18:00 UTC", from seconds since 1970.
std::string utc_text(std::int64_t seconds);

// UTF-8 in lines that end in "\n". They are broken at 70 columns, except for orders to copy.
std::string report_text(const wire::TurnReport& report);

// One <div>, with inline styles only and the reader's own colours. `map_address` is the source of the map's <img>,
// such as "cid:map"; if it is empty there is none.
std::string report_html(const wire::TurnReport& report, std::string_view map_address);

// Printable, and safe in an element or a quoted attribute.
std::string html_escaped(std::string_view text);

}  // namespace starshell
