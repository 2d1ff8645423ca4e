// Saving a turn report's map.
#pragma once

#include <string>

#include "common/wire.hpp"

namespace starshell::cli {

// As PNG or SVG, by the end of the name.
void save_map(const std::string& path, const wire::TurnReport& report);

}  // namespace starshell::cli
