// Where `play` puts things: a whole terminal with the map always in sight, or one line after another.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "client/line.hpp"
#include "client/map.hpp"
#include "common/refusal.hpp"

namespace starshell::cli {

// What there is to draw.
struct Scene {
  const wire::View* view = nullptr;
  Framing framing;      // without its size
  std::string trouble;  // why the server is out of reach, while it is
  std::string prompt = "> ";
  unsigned revision = 0;                // goes up when the view or the framing changes
  const wire::View* umpires = nullptr;  // his own, while `view` is one that he has borrowed

  const wire::View& own() const { return umpires != nullptr ? *umpires : *view; }
};

// Obeys what follows "map": a piece or place, "+", "-" or nothing.
OrRefusal<void> zoom_to(std::string_view words, Scene& scene);

// The line being typed.
struct Typing {
  std::string text;
  int cursor = 0;                    // in columns
  std::vector<std::string> choices;  // after a Tab that found several
};

class Screen {
 public:
  // When there is too much news to show, the routine gives way first, and then the dice under a rolled report.
  enum class Weight { routine, rolled, notable };

  virtual ~Screen() = default;

  // The player has entered a line, which may be empty.
  virtual void echo(const Scene& scene, std::string_view line) = 0;
  // News, or a short answer.
  virtual void tell(const Page& lines, Weight weight) = 0;
  // Reports from before this run.
  virtual void recall(const Page& lines) = 0;
  // Reports have been taken back. A screen that can shows these in place of all that it was told.
  virtual void rewrite(const Page& lines) = 0;
  // Something that the player asked to read.
  virtual void show(const Page& page) = 0;
  virtual void show_log(const Page& reports) = 0;
  // A screen that always shows these has nothing to do.
  virtual void show_map(const Scene& scene) = 0;
  virtual void show_prompt(const Scene& scene) = 0;

  // Called whenever the program is about to wait.
  virtual void draw(const Scene& scene, const Typing& typing) = 0;
  virtual void scroll(int pages) = 0;
  virtual void close_page() = 0;
  virtual bool has_page_open() const { return false; }
  // Gives the terminal back as it was. The next `draw` starts afresh.
  virtual void leave() = 0;
};

enum class Input {
  edited,  // on a terminal, drawn by the screen
  typed,   // on a terminal, which echoes it
  script,
};

std::unique_ptr<Screen> line_screen(std::FILE* file, Input input);
std::unique_ptr<Screen> full_screen(std::FILE* file);

// The prompt and as much of the line as fits, with the cursor in sight; and the cursor's column.
std::pair<Line, int> input_line(const Scene& scene, const Typing& typing, int columns);

}  // namespace starshell::cli
