// What is kept on disk, as plain values. The store does not look inside a state, an update or an answer.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "common/refusal.hpp"
#include "store/outbox.hpp"
#include "store/timetable.hpp"

namespace starshell {

struct StoredScenario {
  std::string scenario;
  std::string tables;
  std::string house_rules;
};

struct NewGame {
  std::string name;
  std::string scenario_digest;
  StoredScenario files;
  bool umpire = false;
  bool shuffle = false;
  std::int64_t created_at = 0;
  bool computer_hard = false;
};

// One way into a seat.
struct Invitation {
  // Unless it is shared, claiming it revokes the seat's others.
  enum class Terms { shared, handed_over, reissued };

  std::size_t seat = 0;
  std::string secret_hash;
  std::string key_hash;  // empty until it is claimed
  std::int64_t claimed_at = 0;
  std::string address;
  Terms terms = Terms::shared;
  std::int64_t opens_at = 0;
  bool revoked = false;

  bool claimed() const { return !key_hash.empty(); }
  bool operator==(const Invitation&) const = default;
};

// The part that the server itself plays in a game.
struct Computer {
  unsigned seats = 0;    // a bit for each side
  bool awaited = false;  // the game is waiting for one of them

  bool operator==(const Computer&) const = default;
};

struct StoredUpdate {
  std::size_t viewer = 0;
  std::uint64_t sequence = 0;
  std::string response;

  bool operator==(const StoredUpdate&) const = default;
};

// One thing that happened in a game.
struct Entry {
  std::optional<std::int64_t> number;  // 1, 2, 3...; none for a refused order, which leads to no state
  std::int64_t at = 0;
  std::string kind;
  std::optional<std::size_t> seat;
  std::string order_id;
  std::optional<std::uint32_t> go;
  std::string input;
  std::string answer;
  std::vector<std::uint64_t> sequences;  // by viewer, after this entry; they never fall
  std::vector<StoredUpdate> told;
  std::string dice;
  std::string state;
  int revision = 1;    // of the rules
  std::string chain;   // a hash of this entry and the one before it
  bool patch = false;  // `state` is only what must be appended to that of the entry before
};

// A change to one game, saved whole or not at all.
struct Write {
  GameId game{};
  std::optional<NewGame> new_game;      // if so, the store fills in `game`
  std::vector<Invitation> invitations;  // new or changed
  std::optional<Entry> entry;
  std::optional<Computer> computer;  // if that has changed
  std::vector<Subscription> unsubscribed;
  std::vector<Subscription> subscriptions;  // new or changed
  std::vector<Notice> notices;              // for the outbox, unless their subscription has ended
  std::optional<StoredClocks> clocks;       // if they have changed
  // Filled in by the store if the seat has used the entry's order id before. The whole write is then left out.
  std::optional<std::string> earlier_answer;
};

struct Commit {
  enum class Outcome {
    saved,
    not_saved,
    in_doubt,  // COMMIT itself failed, so only reading back can tell
  };
  Outcome outcome = Outcome::saved;
  std::string cause;  // SQLite's words, which hold no data
};

// A game as its last entry left it.
struct StoredGame {
  GameId id{};
  std::string scenario_digest;
  bool umpire = false;
  std::vector<Invitation> invitations;  // oldest first
  std::int64_t last_number = 0;
  std::vector<StoredUpdate> last_told;
  std::string state;
  Computer computer;
  bool shuffle = false;
  std::string chain;
  bool computer_hard = false;
  std::vector<Subscription> subscriptions;  // oldest first
  std::optional<StoredClocks> clocks;       // if it has a time limit
  std::size_t patches = 0;                  // in `state`, after its whole part
};

// What one numbered entry led to.
struct StoredStep {
  std::vector<StoredUpdate> told;
  std::string state;  // with its patches
};

// A viewer's updates above sequence number `after`, out of the entries up to `last_number`. The page ends with the
// update that reaches either limit, so where it ends depends on that viewer's updates alone.
struct Page {
  GameId game{};
  std::size_t viewer = 0;
  std::uint64_t after = 0;
  std::int64_t last_number = 0;
  std::size_t max_updates = 0;
  std::size_t max_bytes = 0;
};

// How much the database holds.
struct Census {
  std::size_t games = 0;
  std::size_t mails = 0;  // waiting to be sent
  std::size_t webhooks = 0;
};

// A read, or a change outside `commit`, failed. The message holds no data, so it may be logged.
class StoreError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

class Catalogue;
class Postbag;

class Store {
 public:
  virtual ~Store() = default;

  // Saves all of the writes in one transaction, or none. Callers on several threads take turns.
  virtual Commit commit(std::span<Write> writes) = 0;

  // Any thread may read, and sees only what is committed. These throw StoreError.
  virtual std::optional<StoredGame> game(const std::string& name) = 0;
  virtual StoredScenario scenario(const std::string& digest) = 0;
  virtual std::vector<StoredUpdate> updates(const Page& page) = 0;
  // The numbered entries that follow entry `after`, without their sequences.
  virtual std::vector<Entry> entries(GameId game, std::int64_t after, std::size_t most) = 0;
  virtual std::optional<std::string> answer(GameId game, std::size_t seat, const std::string& order_id) = 0;
  virtual StoredStep step(GameId game, std::int64_t number) = 0;
  // Their names.
  virtual std::vector<std::string> games_awaiting_computer() = 0;
  virtual Census census() = 0;

  virtual Outbox& outbox() = 0;
  virtual Timetable& timetable() = 0;
  virtual Postbag& postbag() = 0;
  virtual Catalogue& catalogue() = 0;
};

// Opens the database, making it or bringing it up to date if need be, and keeps other servers off it.
OrRefusal<std::unique_ptr<Store>> open_store(const std::string& path);

}  // namespace starshell
