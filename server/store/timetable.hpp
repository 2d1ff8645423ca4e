// When each game with a time limit next needs the host, so that it need not stay in memory until then.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace starshell {

struct StoredClocks {
  std::string state;
  std::optional<std::int64_t> remind_at;  // needs nothing but the time to come
  std::optional<std::int64_t> due_at;     // also needs the mail to have been read
  std::int64_t saved_at = 0;
  std::int64_t outage = 0;  // seconds for which the server has been down since; the state does not know of them
};

struct GameDue {
  std::string name;
  unsigned unmailed_seats = 0;  // a bit for each seat whose mail has yet to go out
};

// Clocks enter it in a `Write`. Any thread may use it, but a change waits for the disk. Every call throws StoreError.
class Timetable {
 public:
  virtual ~Timetable() = default;

  virtual bool any_running() = 0;
  // Those with a reminder due by `now`, or a deadline by `passed`.
  virtual std::vector<GameDue> due(std::int64_t now, std::int64_t passed) = 0;

  // The server is up.
  virtual void beat(std::int64_t now) = 0;
  // The server has just started: every running clock is given back the time since it was last known to be up.
  virtual void make_up_for_outage(std::int64_t now) = 0;
};

}  // namespace starshell
