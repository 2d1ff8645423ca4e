#include "common/sheet.hpp"

#include <algorithm>
#include <array>

#include "common/saved_text.hpp"
#include "common/text.hpp"

namespace starshell {
namespace {

// No ">": a line that begins with one is quoted from a mail, and must not pass for an order.
constexpr std::array<std::string_view, 19> bullets{"[ ]", "[x]", "[X]", "-", "*", "+", "•", "◦", "▪",     "‣",
                                                   "⁃",   "·",   "●",   "○", "■", "–", "—", "→", "\uf0b7"};

// "3. ", "3) ", "(3) ", "3: ", "3 ", "3.1 " or "c) ". No order begins with a digit.
std::size_t numbering_length(std::string_view line) {
  const std::size_t start = line.starts_with('(') ? 1 : 0;
  std::size_t end = std::min(line.find_first_not_of("0123456789.", start), line.size());
  const bool lettered = end == start;
  if (lettered) ++end;
  if (end >= line.size()) return 0;
  if (line[end] == ')' || line[end] == (lettered ? '.' : ':')) return end + 1;
  return !lettered && (line[end] == ' ' || line[end - 1] == '.') ? end : 0;
}

std::string_view without_bullet(std::string_view line) {
  for (;;) {
    const auto* const bullet = std::ranges::find_if(bullets, [&](auto sign) { return line.starts_with(sign); });
    const std::size_t length = bullet == bullets.end() ? numbering_length(line) : bullet->size();
    if (length == 0) return line;
    line = trim(line.substr(length));
  }
}

// An order copied from a page comes with its quotation marks, and so may one saved by a spreadsheet.
std::string_view without_quotes(std::string_view line) {
  constexpr std::array<std::array<std::string_view, 2>, 7> pairs{
      {{"\"", "\""}, {"'", "'"}, {"`", "`"}, {"“", "”"}, {"‘", "’"}, {"„", "“"}, {"«", "»"}}};
  for (const auto& [open, close] : pairs) {
    if (line.size() >= open.size() + close.size() && line.starts_with(open) && line.ends_with(close)) {
      return trim(line.substr(open.size(), line.size() - open.size() - close.size()));
    }
  }
  return line;
}

// Text copied from a terminal's log may still have its colours.
std::string without_colours(std::string_view line) {
  std::string plain;
  for (auto at = line.find("\x1B["); at != line.npos; at = line.find("\x1B[")) {
    plain += line.substr(0, at);
    line.remove_prefix(std::min(line.find_first_not_of("0123456789;", at + 2), line.size() - 1) + 1);
  }
  return plain.append(line);
}

bool is_remark(std::string_view line) {
  return line.starts_with('#') || line.starts_with("//") || line.find_first_not_of("=_~` ") == std::string_view::npos;
}

}  // namespace

OrRefusal<std::vector<SheetLine>> read_sheet(std::string_view saved) {
  if (saved.size() > max_sheet_bytes) return refuse("A sheet may be {} KiB at most.", max_sheet_bytes >> 10);
  const std::string text = saved_text(saved);
  if (text.starts_with("{\\rtf") || text.starts_with("%PDF") || text.find('\0') != std::string::npos) {
    return refuse("That sheet is not plain text. Save it as a .txt file.");
  }
  std::vector<SheetLine> lines;
  std::size_t bytes = 0;
  std::uint32_t number = 0;
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(text.find('\n', start), text.size());
    const std::string clean = printable(without_colours(std::string_view(text).substr(start, end - start)));
    start = end + 1;
    if (++number > max_sheet_lines) return refuse("A sheet may have {} lines at most.", max_sheet_lines);
    const auto order = without_quotes(without_bullet(trim(clean)));
    if (is_remark(order)) continue;
    lines.push_back({number, std::string(order)});
    bytes += order.size();
  }
  if (lines.size() > max_sheet_orders) {
    return refuse("A sheet may have {} orders at most; that one has {}.", max_sheet_orders, lines.size());
  }
  if (bytes > max_sheet_order_bytes) {
    return refuse("A sheet's orders may come to {} bytes at most; those come to {}.", max_sheet_order_bytes, bytes);
  }
  return lines;
}

std::string bare_sheet(std::span<const SheetLine> lines) {
  std::string text;
  std::uint32_t written = 0;
  for (const auto& line : lines) {
    text.append(line.number - written - 1, '\n');
    text += line.text + '\n';
    written = line.number;
  }
  return text;
}

}  // namespace starshell
