// The Google Benchmark case for an order's whole path but the sockets: the host, and a real database in the current
// folder. The host's threads are run by hand, so that all of its work shows on one.
#include <benchmark/benchmark.h>

#include <deque>

#include "bench/bout.hpp"
#include "bench/process.hpp"
#include "host/host.hpp"
#include "rules/library.hpp"
#include "store/store.hpp"

namespace starshell::bench {
namespace {

using Queue = std::deque<Then>;

bool run_all(Queue& queue) {
  const bool any = !queue.empty();
  for (; !queue.empty(); queue.pop_front()) queue.front()();
  return any;
}

// Work that is waiting on each side of the lines.
struct Queues {
  Queue players;
  Queue home;
  Queue others;
};

// Each direction waits in a queue, so that the players' work can be left out of the timing.
class DirectLine final : public Line, public std::enable_shared_from_this<DirectLine> {
 public:
  DirectLine(Host& host, Queues& queues, Ear ear) : host_(&host), queues_(&queues), ear_(std::move(ear)) {
    host.connect(far_end_);
  }

  void send(std::string_view message) override {
    queues_->home.emplace_back(
        [self = shared_from_this(), request = std::string(message)] { self->host_->receive(self->far_end_, request); });
  }

  void close() override {
    closed_ = true;
    queues_->home.emplace_back([self = shared_from_this()] { self->host_->disconnect(self->far_end_); });
  }

 private:
  struct FarEnd final : Connection {
    explicit FarEnd(DirectLine& of) : line(&of) {}

    void send(std::string response) override {
      line->queues_->players.emplace_back([self = line->shared_from_this(), response = std::move(response)] {
        if (!self->closed_) self->ear_.heard(response);
      });
    }
    void close() override {}
    std::string address() const override { return "127.0.0.1"; }

    DirectLine* line;
  };

  Host* host_;
  Queues* queues_;
  Ear ear_;
  FarEnd far_end_{*this};
  bool closed_ = false;
};

void order_through_host(benchmark::State& state) {
  const Scratch folder(".");
  const auto store = open_store(folder / "bench.db");
  if (!store) throw std::runtime_error(store.error().reason);
  Queues queues;
  const auto onto = [](Queue& queue) { return [&queue](Task task) { queue.push_back(std::move(task)); }; };
  Host host(library(), **store, real_surroundings({onto(queues.home), onto(queues.others), onto(queues.others)}),
            "key");
  const auto serve = [&] {
    while (run_all(queues.home) || run_all(queues.others)) {
    }
  };

  Venue venue{[&](const std::string&, Ear ear) { return std::make_shared<DirectLine>(host, queues, std::move(ear)); },
              "key", 20};
  Tally tally;
  std::deque<Bout> bouts;
  while (std::ssize(bouts) < state.range(0)) bouts.emplace_back(venue, tally).open([] {});
  const auto settle = [&] {
    do serve();
    while (run_all(queues.players));
  };
  settle();

  while (state.KeepRunningBatch(std::ssize(bouts))) {
    state.PauseTiming();
    settle();
    for (auto& bout : bouts) bout.give_order(Clock::now(), [] {});
    state.ResumeTiming();
    serve();
  }
  settle();
  bouts.clear();
  serve();
}

// The games' orders share commits. The time includes waiting for the disk, and the CPU time does not.
BENCHMARK(order_through_host)->ArgName("games")->Arg(1)->Arg(50)->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace starshell::bench
