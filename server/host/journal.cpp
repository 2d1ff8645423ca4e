#include "host/journal.hpp"

#include <utility>

#include "host/log.hpp"

namespace starshell {

void Journal::save(Write write, Done done) {
  waiting_.writes.push_back(std::move(write));
  waiting_.done.push_back(std::move(done));
  // Starting a moment later lets the other orders that have already arrived join the group.
  if (!std::exchange(busy_, true)) threads_->home([this] { start_group(); });
}

void Journal::start_group() {
  busy_ = !waiting_.writes.empty();
  if (!busy_) return;
  std::swap(waiting_, committing_);
  threads_->writer([this] {
    threads_->home([this, commit = meter_->commit(*store_, committing_.writes)] { finish_group(commit); });
  });
}

void Journal::finish_group(const Commit& commit) {
  const bool failed = commit.outcome != Commit::Outcome::saved;
  if (failed && !failing_) log(LogLevel::error, "cannot save, so orders are being turned away: {}", commit.cause);
  if (!failed && failing_) log(LogLevel::warning, "saving works again");
  failing_ = failed;

  for (std::size_t i = 0; i < committing_.writes.size(); ++i)
    committing_.done[i](commit.outcome, committing_.writes[i]);
  committing_.writes.clear();
  committing_.done.clear();
  threads_->home([this] { start_group(); });
}

}  // namespace starshell
