// The host as a mail thread sees it: each call goes to the home thread, and waits for its answer.
#pragma once

#include <exception>
#include <functional>
#include <optional>

#include "host/correspondence.hpp"
#include "host/surroundings.hpp"

namespace starshell::mail {

// The host could not save or read, or is stopping. Whatever was in hand must be begun again.
class TryLater : public std::exception {};

// Work for the home thread, which calls `done` when it has its answer.
using Errand = std::function<void(Task done)>;
// Returns once the errand is done, or throws TryLater.
using RunErrand = std::function<void(Errand)>;

// Any call may throw TryLater. Those that give a refusal do so for any other failure.
class Desk {
 public:
  Desk(Correspondence& host, RunErrand run) : host_(&host), run_(std::move(run)) {}

  std::int64_t now() const;
  // Lets deadlines up to this time pass.
  void read_until(std::int64_t time) const;
  std::string new_token(const Subscriber& who) const;

  OrRefusal<SeatWindow> look(const Subscriber& who) const;
  OrRefusal<void> choose(const Subscriber& who, Wants wants) const;
  OrRefusal<void> forget(const Subscriber& who) const;
  // The secret of a further invitation to the seat.
  OrRefusal<std::string> invite(const Subscriber& who) const;
  OrRefusal<wire::SheetOutcome> play(const Subscriber& who, const wire::Sheet& sheet) const;

 private:
  template <class T, class Call>
  T ask(Call call) const;

  Correspondence* host_;
  RunErrand run_;
};

}  // namespace starshell::mail
