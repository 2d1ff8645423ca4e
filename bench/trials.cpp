#include "bench/trials.hpp"

#include <fmt/format.h>

#include <csignal>
#include <deque>

#include "bench/nuisance.hpp"
#include "bench/process.hpp"
#include "bench/window.hpp"
#include "common/file.hpp"
#include "common/link.hpp"

namespace starshell::bench {
namespace {

// Calls `start` with each number below `count`, with only so many unfinished at a time.
void for_each_of(Loop& loop, std::size_t count, const std::function<void(std::size_t, Then)>& start) {
  constexpr std::size_t at_once = 25;
  std::size_t started = 0;
  std::size_t finished = 0;
  while (finished < count) {
    while (started < count && started - finished < at_once) start(started++, [&] { ++finished; });
    loop.run_until([&, before = finished] { return finished > before; });
  }
}

// The limits that are meant for people are set out of reach rather than switched off, so the server still counts.
std::vector<std::string> command_for(const Trial& trial, const std::filesystem::path& database) {
  std::vector<std::string> command{trial.server, "serve", "--db", database, "--listen", "127.0.0.1:0"};
  command.insert(command.end(), {"--max-games", "100000000"});
  if (!trial.usual_rates) command.insert(command.end(), {"--max-orders-per-second", "1000000"});
  command.insert(command.end(), trial.server_flags.begin(), trial.server_flags.end());
  return command;
}

// A server on a new database, and the means to play on it.
struct Club {
  explicit Club(const Trial& trial)
      : folder(trial.folder), server(command_for(trial, database), folder / "log"), venue{.turns = trial.turns} {
    start();
    const auto link = read_file(database.string() + ".host", 4096).and_then(read_link);
    if (!link) throw std::runtime_error(link.error().reason);
    venue.host_key = link->secret;
  }

  void start() {
    server.start();
    venue.dial = loop.dial(server.port());
  }

  void open(std::size_t games) {
    allow_connections(2 * games);
    for_each_of(loop, games, [&](std::size_t, Then then) { bouts.emplace_back(venue, tally).open(std::move(then)); });
  }

  Loop loop;
  Scratch folder;
  std::filesystem::path database = folder / "bench.db";
  Process server;
  Venue venue;
  Tally tally;
  std::deque<Bout> bouts;
};

// Keeps every bout giving orders. With a pause they keep to a timetable, so that a slow answer delays no order
// without being counted.
class Play {
 public:
  Play(Club& club, double pause) : club_(&club), pause_(duration_of(pause)), busy_(club.bouts.size()) {
    const auto start = Clock::now();
    for (auto& bout : club.bouts) {
      const auto place = std::ssize(players_);
      go_on(players_.emplace_back(Player{&bout, start - pause_ + pause_ * place / std::ssize(club.bouts)}));
    }
  }

  void stop() {
    playing_ = false;
    club_->loop.run_until([&] { return busy_ == 0; });
  }

 private:
  struct Player {
    Bout* bout = nullptr;
    Clock::time_point due;
  };

  void go_on(Player& player) {
    if (pause_ == Clock::duration::zero()) {
      player.due = Clock::now();
      return give_order(player);
    }
    player.due += pause_;
    club_->loop.at(player.due, [this, &player] { give_order(player); });
  }

  void give_order(Player& player) {
    if (playing_) {
      player.bout->give_order(player.due, [this, &player] { go_on(player); });
    } else {
      --busy_;
    }
  }

  Club* club_;
  Clock::duration pause_;
  std::deque<Player> players_;
  std::size_t busy_;
  bool playing_ = true;
};

double ms_since(Clock::time_point start) {
  return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
}

}  // namespace

Figures play(const Trial& trial) {
  Club club(trial);
  club.open(trial.games);
  std::optional<Nuisances> nuisances;
  if (trial.nuisances) nuisances.emplace(club.server.port(), club.venue);
  Play playing(club, trial.pause);
  Figures figures = measure(trial, club.loop, club.server.pid(), club.tally);
  if (nuisances) {
    const auto flood = nuisances->stop();
    figures.emplace_back("flood_answered", flood.answered);
    figures.emplace_back("flood_refused", flood.refused);
  }
  playing.stop();
  for (auto& bout : club.bouts) bout.leave();
  const Tally tally = club.tally;

  club.server.stop(SIGKILL);
  club.start();
  for_each_of(club.loop, trial.games, [&](std::size_t game, Then then) { club.bouts[game].rejoin(std::move(then)); });
  for (auto& bout : club.bouts) bout.leave();
  club.server.stop(SIGTERM);  // which folds SQLite's log into the file

  figures.insert(figures.end(),
                 {{"bytes_per_order", share(tally.bytes_of_play, tally.orders)},
                  {"bytes_to_open_a_game", share(tally.bytes_to_open, tally.games_opened)},
                  {"stored_bytes_per_order", share(std::filesystem::file_size(club.database), tally.orders)},
                  {"games_finished", tally.games_opened - trial.games},
                  {"markers_on_table", share(tally.pieces, tally.orders)},
                  {"spotted_per_100_orders", share(100 * tally.turned_over, tally.orders)}});
  return figures;
}

Figures idle(const Trial& trial) {
  Club club(trial);
  const double empty = resident_mib(club.server.pid());
  club.open(trial.games);
  fmt::print(stderr, "The games are open. The server's pid is {}.\n", club.server.pid());
  club.loop.run_for(duration_of(trial.warmup));
  const double before = cpu_seconds(club.server.pid());
  club.loop.run_for(duration_of(trial.seconds));
  const double full = resident_mib(club.server.pid());
  return {{"games", trial.games},
          {"empty_rss_mib", empty},
          {"rss_mib", full},
          {"rss_kib_per_game", 1024 * (full - empty) / static_cast<double>(trial.games)},
          {"server_cpu_percent", 100 * (cpu_seconds(club.server.pid()) - before) / trial.seconds}};
}

Figures stored(const Trial& trial) {
  Club club(trial);
  club.open(1);
  club.bouts.front().leave();
  std::deque<Caller> hosts;
  std::vector<Caller*> free;
  auto request = club.venue.new_game();
  for_each_of(club.loop, trial.games - 1, [&](std::size_t, Then then) {
    if (free.empty()) free.push_back(&hosts.emplace_back(club.venue.dial, "/"));
    Caller* const host = free.back();
    free.pop_back();
    host->ask(request, [&free, host, then = std::move(then)](wire::Response&) {
      free.push_back(host);
      then();
    });
  });
  hosts.clear();
  club.server.stop(SIGTERM);
  drop_from_cache(club.database);

  const auto start = Clock::now();
  club.start();
  const double listening = ms_since(start);
  for_each_of(club.loop, 1, [&](std::size_t, Then then) { club.bouts.front().rejoin(std::move(then)); });
  return {{"games", trial.games},
          {"listening_ms", listening},
          {"first_view_ms", ms_since(start)},
          {"rss_mib", resident_mib(club.server.pid())},
          {"stored_bytes_per_game", share(std::filesystem::file_size(club.database), trial.games)}};
}

}  // namespace starshell::bench
