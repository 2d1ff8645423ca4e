// The rule set "battalion-attack": a battalion attacks a hidden defence across hexes, one counter a platoon.
#pragma once

#include "engine/position.hpp"
#include "scenario/heading.hpp"

namespace starshell::battalion {

// Of use only if the scenario turns out to be sound.
std::shared_ptr<const Opening> open(const Field& scenario, const Field& tables, const Heading& heading);

}  // namespace starshell::battalion
