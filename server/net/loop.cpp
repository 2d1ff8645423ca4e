#include "net/loop.hpp"

#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <iterator>
#include <span>
#include <system_error>

namespace starshell {
namespace {

constexpr int sockets_a_turn = 256;

std::atomic<int> signals_bell = -1;
std::array<std::atomic<bool>, NSIG> signals_come{};

void note_signal(int signal) {
  const int before = errno;
  signals_come[static_cast<std::size_t>(signal)] = true;
  eventfd_write(signals_bell, 1);
  errno = before;
}

}  // namespace

Descriptor::~Descriptor() {
  if (number_ >= 0) close(number_);
}

Loop::Loop() : sockets_(epoll_create1(EPOLL_CLOEXEC)), bell_(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)) {
  // Each ring is an edge, so the bell never has to be read.
  epoll_event ring{.events = EPOLLIN | EPOLLET, .data = {.ptr = nullptr}};
  if (!sockets_ || !bell_ || epoll_ctl(sockets_.number(), EPOLL_CTL_ADD, bell_.number(), &ring) != 0)
    throw std::system_error(errno, std::generic_category(), "cannot wait for sockets");
}

Loop::~Loop() {
  for (const int signal : caught_) std::signal(signal, SIG_DFL);
}

bool Loop::watch(const Descriptor& socket, Waiter& waiter) {
  epoll_event event{.events = EPOLLIN, .data = {.ptr = &waiter}};
  return epoll_ctl(sockets_.number(), EPOLL_CTL_ADD, socket.number(), &event) == 0;
}

void Loop::change(const Descriptor& socket, Waiter& waiter, Wish wish) {
  epoll_event event{.events = 0, .data = {.ptr = &waiter}};
  if (wish != Wish::nothing) event.events |= EPOLLIN;
  if (wish == Wish::read_and_write) event.events |= EPOLLOUT;
  epoll_ctl(sockets_.number(), EPOLL_CTL_MOD, socket.number(), &event);
}

void Loop::post(Task task) {
  if (std::this_thread::get_id() == home_) return own_tasks_.push_back(std::move(task));
  std::unique_lock lock(mutex_);
  others_tasks_.push_back(std::move(task));
  const bool ring = std::exchange(asleep_, false);
  lock.unlock();
  if (ring) eventfd_write(bell_.number(), 1);
}

void Loop::catch_signal(int signal) {
  signals_bell = bell_.number();
  caught_.push_back(signal);
  std::signal(signal, note_signal);
}

bool Loop::take_signal(int signal) {
  auto& come = signals_come[static_cast<std::size_t>(signal)];
  return come.load(std::memory_order_relaxed) && come.exchange(false);
}

void Loop::turn(std::chrono::milliseconds patience) {
  std::unique_lock lock(mutex_);
  asleep_ = own_tasks_.empty() && others_tasks_.empty();
  const int wait = asleep_ ? static_cast<int>(patience.count()) : 0;
  lock.unlock();

  std::array<epoll_event, sockets_a_turn> events;
  const int count = epoll_wait(sockets_.number(), events.data(), sockets_a_turn, wait);
  if (count < 0 && errno != EINTR) throw std::system_error(errno, std::generic_category(), "cannot wait for sockets");
  if (wait != 0) {
    lock.lock();
    asleep_ = false;
    lock.unlock();
  }
  for (const auto& event : std::span(events).first(count < 0 ? 0 : static_cast<std::size_t>(count))) {
    if (auto* waiter = static_cast<Waiter*>(event.data.ptr))
      waiter->ready((event.events & (EPOLLIN | EPOLLERR | EPOLLHUP)) != 0, (event.events & EPOLLOUT) != 0);
  }

  running_.swap(own_tasks_);
  lock.lock();
  std::ranges::move(others_tasks_, std::back_inserter(running_));
  others_tasks_.clear();
  lock.unlock();
  for (auto& task : running_) std::exchange(task, nullptr)();
  running_.clear();
}

}  // namespace starshell
