// The rule set "night-skirmish": black-powder skirmish at night, one figure a man.
#pragma once

#include "engine/position.hpp"
#include "scenario/heading.hpp"

namespace starshell {
struct Plan;
}

namespace starshell::night {

// Of use only if the scenario turns out to be sound.
std::shared_ptr<const Opening> open(const Field& scenario, const Field& tables, const Heading& heading);

// All of a scenario for an imported map but its title, rules and picture. What it chooses is added to the plan's notes.
OrRefusal<std::string> scenario_for(Plan& plan);

}  // namespace starshell::night
