// Checks a finished game's record: the commitment, every face, the chain, and the replay.
#pragma once

#include <string>

#include "engine/match.hpp"

namespace starshell {

// Prints what it finds and returns the exit status.
int verify_record(const Library& library, const std::string& path);

}  // namespace starshell
