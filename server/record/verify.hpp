// Checks a finished game's record: the commitment, every face, the chain, and the replay.
#pragma once

#include <string>

#include "engine/match.hpp"

namespace starshell::v1 {
class Record;
}

namespace starshell {

// Prints what it finds and returns the exit status.
int verify_record(const Library& library, const std::string& path);
// The same for a record that has passed `check_form`.
int verify_record(const Library& library, const wire::Record& record);

}  // namespace starshell
