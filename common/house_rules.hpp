// The house-rules file that goes with a scenario, as found on the user's own machine.
#pragma once

#include <string>
#include <string_view>

#include "common/refusal.hpp"

namespace starshell {

struct HouseRules {
  std::string text;  // empty if there are none
  std::string file_name;
};

// Whether a scenario may give this as its `house_rules`. A scenario may have come from anyone, and the file is sent
// to a server, so it can name only a TOML file in its own folder.
bool is_house_rules_name(std::string_view name);

// The file that the user has `chosen`, or else the one that the scenario names. Only for files that the user has
// named: a server is sent the text.
OrRefusal<HouseRules> find_house_rules(const std::string& chosen, const std::string& scenario_path,
                                       std::string_view scenario);

}  // namespace starshell
