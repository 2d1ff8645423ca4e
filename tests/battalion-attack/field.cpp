#include "field.hpp"

#include "common/text.hpp"

namespace starshell::battalion {
namespace {

std::string pieces(const std::string& hexes_or_number) {
  if (hexes_or_number.empty()) return "0";
  return read_whole_number(hexes_or_number) ? hexes_or_number : '"' + hexes_or_number + '"';
}

std::string side(std::string_view id, const std::vector<std::string>& companies, int losses) {
  std::string text = fmt::format("[[sides]]\nid = \"{}\"\nlosses = {}\ncompanies = [", id, losses);
  for (const auto& company : companies) text += fmt::format("{{ platoons = {} }}, ", pieces(company));
  return text + "]\n";
}

}  // namespace

std::string Ground::file() const {
  std::vector<std::string> rows(6, "........");
  for (const Point hex : CellBoard{8, 6}.read_several(woods).value_or(std::vector<Point>{})) {
    rows[static_cast<std::size_t>(hex.y)][static_cast<std::size_t>(hex.x)] = sign;
  }
  std::string text = "title = \"Test\"\nrules = \"battalion-attack\"\nmap = [";
  for (const auto& row : rows) text += '"' + row + "\", ";
  text +=
      "]\n[conditions]\n" + conditions + (conditions.find("barrage") == std::string::npos ? "\nbarrage = 0\n" : "\n");
  text += side("british", attackers, british_losses) + "machine_guns = " + pieces(machine_gun) + "\n";
  return text + side("germans", defenders, german_losses) + "false_markers = " + pieces(false_markers) + "\n";
}

std::optional<wire::Piece> Battle::in(Viewer viewer, std::string_view hex) const {
  const auto whole = view(viewer);
  for (const auto& piece : whole.pieces()) {
    if (piece.has_at() && from_wire(piece.at()) == read_cell(hex)) return piece;
  }
  return std::nullopt;
}

std::string Battle::stat(Viewer viewer, Viewer side, std::string_view name) const {
  const auto whole = view(viewer);
  for (const auto& stat : whole.status().sides(static_cast<int>(side)).stats()) {
    if (stat.name() == name) return stat.value();
  }
  return "";
}

void Battle::next_turn(Viewer side) {
  play(side, "end");
  play(side == british ? germans : british, "end");
}

}  // namespace starshell::battalion
