#include "field.hpp"

#include <algorithm>

namespace starshell::company {
namespace {

std::string platoons(const std::vector<std::string>& groups, std::string_view headquarters, std::string_view keys) {
  std::string foot;
  std::string tanks;
  for (const auto& group : groups) {
    (group.find("tank") == std::string::npos ? foot : tanks) +=
        fmt::format(R"({{ at = "{}", bases = "{}" }},)", group.substr(0, 2), group.substr(4));
  }
  if (foot.find("command") == std::string::npos)
    foot += fmt::format(R"({{ at = "{}", bases = "command" }})", headquarters);
  std::string text = fmt::format("[[sides.platoons]]\nname = \"Foot\"\ngroups = [{}]\n{}\n", foot, keys);
  if (!tanks.empty()) text += fmt::format("[[sides.platoons]]\nname = \"Armour\"\ngroups = [{}]\n{}\n", tanks, keys);
  return text;
}

}  // namespace

std::string advanced(int visual_range) { return fmt::format("night = \"advanced\"\nvisual_range = {}", visual_range); }
std::string simple(int visual_range) { return fmt::format("night = \"simple\"\nvisual_range = {}", visual_range); }

std::string Field::file() const {
  std::vector<std::string> rows(8, "........ww");
  for (const auto& [square, sign] : terrain) {
    const Point at = read_cell(square).value();
    rows.at(static_cast<std::size_t>(at.y)).at(static_cast<std::size_t>(at.x)) = sign;
  }
  return fmt::format(R"(title = "Test"
rules = "company-grid"
map = ["{}"]
objectives = [{{ name = "The cross", at = "H4" }}]
[conditions]
{}
[[sides]]
id = "south"
edge = "south"
{}
{}
[[sides]]
id = "north"
edge = "north"
{})",
                     fmt::join(rows, "\", \""), conditions, south_keys, platoons(southern, "J8", platoon_keys),
                     platoons(northern, "J1", ""));
}

TestGame Field::acting(std::string_view square) const {
  TestGame begun = game();
  begun.play(south, fmt::format("motivate {}", square), {6, 6});
  return begun;
}

Faces operator+(Faces first, const Faces& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

std::string shown_in(const TestGame& game, Viewer viewer, std::string_view square) {
  std::vector<std::string> names;
  const auto view = game.view(viewer);
  for (const auto& piece : view.pieces()) {
    if (!piece.has_at() || piece.has_last_seen() || cell_name(from_wire(piece.at())) != square) continue;
    names.push_back(piece.symbol() == wire::Piece::MARKER ? "?" : piece.name());
  }
  std::ranges::sort(names);
  return fmt::format("{}", fmt::join(names, ", "));
}

std::string covered_by(const TestGame& game, Viewer viewer, std::string_view kind) {
  std::vector<std::string> squares;
  const auto view = game.view(viewer);
  for (const auto& feature : view.features()) {
    if (feature.kind() != kind) continue;
    for (const auto& point : feature.points()) squares.push_back(cell_name(from_wire(point)));
  }
  return fmt::format("{}", fmt::join(squares, " "));
}

std::string prompt(const TestGame& game, Viewer viewer) { return game.view(viewer).status().prompt(); }

}  // namespace starshell::company
