// starshell-load: reads its flags, runs one trial and prints the figures.
#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <cmath>
#include <filesystem>

#include "bench/trials.hpp"

namespace starshell::bench {
namespace {

std::string rounded(double value) {
  return fmt::format("{:.{}f}", value, value == std::floor(value) || value >= 1000 ? 0 : value >= 10 ? 1 : 3);
}

void print(const Figures& figures, bool json) {
  std::vector<std::string> lines;
  for (const auto& [name, value] : figures) {
    lines.push_back(json ? fmt::format("\"{}\": {}", name, rounded(value))
                         : fmt::format("{:24}{:>10}", name, rounded(value)));
  }
  fmt::print("{}\n", json ? fmt::format("{{{}}}", fmt::join(lines, ", ")) : fmt::format("{}", fmt::join(lines, "\n")));
}

int run(int count, char** arguments) {
  Trial trial{.server = std::filesystem::read_symlink("/proc/self/exe").replace_filename("starshell-server")};
  bool json = false;
  CLI::App app("Measures a Starshell server over real WebSockets. scripts/bench runs the whole set.", "starshell-load");
  app.require_subcommand(1);
  app.option_defaults()->always_capture_default();

  const auto add = [&](const char* name, const char* help, Figures (*measure)(const Trial&)) {
    auto* command = app.add_subcommand(name, help)->callback([&, measure] { print(measure(trial), json); });
    command->add_option("--games", trial.games, "How many")->check(CLI::Range(1, 1'000'000).description(""));
    command->add_option("--dir", trial.folder, "Where the database goes; /tmp is often not a disk");
    command->add_flag("--json", json, "Print one line of JSON");
    if (measure != stored) {
      command->add_option("--seconds", trial.seconds, "Measured time")->check(CLI::Range(0.01, 3600.0).description(""));
      command->add_option("--warmup", trial.warmup, "Seconds before that")
          ->check(CLI::Range(0.0, 3600.0).description(""));
    }
    if (measure != relay) {
      command->add_option("--server", trial.server, "The starshell-server to measure");
      command->add_option("flags", trial.server_flags, "After \"--\": more flags for the server")->default_str("");
    }
    return command;
  };
  auto* playing = add("play", "Orders per CPU-second, bytes and waits, with every view checked", play);
  playing->add_option("--turns", trial.turns, "In each game, which is then replaced")
      ->check(CLI::Range(1, 500).description(""));
  playing->add_option("--pause", trial.pause, "Seconds between a game's orders")
      ->check(CLI::Range(0.0, 30.0).description(""));
  playing->add_flag("--usual-rates", trial.usual_rates, "Do not raise the server's limit on orders a second");
  playing->add_flag("--nuisances", trial.nuisances, "Add a client that does not read and one that floods");
  add("idle", "Memory, with both players of each game connected", idle);
  add("stored", "Time to start with so many games on disk", stored);
  add("relay", "The same traffic through a bare WebSocket relay", relay);
  app.add_subcommand("serve-relay")->group("")->callback(serve_relay);

  try {
    app.parse(count, arguments);
  } catch (const CLI::ParseError& usage) {
    return app.exit(usage) == 0 ? 0 : 2;
  }
  return 0;
}

}  // namespace
}  // namespace starshell::bench

int main(int count, char** arguments) {
  try {
    return starshell::bench::run(count, arguments);
  } catch (const std::exception& failure) {
    std::fprintf(stderr, "%s\n", failure.what());
    return 1;
  }
}
