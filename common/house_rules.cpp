#include "common/house_rules.hpp"

#include <algorithm>
#include <filesystem>

#include "common/document.hpp"
#include "common/file.hpp"
#include "common/protocol.hpp"
#include "common/text.hpp"

namespace starshell {
namespace {

OrRefusal<HouseRules> house_rules_at(const std::string& path) {
  auto text = read_file(path, max_house_rules_bytes);
  if (!text) return refuse(text);
  if (text->empty()) return refuse("{} is empty. House rules go under [conditions].", printable(path));
  return HouseRules{std::move(*text), printable(path)};
}

}  // namespace

bool is_house_rules_name(std::string_view name) {
  return fold(name).ends_with(".toml") && printable(name) == name && !name.starts_with('.') &&
         name.find_first_of("/\\") == std::string_view::npos;
}

OrRefusal<HouseRules> find_house_rules(const std::string& chosen, const std::string& scenario_path,
                                       std::string_view scenario) {
  if (!chosen.empty()) return house_rules_at(chosen);
  // Whatever is wrong with the scenario is found when it is loaded.
  Document document(scenario, scenario_path);
  const auto& keys = document.root().children;
  const auto key = std::ranges::find(keys, "house_rules", &Node::folded_key);
  if (key == keys.end() || !is_house_rules_name(trim(key->text))) return HouseRules{};
  auto found = house_rules_at(std::filesystem::path(scenario_path).replace_filename(trim(key->text)).string());
  if (found) return found;
  return refuse("{}:{}: {}", printable(scenario_path), key->line, found.error().reason);
}

}  // namespace starshell
