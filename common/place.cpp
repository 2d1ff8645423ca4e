#include "common/place.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>

#include "common/text.hpp"

namespace starshell {
namespace {

struct Spelling {
  std::string_view word;
  Unit unit;
};

// The longer of two that begin alike comes first.
constexpr std::array<Spelling, 9> spellings{{{"centimetres", Unit::centimetre},
                                             {"centimeters", Unit::centimetre},
                                             {"centimetre", Unit::centimetre},
                                             {"centimeter", Unit::centimetre},
                                             {"cm", Unit::centimetre},
                                             {"inches", Unit::inch},
                                             {"inch", Unit::inch},
                                             {"in", Unit::inch},
                                             {"\"", Unit::inch}}};

std::string decimal(int hundredths) {
  const int size = std::abs(hundredths);
  std::string text = hundredths < 0 ? "-" + std::to_string(size / 100) : std::to_string(size / 100);
  if (size % 100 != 0) text.append(1, '.').push_back(static_cast<char>('0' + size % 100 / 10));
  if (size % 10 != 0) text.push_back(static_cast<char>('0' + size % 10));
  return text;
}

// The roundest number that reads as so many millimetres: 163 mm is 6.52 inches, and was typed as 6.5.
std::string figure_for(int mm, Unit unit) {
  const int exact = mm * (100 / millimetres_in(unit));
  for (const int step : {10, 5}) {
    const int rounded = (exact + (exact < 0 ? -step : step) / 2) / step * step;
    if (millimetres_from(std::int64_t{rounded} * 10, unit) == mm) return decimal(rounded);
  }
  return decimal(exact);
}

bool is_digit(char c) { return c >= '0' && c <= '9'; }

// A number with a decimal point or comma, to the nearest millimetre.
std::optional<int> read_millimetres(std::string_view text, Unit unit) {
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  const auto mark = text.find_first_of(".,");
  const auto decimals = mark == std::string_view::npos ? std::string_view{} : text.substr(mark + 1);
  const auto whole = mark == 0 && !decimals.empty() ? 0 : read_whole_number(text.substr(0, mark));
  if (!whole || *whole > max_coordinate / millimetres_in(unit) || !std::ranges::all_of(decimals, is_digit))
    return std::nullopt;
  std::int64_t thousandths = *whole;
  for (std::size_t i = 0; i < 3; ++i) thousandths = thousandths * 10 + (i < decimals.size() ? decimals[i] - '0' : 0);
  return millimetres_from(negative ? -thousandths : thousandths, unit);
}

// Folded, with brackets and units blanked out.
struct Bare {
  std::string text;
  std::optional<Unit> unit;  // that it names
  bool mixed = false;        // it names two
};

// As most are typed, and as every program sends them: "30,40.5".
std::optional<std::pair<std::string_view, std::string_view>> plain_pair(std::string_view text) {
  const auto comma = text.find(',');
  const auto is_number = [](std::string_view half) {
    return !half.empty() && std::ranges::all_of(half, [](char c) { return is_digit(c) || c == '.' || c == '-'; });
  };
  if (comma == std::string_view::npos || !is_number(text.substr(0, comma)) || !is_number(text.substr(comma + 1)))
    return std::nullopt;
  return std::pair(text.substr(0, comma), text.substr(comma + 1));
}

Bare bare(std::string_view text) {
  Bare plain{fold(text)};
  for (const auto& [word, unit] : spellings) {
    for (auto at = plain.text.find(word); at != std::string::npos; at = plain.text.find(word, at + 1)) {
      // "Inn 2" is a name: a unit follows its number.
      const auto before = trim(std::string_view(plain.text).substr(0, at));
      if (before.empty() || !(is_digit(before.back()) || before.back() == ')' || before.back() == ']')) continue;
      plain.text.replace(at, word.size(), " ");
      plain.mixed = plain.mixed || plain.unit.value_or(unit) != unit;
      plain.unit = unit;
    }
  }
  std::ranges::replace_if(plain.text, [](char c) { return c == '(' || c == ')' || c == '[' || c == ']'; }, ' ');
  return plain;
}

OrRefusal<Point> point_from(std::string_view x_text, std::string_view y_text, std::string_view typed, Unit unit) {
  const auto x = read_millimetres(trim(x_text), unit);
  const auto y = read_millimetres(trim(y_text), unit);
  if (x && y) return Point{*x, *y};
  return refuse("{} is not a place. Give {} across and down, such as 30,40 or 30.5,40.", quote(typed), plural_of(unit));
}

tl::unexpected<Refusal> in_two_units(std::string_view typed) {
  return refuse("{} mixes centimetres and inches. Use one or the other.", quote(typed));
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

std::optional<Unit> read_unit(std::string_view word) {
  const auto found = std::ranges::find(spellings, fold(word), &Spelling::word);
  return found == spellings.end() ? std::nullopt : std::optional(found->unit);
}

int millimetres_from(std::int64_t thousandths, Unit unit) {
  const auto bounded = std::clamp<std::int64_t>(thousandths, -200LL * max_coordinate, 200LL * max_coordinate);
  return static_cast<int>((bounded * millimetres_in(unit) + (bounded < 0 ? -500 : 500)) / 1000);
}

std::string to_text(Length length) { return to_text(length, Unit::centimetre); }

std::string to_text(Point point) { return to_text(point, Unit::centimetre); }

std::string to_text(Length length, Unit unit) {
  // An odd tenth of an inch falls between two millimetres, and either may be the distance between two typed places.
  const bool just_short = unit == Unit::inch && length.mm % 5 == 2;
  return fmt::format("{} {}", figure_for(length.mm + (just_short ? 1 : 0), unit), symbol_of(unit));
}

std::string to_text(Point point, Unit unit) { return figure_for(point.x, unit) + ',' + figure_for(point.y, unit); }

std::string cell_name(Point cell) {
  std::string letters;
  for (int column = cell.x; column >= 0; column = column / 26 - 1) {
    letters.insert(letters.begin(), static_cast<char>('A' + column % 26));
  }
  return fmt::format("{}{}", letters, cell.y + 1);
}

bool looks_like_point(std::string_view text) {
  if (plain_pair(text)) return true;
  const std::string plain = bare(text).text;
  return plain.find_first_not_of("0123456789.,;+- ") == std::string::npos && split(plain, " ,;").size() > 1;
}

OrRefusal<Point> read_point(std::string_view text, Unit unit) {
  if (const auto halves = plain_pair(text)) return point_from(halves->first, halves->second, text, unit);
  const auto [plain, named, mixed] = bare(text);
  if (mixed) return in_two_units(text);
  unit = named.value_or(unit);
  if (const auto halves = split(plain, ";"); halves.size() == 2) return point_from(halves[0], halves[1], text, unit);
  const auto numbers = split(plain, " ,");
  if (numbers.size() == 2) return point_from(numbers[0], numbers[1], text, unit);
  if (numbers.size() < 2) return point_from({}, {}, text, unit);
  auto words = split(plain);
  if (words.size() != 2) return unclear(text);
  if (words[0].ends_with(',')) words[0].remove_suffix(1);
  return point_from(words[0], words[1], text, unit);
}

OrRefusal<std::vector<Point>> read_points(std::string_view text, Unit unit) {
  const auto [plain, named, mixed] = bare(text);
  if (mixed) return in_two_units(text);
  unit = named.value_or(unit);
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
  if (numbers.size() < 2) return refuse(point_from({}, {}, text, unit));
  if (numbers.size() % 2 != 0) return unclear(text);
  std::vector<Point> points;
  for (std::size_t i = 0; i < numbers.size(); i += 2) {
    const auto point = point_from(numbers[i], numbers[i + 1], text, unit);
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
