// The Disclosures section of docs/mass-battle.md, worked out from the umpire's view.
#pragma once

#include "suite.hpp"

namespace starshell::conformance {

Disclosures mass_disclosures();

}  // namespace starshell::conformance
