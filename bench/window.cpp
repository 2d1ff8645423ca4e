#include "bench/window.hpp"

#include <fmt/format.h>
#include <unistd.h>

namespace starshell::bench {

Clock::duration duration_of(double seconds) {
  return std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(seconds));
}

double share(std::uint64_t total, std::uint64_t among) {
  return static_cast<double>(total) / static_cast<double>(among);
}

Figures measure(const Trial& trial, Loop& loop, pid_t server, Tally& tally) {
  fmt::print(stderr, "Playing for {} s. The server's pid is {}.\n", trial.warmup + trial.seconds, server);
  loop.run_for(duration_of(trial.warmup));

  tally.waits_ms.clear();
  const auto orders_before = tally.orders;
  const double own_cpu_before = cpu_seconds(getpid());
  const double cpu_before = cpu_seconds(server);
  const auto start = Clock::now();
  loop.run_for(duration_of(trial.seconds));
  loop.run_until([&] { return tally.orders > orders_before && !tally.waits_ms.empty(); });
  const double seconds = std::chrono::duration<double>(Clock::now() - start).count();
  const double cpu = cpu_seconds(server) - cpu_before;
  const double own_cpu = cpu_seconds(getpid()) - own_cpu_before;
  const auto orders = static_cast<double>(tally.orders - orders_before);

  return {{"games", trial.games},
          {"orders", orders},
          {"orders_per_cpu_second", orders / cpu},
          {"orders_per_second", orders / seconds},
          {"server_cpu_percent", 100 * cpu / seconds},
          {"generator_cpu_percent", 100 * own_cpu / seconds},
          {"p50_ms", percentile(tally.waits_ms, 0.5)},
          {"p99_ms", percentile(tally.waits_ms, 0.99)},
          {"rss_mib", resident_mib(server)}};
}

}  // namespace starshell::bench
