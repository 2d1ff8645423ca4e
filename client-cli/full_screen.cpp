// Play on the whole terminal, with the map always in sight.
#include <algorithm>
#include <chrono>
#include <limits>

#include "client/help.hpp"
#include "client/layout.hpp"
#include "client/pages.hpp"
#include "client/symbols.hpp"

namespace starshell::cli {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::string_view enter_codes = "\x1b[?1049h";
constexpr std::string_view clear_codes = "\x1b[2J";
constexpr std::string_view leave_codes = "\x1b[?1049l";
// Without wrapping, a terminal that draws some sign wider than we reckon spoils one row and not the rest.
constexpr std::string_view begin_frame = "\x1b[?25l\x1b[?7l";
constexpr std::string_view end_frame = "\x1b[?7h\x1b[?25h";

constexpr std::size_t most_entries = 2000;
constexpr auto idle_before_bell = std::chrono::seconds(30);

// The line above the input: trouble, or help with what is being typed, or what the game is waiting for.
Page advice_lines(const Scene& scene, const Typing& typing, int columns) {
  if (!typing.choices.empty()) {
    Page items;
    for (const auto& choice : typing.choices) items.emplace_back(choice, style::typed);
    return flow(items, columns);
  }
  if (!scene.trouble.empty()) return {Line("Reconnecting. " + scene.trouble, style::bad).cut_to(columns)};
  const auto verbs = verbs_of(scene.own());
  const Verb* verb = verb_of(verbs, typing.text);
  if (verb == nullptr) verb = verb_of(local_verbs(), typing.text);
  if (verb == nullptr || typing.text.find(' ') == std::string::npos) {
    const wire::View& view = is_wanted(scene.own()) ? scene.own() : *scene.view;
    return {prompt_line(view).cut_to(columns)};
  }
  Line line;
  for (const auto& usage : usages_of(*verb))
    line.add(line.width() > 0 ? " · " : "", style::faint).add(usage, style::typed);
  return {line.cut_to(columns)};
}

class FullScreen : public Screen {
 public:
  explicit FullScreen(std::FILE* file) : file_(file) {}
  ~FullScreen() override { FullScreen::leave(); }

  void echo(const Scene& scene, std::string_view line) override {
    if (!line.empty() || !layout_.reading) layout_.first_fresh = layout_.news.size();
    close_page();
    typed_at_ = Clock::now();
    if (!line.empty()) tell({Line(scene.prompt, style::faint).add(line, style::typed)}, Weight::notable);
  }

  void tell(const Page& lines, Weight weight) override {
    if (lines.empty()) return;
    if (layout_.news.size() == most_entries) {
      layout_.news.erase(layout_.news.begin());
      if (layout_.first_fresh > 0) --layout_.first_fresh;
    }
    layout_.news.push_back({lines, weight});
    if (layout_.reading) layout_.interruptions = lines;
    stale_ = true;
  }

  void recall(const Page& lines) override {
    for (const auto& line : lines) tell({line}, Weight::routine);
    layout_.first_fresh = layout_.news.size();
  }

  void rewrite(const Page& lines) override {
    layout_.news.clear();
    recall(lines);
  }

  void show(const Page& page) override {
    if (layout_.news_rows > 0 && std::ssize(wrap(page, layout_.news_columns)) < layout_.news_rows) {
      tell(page, Weight::notable);
    } else {
      open(page, 0);
    }
  }

  void show_log(const Page& reports) override { open(reports, std::numeric_limits<int>::max()); }

  void show_map(const Scene& /*scene*/) override {}

  void show_prompt(const Scene& scene) override {
    if (is_wanted(scene.own()) && Clock::now() > typed_at_ + idle_before_bell) fmt::print(file_, "\a");
  }

  void draw(const Scene& scene, const Typing& typing) override {
    const Display display = Display::of(file_);
    const Point size{display.columns, display.rows};
    std::string frame;
    if (!std::exchange(entered_, true)) frame = enter_codes;
    if (size != size_) {
      frame += clear_codes;
      size_ = size;
      painted_.assign(static_cast<std::size_t>(size.y), "");
      stale_ = true;
    }
    if (std::exchange(stale_, false) || scene.revision != revision_) {
      revision_ = scene.revision;
      body_.clear();
      for (const auto& line : layout_.compose(scene, size.x, std::max(0, size.y - 2)))
        body_.push_back(display.paint(line));
    }

    // Advice that takes several rows covers the foot of the news.
    Page foot = advice_lines(scene, typing, size.x);
    foot.resize(std::clamp<std::size_t>(foot.size(), 1, 4));
    const auto [input, cursor] = input_line(scene, typing, size.x);
    foot.push_back(input);
    std::vector<std::string> rows = body_;
    rows.resize(painted_.size());
    for (std::size_t i = 1; i <= std::min(foot.size(), rows.size()); ++i) {
      rows[rows.size() - i] = display.paint(foot[foot.size() - i]);
    }
    for (std::size_t row = 0; row < rows.size(); ++row) {
      if (rows[row] != painted_[row]) frame += fmt::format("\x1b[{};1H\x1b[K{}", row + 1, rows[row]);
    }
    painted_ = std::move(rows);
    if (!frame.empty() || cursor != cursor_) {
      cursor_ = cursor;
      fmt::print(file_, "{}{}\x1b[{};{}H{}", begin_frame, frame, size.y, cursor + 1, end_frame);
    }
    std::fflush(file_);
  }

  void scroll(int pages) override {
    if (layout_.reading) {
      layout_.top += pages * std::max(1, layout_.reading_rows - 1);
      stale_ = true;
    } else if (pages < 0) {
      Page all;
      for (const auto& entry : layout_.news) append(all, entry.lines);
      show_log(all);
    }
  }

  void close_page() override {
    layout_.reading.reset();
    stale_ = true;
  }

  bool has_page_open() const override { return layout_.reading.has_value(); }

  void leave() override {
    if (!std::exchange(entered_, false)) return;
    size_ = {};
    std::fwrite(leave_codes.data(), 1, leave_codes.size(), file_);
    std::fflush(file_);
  }

 private:
  void open(const Page& page, int top) {
    layout_.reading = page;
    layout_.interruptions.clear();
    layout_.top = top;
    stale_ = true;
  }

  std::FILE* file_;
  Layout layout_;
  Clock::time_point typed_at_ = Clock::now();

  bool entered_ = false;
  bool stale_ = true;
  unsigned revision_ = 0;
  Point size_;
  int cursor_ = 0;
  std::vector<std::string> body_;
  std::vector<std::string> painted_;  // what each row of the terminal holds
};

}  // namespace

std::unique_ptr<Screen> full_screen(std::FILE* file) { return std::make_unique<FullScreen>(file); }

}  // namespace starshell::cli
