// The clocks of a game with a time limit, one for each side, as a value. A side's clock depends on nothing but what
// that side is told, and whether they all stop on nothing but what everyone is told.
#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "engine/described.hpp"
#include "engine/match.hpp"
#include "store/store.hpp"

namespace starshell::v1 {
class TurnClock;
}

namespace starshell {

struct SideClock {
  bool seated = false;              // someone has taken the seat, or the computer has
  std::optional<std::uint32_t> go;  // the present one, once the side has been awaited in it
  std::int64_t due_at = 0;          // 0 while it is not running
  std::int64_t left = 0;            // seconds, when it last stopped
  bool reminded = false;
  bool timed_out = false;   // at some time in this go
  bool defaulting = false;  // the server is giving its orders

  bool operator==(const SideClock&) const = default;
};
BOOST_DESCRIBE_STRUCT(SideClock, (), (seated, go, due_at, left, reminded, timed_out, defaulting))

struct TurnClocks {
  std::int64_t turn_seconds = 0;
  std::vector<SideClock> sides;
  int missed = 0;        // time-outs since a player last ended a turn
  bool stopped = false;  // until one does

  // Throws BrokenInvariant if they are damaged.
  static TurnClocks from(const StoredClocks& stored);
  StoredClocks stored(std::int64_t now) const;

  // How long before a deadline its reminder comes. A clock that starts again has at least this much.
  std::int64_t warning() const { return turn_seconds / 4; }
  // One more time-out would mean that every side has had one, and two have had a second.
  bool abandoned() const { return std::cmp_greater(missed, sides.size()); }

  // Starts and stops each clock for the game as the entry leaves it.
  void follow(const Entry& entry, const Match& match, unsigned computer_seats);

  void show(Viewer viewer, wire::TurnClock& out) const;

  bool operator==(const TurnClocks&) const = default;
};
BOOST_DESCRIBE_STRUCT(TurnClocks, (), (turn_seconds, sides, missed, stopped))

// What the host knows from outside a game when it looks at its clocks.
struct ClockCheck {
  std::int64_t passed = 0;      // a deadline up to this has passed
  unsigned unmailed_seats = 0;  // a bit for each seat whose mail has yet to go out
};

}  // namespace starshell
