// A small night game on a real host, for the tests of sheets and deadlines.
#pragma once

#include <gmock/gmock.h>

#include "../host/rig.hpp"
#include "rules/library.hpp"

namespace starshell {

// Under a half moon the scout needs a 7 to spot the sentry, 14 cm off. The runner and the cook are behind a wall.
inline constexpr const char* ford_scenario = R"(
  title = "The Ford"
  rules = "night-skirmish"
  turns = 20
  conditions = { night = "half-moon" }
  table = { width = 200, height = 100 }
  terrain = [{ kind = "wall", name = "Long wall", points = [[0, 70], [200, 70]] }]
  [[sides]]
  id = "red"
  name = "Red"
  false_markers = [{ marker = 3, at = [10, 50] }]
  [[sides.sections]]
  figures = [{ name = "Scout", leader = true, weapon = "musket", marker = 1, at = [20, 20] },
             { name = "Runner", weapon = "musket", marker = 2, at = [10, 90] }]
  [[sides]]
  id = "blue"
  name = "Blue"
  false_markers = [{ marker = 23, at = [60, 50] }]
  [[sides.sections]]
  figures = [{ name = "Sentry", leader = true, weapon = "musket", marker = 21, at = [34, 20] },
             { name = "Cook", weapon = "musket", marker = 22, at = [190, 90] }]
)";

class Ford {
 public:
  enum Seat { red, blue, spectator, umpire };

  struct Terms {
    bool umpired = false;
    std::uint32_t turn_seconds = 0;
    std::string shipped;  // in place of the ford
  };

  explicit Ford(const Terms& terms) {
    auto creating = create(ford_scenario, terms.umpired);
    creating.mutable_create()->set_turn_seconds(terms.turn_seconds);
    if (!terms.shipped.empty()) creating.mutable_create()->set_shipped(terms.shipped);
    const auto answer = rig.ask(creating);
    if (!answer.has_created()) throw std::runtime_error(answer.DebugString());
    game = answer.created();
  }

  // A seat is taken when its line is first wanted.
  Line& line(Seat seat) {
    if (!lines_.contains(seat)) lines_[seat] = &rig.seat(game, seat);
    return *lines_[seat];
  }

  void sit_down() {
    for (const auto seat : {red, blue}) line(seat);
  }

  void hang_up() {
    for (const auto& [seat, open] : std::exchange(lines_, {})) rig.host->disconnect(*open);
  }

  void restart() {
    rig.restart();
    lines_.clear();
  }

  wire::Response ask(Seat seat, wire::Request made) { return rig.ask(line(seat), std::move(made)); }

  void give(Seat seat, const std::string& text) {
    const auto answer = ask(seat, order(text, std::to_string(++orders_)));
    if (!answer.has_accepted()) throw std::runtime_error(text + ": " + answer.DebugString());
  }

  wire::View view(Seat seat) {
    Line& fresh = rig.seat(game, seat);
    rig.host->disconnect(fresh);
    return fresh.got.front().view();
  }

  // The text of every report that the seat has had.
  std::vector<std::string> log(Seat seat) {
    std::vector<std::string> texts;
    const auto answer = ask(seat, history(0));
    for (const auto& update : answer.updates().updates()) {
      for (const auto& report : update.reports()) texts.push_back(report.text());
    }
    return texts;
  }

  long times_told(Seat seat, std::string_view words) {
    return std::ranges::count_if(log(seat), [&](const std::string& text) { return text.find(words) != text.npos; });
  }

  Rig rig{&library()};
  wire::Created game;

 private:
  std::map<Seat, Line*> lines_;
  int orders_ = 0;
};

}  // namespace starshell
