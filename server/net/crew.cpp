#include "net/crew.hpp"

#include <pthread.h>

namespace starshell {

Crew::Crew(const char* name, unsigned threads) {
  try {
    while (threads_.size() < threads)
      pthread_setname_np(threads_.emplace_back([this] { work(); }).native_handle(), name);
  } catch (...) {
    dismiss();
    throw;
  }
}

void Crew::post(Task task) {
  std::unique_lock lock(mutex_);
  tasks_.push_back(std::move(task));
  lock.unlock();
  news_.notify_one();
}

void Crew::finish() {
  std::unique_lock lock(mutex_);
  finishing_ = true;
  lock.unlock();
  news_.notify_all();
  for (auto& thread : threads_) thread.join();
  threads_.clear();
}

void Crew::dismiss() {
  std::unique_lock lock(mutex_);
  dismissed_ = true;
  lock.unlock();
  finish();
}

void Crew::work() {
  for (;;) {
    std::unique_lock lock(mutex_);
    news_.wait(lock, [this] { return finishing_ || !tasks_.empty(); });
    if (dismissed_ || tasks_.empty()) return;
    const Task task = std::move(tasks_.front());
    tasks_.pop_front();
    lock.unlock();
    task();
  }
}

}  // namespace starshell
