#include "scenario/rulebook.hpp"

#include <algorithm>

#include "common/house_rules.hpp"
#include "common/text.hpp"

namespace starshell {
namespace {

std::optional<Unit> read_units(Document& file, const Rulebook& rulebook) {
  const Field units = Field(file)["units"];
  if (!units.is_text()) return units.one_of<Unit>({});
  const auto unit = read_unit(*units.verbatim());
  if (!unit) {
    units.mistake(R"("units" cannot be {}; it may be "cm" or "inches".)", quote(*units.verbatim()));
  } else if (*unit == Unit::inch && !rulebook.has_inches) {
    units.mistake("{} is not played in inches.", rulebook.rules);
  } else {
    file.measure_in(*unit);
  }
  return unit;
}

bool has_key(Document& file, std::string_view key) {
  return std::ranges::count(file.root().children, key, &Node::folded_key) > 0;
}

}  // namespace

void reject_other_files(Document& scenario) {
  if (scenario.sound() && scenario.root().children.empty())
    scenario.mistake(1, R"(There is nothing in this file. A scenario begins with a "title" and its "rules".)");
  const auto suits_house_rules = [](const Node& node) {
    const std::string& key = node.folded_key;
    return key == "title" || key == "rules" || key == "units" || key == "conditions";
  };
  if (!has_key(scenario, "conditions") || !std::ranges::all_of(scenario.root().children, suits_house_rules)) return;
  scenario.mistake(1,
                   "This looks like house rules, not a scenario: it has [conditions] and no [[sides]]. Check it with a "
                   "scenario, yours or a shipped one: starshell-server check SCENARIO --house-rules FILE");
}

Unit apply_rulebook(Document& scenario, const Rulebook& rulebook) {
  auto unit = read_units(scenario, rulebook);
  const Field named = Field(scenario)["house_rules"];
  if (const auto name = named.verbatim(); name && !is_house_rules_name(trim(*name))) {
    named.mistake(R"("house_rules" is the name of a .toml file in the scenario's own folder, such as "club.toml".)");
  } else if (name && rulebook.house_rules.empty()) {
    named.mistake("This scenario needs the house rules {}, which did not come with it.", quote(*name));
  }
  if (rulebook.house_rules.empty()) return unit.value_or(Unit::centimetre);

  Document house(rulebook.house_rules, rulebook.file_name.empty() ? "house rules" : rulebook.file_name);
  if (has_key(house, "sides"))
    house.mistake(1, "This looks like a scenario, not house rules: it has [[sides]]. Were the two files swapped?");
  if (house.sound()) {
    const Field keys(house);
    keys["title"].text(120);
    const auto rules = keys["rules"].verbatim();
    if (rules && fold_key(*rules) != fold_key(rulebook.rules)) {
      keys["rules"].mistake("These are house rules for {}, and the scenario is for {}.", quote(*rules), rulebook.rules);
    }
    const auto its_unit = read_units(house, rulebook);
    // Its author may well take it that the scenario is in inches too.
    if (named && !Field(scenario)["units"] && its_unit == Unit::inch) {
      named.mistake(R"(These house rules are in inches. Say what this file is in: units = "inches" or units = "cm".)");
    }
    if (!unit) unit = its_unit;
    keys["conditions"].entries(1000);
    house.reject_unread_keys();
  }
  scenario.underlay(house, "conditions");
  return unit.value_or(Unit::centimetre);
}

}  // namespace starshell
