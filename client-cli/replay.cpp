// `starshell replay`: steps through a finished game, on a terminal or all at once into a pipe.
#include <poll.h>
#include <unistd.h>

#include <algorithm>

#include "client/export.hpp"
#include "client/keyboard.hpp"
#include "client/pages.hpp"
#include "client/reel.hpp"
#include "client/survey.hpp"
#include "common/text.hpp"

namespace starshell::cli {
namespace {

constexpr int key_wait_ms = 200;  // how often signals are seen to
constexpr std::string_view replay_keys = "Enter steps on · b back · go · turn N · as SIDE|truth · help · quit";

const std::vector<Verb>& replay_verbs() {
  static const std::vector<Verb> verbs = {
      {"next", {"next|n|forward [N]"}, "One step on, or N. Enter alone does the same."},
      {"back", {"back|b [N]"}, "One step back, or N."},
      {"go", {"go|g"}, "On to the next side's turn."},
      {"turn", {"turn|t N"}, "To the beginning of a turn."},
      {"step", {"step N"}, "To a step."},
      {"start", {"start"}, "To the opening."},
      {"end", {"end"}, "To the result."},
      {"as", {"as SIDE"}, R"(The same moment through other eyes: a side's, "spectator" or "truth".)"},
      {"map",
       {"map|zoom [THING]"},
       R"(Zoom in on a piece or place, or out. "map +" and "map -" go closer and farther.)"},
      {"look", {"look [at] THING"}, "All that was known of a piece, feature or cell."},
      {"measure", {"measure [from] A to B"}, "The distance between two things."},
      {"roster", {"roster"}, "Every piece that was known of."},
      {"status", {"status"}, "The conditions, and the named places."},
      {"log", {"log"}, "Every report up to this step."},
      {"help", {"help|?"}, "This list."},
      {"quit", {"quit|q|exit"}, "Leave."},
  };
  return verbs;
}

Page replay_help() {
  std::vector<Page> rows;
  for (const auto& verb : replay_verbs())
    rows.push_back({Line(usages_of(verb).front(), style::typed), Line(verb.help)});
  return tabulate(rows);
}

Line step_heading(const Reel& reel) {
  return Line(fmt::format("── step {} of {}, entry {}{}", reel.at(), reel.last(), reel.entry_number(),
                          reel.is_undone(reel.at()) ? ", later undone" : ""),
              style::faint);
}

// What is done with each line that is typed.
class Projector {
 public:
  Projector(const wire::Record& record, std::uint32_t viewer, Screen& screen, bool whole_screen)
      : record_(&record), reel_(record, viewer), screen_(&screen), whole_screen_(whole_screen) {
    scene_.view = &shown_;
    jump(0);
    screen.show_prompt(scene_);
  }

  const Scene& scene() const { return scene_; }
  bool has_quit() const { return quit_; }

  void enter(std::string_view line) {
    // On a whole screen the steps speak for themselves.
    screen_->echo(scene_, whole_screen_ ? "" : line);
    const bool blank = trim(line).empty();
    if (std::exchange(reading_, false) && blank) return;
    const auto readings = Grammar(replay_verbs()).read(blank ? "next" : line);
    const auto done = readings ? obey(readings->front()) : refuse(readings);
    if (!done) screen_->tell(lines_of(done.error().reason, style::bad), Screen::Weight::notable);
  }

  Completion complete(std::string_view line) const {
    Completion completion;
    if (const auto space = line.find(' '); space == std::string_view::npos) {
      for (const auto& verb : replay_verbs()) completion.choices.push_back(verb.name);
    } else if (fold(line.substr(0, space)) == "as") {
      completion = {space + 1, eyes_in(*record_)};
    } else {
      return cli::complete(shown_, line);
    }
    const std::string typed = fold(line.substr(completion.from));
    std::erase_if(completion.choices, [&](const std::string& word) { return !fold(word).starts_with(typed); });
    return completion;
  }

 private:
  OrRefusal<void> obey(const Phrase& phrase) {
    const std::string& verb = phrase.verb;
    const auto number = phrase["N"].empty() ? 1 : read_whole_number(phrase["N"]);
    if (!number) return refuse("{} is not a whole number.", quote(phrase["N"]));
    if (verb == "next") return advance(reel_.at() + std::min(*number, reel_.last()));
    if (verb == "go") return advance(next_landmark());
    if (verb == "back" && reel_.at() == 0) return refuse("This is the opening.");
    if (verb == "back") jump(reel_.at() - *number);
    if (verb == "step") jump(*number);
    if (verb == "start") jump(0);
    if (verb == "end") jump(reel_.last());
    if (verb == "turn") return reel_.start_of_turn(*number).map([&](int step) { jump(step); });
    if (verb == "as") return eyes_for(*record_, phrase["SIDE"]).map([&](std::uint32_t viewer) { look_as(viewer); });
    if (verb == "map") return zoom_to(phrase["THING"], scene_).map([&] { screen_->show_map(scene_); });
    if (verb == "look") return read(look(shown_, {}, phrase["THING"]));
    if (verb == "measure") return read(measure(shown_, phrase["A"], phrase["B"]));
    if (verb == "roster") return read(roster(shown_));
    if (verb == "status") return read(status_page(shown_));
    if (verb == "help") return read(replay_help());
    if (verb == "log") show_log();
    if (verb == "quit") quit_ = true;
    return {};
  }

