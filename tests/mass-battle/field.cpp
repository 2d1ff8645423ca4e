#include "field.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace starshell::mass {
namespace {

template <class Stats>
std::string value_in(const Stats& stats, std::string_view name) {
  const auto found = std::ranges::find(stats, name, &wire::Stat::name);
  return found == stats.end() ? "" : found->value();
}

}  // namespace

std::string unit(std::string_view troops, std::string_view at, std::string_view more) {
  return fmt::format("{{ troops = \"{}\", at = [{}]{}{} }}", troops, at, more.empty() ? "" : ", ", more);
}

std::string character(std::string_view rank, std::string_view at) {
  return fmt::format("{{ rank = \"{}\", at = [{}] }}", rank, at);
}

std::string area(std::string_view kind, int left, int top, int right, int bottom) {
  return fmt::format("{{ kind = \"{0}\", points = [[{1}, {2}], [{3}, {2}], [{3}, {4}], [{1}, {4}]] }}", kind, left, top,
                     right, bottom);
}

std::string Table::file() const {
  auto south_units = southern;
  auto north_units = northern;
  for (int i = 0; reserves && i < 3; ++i) {
    south_units.push_back(unit("spearmen", fmt::format("6, {}", 199 - 2 * i)));
    north_units.push_back(unit("spearmen", fmt::format("194, {}", 1 + 2 * i)));
  }
  return fmt::format(R"(title = "A Test"
rules = "mass-battle"
turns = {}
table = {{ width = 200, height = 200 }}
terrain = [{}]
{}
conditions.weather = "{}"
[[sides]]
id = "south"
name = "South"
characters = [{}]
units = [{}]
[[sides]]
id = "north"
name = "North"
characters = [{}]
units = [{}]
)",
                     turns, fmt::join(terrain, ", "), more, weather, fmt::join(southern_staff, ", "),
                     fmt::join(south_units, ", "), fmt::join(northern_staff, ", "), fmt::join(north_units, ", "));
}

std::string Battle::enemy_at(Viewer side, Point at) const {
  const auto whole = view(side);
  for (const auto& one : whole.pieces()) {
    if (one.side() != index(side) && !one.has_last_seen() && from_wire(one.at()) == at) return one.label();
  }
  return "";
}

int Battle::enemies_seen(Viewer side) const {
  return static_cast<int>(std::ranges::count_if(
      view(side).pieces(), [&](const wire::Piece& one) { return one.side() != index(side) && !one.has_last_seen(); }));
}

std::string Battle::stat(Viewer viewer, std::string_view called, std::string_view name) const {
  return value_in(piece(viewer, called).value().stats(), name);
}

std::string Battle::condition(std::string_view name) const { return value_in(view(south).status().conditions(), name); }

std::string Battle::score(Viewer side, std::string_view name) const {
  return value_in(view(side).status().sides(static_cast<int>(index(side))).stats(), name);
}

void Battle::next_turn(Viewer side) {
  play(side, "end");
  play(side == south ? north : south, "end");
}

std::vector<int> pool(int dice, int successes) {
  std::vector<int> faces(static_cast<std::size_t>(dice), 1);
  std::fill_n(faces.begin(), successes, 6);
  return faces;
}

std::vector<int> then(std::initializer_list<std::vector<int>> pools) {
  std::vector<int> faces;
  for (const auto& next : pools) faces.insert(faces.end(), next.begin(), next.end());
  return faces;
}

}  // namespace starshell::mass
