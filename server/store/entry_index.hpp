// Finds a game's rows among the entries, which have no index of SQLite's. The older ones are in lists, as the migration
// describes; the latest are found by reading the end of the table, and remembered.
#pragma once

#include <SQLiteCpp/Statement.h>

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "store/store.hpp"

namespace starshell {

struct Listed {
  std::int64_t row = 0;
  std::uint32_t fingerprint = 0;  // 0 if it has no order id
  bool numbered = false;
};

// Two orders that differ may share one, so the row has the last word.
std::uint32_t fingerprint_of(std::size_t seat, std::string_view order_id);

// Belongs to one connection, and holds nothing that cannot be read again from that. Every call is made inside one of
// its transactions.
class EntryIndex {
 public:
  explicit EntryIndex(SQLite::Database& connection) : connection_(&connection) {}

  // Learns of what others have committed.
  void catch_up();
  // After a transaction has failed.
  void forget();
  bool started() const { return last_row_ >= 0; }

  // All of the game's, in order. It lasts until the next call.
  const std::vector<Listed>& of(GameId game);

  // For the connection that writes.
  std::int64_t next_row() const { return last_row_ + 1; }
  void add(GameId game, const Listed& entry);
  std::size_t unlisted() const { return unlisted_.size(); }
  void write_lists();
  // Deletes the game's lists, which must hold all of its entries.
  void remove(GameId game);

 private:
  void read_lists(GameId game);

  SQLite::Database* connection_;
  std::int64_t listed_up_to_ = -1;
  std::int64_t last_row_ = -1;
  std::vector<std::pair<GameId, Listed>> unlisted_;  // oldest first

  // The game last asked for, with its entries among the first `unlisted_seen_` of those.
  std::optional<GameId> game_;
  std::vector<Listed> entries_;
  std::size_t unlisted_seen_ = 0;

  SQLite::Statement select_listing_{*connection_, "SELECT up_to FROM listing"};
  SQLite::Statement select_unlisted_{*connection_,
                                     "SELECT id, game, number, seat, order_id FROM entries WHERE id > ? ORDER BY id"};
  SQLite::Statement select_last_list_{*connection_, "SELECT last_list FROM games WHERE id = ?"};
  SQLite::Statement select_list_{*connection_, "SELECT earlier, listed FROM entry_lists WHERE id = ?"};
};

}  // namespace starshell