  int next_landmark() const {
    int step = reel_.at() + 1;
    while (step < reel_.last() && !reel_.is_landmark(step)) ++step;
    return step;
  }

  // Tells every step on the way, and draws their moves.
  OrRefusal<void> advance(int step) {
    if (reel_.at() == reel_.last()) return refuse(R"(This is the end. "start" goes back to the opening.)");
    scene_.framing.tracks.clear();
    while (reel_.at() < std::min(step, reel_.last())) {
      reel_.wind_to(reel_.at() + 1);
      tell_step();
    }
    frame();
    moment_ = reel_.entry_number();
    if (reel_.is_landmark(reel_.at())) screen_->show_map(scene_);
    return {};
  }

  void jump(int step) {
    reel_.wind_to(step);
    moment_ = reel_.entry_number();
    scene_.framing.tracks.clear();
    frame();
    screen_->show_map(scene_);
    tell_step();
  }

  // The moment is kept, so that looking through eyes that saw less, and back again, loses nothing.
  void look_as(std::uint32_t viewer) {
    const auto moment = moment_;
    reel_ = Reel(*record_, viewer);
    screen_->rewrite({});
    jump(reel_.step_for(moment));
    moment_ = moment;
  }

  void tell_step() {
    Page page{step_heading(reel_)};
    append(page, reel_.lines(reel_.at()));
    screen_->tell(page, Screen::Weight::notable);
    std::ranges::move(reel_.tracks(reel_.at()), std::back_inserter(scene_.framing.tracks));
  }

  // Nobody is awaited in a replay, so the prompt's place goes to the keys.
  void frame() {
    shown_ = reel_.view();
    shown_.mutable_status()->clear_awaited();
    shown_.mutable_status()->clear_draw_offers();
    shown_.mutable_status()->set_prompt(std::string(replay_keys));
    scene_.prompt = fmt::format("{}/{}> ", reel_.at(), reel_.last());
    ++scene_.revision;
  }

  OrRefusal<void> read(const OrRefusal<Page>& page) {
    if (!page) return refuse(page);
    screen_->show(*page);
    reading_ = screen_->has_page_open();
    return {};
  }

  void show_log() {
    Page page;
    for (int step = 0; step <= reel_.at(); ++step) append(page, reel_.lines(step));
    screen_->show_log(page);
    reading_ = screen_->has_page_open();
  }

  const wire::Record* record_;
  Reel reel_;
  Screen* screen_;
  bool whole_screen_;
  wire::View shown_;
  Scene scene_;
  std::uint32_t moment_ = 1;  // an entry's number
  bool reading_ = false;      // Enter is to close a page
  bool quit_ = false;
};

void replay_by_keyboard(const wire::Record& record, std::uint32_t viewer) {
  const bool whole_screen = Display::of(stdout).colour;
  const auto screen = whole_screen ? full_screen(stdout) : line_screen(stdout, Input::edited);
  Projector projector(record, viewer, *screen, whole_screen);
  const auto idle = [&](const Typing& typing) {
    screen->draw(projector.scene(), typing);
    pollfd keys{STDIN_FILENO, POLLIN, 0};
    return ::poll(&keys, 1, key_wait_ms) > 0;
  };
  Keyboard keyboard(*screen, {idle, [&](std::string_view line) { return projector.complete(line); }});
  while (!projector.has_quit()) {
    const auto line = keyboard.read_line();
    if (!line) break;
    projector.enter(*line);
  }
  screen->leave();
}

// Every step, with the map whenever a side's turn begins.
void print_every_step(const wire::Record& record, std::uint32_t viewer) {
  Reel reel(record, viewer);
  const auto screen = line_screen(stdout, Input::script);
  Scene scene{.view = &reel.view()};
  for (int step = 0; step <= reel.last(); ++step) {
    reel.wind_to(step);
    screen->show({step_heading(reel)});
    screen->show(reel.lines(step));
    std::ranges::move(reel.tracks(step), std::back_inserter(scene.framing.tracks));
    if (!reel.is_landmark(step)) continue;
    screen->show_map(scene);
    scene.framing.tracks.clear();
  }
}

// A file that exists comes before a handle of the same name.
wire::Record record_to_replay(const Options& options) {
  const std::string& name = options.link;
  if (name.find("://") != std::string::npos || (is_token(name) && ::access(name.c_str(), F_OK) != 0)) {
    Sitting sitting(options, Sitting::Length::visit);
    return fetch_record(sitting);
  }
  auto record = read_record(name);
  if (!record) throw Stop(Exit::refused, "{}", record.error().reason);
  return std::move(*record);
}

}  // namespace

Exit replay(const Options& options) {
  const wire::Record record = record_to_replay(options);
  const auto viewer = eyes_for(record, options.eyes);
  if (!viewer) throw Stop(Exit::refused, "{}", viewer.error().reason);
  if (::isatty(STDIN_FILENO) != 0 && Display::of(stdout).terminal) {
    replay_by_keyboard(record, *viewer);
  } else {
    print_every_step(record, *viewer);
  }
  return Exit::done;
}

}  // namespace starshell::cli
