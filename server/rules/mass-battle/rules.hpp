// The rule set "mass-battle": armies of regiments in failing light and foul weather.
#pragma once

#include "engine/position.hpp"
#include "scenario/heading.hpp"

namespace starshell::mass {

// Of use only if the scenario turns out to be sound.
std::shared_ptr<const Opening> open(const Field& scenario, const Field& tables, const Heading& heading);

}  // namespace starshell::mass
