#include "scenario/cell_map.hpp"

#include <algorithm>

#include "common/text.hpp"

namespace starshell {
namespace {

constexpr std::size_t longest_text = 4000;

std::string in_words(std::span<const MapSign> legend) {
  std::vector<std::string> signs;
  for (const auto& [sign, meaning] : legend) signs.push_back(fmt::format("\"{}\" ({})", sign, meaning));
  return listing(signs, "or");
}

std::optional<std::vector<std::size_t>> read_row(const Field& row, std::span<const MapSign> legend) {
  const auto text = row.text(longest_text);
  if (!text) return std::nullopt;
  std::vector<std::size_t> signs;
  for (const char drawn : fold(*text)) {
    if (drawn == ' ') continue;
    const auto found =
        std::ranges::find(legend, std::string(1, drawn), [](const MapSign& known) { return fold({&known.sign, 1}); });
    if (found == legend.end()) {
      row.mistake("Sign {} of this row is not {}.", signs.size() + 1, in_words(legend));
      return std::nullopt;
    }
    signs.push_back(static_cast<std::size_t>(found - legend.begin()));
  }
  if (!signs.empty() && std::ssize(signs) <= most_cells_across) return signs;
  row.mistake("A row has 1 to {} signs; this has {}.", most_cells_across, signs.size());
  return std::nullopt;
}

}  // namespace

std::optional<DrawnMap> read_map(const Field& rows, std::span<const MapSign> legend) {
  DrawnMap map;
  for (const auto& row : rows.items(most_cells_across)) {
    ++map.board.rows;
    const auto signs = read_row(row, legend);
    if (!signs) continue;
    if (map.board.columns == 0) map.board.columns = static_cast<int>(signs->size());
    if (std::ssize(*signs) == map.board.columns) {
      map.signs.insert(map.signs.end(), signs->begin(), signs->end());
    } else {
      row.mistake("This row has {} signs, and the first has {}.", signs->size(), map.board.columns);
    }
  }
  if (rows && map.board.rows == 0 && rows.sound()) rows.mistake("The map has no rows.");
  if (map.signs.empty() || map.signs.size() != map.board.size()) return std::nullopt;
  return map;
}

std::optional<Point> read_cell(const Field& field, const CellBoard& board) {
  const auto text = field.text(longest_text);
  if (!text) return std::nullopt;
  const auto cell = board.read(*text);
  if (cell) return *cell;
  field.mistake("{}", cell.error().reason);
  return std::nullopt;
}

std::vector<Point> read_cells(const Field& field, const CellBoard& board) {
  std::vector<Point> all;
  for (const auto& item : field.is_list() ? field.items(board.size()) : std::vector{field}) {
    const auto text = item.text(longest_text);
    if (!text) return {};
    const auto cells = board.read_several(*text);
    if (!cells) {
      item.mistake("{}", cells.error().reason);
      return {};
    }
    for (const Point cell : *cells) {
      if (std::ranges::find(all, cell) == all.end()) all.push_back(cell);
    }
  }
  return all;
}

}  // namespace starshell
