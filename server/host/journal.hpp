// Group commit: whatever gathers while the disk is busy is saved together in the next transaction.
#pragma once

#include <functional>
#include <vector>

#include "host/meters.hpp"
#include "host/surroundings.hpp"
#include "store/store.hpp"

namespace starshell {

// Used on the home thread. Its queue is bounded by its callers: a game has one write in it at a time.
class Journal {
 public:
  using Done = std::function<void(Commit::Outcome, Write&)>;

  Journal(Store& store, const Threads& threads, CommitMeter& meter)
      : store_(&store), threads_(&threads), meter_(&meter) {}

  // `done` is called later, and is handed the write back.
  void save(Write write, Done done);

  bool idle() const { return !busy_; }

 private:
  struct Group {
    std::vector<Write> writes;
    std::vector<Done> done;
  };

  void start_group();
  void finish_group(const Commit& commit);

  Store* store_;
  const Threads* threads_;
  CommitMeter* meter_;
  Group waiting_;
  Group committing_;  // the writer thread's, from start_group until finish_group
  bool busy_ = false;
  bool failing_ = false;
};

}  // namespace starshell
