#include "host/metrics.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <fstream>

namespace starshell {
namespace {

// Names, help and labels are fixed text, which needs no escaping.
class Exposition {
 public:
  void begin(std::string_view name, std::string_view type, std::string_view help) {
    name_ = name;
    text += fmt::format("# HELP {0} {2}\n# TYPE {0} {1}\n", name, type, help);
  }

  // `rest` is whatever follows the name: a suffix, labels or both.
  void sample(std::string_view rest, auto value) { text += fmt::format("{}{} {}\n", name_, rest, value); }

  void labelled(std::string_view label, std::string_view is, auto value) {
    sample(fmt::format(R"({{{}="{}"}})", label, is), value);
  }

  void single(std::string_view name, std::string_view type, std::string_view help, auto value) {
    begin(name, type, help);
    sample("", value);
  }

  std::string text;

 private:
  std::string_view name_;
};

double in_seconds(std::int64_t microseconds) { return static_cast<double>(microseconds) / 1e6; }

// Left out while the database cannot be read, which is when the rest is most wanted.
void expose_store(Exposition& out, Store& store) {
  Census census;
  try {
    census = store.census();
  } catch (const StoreError&) {
    return;
  }
  out.single("starshell_games_stored", "gauge", "Games in the database.", census.games);
  out.begin("starshell_notices_queued", "gauge", "Mails and webhooks waiting to be sent.");
  out.labelled("channel", "mail", census.mails);
  out.labelled("channel", "webhook", census.webhooks);
}

void expose_commits(Exposition& out, const CommitMeter& commits) {
  out.begin("starshell_orders_total", "counter", "Orders that reached their game, by what came of them.");
  out.labelled("outcome", "accepted", commits.accepted_orders.load());
  out.labelled("outcome", "refused", commits.refused_orders.load());
  out.labelled("outcome", "repeated", commits.repeated_orders.load());
  out.labelled("outcome", "not_saved", commits.unsaved_orders.load());

  out.begin("starshell_commit_duration_seconds", "histogram", "Time to commit a group of changes, or to fail to.");
  std::uint64_t so_far = 0;
  for (std::size_t i = 0; i < CommitMeter::bounds_in_microseconds.size(); ++i) {
    so_far += commits.by_time.at(i);
    out.sample(fmt::format(R"(_bucket{{le="{}"}})", in_seconds(CommitMeter::bounds_in_microseconds.at(i))), so_far);
  }
  so_far += commits.by_time.back();
  out.sample(R"(_bucket{le="+Inf"})", so_far);
  out.sample("_sum", in_seconds(static_cast<std::int64_t>(commits.microseconds.load())));
  out.sample("_count", so_far);

  out.single("starshell_commit_failures_total", "counter", "Commits that failed.", commits.failures.load());
  out.single("starshell_store_failing", "gauge", "1 if the last commit failed.", commits.trouble() ? 1 : 0);
}

void expose_process(Exposition& out, std::int64_t started_at) {
  out.single("process_start_time_seconds", "gauge", "When the server started, in seconds since 1970.", started_at);
  if (rusage used{}; getrusage(RUSAGE_SELF, &used) == 0) {
    const auto of = [](timeval time) { return time.tv_sec * 1'000'000 + time.tv_usec; };
    out.single("process_cpu_seconds_total", "counter", "CPU time used, user and system.",
               in_seconds(of(used.ru_utime) + of(used.ru_stime)));
  }
  std::int64_t mapped_pages = 0;
  std::int64_t resident_pages = 0;
  if (std::ifstream("/proc/self/statm") >> mapped_pages >> resident_pages) {
    out.single("process_resident_memory_bytes", "gauge", "Memory in use.", resident_pages * sysconf(_SC_PAGESIZE));
  }
}

}  // namespace

std::string metrics_text(Services& services, std::size_t games_in_memory, std::size_t connections) {
  const Meters& meters = services.meters;
  Exposition out;
  out.begin("starshell_build_info", "gauge", "Always 1; the label is the server's version.");
  out.labelled("version", STARSHELL_VERSION, 1);
  expose_store(out, services.store);
  out.single("starshell_games_in_memory", "gauge", "Games in memory.", games_in_memory);
  out.single("starshell_games_frozen", "gauge", "Games that have met a fault since the start.", meters.frozen_games);
  out.single("starshell_connections", "gauge", "Open WebSockets.", connections);
  out.single("starshell_reads_waiting", "gauge", "Views, odds and other reads on the pool.", services.slow_jobs());
  expose_commits(out, meters.commits);
  out.begin("starshell_limit_refusals_total", "counter", "Requests and connections turned away, by the limit met.");
  for (std::size_t i = 0; i < meters.refusals.size(); ++i)
    out.labelled("limit", label_of(static_cast<Limit>(i)), meters.refusals.at(i));
  expose_process(out, services.started_at);
  return std::move(out.text);
}

}  // namespace starshell
