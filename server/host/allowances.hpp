// How fast each seat and each address may ask for things. A seat's count is kept apart from every other seat's and is
// shared by all of its connections. Used on the home thread.
#pragma once

#include <algorithm>
#include <list>
#include <map>
#include <memory>
#include <string>
#include <tuple>

#include "host/limits.hpp"
#include "host/surroundings.hpp"
#include "store/outbox.hpp"

namespace starshell {

// A leaky bucket, on a clock of whole seconds.
class Allowance {
 public:
  // A rate of 0 allows everything.
  explicit Allowance(int rate, std::int64_t burst_seconds = limits::burst_seconds)
      : rate_(rate), most_(rate * burst_seconds) {}

  // The seconds until there is room for one more; 0 if there is now.
  std::int64_t wait(std::int64_t now) {
    if (rate_ == 0) return 0;
    drain(now);
    return spent_ < most_ ? 0 : (spent_ - most_) / rate_ + 1;
  }

  // It may be overdrawn, by something whose cost is known only once it has been let in.
  void spend(std::int64_t amount) {
    if (rate_ != 0) spent_ += amount;
  }

  // As a new one would be.
  bool is_whole(std::int64_t now) {
    drain(now);
    return spent_ == 0;
  }

  int rate() const { return rate_; }

 private:
  // A clock that is set back neither gives nor takes.
  void drain(std::int64_t now) {
    if (now > second_) spent_ = std::max<std::int64_t>(spent_ - (now - second_) * rate_, 0);
    second_ = now;
  }

  int rate_;
  std::int64_t most_;
  std::int64_t spent_ = 0;
  std::int64_t second_ = 0;
};

// One seat's share of the server.
class SeatShare {
 public:
  explicit SeatShare(const HostLimits& most) : orders(most.orders_a_second), questions(most.questions_a_second) {}

  // A seat has one question on the pool at a time, so that however slow its questions are, it cannot take every thread.
  // `ask` is run now or when its turn comes, and must lead to a call of `answered`.
  void in_turn(Task ask);
  void answered();

  Allowance orders;
  Allowance questions;
  Allowance signals{limits::signals_a_second, 1};

 private:
  void ask_waiting();

  std::list<Task> waiting_;
  bool asking_ = false;
  bool advancing_ = false;
};

class Allowances {
 public:
  explicit Allowances(const HostLimits& most) : most_(most) {}

  // Spectators are strangers to one another, so each address among them has a share of its own.
  std::shared_ptr<SeatShare> share_of(GameId game, Viewer seat, const std::string& address);

  // As Allowance::wait.
  std::int64_t wait_to_try_a_key(const std::string& address, std::int64_t now);
  void count_wrong_key(const std::string& address, std::int64_t now);

  // Forgets those that have nothing to remember.
  void tidy(std::int64_t now);

 private:
  HostLimits most_;
  std::map<std::tuple<GameId, Viewer, std::string>, std::shared_ptr<SeatShare>> shares_;
  std::map<std::string, Allowance> wrong_keys_;
};

}  // namespace starshell
