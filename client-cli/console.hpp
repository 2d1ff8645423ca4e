// What `play` does with each line that is typed and each piece of news that arrives.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "client/eyes.hpp"
#include "client/screen.hpp"
#include "client/sitting.hpp"

namespace starshell::cli {

// It never waits for a server that is away: the player can still look, measure and quit.
class Console {
 public:
  Console(Sitting& sitting, Screen& screen, Input input);

  void enter(std::string_view line);
  // Takes in news; after a break, tries the server again when that is due. Call it often.
  void attend();

  const Scene& scene() const { return scene_; }
  bool has_quit() const { return quit_; }
  // A script's next line should wait.
  bool is_busy() const { return unsent_ || waiting_ || !scene_.trouble.empty(); }
  // A hint that has not yet been handed out, for the line editor's history.
  std::optional<std::string> take_hint() { return std::exchange(hint_, std::nullopt); }
  // What to leave on the terminal afterwards.
  Page farewell() const;

 private:
  void obey(std::string_view line);
  OrRefusal<void> run_local(const Phrase& phrase);
  void show_odds(std::string_view order);
  void show_hint();
  wire::Response ask(const wire::Request& request);
  void look_as(std::string_view seat);
  void follow_eyes();

  void order(std::string_view text);
  void send_unsent();
  void lose_touch(const Stop& stop);

  void note(const wire::Update& update);
  void tell_news();
  void frame_tracks(const std::vector<wire::Track>& proposed = {});
  void complain(std::string_view reason) { screen_.tell(lines_of(reason, style::bad), Screen::Weight::notable); }

  const wire::View& view() const { return seat_.view(); }

  Seat& seat_;
  Screen& screen_;
  Input input_;
  std::optional<std::chrono::seconds> wait_limit_;
  Eyes eyes_{seat_, [this](const wire::Request& request) { return ask(request); }};
  Scene scene_;

  std::vector<wire::Update> updates_;                          // with nothing but their reports, and what they undid
  Page links_;                                                 // those that orders have made
  std::uint32_t go_ = 0;                                       // as of the last update noted
  std::vector<std::pair<std::uint32_t, wire::Track>> tracks_;  // with the go of each
  std::uint32_t mapped_go_ = 0;                                // when an onlooker was last shown the map
  std::string standing_;                                       // as last told

  std::optional<SavedOrder> unsent_;
  std::optional<std::string> unconfirmed_;
  std::optional<std::string> hint_;
  BackOff back_off_;
  Time lost_at_;
  Time try_again_at_;
  bool waiting_ = false;
  bool quit_ = false;
};

}  // namespace starshell::cli
