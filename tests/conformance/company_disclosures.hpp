// The Disclosures section of docs/company-grid.md, worked out afresh from what the umpire is shown and told.
#pragma once

#include "suite.hpp"

namespace starshell::conformance {

Disclosures company_disclosures();

}  // namespace starshell::conformance
