// What the host counts of its own work, for the metrics and the health check. Nothing here is kept by game or by seat.
#pragma once

#include <array>
#include <atomic>
#include <chrono>
#include <mutex>
#include <optional>
#include <span>
#include <string>

#include "host/limits.hpp"
#include "store/store.hpp"

namespace starshell {

// Written by the writer thread alone, and read by any.
class CommitMeter {
 public:
  using Count = std::atomic<std::uint64_t>;

  static constexpr std::array<std::int64_t, 12> bounds_in_microseconds{
      250, 500, 1'000, 2'500, 5'000, 10'000, 25'000, 50'000, 100'000, 250'000, 1'000'000, 5'000'000};

  // Commits the writes, and counts what came of that.
  Commit commit(Store& store, std::span<Write> writes);

  // Why the last commit failed, if it did.
  std::optional<std::string> trouble() const;

  // Each commit is counted once, under the first bound that it did not pass, or else in the last place.
  std::array<Count, bounds_in_microseconds.size() + 1> by_time{};
  Count microseconds = 0;
  Count failures = 0;

  Count accepted_orders = 0;
  Count refused_orders = 0;
  Count repeated_orders = 0;
  Count unsaved_orders = 0;

 private:
  mutable std::mutex mutex_;
  std::optional<std::string> trouble_;
};

std::string_view label_of(Limit limit);

struct Meters {
  // Counts it, and logs the first, the tenth, the hundredth and so on.
  void refused(Limit limit);

  CommitMeter commits;
  // The rest is the home thread's.
  std::array<std::uint64_t, static_cast<std::size_t>(Limit::timeout) + 1> refusals{};
  std::size_t frozen_games = 0;
};

}  // namespace starshell
