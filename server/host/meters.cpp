#include "host/meters.hpp"

#include <algorithm>

namespace starshell {
namespace {

// With one writer, no locked instruction is needed.
void add_to(CommitMeter::Count& count, std::uint64_t more = 1) {
  count.store(count.load(std::memory_order_relaxed) + more, std::memory_order_relaxed);
}

// A sheet's plan is stored as an order with no text. An order that changes who holds a seat is stored as its news.
bool holds_an_order(const Write& write) {
  return write.entry && !write.entry->input.empty() && (!write.entry->order_id.empty() || write.entry->kind == "order");
}

}  // namespace

Commit CommitMeter::commit(Store& store, std::span<Write> writes) {
  using Stopwatch = std::chrono::steady_clock;
  const auto start = Stopwatch::now();
  Commit done = store.commit(writes);
  const auto taken = std::chrono::ceil<std::chrono::microseconds>(Stopwatch::now() - start).count();
  const auto place = std::ranges::lower_bound(bounds_in_microseconds, taken) - bounds_in_microseconds.begin();
  add_to(by_time.at(static_cast<std::size_t>(place)));
  add_to(microseconds, static_cast<std::uint64_t>(taken));

  const bool failed = done.outcome != Commit::Outcome::saved;
  if (failed) add_to(failures);
  if (failed || trouble_) {
    const std::lock_guard turn(mutex_);
    trouble_ = failed ? std::optional(done.cause) : std::nullopt;
  }
  for (const Write& write : writes) {
    if (!holds_an_order(write)) continue;
    if (failed) {
      add_to(unsaved_orders);
    } else if (write.earlier_answer) {
      add_to(repeated_orders);
    } else {
      add_to(write.entry->number ? accepted_orders : refused_orders);
    }
  }
  return done;
}

std::optional<std::string> CommitMeter::trouble() const {
  const std::lock_guard turn(mutex_);
  return trouble_;
}

}  // namespace starshell
