#include "client/shipped.hpp"

#include <algorithm>

#include "common/document.hpp"
#include "common/embedded.hpp"
#include "common/text.hpp"

namespace starshell {

std::span<const EmbeddedFile> listed_scenarios();

namespace cli {
namespace {

// An empty node if the table has no such key.
Node value_in(const Node& table, std::string_view key) {
  const auto found = std::ranges::find(table.children, key, &Node::folded_key);
  return found == table.children.end() ? Node{} : *found;
}

}  // namespace

wire::Scenarios shipped_list() {
  wire::Scenarios list;
  for (const auto& file : listed_scenarios()) {
    Document scenario(file.text, file.name);
    auto& entry = *list.add_scenarios();
    entry.set_name(std::string(file.name));
    entry.set_title(value_in(scenario.root(), "title").text);
    entry.set_rules(value_in(scenario.root(), "rules").text);
    const Node sides = value_in(scenario.root(), "sides");
    for (const auto& side : sides.children) {
      auto& out = *entry.add_sides();
      const std::string name = value_in(side, "name").text;
      out.set_id(value_in(side, "id").text);
      out.set_name(name.empty() ? capitalised(out.id()) : name);
    }
  }
  return list;
}

}  // namespace cli
}  // namespace starshell
