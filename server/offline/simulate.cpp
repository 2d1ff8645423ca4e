// `starshell-server simulate`: many games on every core, and what they came to.
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <fstream>
#include <mutex>
#include <thread>

#include "common/choosing.hpp"
#include "common/text.hpp"
#include "engine/random.hpp"
#include "offline/balance.hpp"
#include "offline/offline.hpp"
#include "picture/picture.hpp"

namespace starshell {
namespace {

using namespace std::chrono_literals;

wire::View opening_view(const Scenario& scenario, Viewer viewer) {
  wire::View view;
  scenario.begin({.silent = true}, {}).next->view(viewer, view);
  return view;
}

// Calls `set` for "WORD" with each side's player, and for "SIDE=WORD" with that side's.
template <class Set>
OrRefusal<void> for_sides_in(std::string_view typed, const Billing& billing, std::vector<Opponent>& players, Set set) {
  std::span chosen(players);
  if (const auto equals = typed.find('='); equals != std::string_view::npos) {
    std::vector<Choice> sides;
    sides.reserve(billing.sides.size());
    for (const auto& side : billing.sides) sides.push_back({side.id, side.name});
    const auto side = choose(typed.substr(0, equals), sides, "side");
    if (!side) return refuse(side);
    chosen = chosen.subspan(*side, 1);
    typed.remove_prefix(equals + 1);
  }
  for (auto& player : chosen) {
    if (auto done = set(player, fold(typed)); !done) return done;
  }
  return {};
}

OrRefusal<std::vector<Opponent>> read_players(const Scenario& scenario, const SimulateOptions& options) {
  std::vector<Opponent> players(scenario.billing().sides.size());
  for (const auto& typed : options.levels) {
    const auto read = for_sides_in(typed, scenario.billing(), players,
                                   [](Opponent& player, const std::string& word) -> OrRefusal<void> {
                                     if (word != "easy" && word != "hard")
                                       return refuse("A level is easy or hard, not {}.", quote(word));
                                     player.level = word == "hard" ? Level::hard : Level::easy;
                                     return {};
                                   });
    if (!read) return refuse(read);
  }
  const wire::View view = opening_view(scenario, viewer_of(side_at(0)));
  std::vector<std::string> verbs;
  for (const auto& verb : view.verbs()) verbs.push_back(verb.name());
  for (const auto& typed : options.without) {
    const auto read = for_sides_in(
        typed, scenario.billing(), players, [&](Opponent& player, const std::string& words) -> OrRefusal<void> {
          for (const auto word : split(words, ", ")) {
            if (std::ranges::count(verbs, word) == 0)
              return refuse("{} is not an order in this game.{}", quote(word), suggestion(word, verbs));
            player.forbidden.emplace_back(word);
          }
          return {};
        });
    if (!read) return refuse(read);
  }
  return players;
}

// Games are dealt their seeds in order, so the result does not depend on how many threads play them.
class Tournament {
 public:
  Tournament(const Scenario& scenario, std::vector<Opponent> players, const SimulateOptions& options)
      : scenario_(&scenario),
        players_(std::move(players)),
        options_(&options),
        seeds_(options.seed),
        balance_(players_.size()) {}

  OrRefusal<Balance> play() && {
    const int cores = static_cast<int>(std::max(std::thread::hardware_concurrency(), 1U));
    {
      std::vector<std::jthread> threads(
          static_cast<std::size_t>(std::min(options_->games, options_->jobs > 0 ? options_->jobs : cores)));
      for (auto& thread : threads) thread = std::jthread([this] { work(); });
    }
    if (on_terminal_) fmt::print(stderr, "\r\x1b[K");
    if (failures_.empty()) return std::move(balance_);
    return refuse("Game {} of seed {} failed: {}", failures_.begin()->first, options_->seed, failures_.begin()->second);
  }

 private:
  using Clock = std::chrono::steady_clock;

