// Lengths, points and cells, and how they are written in orders and reports.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/refusal.hpp"

namespace starshell {

struct Length {
  int mm = 0;

  auto operator<=>(const Length&) const = default;
  friend constexpr Length operator+(Length a, Length b) { return {a.mm + b.mm}; }
  friend constexpr Length operator-(Length a, Length b) { return {a.mm - b.mm}; }
  friend constexpr Length operator*(Length a, int times) { return {a.mm * times}; }
};

// On a table, millimetres from the top left corner. On squares and hexes, column and row from 0.
struct Point {
  int x = 0;
  int y = 0;

  auto operator<=>(const Point&) const = default;
  friend constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
};

// What a game's lengths are written in. The inch is the wargamer's, of 25 mm, so that whole inches add up exactly.
enum class Unit : std::uint8_t { centimetre, inch };

constexpr int millimetres_in(Unit unit) { return unit == Unit::inch ? 25 : 10; }
constexpr std::string_view symbol_of(Unit unit) { return unit == Unit::inch ? "in" : "cm"; }
constexpr std::string_view plural_of(Unit unit) { return unit == Unit::inch ? "inches" : "centimetres"; }

// "cm", "Inches", "in" and the like.
std::optional<Unit> read_unit(std::string_view word);

// So many thousandths of the unit, to the nearest millimetre. What is far too long for any table is cut short.
int millimetres_from(std::int64_t thousandths, Unit unit);

// No typed coordinate is larger, so products of three of them fit 64 bits.
inline constexpr int max_coordinate = 100'000;

// The square of the distance in millimetres, which is exact.
constexpr std::int64_t distance_squared(Point a, Point b) {
  const std::int64_t dx = a.x - b.x;
  const std::int64_t dy = a.y - b.y;
  return dx * dx + dy * dy;
}

// "Within" includes the limit.
constexpr bool within(Point a, Point b, Length limit) {
  return distance_squared(a, b) <= std::int64_t{limit.mm} * limit.mm;
}

// Rounded down.
std::int64_t square_root(std::int64_t number);

// Rounded up to the millimetre, so that it is at most a limit exactly when the points are within that limit.
Length distance(Point a, Point b);

std::string to_text(Length length);             // "16 cm", "21.4 cm"
std::string to_text(Point point);               // "30,40.5", in centimetres
std::string to_text(Length length, Unit unit);  // "6.5 in"
std::string to_text(Point point, Unit unit);    // which read_point reads back exactly
std::string cell_name(Point cell);              // "C4"

// Whether the text is meant as coordinates rather than as a name.
bool looks_like_point(std::string_view text);

// One point: "30,40", "30.5, 40", "(30 40)", or with decimal commas "30,5 40,5" and "30,5;40".
// It is in that unit unless it names another.
OrRefusal<Point> read_point(std::string_view text, Unit unit = Unit::centimetre);

// Several points, "25,30 28,35". Here a comma parts x from y, unless a semicolon does.
OrRefusal<std::vector<Point>> read_points(std::string_view text, Unit unit = Unit::centimetre);

// "c4" or "C 4".
std::optional<Point> read_cell(std::string_view text);

}  // namespace starshell
