// `starshell-server check`.
#include <filesystem>

#include "common/file.hpp"
#include "common/house_rules.hpp"
#include "common/text.hpp"
#include "offline/offline.hpp"

namespace starshell {

OrRefusal<std::shared_ptr<const Scenario>> load_scenario(const Library& library, const std::string& file_or_name, const std::string& house_rules) {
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

}  // namespace starshell
