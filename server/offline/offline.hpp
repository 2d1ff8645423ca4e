// The server's commands that need no network. Each prints what it finds and returns the exit status.
#pragma once

#include <cstdint>
#include <string>

#include "engine/match.hpp"

namespace starshell {

// From a file or, if there is none of that name, from those that are shipped. `house_rules` is a file, in place of any
// that the scenario names.
OrRefusal<std::shared_ptr<const Scenario>> load_scenario(const Library& library, const std::string& file_or_name,
                                                         const std::string& house_rules = {});

int check_scenario(const Library& library, const std::string& file_or_name, const std::string& house_rules);

int list_scenarios(const Library& library);

struct ImportOptions {
  std::string map;
  std::string output;
  std::string scale;
};

int import_map(const Library& library, const ImportOptions& options);

struct SimulateOptions {
  std::string scenario;
  std::string house_rules;
  int games = 100;
  std::uint64_t seed = 1;
  int jobs = 0;                      // 0 for one on each core
  std::vector<std::string> levels;   // "hard", or "SIDE=hard"
  std::vector<std::string> without;  // "VERB,VERB", or "SIDE=VERB,VERB"
  std::string heat_map;              // a file for where pieces fell
  std::string spotted_map;
  bool json = false;
};

// Computer against computer, through the same path as play. The same seed gives the same games.
int simulate(const Library& library, const SimulateOptions& options);

}  // namespace starshell
