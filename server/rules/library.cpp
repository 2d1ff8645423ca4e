// The one place that names a rule set.
#include "rules/library.hpp"

#include <algorithm>

#include "battalion/rules.hpp"
#include "common/embedded.hpp"
#include "common/text.hpp"
#include "company/rules.hpp"
#include "indochina/rules.hpp"
#include "mass/rules.hpp"
#include "night/rules.hpp"
#include "rules/import.hpp"
#include "scenario/backdrop.hpp"
#include "scenario/rulebook.hpp"

namespace starshell {

std::span<const EmbeddedFile> shipped_scenarios();
std::span<const EmbeddedFile> shipped_tables();
std::span<const EmbeddedFile> rules_pages();

namespace {

struct RuleSet {
  std::string_view name;  // also that of its file in scenarios/tables/
  std::size_t most_sides = 2;
  std::shared_ptr<const Opening> (*open)(const Field& scenario, const Field& tables, const Heading& heading) = nullptr;
  bool has_inches = false;
};

constexpr std::array rule_sets{
    RuleSet{"night-skirmish", max_sides, night::open, true},
    RuleSet{"battalion-attack", 2, battalion::open},
    RuleSet{"company-grid", 2, company::open},
    RuleSet{"indochina", 2, indochina::open},
    RuleSet{"mass-battle", 2, mass::open},
};

// "The Old Mill" and "old_mill.toml" are both "oldmill".
std::string bare_name(std::string_view name) {
  std::string folded = fold(name);
  if (folded.ends_with(".toml")) folded.resize(folded.size() - 5);
  auto words = split(folded, " _-:,'\"");
  if (words.size() > 1 && words.front() == "the") words.erase(words.begin());
  std::string bare;
  for (const auto word : words) bare += word;
  return bare;
}

// By its whole title, or the part after a colon.
bool has_title(const EmbeddedFile& file, std::string_view bare) {
  Document document(file.text, file.name);
  const std::string_view title = Field(document)["title"].verbatim().value_or("");
  return bare_name(title) == bare || bare_name(title.substr(title.find(':') + 1)) == bare;
}

class BuiltIn final : public Library {
 public:
  OrRefusal<std::shared_ptr<const Scenario>> load(ScenarioFiles files, std::string_view file_name) const override {
    Document document(files.scenario, file_name);
    const Field scenario(document);
    reject_other_files(document);
    const auto chosen = document.sound() ? scenario["rules"].required().choice(names_of(rule_sets)) : std::nullopt;
    if (!chosen) return refuse("{}", document.mistakes());
    const RuleSet& rules = rule_sets.at(*chosen);

    if (files.tables.empty()) files.tables = std::ranges::find(shipped_tables(), rules.name, &EmbeddedFile::name)->text;
    Document tables(files.tables, fmt::format("tables/{}.toml", rules.name));
    const Unit unit =
        apply_rulebook(document, {rules.name, rules.has_inches, files.house_rules, files.house_rules_name});
    // Without them, whatever the scenario takes from them would be one more mistake.
    if (!document.sound()) return refuse("{}", document.mistakes());
    Heading heading = read_heading(scenario, rules.most_sides);
    heading.unit = unit;
    std::string backdrop = read_backdrop(scenario);
    auto opening = rules.open(scenario, Field(tables), heading);
    for (auto* file : {&tables, &document}) {
      file->reject_unread_keys();
      if (!file->sound()) return refuse("{}", file->mistakes());
    }

    Programme programme{std::move(files), {heading.title, std::string(rules.name), {}}, {}};
    programme.billing.backdrop = std::move(backdrop);
    programme.billing.no_computer = opening->why_no_computer();
    const auto page = std::ranges::find(rules_pages(), rules.name, &EmbeddedFile::name);
    if (page != rules_pages().end()) programme.billing.manual = page->text;
    for (const auto& side : heading.sides) {
      programme.billing.sides.push_back({side.id, side.name});
      programme.briefings.push_back(side.briefing);
    }
    return make_scenario(std::move(programme), std::move(opening));
  }

  OrRefusal<ImportedMap> import_map(const MapToImport& map) const override {
    auto imported = scenario_from_map(map);
    if (!imported) return imported;
    const auto sound = load({.scenario = imported->scenario}, "its scenario");
    return sound ? imported : refuse("The map is more than a scenario can hold.\n{}", sound.error().reason);
  }

  std::vector<std::string> shipped_names() const override { return names_of(shipped_scenarios()); }

  OrRefusal<std::string> shipped(std::string_view name) const override {
    const std::string wanted = bare_name(name);
    for (const auto& file : shipped_scenarios()) {
      if (bare_name(file.name) == wanted) return std::string(file.text);
    }
    for (const auto& file : shipped_scenarios()) {
      if (has_title(file, wanted)) return std::string(file.text);
    }
    return refuse("{} is neither a file nor a shipped scenario. Those are {}.", quote(name),
                  listing(shipped_names(), "and"));
  }
};

}  // namespace

const Library& library() {
  static const BuiltIn built_in;
  return built_in;
}

}  // namespace starshell
