// Wakes each game whose reminder or deadline has come, whether or not it is in memory. Used on the home thread.
#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "host/lobby.hpp"

namespace starshell {

class Timekeeper {
 public:
  // Gives the clocks back the time for which the server has been down, and so must come before any game is opened.
  Timekeeper(Services& services, Lobby& lobby);

  // While no clock runs, it does nothing at all.
  void tick();

 private:
  void wake(const GameDue& due, std::int64_t passed);

  Services* services_;
  Lobby* lobby_;
  bool looking_ = false;
  std::int64_t beaten_at_ = 0;
  std::map<std::string, std::int64_t> unopened_;  // the games that would not open, and when to try them again
};

}  // namespace starshell
