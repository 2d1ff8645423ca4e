// Lines of coloured text, and printing them. Whatever is added to a line is made printable, and nothing else is shown.
#pragma once

#include <cstdio>
#include <string>
#include <string_view>
#include <vector>

namespace starshell::cli {

// Colours are numbers in the terminal's palette of 256; -1 leaves the terminal's own.
struct Style {
  int ink = -1;
  int paper = -1;
  bool bold = false;
  bool faint = false;

  bool operator==(const Style&) const = default;
};

// Outside the map only the first eight colours are used, which the user's theme keeps readable on its background.
namespace style {
inline constexpr Style strong{.bold = true};
inline constexpr Style faint{.faint = true};
inline constexpr Style bad{.ink = 1, .bold = true};
inline constexpr Style good{.ink = 2, .bold = true};
inline constexpr Style alert{.ink = 3, .bold = true};
inline constexpr Style typed{.ink = 6};  // what the user typed, or could
}  // namespace style

class Line {
 public:
  struct Span {
    std::string text;
    Style style;
  };

  Line() = default;
  explicit Line(std::string_view text, Style style = {}) { add(text, style); }

  Line& add(std::string_view text, Style style = {});
  Line& add(const Line& more);
  Line& pad_to(int columns, Style style = {});
  // If the line is wrapped, what is carried over lines up with whatever is added next.
  Line& hang_here();

  const std::vector<Span>& spans() const { return spans_; }
  int hang() const { return hang_; }
  int width() const;
  std::string text() const;
  // The characters that lie wholly in these columns.
  Line slice(int first, int columns) const;
  // Ends in an ellipsis if it had to be cut.
  Line cut_to(int columns) const;

 private:
  std::vector<Span> spans_;
  int hang_ = 0;
};

using Page = std::vector<Line>;

void append(Page& page, const Page& more);
// A line for each line of the text.
Page lines_of(std::string_view text, Style style = {});
// Breaks at spaces. What is carried over is indented by two more than an indented line.
Page wrap(const Line& line, int columns);
Page wrap(const Page& page, int columns);
// Sets items side by side, as many to a line as fit.
Page flow(const Page& items, int columns);
// Lines up the cells of each row.
Page tabulate(const std::vector<Page>& rows);
Page beside(const Page& left, int left_columns, const Page& right);

// Where lines are printed.
struct Display {
  std::FILE* file = nullptr;
  bool terminal = false;  // one that can move its cursor
  bool colour = false;
  bool unicode = false;  // otherwise the map is drawn in ASCII
  int columns = 100;
  int rows = 40;

  // Heeds NO_COLOR, TERM and the locale.
  static Display of(std::FILE* file);

  std::string paint(const Line& line) const;
  // Lines are wrapped for a terminal and left whole for a pipe. A failure is left on the file, for `ferror`.
  void print(const Page& page) const;
};

}  // namespace starshell::cli
