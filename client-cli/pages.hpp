// A view and its reports in words: the status, rosters, reports, odds and help.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "client/line.hpp"
#include "client/map.hpp"
#include "common/view_words.hpp"

namespace starshell::cli {

// The title, the seat and the turn.
Line heading(const wire::View& view);
// An item for each condition and each figure kept for a side.
Page condition_items(const wire::View& view);
// What to do now, or the result.
Line prompt_line(const wire::View& view);
std::string why_no_hint(const wire::View& view);

// The sign and label by which the map shows a piece.
Line token_of(const wire::View& view, const wire::Piece& piece);
// Its badges and stats.
Line particulars(const wire::Piece& piece);
// Every known piece by side, one's own first.
Page roster(const wire::View& view);
// As much of the roster as fits beside a map.
Page short_roster(const wire::View& view, int columns, int rows);
// Named features, and where they are.
Page places(const wire::View& view);

// The heading, conditions and places.
Page status_page(const wire::View& view);
// The whole view: heading, map, legend, roster and prompt.
Page view_page(const wire::View& view, const Framing& framing);
Page briefing_page(const wire::View& view);

// The text, and each roll indented below it.
Page report_lines(const wire::Report& report);
// All of their reports, with those that were taken back marked.
Page log_page(std::span<const wire::Update> updates);
Page odds_page(const wire::Odds& odds);

// A warning if the server's commitment is not the one that was saved; at the end, whether the seed matches it.
Page dice_check(const wire::View& view, std::string_view saved_commitment);

}  // namespace starshell::cli
