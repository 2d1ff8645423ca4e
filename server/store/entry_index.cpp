#include "store/entry_index.hpp"

#include <sodium.h>

#include <algorithm>
#include <map>

#include "store/packing.hpp"
#include "store/query.hpp"

namespace starshell {

// SipHash, keyed with the seat. With a weaker hash a player could make any number of ids that share a fingerprint.
std::uint32_t fingerprint_of(std::size_t seat, std::string_view order_id) {
  if (order_id.empty()) return 0;
  const std::array<unsigned char, crypto_shorthash_siphash24_KEYBYTES> key{static_cast<unsigned char>(seat)};
  std::array<unsigned char, crypto_shorthash_siphash24_BYTES> hash{};
  crypto_shorthash_siphash24(hash.data(), reinterpret_cast<const unsigned char*>(order_id.data()), order_id.size(),
                             key.data());
  std::uint32_t fingerprint = 0;
  for (std::size_t byte = 0; byte < sizeof fingerprint; ++byte) fingerprint = fingerprint << 8 | hash[byte];
  return std::max(fingerprint, 1U);
}

void EntryIndex::catch_up() {
  Query listing(select_listing_);
  if (!listing.next()) throw StoreError("the list of entries is damaged");
  if (const std::int64_t up_to = listing[0].getInt64(); up_to != listed_up_to_) {
    forget();
    listed_up_to_ = last_row_ = up_to;
  }
  for (Query row(select_unlisted_, last_row_); row.next();) {
    add(GameId{row[1].getInt64()},
        {row[0].getInt64(), fingerprint_of(row[3].getUInt(), row[4].getString()), !row[2].isNull()});
  }
}

void EntryIndex::forget() {
  listed_up_to_ = last_row_ = -1;
  unlisted_.clear();
  game_.reset();
}

void EntryIndex::add(GameId game, const Listed& entry) {
  unlisted_.emplace_back(game, entry);
  last_row_ = entry.row;
}

const std::vector<Listed>& EntryIndex::of(GameId game) {
  if (game_ != game) {
    game_.reset();
    read_lists(game);
    unlisted_seen_ = 0;
    game_ = game;
  }
  for (; unlisted_seen_ < unlisted_.size(); ++unlisted_seen_) {
    if (unlisted_[unlisted_seen_].first == game) entries_.push_back(unlisted_[unlisted_seen_].second);
  }
  return entries_;
}

void EntryIndex::read_lists(GameId game) {
  entries_.clear();
  std::int64_t list = 0;
  if (Query row(select_last_list_, game); row.next()) list = row[0].getInt64();
  // Gathered from the last to the first.
  while (list != 0) {
    Query row(select_list_, list);
    if (!row.next() || row[0].getInt64() >= list) throw StoreError("the list of entries is damaged");
    const auto start = std::ssize(entries_);
    std::uint64_t id = 0;
    for (Unpacker numbers(row[1]); !numbers.done();) {
      const std::uint64_t rise = numbers.number();
      id += rise / 2;
      entries_.push_back({static_cast<std::int64_t>(id), static_cast<std::uint32_t>(numbers.number()), rise % 2 == 1});
    }
    std::reverse(entries_.begin() + start, entries_.end());
    list = row[0].getInt64();
  }
  std::ranges::reverse(entries_);
}

void EntryIndex::write_lists() {
  SQLite::Statement insert(
      *connection_, "INSERT INTO entry_lists (earlier, listed) VALUES ((SELECT last_list FROM games WHERE id = ?), ?)");
  SQLite::Statement point(*connection_, "UPDATE games SET last_list = last_insert_rowid() WHERE id = ?");
  struct List {
    std::string listed;
    std::int64_t last_row = 0;
  };
  std::map<GameId, List> lists;
  for (const auto& [game, entry] : unlisted_) {
    List& list = lists[game];
    pack(static_cast<std::uint64_t>(entry.row - list.last_row) * 2 + (entry.numbered ? 1 : 0), list.listed);
    pack(entry.fingerprint, list.listed);
    list.last_row = entry.row;
  }
  for (const auto& [game, list] : lists) {
    Query(insert, game, list.listed).run();
    Query(point, game).run();
  }
  SQLite::Statement mark(*connection_, "UPDATE listing SET up_to = ?");
  Query(mark, last_row_).run();
  listed_up_to_ = last_row_;
  unlisted_.clear();
  game_.reset();
}

void EntryIndex::remove(GameId game) {
  SQLite::Statement remove_lists(*connection_, R"(
      WITH RECURSIVE own (id) AS (
        SELECT last_list FROM games WHERE id = ?
        UNION SELECT earlier FROM entry_lists JOIN own USING (id))
      DELETE FROM entry_lists WHERE id IN own)");
  Query(remove_lists, game).run();
  SQLite::Statement point(*connection_, "UPDATE games SET last_list = NULL WHERE id = ?");
  Query(point, game).run();
  game_.reset();
}

}  // namespace starshell
