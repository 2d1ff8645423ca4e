// The server's commands that need no network. Each prints what it finds and returns the exit status.
#pragma once

#include <cstdint>
#include <string>

#include "engine/match.hpp"

namespace starshell {

int check_scenario(const Library& library, const std::string& file_or_name);

struct ImportOptions {
  std::string map;
  std::string output;
  std::string scale;
};

int import_map(const Library& library, const ImportOptions& options);

// Computer against computer, through the same path as play. The same seed gives the same games.
int simulate(const Library& library, const std::string& file_or_name, int games, std::uint64_t seed);

}  // namespace starshell
