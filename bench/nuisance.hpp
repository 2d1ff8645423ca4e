// Two ill-behaved clients, to see what they cost everybody else. Each has a seat in a game of its own.
#pragma once

#include <atomic>
#include <future>

#include "bench/bout.hpp"

namespace starshell::bench {

// One asks for long answers and never reads them. The other keeps as many orders and requests for odds and offers in
// flight as a connection may have, and comes straight back if it is dropped. They have a thread of their own.
class Nuisances {
 public:
  struct Flood {
    std::uint64_t answered = 0;
    std::uint64_t refused = 0;  // of those
  };

  Nuisances(std::uint16_t port, const Venue& venue);
  Nuisances(const Nuisances&) = delete;
  Nuisances& operator=(const Nuisances&) = delete;
  ~Nuisances() { stopping_ = true; }

  Flood stop();

 private:
  std::atomic<bool> stopping_ = false;
  std::future<Flood> flood_;
};

}  // namespace starshell::bench
