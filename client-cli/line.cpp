#include "client/line.hpp"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <map>

#include "common/text.hpp"

namespace starshell::cli {
namespace {

// Takes one character off the front of valid UTF-8.
std::string_view take_character(std::string_view& text) {
  std::size_t size = 1;
  while (size < text.size() && (static_cast<unsigned char>(text[size]) & 0xC0U) == 0x80U) ++size;
  const auto character = text.substr(0, size);
  text.remove_prefix(size);
  return character;
}

std::string in_ascii(std::string_view text) {
  static const std::map<std::string_view, char> stand_ins = {
      {"─", '-'}, {"│", '|'}, {"┌", '+'}, {"┐", '+'}, {"└", '+'}, {"┘", '+'},  {"├", '+'}, {"┤", '+'},
      {"┬", '+'}, {"┴", '+'}, {"┼", '+'}, {"●", '#'}, {"○", 'o'}, {"◉", 'R'},  {"◌", 'f'}, {"×", 'x'},
      {"▬", 'V'}, {"▭", 'v'}, {"▲", 'A'}, {"△", 'a'}, {"■", 'D'}, {"□", '/'},  {"§", '%'}, {"♣", '&'},
      {"≈", '~'}, {"▓", 'H'}, {"▒", ';'}, {"░", ':'}, {"◆", 'X'}, {"◦", '"'},  {"•", '`'}, {"·", '.'},
      {"…", '~'}, {"▸", '>'}, {"¤", '$'}, {"◊", 'M'}, {"☼", '*'}, {"⊘", '0'},  {"█", '#'}, {"↑", '^'},
      {"↓", 'v'}, {"←", '<'}, {"→", '>'}, {"↗", '/'}, {"↙", '/'}, {"↘", '\\'}, {"↖", '\\'}};
  std::string plain;
  while (!text.empty()) {
    const auto character = take_character(text);
    const auto found = character.size() == 1 ? stand_ins.end() : stand_ins.find(character);
    plain += found == stand_ins.end() ? character : std::string_view(&found->second, 1);
  }
  return plain;
}

std::string escape_for(Style style) {
  std::string escape = "\x1b[0";
  if (style.bold) escape += ";1";
  if (style.faint) escape += ";2";
  if (style.ink >= 0) escape += style.ink < 8 ? fmt::format(";3{}", style.ink) : fmt::format(";38;5;{}", style.ink);
  if (style.paper >= 0) escape += fmt::format(";48;5;{}", style.paper);
  return escape + "m";
}

std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

bool locale_is_utf8() {
  for (const char* name : {"LC_ALL", "LC_CTYPE", "LANG"}) {
    if (const std::string value = fold(variable(name)); !value.empty()) return value.find("utf") != std::string::npos;
  }
  return false;
}

}  // namespace

Line& Line::add(std::string_view text, Style style) {
  if (spans_.empty() || spans_.back().style != style) spans_.push_back({"", style});
  spans_.back().text += printable(text);
  return *this;
}

Line& Line::add(const Line& more) {
  spans_.insert(spans_.end(), more.spans_.begin(), more.spans_.end());
  return *this;
}

Line& Line::pad_to(int columns, Style style) {
  return add(std::string(static_cast<std::size_t>(std::max(0, columns - width())), ' '), style);
}

Line& Line::hang_here() {
  hang_ = width();
  return *this;
}

int Line::width() const { return display_width(text()); }

std::string Line::text() const {
  std::string whole;
  for (const auto& span : spans_) whole += span.text;
  return whole;
}

Line Line::slice(int first, int columns) const {
  Line part;
  int column = 0;
  for (const auto& span : spans_) {
    for (std::string_view rest = span.text; !rest.empty();) {
      const auto character = take_character(rest);
      const int start = column;
      column += display_width(character);
      if (column > first + columns) return part;
      if (start >= first) part.add(character, span.style);
    }
  }
  return part;
}

Line Line::cut_to(int columns) const {
  if (width() <= columns) return *this;
  return columns < 1 ? Line() : slice(0, columns - 1).add("…", style::faint);
}

void append(Page& page, const Page& more) { page.insert(page.end(), more.begin(), more.end()); }

Page lines_of(std::string_view text, Style style) {
  Page page;
  for (text = trim(text); !text.empty();) {
    const auto end = std::min(text.find('\n'), text.size());
    page.emplace_back(text.substr(0, end), style);
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return page;
}

Page wrap(const Line& line, int columns) {
  if (line.width() <= columns) return {line};
  const std::string text = line.text();
  const int margin = static_cast<int>(std::min(text.find_first_not_of(' '), text.size()));
  const bool hangs = line.hang() > 0 && line.hang() <= columns * 3 / 5;
  const int indent = hangs ? line.hang() : margin == 0 ? 0 : std::min(margin + 2, columns / 2);

  Page page;
  int start = 0;  // the columns at which this line and its last word begin
  int word = 0;
  int column = 0;
  const auto break_at = [&](int end) {
    page.push_back(Line().pad_to(page.empty() ? 0 : indent).add(line.slice(start, end - start)));
    start = end;
  };
  for (std::string_view rest = text; !rest.empty();) {
    const auto character = take_character(rest);
    const int width = display_width(character);
    const auto overflows = [&] {
      return column > start && column + width - start > columns - (page.empty() ? 0 : indent);
    };
    if (character == " ") {
      if (overflows()) break_at(column);
      if (column == start && !page.empty()) ++start;
      word = column + 1;
    }
    while (character != " " && overflows()) break_at(word > std::max(start, margin) ? word : column);
    column += width;
  }
  if (column > start) break_at(column);
  return page;
}

Page wrap(const Page& page, int columns) {
  Page wrapped;
  for (const auto& line : page) append(wrapped, wrap(line, columns));
  return wrapped;
}

Page flow(const Page& items, int columns) {
  Page page;
  for (const auto& item : items) {
    if (page.empty() || page.back().width() + 2 + item.width() > columns) {
      page.push_back(item.cut_to(columns));
    } else {
      page.back().add("  ").add(item);
    }
  }
  return page;
}

Page tabulate(const std::vector<Page>& rows) {
  std::vector<int> widths;
  for (const auto& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].width());
  }
  Page page;
  for (const auto& row : rows) {
    Line& line = page.emplace_back();
    int column = 0;
    for (std::size_t i = 0; i < row.size(); ++i) {
      if (row[i].width() > 0) line.pad_to(column).hang_here().add(row[i]);
      if (widths[i] > 0) column += widths[i] + 2;
    }
  }
  return page;
}

