// The table of entries: appending to it, and reading a game's part of it back. Each class belongs to one connection,
// and is used inside that connection's transactions.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <boost/unordered/unordered_flat_set.hpp>

#include "store/entry_index.hpp"

namespace starshell {

class EntryReader {
 public:
  explicit EntryReader(SQLite::Database& connection) : connection_(&connection), index_(connection) {}

  // Fills in the last number, told, state, patches and chain. False if it has no entries.
  bool last(StoredGame& game);
  std::vector<StoredUpdate> updates(const Page& page);
  std::vector<Entry> entries(GameId game, std::int64_t after, std::size_t most);
  std::optional<std::string> answer(GameId game, std::size_t seat, const std::string& order_id);
  StoredStep step(GameId game, std::int64_t number);

 private:
  // The rows of the game's numbered entries, from the first.
  std::vector<std::int64_t> numbered(GameId game);
  // Of the last of these. `patches` is how many were appended to a whole state.
  std::string state_of(std::span<const std::int64_t> rows, std::size_t& patches);

  SQLite::Database* connection_;
  EntryIndex index_;
  SQLite::Statement select_answer_{*connection_,
                                   "SELECT answer FROM entries WHERE id = ? AND seat = ? AND order_id = ?"};
  SQLite::Statement select_state_{*connection_, "SELECT patch, state FROM entries WHERE id = ?"};
  SQLite::Statement select_sequences_{*connection_, "SELECT sequences FROM entries WHERE id = ?"};
  SQLite::Statement select_told_{*connection_, "SELECT told, chain FROM entries WHERE id = ?"};
  SQLite::Statement select_entry_{*connection_, R"(
      SELECT number, at, kind, seat, input, told, dice, state, revision, chain, patch, order_id, go, answer
      FROM entries WHERE id = ?)"};
};

class EntryWriter {
 public:
  // Lists are written when so many entries wait for them. It bounds what is read at a start.
  static constexpr std::size_t most_unlisted = 16384;

  explicit EntryWriter(SQLite::Database& connection) : connection_(&connection), index_(connection) {}

  // If the seat has used the order's id before, nothing is added, and this is the answer that it had.
  std::optional<std::string> add(GameId game, const Entry& entry, bool first_of_game);
  // Before a commit.
  void write_lists_if_due();
  void remove(GameId game);
  // After a transaction has failed.
  void forget();

 private:
  // What it takes to add to a game without reading anything.
  struct Tally {
    std::int64_t last_number = 0;
    boost::unordered_flat_set<std::uint32_t> fingerprints;
    bool recent = true;  // it has had an entry since lists were last written
  };

  Tally& tally_of(GameId game, bool is_new);

  SQLite::Database* connection_;
  EntryIndex index_;
  boost::unordered_flat_map<std::int64_t, Tally> tallies_;  // by game
  std::string sequences_;                                   // kept for their room
  std::string told_;
  SQLite::Statement select_answer_{*connection_,
                                   "SELECT answer FROM entries WHERE id = ? AND seat = ? AND order_id = ?"};
  SQLite::Statement insert_{*connection_, R"(
      INSERT INTO entries (id, game, number, at, kind, seat, order_id, go, revision, patch, input, answer, chain,
                                   sequences, dice, told, state)
      VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?))"};
};

}  // namespace starshell