  void work() {
    std::unique_lock turn(mutex_);
    while (dealt_ < options_->games && failures_.empty()) {
      const int number = ++dealt_;
      const auto seed = seeds_.next();
      turn.unlock();
      const auto game = play_one(seed);
      turn.lock();
      if (game) {
        balance_.add(*game);
        show_progress();
      } else {
        failures_[number] = game.error().reason;
      }
    }
  }

  OrRefusal<SimulatedGame> play_one(std::uint64_t seed) const {
    try {
      return simulate_game(*scenario_, players_, seed, !options_->heat_map.empty() || !options_->spotted_map.empty());
    } catch (const std::exception& broken) {
      return refuse("an invariant broke: {}", broken.what());
    }
  }

  // On one line of a terminal; in a log, seldom.
  void show_progress() {
    const auto now = Clock::now();
    if (now - shown_ < (on_terminal_ ? 200ms : 10s)) return;
    shown_ = now;
    const auto left = (now - started_) / balance_.games * (options_->games - balance_.games);
    fmt::print(stderr, "{}{} of {} games, about {} s to go{}", on_terminal_ ? "\r\x1b[K" : "", balance_.games,
               options_->games, left / 1s + 1, on_terminal_ ? "" : "\n");
  }

  const Scenario* scenario_;
  std::vector<Opponent> players_;
  const SimulateOptions* options_;
  bool on_terminal_ = isatty(STDERR_FILENO) != 0;
  Clock::time_point started_ = Clock::now();

  std::mutex mutex_;  // guards the rest
  Random seeds_;
  int dealt_ = 0;
  Balance balance_;
  std::map<int, std::string> failures_;
  Clock::time_point shown_ = started_;
};

OrRefusal<picture::Format> format_of(const std::string& path) {
  if (path.empty() || fold(path).ends_with(".png")) return picture::Format::png;
  if (fold(path).ends_with(".svg")) return picture::Format::svg;
  return refuse("A map's name must end in .png or .svg, and {} does not.", quote(path));
}

OrRefusal<void> draw_heat(const Scenario& scenario, const std::string& path, const Counts& counts,
                          std::string_view caption) {
  if (path.empty()) return {};
  wire::TurnReport report;
  wire::View& view = *report.mutable_view() = opening_view(scenario, Viewer::spectator);
  view.clear_pieces();
  view.clear_status();
  view.mutable_seat()->set_name(view.title());
  view.set_title(std::string(caption));
  std::ofstream file(path, std::ios::binary);
  if (file << picture::draw(report, *format_of(path), counts) << std::flush) return {};
  return refuse("Cannot write {}: {}.", printable(path), std::generic_category().message(errno));
}

OrRefusal<void> report_on(const Scenario& scenario, const SimulateOptions& options) {
  for (const auto& path : {options.heat_map, options.spotted_map}) {
    if (const auto format = format_of(path); !format) return refuse(format);
  }
  auto players = read_players(scenario, options);
  if (!players) return refuse(players);
  const auto balance = Tournament(scenario, std::move(*players), options).play();
  if (!balance) return refuse(balance);
  fmt::print("{}", options.json ? balance->json(scenario.billing(), options.seed)
                                : balance->text(scenario.billing(), options.seed));
  const std::string games = count_of(options.games, "game");
  return draw_heat(scenario, options.heat_map, balance->fell, "Where they fell in " + games).and_then([&] {
    return draw_heat(scenario, options.spotted_map, balance->spotted, "Where they were spotted in " + games);
  });
}

}  // namespace

int simulate(const Library& library, const SimulateOptions& options) {
  const auto done = load_scenario(library, options.scenario, options.house_rules)
                        .and_then([&](const auto& scenario) -> OrRefusal<void> {
                          if (const auto& why = scenario->billing().no_computer; !why.empty()) return refuse("{}", why);
                          return report_on(*scenario, options);
                        });
  if (!done) fmt::print(stderr, "{}\n", done.error().reason);
  return done ? 0 : 1;
}

}  // namespace starshell
