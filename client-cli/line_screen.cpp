// Play as one line after another: for pipes, logs, screen readers and NO_COLOR.
#include <algorithm>

#include "client/pages.hpp"
#include "client/screen.hpp"
#include "common/text.hpp"

namespace starshell::cli {
namespace {

constexpr std::size_t lines_recalled = 12;
constexpr int least_map_rows = 16;
constexpr int least_panel_columns = 27;

class LineScreen : public Screen {
 public:
  LineScreen(std::FILE* file, Input input) : file_(file), input_(input) {}

  void echo(const Scene& scene, std::string_view line) override {
    if (input_ != Input::typed) print({Line(scene.prompt).add(line, style::typed)});
    drawn_.clear();
  }

  void tell(const Page& lines, Weight /*weight*/) override { print(lines); }

  void recall(const Page& lines) override {
    print({lines.end() - static_cast<std::ptrdiff_t>(std::min(lines.size(), lines_recalled)), lines.end()});
  }

  void rewrite(const Page& /*lines*/) override {}
  void show(const Page& page) override { print(page); }
  void show_log(const Page& reports) override { print(reports); }

  // With the roster beside it, so that both fit on one screen.
  void show_map(const Scene& scene) override {
    const Display display = Display::of(file_);
    const wire::View& view = *scene.view;
    Framing framing = scene.framing;
    framing.columns = std::max(display.columns - least_panel_columns, display.columns / 2);
    framing.rows = std::max({display.rows - 10, least_map_rows, std::min(fewest_rows(view.board()), display.rows - 4)});
    const Map map = draw_map(view, framing);
    const int left = map.columns() + 1;
    print({Line(), heading(view)});
    print(beside(map.picture, left, short_roster(view, display.columns - left, framing.rows)));
    print(flow(map.legend, display.columns));
  }

  void show_prompt(const Scene& scene) override { print({prompt_line(scene.own())}); }

  void draw(const Scene& scene, const Typing& typing) override {
    const Display display = Display::of(file_);
    if (input_ == Input::script) return;
    if (typing.choices != listed_) {
      listed_ = typing.choices;
      print(flow(Page(listed_.begin(), listed_.end()), display.columns));
    }
    std::string wanted = scene.prompt;
    if (input_ == Input::edited) {
      const auto [line, cursor] = input_line(scene, typing, display.columns);
      wanted = fmt::format("\r{}\x1b[K\x1b[{}G", display.paint(line), cursor + 1);
    }
    if (wanted == drawn_) return;
    drawn_ = wanted;
    fmt::print(file_, "{}", drawn_);
    std::fflush(file_);
  }

  void scroll(int /*pages*/) override {}
  void close_page() override {}
  void leave() override { print({}); }

 private:
  // The line being typed is rubbed out first, and drawn again below.
  void print(const Page& page) {
    if (!drawn_.empty()) fmt::print(file_, "{}", input_ == Input::edited ? "\r\x1b[K" : "\n");
    drawn_.clear();
    Display::of(file_).print(page);
  }

  std::FILE* file_;
  Input input_;
  std::string drawn_;
  std::vector<std::string> listed_;
};

}  // namespace

std::unique_ptr<Screen> line_screen(std::FILE* file, Input input) { return std::make_unique<LineScreen>(file, input); }

std::pair<Line, int> input_line(const Scene& scene, const Typing& typing, int columns) {
  Line line(scene.prompt, style::strong);
  const int margin = line.width();
  const int room = std::max(1, columns - margin - 1);
  const int first = std::max(0, typing.cursor - room);
  return {line.add(Line(typing.text).slice(first, room)), margin + typing.cursor - first};
}

}  // namespace starshell::cli
