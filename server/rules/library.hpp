// The rule sets and scenarios that this server has.
#pragma once

#include "engine/match.hpp"

namespace starshell {

const Library& library();

}  // namespace starshell
