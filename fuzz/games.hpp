// Games for the targets to start from, and what must hold of any game that an input leads to.
#pragma once

#include "engine/match.hpp"
#include "fuzzing/target.hpp"

namespace starshell::fuzz {

// A scenario, followed if need be by a line "#=== house rules" and those, and by a line "#=== tables" and those.
ScenarioFiles files_in(std::string_view input);

struct Script {
  ScenarioFiles files;
  Seed dice{};
  std::vector<std::pair<std::string, std::string>> orders;  // a side's id and its order
};

// The conformance suite's playthroughs, which cover every rule set, and fuzz/seeds/orders/.
const std::vector<Script>& scripts();

Viewer side_called(const Scenario& scenario, std::string_view id);

// Every update can be read by a client, and the game opens from what would be stored of it.
void check_step(const Scenario& scenario, const Step& step);
void check_view(const Match& match, Viewer viewer);

}  // namespace starshell::fuzz
