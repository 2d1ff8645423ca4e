// Turns a map into a scenario of the rule set that is played on open tables with walls and lights.
#pragma once

#include "engine/match.hpp"

namespace starshell {

// The scenario has yet to be checked.
OrRefusal<ImportedMap> scenario_from_map(const MapToImport& map);

}  // namespace starshell
