// The rule set "company-grid": a Second World War company on a grid of squares, by night.
#pragma once

#include "engine/position.hpp"
#include "scenario/heading.hpp"

namespace starshell::company {

// Of use only if the scenario turns out to be sound.
std::shared_ptr<const Opening> open(const Field& scenario, const Field& tables, const Heading& heading);

}  // namespace starshell::company
