// Reading a file that a user has named.
#pragma once

#include <string>

#include "common/refusal.hpp"

namespace starshell {

// All of it. One that is too long is refused without being read to its end.
OrRefusal<std::string> read_file(const std::string& path, std::size_t most_bytes);

}  // namespace starshell
