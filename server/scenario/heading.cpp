#include "scenario/heading.hpp"

#include <algorithm>

#include "common/link.hpp"
#include "common/text.hpp"

namespace starshell {
namespace {

constexpr std::size_t longest_title = 120;
constexpr std::size_t longest_briefing = 4000;

}  // namespace

Heading read_heading(const Field& scenario, std::size_t most_sides) {
  Heading heading;
  const auto title = scenario["title"].required().text(longest_title);
  if (title && title->empty()) scenario["title"].mistake("\"title\" is empty.");
  heading.title = title.value_or("");
  const Field sides = scenario["sides"].required();
  std::set<std::string> ids;
  std::set<std::string> names;
  for (const auto& entry : sides.tables(most_sides)) {
    const Field id_field = entry["id"].required();
    const std::string id = id_field.label().value_or("");
    const bool new_id = !id.empty() && ids.insert(fold(id)).second;
    if (!id.empty()) {
      if (!is_token(id)) id_field.mistake("A side's id may hold only the letters A to Z, digits, \"-\" and \"_\".");
      if (fold(id) == "spectator" || fold(id) == "umpire") id_field.mistake("{} is a seat of its own.", quote(id));
      if (!new_id) id_field.mistake("Two sides have the id {}.", quote(id));
    }
    const std::string name = entry["name"].label().value_or(capitalised(id));
    if (new_id && !names.insert(fold(name)).second) entry["name"].mistake("Two sides are called {}.", quote(name));
    heading.sides.push_back({id, name, entry["briefing"].text(longest_briefing).value_or(""), entry});
  }
  if (heading.sides.size() < 2 && sides.sound()) sides.mistake("A scenario needs at least two sides.");
  return heading;
}

std::optional<std::string> Names::read(const Field& field) {
  auto name = field.label();
  if (!name) return name;
  const std::string folded = fold(*name);
  if (folded == "all" || folded.find_first_not_of("0123456789.,;+- ") == std::string::npos) {
    field.mistake("{} cannot be a name: an order would take it for markers or a place.", quote(*name));
  } else if (!taken_.insert(folded).second) {
    field.mistake("The name {} is used twice. Orders could not tell the two apart.", quote(*name));
  }
  return name;
}

std::string Names::invent(std::string_view kind) {
  const std::string stem = capitalised(std::string(kind));
  for (;;) {
    const int count = ++invented_[stem];
    std::string name = count == 1 ? stem : fmt::format("{} {}", stem, count);
    if (taken_.insert(fold(name)).second) return name;
  }
}

}  // namespace starshell
