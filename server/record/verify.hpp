// Checks a finished game's record: the commitment, every face, the chain, and the replay.
#pragma once

#include <string>

#include "engine/match.hpp"

namespace starshell::v1 {
class Record;
}

namespace starshell {

// A record that spans two revisions of the rules holds the saved game from which the later one went on. The rules take
// a saved game to be their own work, and a doctored one can crash them, so it is loaded only when that is asked for.
enum class States { ignored, trusted };

// Prints what it finds and returns the exit status.
int verify_record(const Library& library, const std::string& path, States states = States::ignored);
// The same for a record that has passed `check_form`.
int verify_record(const Library& library, const wire::Record& record, States states = States::ignored);

}  // namespace starshell
