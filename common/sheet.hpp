// An order sheet as it was saved, read into its lines. This needs to know nothing of the game.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "common/refusal.hpp"

namespace starshell {

inline constexpr std::size_t max_sheet_bytes = std::size_t{128} << 10;  // as saved
inline constexpr std::size_t max_sheet_lines = 2000;                    // with comments and blank ones
inline constexpr std::size_t max_sheet_orders = 200;
inline constexpr std::size_t max_sheet_order_bytes = 12'000;  // of all the orders together

struct SheetLine {
  std::uint32_t number = 0;  // in the file, from 1
  std::string text;          // printable, without a bullet or number before it

  bool operator==(const SheetLine&) const = default;
};

// The lines that are neither blank nor comments; there may be none. A comment after an order is still on its line,
// since only the game's verbs can tell it from chat.
OrRefusal<std::vector<SheetLine>> read_sheet(std::string_view saved);

// Those lines as UTF-8, each under its own number, with the others left blank. It always fits in one request.
std::string bare_sheet(std::span<const SheetLine> lines);

}  // namespace starshell
