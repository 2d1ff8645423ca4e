#include "net/server.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>

#include "host/log.hpp"
#include "net/crew.hpp"
#include "net/listener.hpp"

namespace starshell {
namespace {

// As many as are wanted, if the system lets this process open that many files.
std::size_t connections_allowed(std::size_t wanted) {
  constexpr rlim_t other_files = 32 + NetLimits::being_turned_away + NetLimits::metrics_connections;
  rlimit files{};
  if (getrlimit(RLIMIT_NOFILE, &files) != 0) return wanted;
  const rlim_t before = files.rlim_cur;
  files.rlim_cur = std::max(before, std::min(files.rlim_max, rlim_t{wanted} + other_files));
  if (setrlimit(RLIMIT_NOFILE, &files) != 0) files.rlim_cur = before;
  const auto allowed = std::min(wanted, files.rlim_cur - std::min(other_files, files.rlim_cur / 2));
  if (allowed < wanted) log(LogLevel::info, "the limit on open files allows {} connections", allowed);
  return allowed;
}

// A server that was started at a terminal, and not under nohup, ends when the terminal does.
bool hang_up_means_stop() {
  struct sigaction present{};
  sigaction(SIGHUP, nullptr, &present);
  return present.sa_handler != SIG_IGN && (isatty(STDOUT_FILENO) == 1 || isatty(STDERR_FILENO) == 1);
}

class LoopServer final : public Server {
 public:
  LoopServer(const NetOptions& options, Site site) : lounge_(loop_, options.limits, std::move(site)) {
    lounge_.limits.connections = connections_allowed(options.limits.connections);
    lounge_.certificate = options.certificate;
    lounge_.proxies = options.proxies;
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) loop_.catch_signal(signal);
  }

  OrRefusal<void> open(const Address& address, Door door) {
    auto listener = Listener::open(address, lounge_, door);
    if (!listener) return refuse(listener);
    listeners_.push_back(std::move(*listener));
    return {};
  }

  Address address() const override { return listeners_.front()->address(); }

  std::optional<Address> metrics_address() const override {
    return listeners_.size() > 1 ? std::optional(listeners_.back()->address()) : std::nullopt;
  }

  Threads threads() override {
    return {.home = [this](Task task) { loop_.post(std::move(task)); },
            .pool = [this](Task task) { pool_.post(std::move(task)); },
            .writer = [this](Task task) { writer_.post(std::move(task)); }};
  }

  void run(Host& host) override {
    lounge_.host = &host;
    std::exception_ptr fault;
    try {
      serve();
    } catch (...) {
      fault = std::current_exception();
    }
    pool_.dismiss();
    writer_.finish();
    if (fault) std::rethrow_exception(fault);
  }

 private:
  using Clock = std::chrono::steady_clock;

  // To stop, it takes no more requests, answers the changes that are under way, and then says goodbye.
  void serve() {
    auto next_second = Clock::now() + std::chrono::seconds(1);
    for (bool over = false; !over;) {
      const auto now = Clock::now();
      if (now < next_second) {
        loop_.turn(std::chrono::ceil<std::chrono::milliseconds>(next_second - now));
      } else {
        next_second = now + std::chrono::seconds(1);
        keep_house();
      }
      heed_signals();
      lounge_.settle();
      if (lounge_.stopping && !lounge_.host->saving()) {
        over = !lounge_.send_everyone_home();
        lounge_.settle();
      }
    }
  }

  void keep_house() {
    lounge_.sweep();
    for (const auto& listener : listeners_) listener->try_again();
    if (lounge_.stopping) return;
    lounge_.host->keep_time();
    seconds_ = (seconds_ + 1) % 60;
    if (seconds_ == 0) lounge_.host->put_away_idle_games();
  }

  void heed_signals() {
    if (Loop::take_signal(SIGINT) || Loop::take_signal(SIGTERM)) stop();
    if (!Loop::take_signal(SIGHUP)) return;
    if (lounge_.certificate) return renew_certificate();
    if (hang_up_means_stop_) return stop();
    log(LogLevel::info, "SIGHUP changes nothing: there is no certificate to read again");
  }

  void stop() {
    log(LogLevel::info, "stopping");
    lounge_.stopping = true;
    // A second signal ends the process at once.
    std::signal(SIGINT, SIG_DFL);
    std::signal(SIGTERM, SIG_DFL);
  }

  void renew_certificate() {
    auto fresh = Certificate::read(lounge_.certificate->files());
    if (const auto good = fresh ? fresh->check_dates() : refuse(fresh); !good)
      return log(LogLevel::error, "the old certificate is kept. {}", good.error().reason);
    *lounge_.certificate = std::move(*fresh);
    log(LogLevel::info, "the certificate has been read again, and is good until {}", lounge_.certificate->good_until());
  }

  bool hang_up_means_stop_ = hang_up_means_stop();
  int seconds_ = 0;
  Loop loop_;
  Lounge lounge_;
  std::vector<std::unique_ptr<Listener>> listeners_;  // the players', and then any for metrics
  Crew pool_{"pool", std::clamp(std::thread::hardware_concurrency(), 2U, 8U)};
  Crew writer_{"writer", 1};
};

}  // namespace

OrRefusal<std::unique_ptr<Server>> Server::listen(const NetOptions& options, Site site) {
  auto server = std::make_unique<LoopServer>(options, std::move(site));
  auto opened = server->open(options.address, Door::players);
  if (opened && options.metrics_address) opened = server->open(*options.metrics_address, Door::metrics);
  if (!opened) return refuse(opened);
  return server;
}

}  // namespace starshell
