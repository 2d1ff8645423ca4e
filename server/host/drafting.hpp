// The host's answers to someone who is writing a scenario. Both are slow, and touch no game.
#pragma once

#include "engine/match.hpp"
#include "host/answer.hpp"

namespace starshell {

OrFailure<std::string> imported(const Library& library, const wire::ImportMap& request);
OrFailure<std::string> drafted(const Library& library, const wire::Draft& request);

}  // namespace starshell
