// What the night-skirmish rules disclose to a seat, worked out from the umpire's view. It shares the table geometry
// with the rule set and nothing else: who sees whom is written afresh here from the rules page.
#pragma once

#include "suite.hpp"

namespace starshell::conformance {

// For tables whose lights are round and whose figures are the shipped ones.
Disclosures night_disclosures();

}  // namespace starshell::conformance
