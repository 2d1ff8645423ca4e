// Fetching a finished game's record from its server.
#pragma once

#include "client/sitting.hpp"
#include "common/record_file.hpp"

namespace starshell::cli {

// It has passed `check_form`. Throws Stop if the game is not over.
wire::Record fetch_record(Sitting& sitting);

// A file appears whole or not at all. Anything else, such as a pipe, is written to as it stands.
void save_file(const std::string& path, std::string_view bytes);

// The seat's number in a record.
std::uint32_t viewer_number(const wire::Seat& seat);

}  // namespace starshell::cli
