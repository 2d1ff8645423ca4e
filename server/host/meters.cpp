#include "host/meters.hpp"

#include <algorithm>

#include "host/log.hpp"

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

std::string_view label_of(Limit limit) {
  switch (limit) {
    case Limit::orders: return "orders_per_second";
    case Limit::questions: return "odds_per_second";
    case Limit::wrong_keys: return "wrong_keys_per_second";
    case Limit::signals: return "signals_per_second";
    case Limit::games: return "games";
    case Limit::chat_length: return "chat_length";
    case Limit::request_bytes: return "request_bytes";
    case Limit::unanswered_requests: return "unanswered_requests";
    case Limit::waiting_changes: return "waiting_orders";
    case Limit::connections_to_a_seat: return "connections_per_seat";
    case Limit::slow_jobs: return "waiting_reads";
    case Limit::connections: return "connections";
    case Limit::connections_per_address: return "connections_per_address";
    case Limit::uploads: return "uploads";
    case Limit::unread_bytes: return "unread_bytes";
    case Limit::timeout: break;
  }
  return "timeout";
}

void Meters::refused(Limit limit) {
  const std::uint64_t count = ++refusals.at(static_cast<std::size_t>(limit));
  std::uint64_t power = 1;
  while (power < count) power *= 10;
  // Any port on the internet has its idle callers.
  if (power == count && limit != Limit::timeout)
    log(LogLevel::warning, "a limit has been met: {}, {} so far", label_of(limit), count);
}

}  // namespace starshell
