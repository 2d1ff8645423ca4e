// A server that does nothing but pass messages on, and its load.
#include <fmt/format.h>

#include <deque>
#include <map>

#include "bench/process.hpp"
#include "bench/window.hpp"

namespace starshell::bench {
namespace {

// About the sizes of a drill's order and updates.
constexpr std::size_t order_bytes = 48;
constexpr std::size_t update_bytes = 90;

// Two lines that take turns to send, each waiting until both have heard the last.
class Pair {
 public:
  Pair(const Dial& dial, std::size_t number, Tally& tally) : tally_(&tally) {
    for (const std::size_t side : {0U, 1U}) {
      lines_[side] =
          dial("/", {[this, side](std::string_view) { hear(side); },
                     [](const std::string& cause) { throw std::runtime_error("The relay broke: " + cause); }});
      lines_[side]->send(std::to_string(number));
    }
  }

 private:
  void hear(std::size_t side) {
    const auto now = Clock::now();
    if (sent_ && side != sender_)
      tally_->waits_ms.push_back(std::chrono::duration<float, std::milli>(now - *sent_).count());
    if (++heard_ % 2 != 0) return;
    if (sent_) ++tally_->orders;
    static const std::string order(order_bytes, 'o');
    sender_ = 1 - sender_;
    sent_ = now;
    lines_[sender_]->send(order);
  }

  Tally* tally_;
  std::array<std::shared_ptr<Line>, 2> lines_;
  std::optional<Clock::time_point> sent_;
  std::size_t sender_ = 0;
  std::uint64_t heard_ = 0;
};

}  // namespace

void serve_relay() {
  using Room = std::vector<std::shared_ptr<Line>>;
  Loop loop;
  std::map<std::string, Room> rooms;
  const std::string update(update_bytes, 'u');
  const auto port = loop.listen([&](const std::shared_ptr<Line>& line) {
    const auto heard = [&, self = std::weak_ptr(line),
                        room = static_cast<Room*>(nullptr)](std::string_view text) mutable {
      if (room == nullptr) {
        room = &rooms[std::string(text)];
        room->push_back(self.lock());
        if (room->size() < 2) return;
      }
      for (const auto& member : *room) member->send(update);
    };
    return Ear{heard, [](const std::string&) {}};
  });
  fmt::print("listening on ws://127.0.0.1:{}\n", port);
  std::fflush(stdout);
  loop.run();
}

Figures relay(const Trial& trial) {
  allow_connections(2 * trial.games);
  Loop loop;
  const Scratch folder(trial.folder);
  Process server({std::filesystem::read_symlink("/proc/self/exe"), "serve-relay"}, folder / "log");
  server.start();
  Tally tally;
  std::deque<Pair> pairs;
  while (pairs.size() < trial.games) pairs.emplace_back(loop.dial(server.port()), pairs.size(), tally);
  return measure(trial, loop, server.pid(), tally);
}

}  // namespace starshell::bench
