// The rule set "indochina": French against Viet Minh, a stand to a squad, with no turns and no ranges.
#pragma once

#include "engine/position.hpp"
#include "scenario/heading.hpp"

namespace starshell::indochina {

// Of use only if the scenario turns out to be sound.
std::shared_ptr<const Opening> open(const Field& scenario, const Field& tables, const Heading& heading);

}  // namespace starshell::indochina
