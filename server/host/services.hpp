// What the lobby, the games and the sessions share, and the way that they hand slow work to the pool.
#pragma once

#include <optional>
#include <utility>

#include "host/allowances.hpp"
#include "host/answer.hpp"
#include "host/journal.hpp"
#include "host/limits.hpp"
#include "host/log.hpp"
#include "host/mail_rules.hpp"
#include "host/meters.hpp"
#include "host/shelf.hpp"
#include "host/surroundings.hpp"

namespace starshell {

// What may be logged of an exception. Other kinds can quote the data that they choked on.
inline const char* loggable(const std::exception& error) {
  const bool fixed_text = dynamic_cast<const BrokenInvariant*>(&error) || dynamic_cast<const StoreError*>(&error);
  return fixed_text ? error.what() : "an unexpected exception";
}

class Services {
 public:
  Services(const Library& rules, Store& database, Surroundings outside, const HostLimits& bounds)
      : library(rules), store(database), surroundings(std::move(outside)), most(bounds) {}

  // Runs `work` on the pool, where it may touch only immutable values, the shelf and the store's reads; then hands
  // its result to `done` on the home thread. Work that throws, or finds the pool swamped, gives a failure.
  template <class T>
  void slowly(std::function<OrFailure<T>()> work, std::function<void(OrFailure<T>)> done) {
    if (slow_jobs_ >= limits::slow_jobs) {
      meters.refused(Limit::slow_jobs);
      return done(fail(wire::Failure::NOT_SAVED, "The server is too busy. Try again in a moment."));
    }
    ++slow_jobs_;
    surroundings.threads.pool([this, work = std::move(work), done = std::move(done)]() mutable {
      surroundings.threads.home([this, result = attempt(work), done = std::move(done)]() mutable {
        --slow_jobs_;
        done(std::move(result));
      });
    });
  }

  std::size_t slow_jobs() const { return slow_jobs_; }

  const Library& library;
  Store& store;
  const Surroundings surroundings;
  const HostLimits most;
  const std::int64_t started_at = surroundings.now();
  Meters meters;
  Allowances allowances{most};
  Shelf shelf{library};
  Journal journal{store, surroundings.threads, meters.commits};
  std::optional<MailRules> mail;     // if the server has a mailbox
  std::int64_t mail_read_until = 0;  // what reached it before then has been played
  std::function<OrRefusal<std::string>(std::string_view url)> read_webhook;  // if the server sends any
  bool clocks_running = false;                                               // or one may be

 private:
  template <class T>
  static OrFailure<T> attempt(const std::function<OrFailure<T>()>& work) {
    try {
      return work();
    } catch (const StoreError& error) {
      log(LogLevel::error, "cannot read the database: {}", error.what());
      return fail(wire::Failure::NOT_SAVED, "The server could not read its database. Try again.");
    } catch (const std::exception& error) {
      log(LogLevel::error, "a request failed: {}", loggable(error));
      return fail(wire::Failure::REFUSED, "A fault in the server kept it from answering that. Nothing has changed.");
    }
  }

  std::size_t slow_jobs_ = 0;
};

}  // namespace starshell
