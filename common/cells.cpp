#include "common/cells.hpp"

#include <algorithm>

#include "common/text.hpp"

namespace starshell {
namespace {

// The names and dashes in folded text: "a 1-b2, c3" gives "a1", "-", "b2" and "c3".
std::vector<std::string> names_in(const std::string& text) {
  std::string spaced;
  for (const char c : text) spaced += c == '-' || c == ':' ? std::string(" - ") : std::string(1, c);
  std::vector<std::string> names;
  for (const auto word : split(spaced, " ,;")) {
    if (read_whole_number(word) && !names.empty() && read_cell(names.back() + " 1")) {
      names.back() += word;
    } else if (word != "and") {
      names.emplace_back(word);
    }
  }
  return names;
}

}  // namespace

std::vector<Point> CellBoard::cells() const {
  std::vector<Point> all;
  all.reserve(size());
  for (int y = 0; y < rows; ++y) {
    for (int x = 0; x < columns; ++x) all.push_back({x, y});
  }
  return all;
}

OrRefusal<Point> CellBoard::read(std::string_view text) const {
  const auto cell = read_cell(text);
  if (cell && holds(*cell)) return *cell;
  const std::string last = cell_name({columns - 1, rows - 1});
  if (cell) return refuse("{} is off the map, which runs from A1 to {}.", cell_name(*cell), last);
  return refuse("{} is not a place. Give a column's letter and a row's number, from A1 to {}.", quote(text), last);
}

OrRefusal<std::vector<Point>> CellBoard::read_several(std::string_view text) const {
  const auto names = names_in(fold(text));
  if (names.empty()) return refuse(read(text));
  // A refusal quotes a word as it was typed.
  const auto read_name = [&](const std::string& name) {
    const auto words = split(text, " ,;:-");
    const auto typed = std::ranges::find(words, name, fold);
    return read(typed == words.end() ? std::string_view(name) : *typed);
  };
  std::vector<Point> found;
  std::vector<bool> taken(size());
  for (std::size_t i = 0; i < names.size(); ++i) {
    const auto first = read_name(names[i]);
    if (!first) return refuse(first);
    if (i + 2 < names.size() && names[i + 1] == "-") i += 2;
    const auto last = read_name(names[i]);
    if (!last) return refuse(last);
    for (int y = std::min(first->y, last->y); y <= std::max(first->y, last->y); ++y) {
      for (int x = std::min(first->x, last->x); x <= std::max(first->x, last->x); ++x) {
        if (!taken[index({x, y})]) found.push_back({x, y});
        taken[index({x, y})] = true;
      }
    }
  }
  return found;
}

}  // namespace starshell
