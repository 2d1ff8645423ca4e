#include "store/entries.hpp"

#include <algorithm>
#include <ranges>

#include "store/packing.hpp"
#include "store/query.hpp"

namespace starshell {
namespace {

std::uint64_t sequence_in(const SQLite::Column& sequences, std::size_t viewer) {
  Unpacker numbers(sequences);
  for (std::size_t skipped = 0; skipped < viewer; ++skipped) numbers.number();
  return numbers.number();
}

std::vector<StoredUpdate> updates_in(const SQLite::Column& told) {
  std::vector<StoredUpdate> updates;
  for (Unpacker fields(told); !fields.done();) updates.push_back({fields.number(), fields.number(), fields.bytes()});
  return updates;
}

// A query for a row that a list says is there.
class ListedRow : public Query {
 public:
  ListedRow(SQLite::Statement& select, std::int64_t row) : Query(select, row) {
    if (!next()) throw StoreError("an entry is missing");
  }
};

std::optional<std::string> answer_among(const std::vector<Listed>& entries, SQLite::Statement& select, std::size_t seat,
                                        const std::string& order_id) {
  const std::uint32_t fingerprint = fingerprint_of(seat, order_id);
  for (const auto& entry : entries) {
    if (entry.fingerprint != fingerprint || fingerprint == 0) continue;
    if (Query row(select, entry.row, seat, order_id); row.next()) return row[0].getString();
  }
  return std::nullopt;
}

}  // namespace

std::vector<std::int64_t> EntryReader::numbered(GameId game) {
  index_.catch_up();
  std::vector<std::int64_t> rows;
  for (const auto& entry : index_.of(game)) {
    if (entry.numbered) rows.push_back(entry.row);
  }
  return rows;
}

std::string EntryReader::state_of(std::span<const std::int64_t> rows, std::size_t& patches) {
  std::vector<std::string> parts;
  for (bool whole = false; !whole; rows = rows.first(rows.size() - 1)) {
    if (rows.empty()) throw StoreError("an entry is missing");
    const ListedRow row(select_state_, rows.back());
    whole = row[0].getInt() == 0;
    parts.push_back(row[1].getString());
  }
  patches = parts.size() - 1;
  std::string state;
  for (const auto& part : parts | std::views::reverse) state += part;
  return state;
}

bool EntryReader::last(StoredGame& game) {
  const auto rows = numbered(game.id);
  if (rows.empty()) return false;
  const ListedRow row(select_told_, rows.back());
  game.last_number = std::ssize(rows);
  game.last_told = updates_in(row[0]);
  game.chain = row[1].getString();
  game.state = state_of(rows, game.patches);
  return true;
}

std::vector<StoredUpdate> EntryReader::updates(const Page& page) {
  auto rows = numbered(page.game);
  if (std::ssize(rows) < page.last_number) throw StoreError("an entry is missing");
  rows.resize(static_cast<std::size_t>(page.last_number));
  // A viewer's sequence number never falls from one entry to the next, so halving finds where it passes `after`.
  const auto first = std::ranges::partition_point(rows, [&](std::int64_t row) {
    return sequence_in(ListedRow(select_sequences_, row)[0], page.viewer) <= page.after;
  });
  std::vector<StoredUpdate> found;
  std::size_t bytes = 0;
  for (const auto row : std::span(first, rows.end())) {
    for (auto& update : updates_in(ListedRow(select_told_, row)[0])) {
      if (update.viewer != page.viewer || update.sequence <= page.after) continue;
      bytes += update.response.size();
      found.push_back(std::move(update));
      if (found.size() >= page.max_updates || bytes >= page.max_bytes) return found;
    }
  }
  return found;
}

std::vector<Entry> EntryReader::entries(GameId game, std::int64_t after, std::size_t most) {
  const auto rows = numbered(game);
  std::vector<Entry> found;
  for (auto i = static_cast<std::size_t>(after); i < rows.size() && found.size() < most; ++i) {
    const ListedRow row(select_entry_, rows[i]);
    found.push_back({.number = row[0].getInt64(),
                     .at = row[1].getInt64(),
                     .kind = row[2].getString(),
                     .order_id = row[11].getString(),
                     .input = row[4].getString(),
                     .answer = row[13].getString(),
                     .told = updates_in(row[5]),
                     .dice = row[6].getString(),
                     .state = row[7].getString(),
                     .revision = row[8].getInt(),
                     .chain = row[9].getString(),
                     .patch = row[10].getInt() != 0});
    if (!row[3].isNull()) found.back().seat = row[3].getUInt();
    if (!row[12].isNull()) found.back().go = row[12].getUInt();
  }
  return found;
}

std::optional<std::string> EntryReader::answer(GameId game, std::size_t seat, const std::string& order_id) {
  index_.catch_up();
  return answer_among(index_.of(game), select_answer_, seat, order_id);
}

StoredStep EntryReader::step(GameId game, std::int64_t number) {
  const auto rows = numbered(game);
  if (number < 1 || number > std::ssize(rows)) throw StoreError("an entry is missing");
  const auto up_to_it = std::span(rows).first(static_cast<std::size_t>(number));
  std::size_t patches = 0;
  return {updates_in(ListedRow(select_told_, up_to_it.back())[0]), state_of(up_to_it, patches)};
}

EntryWriter::Tally& EntryWriter::tally_of(GameId game, bool is_new) {
  if (!index_.started()) index_.catch_up();
  const auto [found, added] = tallies_.try_emplace(static_cast<std::int64_t>(game));
  Tally& tally = found->second;
  if (added && !is_new) {
    for (const auto& entry : index_.of(game)) {
      tally.last_number += entry.numbered ? 1 : 0;
      if (entry.fingerprint != 0) tally.fingerprints.insert(entry.fingerprint);
    }
  }
  tally.recent = true;
  return tally;
}

std::optional<std::string> EntryWriter::add(GameId game, const Entry& entry, bool first_of_game) {
  Tally& tally = tally_of(game, first_of_game);
  const std::uint32_t fingerprint = fingerprint_of(entry.seat.value_or(0), entry.order_id);
  if (fingerprint != 0 && !tally.fingerprints.insert(fingerprint).second) {
    if (auto earlier = answer_among(index_.of(game), select_answer_, *entry.seat, entry.order_id)) return earlier;
  }
  if (entry.number && *entry.number != ++tally.last_number) throw StoreError("an entry is out of turn");

  sequences_.clear();
  for (const auto sequence : entry.sequences) pack(sequence, sequences_);
  told_.clear();
  for (const auto& update : entry.told) {
    pack(update.viewer, told_);
    pack(update.sequence, told_);
    pack(update.response.size(), told_);
    told_ += update.response;
  }
  const std::int64_t row = index_.next_row();
  Query(insert_, row, game, entry.number, entry.at, Text{&entry.kind}, entry.seat,
        entry.order_id.empty() ? nullptr : &entry.order_id, entry.go, entry.revision, entry.patch, entry.input,
        entry.answer, entry.chain, sequences_, entry.dice, told_, entry.state)
      .run();
  index_.add(game, {row, fingerprint, entry.number.has_value()});
  return std::nullopt;
}

void EntryWriter::write_lists_if_due() {
  if (!index_.started()) index_.catch_up();
  if (index_.unlisted() < most_unlisted) return;
  index_.write_lists();
  boost::unordered::erase_if(tallies_, [](const auto& entry) { return !entry.second.recent; });
  for (auto& entry : tallies_) entry.second.recent = false;
}

// Everything is listed first, so that no row's id is used again and readers see that something has changed.
void EntryWriter::remove(GameId game) {
  // The caller's transaction may yet fail, so nothing that is remembered of it may be kept.
  forget();
  EntryIndex index(*connection_);
  index.catch_up();
  index.write_lists();
  SQLite::Statement remove_row(*connection_, "DELETE FROM entries WHERE id = ?");
  for (const auto& entry : index.of(game)) Query(remove_row, entry.row).run();
  index.remove(game);
}

void EntryWriter::forget() {
  index_.forget();
  tallies_.clear();
}

}  // namespace starshell
