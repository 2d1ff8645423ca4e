// Threads that take tasks from one queue, oldest first.
#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>
#include <vector>

#include "host/surroundings.hpp"

namespace starshell {

class Crew {
 public:
  // The name is for `top` and `perf`, and has at most 15 letters.
  Crew(const char* name, unsigned threads);
  ~Crew() { dismiss(); }
  Crew(const Crew&) = delete;
  Crew& operator=(const Crew&) = delete;

  void post(Task task);

  // Each returns when the threads have ended: after every task that is waiting, or after those in hand.
  void finish();
  void dismiss();

 private:
  void work();

  std::mutex mutex_;
  std::condition_variable news_;
  std::deque<Task> tasks_;
  bool finishing_ = false;
  bool dismissed_ = false;
  std::vector<std::thread> threads_;
};

}  // namespace starshell
