// What a scenario is read under: the unit of its distances, and a club's house rules.
#pragma once

#include "scenario/field.hpp"

namespace starshell {

struct Rulebook {
  std::string_view rules;        // the rule set's name
  bool has_inches = false;       // the rule set can be played in them
  std::string_view house_rules;  // the file as it was saved; empty if there is none
  std::string_view file_name;
};

// Lays the house rules' [conditions] under the scenario's own, so that a rule set reads the two as one, each file in
// its own unit. Gives the unit of play. Mistakes in either file are the scenario's document's.
Unit apply_rulebook(Document& scenario, const Rulebook& rulebook);

// Makes it a mistake if what was given as a scenario is empty, or a file of house rules.
void reject_other_files(Document& scenario);

}  // namespace starshell