Page beside(const Page& left, int left_columns, const Page& right) {
  Page page = left;
  page.resize(std::max(left.size(), right.size()));
  for (std::size_t i = 0; i < right.size(); ++i) page[i].pad_to(left_columns).add(right[i]);
  return page;
}

Display Display::of(std::FILE* file) {
  Display display{.file = file, .unicode = locale_is_utf8()};
  display.terminal = ::isatty(::fileno(file)) != 0 && variable("TERM") != "dumb";
  display.colour = display.terminal && variable("NO_COLOR").empty();
  if (display.terminal) {
    winsize size{};
    const bool known = ::ioctl(::fileno(file), TIOCGWINSZ, &size) == 0 && size.ws_col > 0 && size.ws_row > 0;
    display.columns = known ? size.ws_col : 80;
    display.rows = known ? size.ws_row : 24;
  }
  return display;
}

std::string Display::paint(const Line& line) const {
  std::string painted;
  Style current;
  for (const auto& span : line.spans()) {
    if (span.text.empty()) continue;
    if (colour && span.style != current) painted += escape_for(current = span.style);
    painted += unicode ? span.text : in_ascii(span.text);
  }
  if (current != Style{}) painted += escape_for({});
  if (!colour) painted.erase(painted.find_last_not_of(' ') + 1);
  return painted;
}

void Display::print(const Page& page) const {
  for (const auto& line : terminal ? wrap(page, columns) : page) std::fputs((paint(line) + "\n").c_str(), file);
  std::fflush(file);
}

}  // namespace starshell::cli
