#include "scenario/rulebook.hpp"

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

}  // namespace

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
