// `starshell-server check` and `scenarios`.
#include <filesystem>
#include <map>

#include "common/file.hpp"
#include "common/house_rules.hpp"
#include "common/text.hpp"
#include "offline/offline.hpp"

namespace starshell {
namespace {

// The first sentence of the comment with which a shipped scenario opens.
std::string_view gist_of(std::string_view text) {
  if (!text.starts_with('#')) return {};
  const std::string_view line = trim(text.substr(1, text.find('\n') - 1));
  const auto stop = line.find(". ");
  return stop == std::string_view::npos ? line : line.substr(0, stop + 1);
}

}  // namespace

OrRefusal<std::shared_ptr<const Scenario>> load_scenario(const Library& library, const std::string& file_or_name,
                                                         const std::string& house_rules) {
  std::error_code ignored;
  auto text = std::filesystem::exists(file_or_name, ignored) ? read_file(file_or_name, max_scenario_bytes)
                                                             : library.shipped(file_or_name);
  if (!text) return refuse(text);
  auto house = find_house_rules(house_rules, file_or_name, *text);
  if (!house) return refuse(house);
  return library.load({std::move(*text), {}, std::move(house->text), std::move(house->file_name)}, file_or_name);
}

int check_scenario(const Library& library, const std::string& file_or_name, const std::string& house_rules) {
  const auto scenario = load_scenario(library, file_or_name, house_rules);
  if (!scenario) {
    fmt::print(stderr, "{}\n", scenario.error().reason);
    return 1;
  }
  const Billing& billing = (*scenario)->billing();
  fmt::print("\"{}\" is sound: {}, for {}.\n", billing.title, billing.rules, listing(names_of(billing.sides), "and"));
  return 0;
}

int list_scenarios(const Library& library) {
  std::map<std::string, std::string> by_rules;
  for (const auto& name : library.shipped_names()) {
    const std::string text = library.shipped(name).value();
    const Billing billing = library.load({text, {}}, name).value()->billing();
    std::vector<std::string> sides;
    sides.reserve(billing.sides.size());
    for (const auto& side : billing.sides) sides.push_back(side.id);
    by_rules[billing.rules] +=
        fmt::format("  {}: \"{}\", for {}\n      {}\n", name, billing.title, listing(sides, "and"), gist_of(text));
  }
  for (const auto& [rules, scenarios] : by_rules) fmt::print("{}\n{}\n", rules, scenarios);
  fmt::print("\"starshell new NAME\" starts one; in a clone, \"scripts/play NAME\" starts one against the computer.\n");
  return 0;
}

}  // namespace starshell
