// `starshell-server check`.
#include <filesystem>

#include "common/file.hpp"
#include "common/text.hpp"
#include "offline/offline.hpp"

namespace starshell {

OrRefusal<std::shared_ptr<const Scenario>> load_scenario(const Library& library, const std::string& file_or_name) {
  std::error_code ignored;
  auto text = std::filesystem::exists(file_or_name, ignored) ? read_file(file_or_name, max_scenario_bytes)
                                                             : library.shipped(file_or_name);
  if (!text) return refuse(text);
  return library.load({std::move(*text), {}}, file_or_name);
}

int check_scenario(const Library& library, const std::string& file_or_name) {
  const auto scenario = load_scenario(library, file_or_name);
  if (!scenario) {
    fmt::print(stderr, "{}\n", scenario.error().reason);
    return 1;
  }
  const Billing& billing = (*scenario)->billing();
  fmt::print("\"{}\" is sound: {}, for {}.\n", billing.title, billing.rules, listing(names_of(billing.sides), "and"));
  return 0;
}

}  // namespace starshell
