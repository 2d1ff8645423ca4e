// The home thread's loop: it waits for sockets, for tasks from other threads and for signals.
#pragma once

#include <chrono>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#include "host/surroundings.hpp"

namespace starshell {

// An open file or socket, or none.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  int number() const { return number_; }
  explicit operator bool() const { return number_ >= 0; }

 private:
  int number_;
};

class Waiter {
 public:
  virtual ~Waiter() = default;

  // Called at each turn for as long as it is so. An error on the socket counts as something to read.
  virtual void ready(bool to_read, bool to_write) = 0;
};

// It belongs to the thread that made it. Only `post` may be called from another.
class Loop {
 public:
  enum class Wish { nothing, read, read_and_write };

  Loop();
  ~Loop();
  Loop(const Loop&) = delete;
  Loop& operator=(const Loop&) = delete;

  // Closing the socket ends the watch. A waiter must not be destroyed during a turn.
  [[nodiscard]] bool watch(const Descriptor& socket, Waiter& waiter);
  void change(const Descriptor& socket, Waiter& waiter, Wish wish);

  void post(Task task);

  // From now on the signal only cuts a turn short, and `take_signal` says that it has come.
  void catch_signal(int signal);
  static bool take_signal(int signal);

  // Gives each socket that is ready one go, and then runs the tasks posted until then. With no task, it first waits.
  void turn(std::chrono::milliseconds patience);

 private:
  Descriptor sockets_;  // epoll
  Descriptor bell_;     // eventfd
  std::thread::id home_ = std::this_thread::get_id();
  std::vector<Task> own_tasks_;
  std::vector<Task> running_;
  std::vector<int> caught_;

  std::mutex mutex_;
  std::vector<Task> others_tasks_;
  bool asleep_ = false;  // and the bell has not been rung
};

}  // namespace starshell
