#include "common/place.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>

#include "common/text.hpp"

namespace starshell {
namespace {

std::string centimetres(int mm) {
  const int size = std::abs(mm);
  const char* sign = mm < 0 ? "-" : "";
  if (size % 10 == 0) return fmt::format("{}{}", sign, size / 10);
  return fmt::format("{}{}.{}", sign, size / 10, size % 10);
}

bool is_digit(char c) { return c >= '0' && c <= '9'; }

// Centimetres with a decimal point or comma, to the nearest millimetre.
std::optional<int> read_millimetres(std::string_view text) {
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  const auto mark = text.find_first_of(".,");
  const auto decimals = mark == std::string_view::npos ? std::string_view{} : text.substr(mark + 1);
  const auto whole = mark == 0 && !decimals.empty() ? 0 : read_whole_number(text.substr(0, mark));
  if (!whole || *whole > max_coordinate / 10 || !std::ranges::all_of(decimals, is_digit)) return std::nullopt;
  int mm = *whole * 10;
  if (!decimals.empty()) mm += decimals[0] - '0';
  if (decimals.size() > 1 && decimals[1] >= '5') ++mm;
  return negative ? -mm : mm;
}

// Folded, with brackets and units blanked out.
std::string bare(std::string_view text) {
  std::string plain = fold(text);
  for (auto unit = plain.find("cm"); unit != std::string::npos; unit = plain.find("cm", unit)) {
    plain.replace(unit, 2, " ");
  }
  std::ranges::replace_if(plain, [](char c) { return c == '(' || c == ')' || c == '[' || c == ']'; }, ' ');
  return plain;
}

OrRefusal<Point> point_from(std::string_view x_text, std::string_view y_text, std::string_view typed) {
  const auto x = read_millimetres(trim(x_text));
  const auto y = read_millimetres(trim(y_text));
  if (x && y) return Point{*x, *y};
  return refuse("{} is not a place. Give centimetres across and down, such as 30,40 or 30.5,40.", quote(typed));
}

tl::unexpected<Refusal> unclear(std::string_view typed) {
  return refuse(
      "{} does not pair up as across,down. Write decimals with a point (30.5,40), or part the two with a "
      "semicolon (30,5;40).",
      quote(typed));
}

}  // namespace

std::int64_t square_root(std::int64_t number) {
  if (number < 2) return number;
  // Newton's method falls to the root from any guess above it.
  std::int64_t root = std::int64_t{1} << ((std::bit_width(static_cast<std::uint64_t>(number)) + 1) / 2);
  for (auto next = (root + number / root) / 2; next < root; next = (root + number / root) / 2) root = next;
  return root;
}

Length distance(Point a, Point b) {
  const auto squared = distance_squared(a, b);
  const auto root = square_root(squared);
  return {static_cast<int>(root * root == squared ? root : root + 1)};
}

std::string to_text(Length length) { return centimetres(length.mm) + " cm"; }

std::string to_text(Point point) { return centimetres(point.x) + "," + centimetres(point.y); }

std::string cell_name(Point cell) {
  std::string letters;
  for (int column = cell.x; column >= 0; column = column / 26 - 1) {
    letters.insert(letters.begin(), static_cast<char>('A' + column % 26));
  }
  return fmt::format("{}{}", letters, cell.y + 1);
}

bool looks_like_point(std::string_view text) {
  const std::string plain = bare(text);
  return plain.find_first_not_of("0123456789.,;+- ") == std::string::npos && split(plain, " ,;").size() > 1;
}

OrRefusal<Point> read_point(std::string_view text) {
  const std::string plain = bare(text);
  if (const auto halves = split(plain, ";"); halves.size() == 2) return point_from(halves[0], halves[1], text);
  const auto numbers = split(plain, " ,");
  if (numbers.size() == 2) return point_from(numbers[0], numbers[1], text);
  if (numbers.size() < 2) return point_from({}, {}, text);
  auto words = split(plain);
  if (words.size() != 2) return unclear(text);
  if (words[0].ends_with(',')) words[0].remove_suffix(1);
  return point_from(words[0], words[1], text);
}

OrRefusal<std::vector<Point>> read_points(std::string_view text) {
  const std::string plain = bare(text);
  const auto words = split(plain);
  const auto is_pair = [](std::string_view word) { return split(word, ";").size() == 2; };
  std::vector<std::string_view> numbers;
  if (std::ranges::all_of(words, is_pair)) {
    numbers = split(plain, " ;");
  } else {
    // "25,5,30" and "25,5 30" would pair up wrongly with whatever follows them.
    for (const auto word : words) {
      const auto parts = split(word, ",;");
      if (parts.size() > 2 || (parts.size() == 2 && numbers.size() % 2 != 0)) return unclear(text);
      numbers.insert(numbers.end(), parts.begin(), parts.end());
    }
  }
  if (numbers.size() < 2) return refuse(point_from({}, {}, text));
  if (numbers.size() % 2 != 0) return unclear(text);
  std::vector<Point> points;
  for (std::size_t i = 0; i < numbers.size(); i += 2) {
    const auto point = point_from(numbers[i], numbers[i + 1], text);
    if (!point) return refuse(point);
    points.push_back(*point);
  }
  return points;
}

std::optional<Point> read_cell(std::string_view text) {
  const std::string plain = fold(text);
  const auto letters = plain.find_first_not_of("abcdefghijklmnopqrstuvwxyz");
  if (letters == 0 || letters > 2) return std::nullopt;
  const auto row = read_whole_number(trim(std::string_view(plain).substr(letters)));
  if (!row || *row < 1 || *row > max_coordinate) return std::nullopt;
  int column = 0;
  for (std::size_t i = 0; i < letters; ++i) column = column * 26 + (plain[i] - 'a' + 1);
  return Point{column - 1, *row - 1};
}

}  // namespace starshell
