// Order sheets in the files that a user names. "-" is the standard input or output.
#pragma once

#include <string>

#include "common/wire.hpp"

namespace starshell::cli {

// As it is sent. Throws Stop if it has no orders.
std::string orders_to_send(const std::string& path);

// Never over a file that exists.
void write_blank_sheet(const std::string& path, const wire::View& view);

}  // namespace starshell::cli
