// Plain WebSockets and timers on one thread, with Beast kept out of sight.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

namespace starshell::bench {

using Clock = std::chrono::steady_clock;
using Then = std::function<void()>;

// Whatever these throw comes out of the loop's `run`.
struct Ear {
  std::function<void(std::string_view message)> heard;
  std::function<void(const std::string& cause)> lost;
};

class Line {
 public:
  virtual ~Line() = default;

  // One binary message. It waits its turn if the line is busy or not yet open.
  virtual void send(std::string_view message) = 0;
  // The ear hears nothing more.
  virtual void close() = 0;
  // Leaves what comes after the present message in the socket.
  virtual void stop_reading() {}
  // TCP payload so far, as the kernel counts it.
  virtual std::uint64_t bytes_received() { return 0; }
};

using Dial = std::function<std::shared_ptr<Line>(const std::string& path, Ear ear)>;

// SIGINT and SIGTERM are thrown from any way of running it, so that what was started is cleared away.
class Loop {
 public:
  Loop();
  ~Loop();

  // Both are on 127.0.0.1. `listen` picks a free port.
  Dial dial(std::uint16_t port);
  std::uint16_t listen(std::function<Ear(std::shared_ptr<Line>)> welcome);

  void at(Clock::time_point time, Then then);

  void run();
  void run_for(Clock::duration time);
  // Throws if that takes over a minute.
  void run_until(const std::function<bool()>& done);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace starshell::bench
