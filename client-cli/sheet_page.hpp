// What came of an order sheet, line by line, in words and as JSON.
#pragma once

#include "client/line.hpp"
#include "client/seat.hpp"

namespace starshell::cli {

// These take the answer to a sheet that was not refused whole.
Page sheet_page(const Answer& answer);
std::string sheet_json(const Answer& answer);

bool has_mistake(const wire::SheetOutcome& outcome);
// Why not all of it was played; empty if it was.
std::string shortfall(const wire::SheetOutcome& outcome);

}  // namespace starshell::cli
