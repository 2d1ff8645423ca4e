#include "store/store.hpp"

#include <SQLiteCpp/Statement.h>
#include <google/protobuf/io/coded_stream.h>

#include <array>

#include "store/catalogue.hpp"
#include "store/postbag.hpp"
#include "store/query.hpp"
#include "store/sqlite_outbox.hpp"
#include "store/sqlite_timetable.hpp"

namespace starshell {
namespace {

// The varints and runs of bytes in a blob. A blob that ends too soon is damaged.
class Unpacker {
 public:
  explicit Unpacker(const SQLite::Column& blob)
      : stream_(static_cast<const std::uint8_t*>(blob.getBlob()), blob.getBytes()) {}

  bool done() { return stream_.BytesUntilLimit() <= 0; }

  std::uint64_t number() {
    std::uint64_t value = 0;
    if (!stream_.ReadVarint64(&value)) throw StoreError("an entry is damaged");
    return value;
  }

  std::string bytes() {
    std::string value;
    const auto size = static_cast<int>(number());
    if (!stream_.ReadString(&value, size)) throw StoreError("an entry is damaged");
    return value;
  }

 private:
  google::protobuf::io::CodedInputStream stream_;
};

void pack(std::uint64_t number, std::string& out) {
  std::array<std::uint8_t, 10> bytes{};
  auto* const end = google::protobuf::io::CodedOutputStream::WriteVarint64ToArray(number, bytes.data());
  out.append(bytes.data(), end);
}

std::string packed(const std::vector<std::uint64_t>& sequences) {
  std::string out;
  for (const auto sequence : sequences) pack(sequence, out);
  return out;
}

std::string packed(const std::vector<StoredUpdate>& told) {
  std::string out;
  for (const auto& update : told) {
    pack(update.viewer, out);
    pack(update.sequence, out);
    pack(update.response.size(), out);
    out += update.response;
  }
  return out;
}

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

constexpr const char* select_answer = "SELECT answer FROM entries WHERE game = ? AND seat = ? AND order_id = ?";

class SqliteStore final : public Store {
 public:
  explicit SqliteStore(std::unique_ptr<Database> database) : database_(std::move(database)) {}

  Commit commit(std::span<Write> writes) override {
    const auto turn = turns_.to_write();
    auto if_it_fails = Commit::Outcome::not_saved;
    try {
      Query(begin_).run();
      for (auto& write : writes) add(write);
      if_it_fails = Commit::Outcome::in_doubt;
      Query(commit_).run();
      return {};
    } catch (const std::exception& failure) {
      // Some errors have rolled back already, and then this one fails harmlessly.
      database_->writer().tryExec("ROLLBACK");
      return {if_it_fails, failure.what()};
    }
  }

  std::optional<StoredGame> game(const std::string& name) override {
    return turns_.read([&]() -> std::optional<StoredGame> {
      // While this query is open, the next one reads the same snapshot.
      Query row(select_game_, Text{&name});
      if (!row.next()) return std::nullopt;
      StoredGame game{.id = GameId{row[0].getInt64()},
                      .scenario_digest = row[1].getString(),
                      .umpire = row[2].getInt() != 0,
                      .last_number = row[3].getInt64(),
                      .last_told = updates_in(row[4]),
                      .state = row[5].getString(),
                      .computer = {row[6].getUInt(), row[7].getInt() != 0},
                      .shuffle = row[8].getInt() != 0,
                      .chain = row[9].getString(),
                      .computer_hard = row[10].getInt() != 0};
      for (Query way(select_invitations_, game.id); way.next();) {
        game.invitations.push_back({way[0].getUInt(), way[1].getString(), way[2].getString(), way[3].getInt64(),
                                    way[4].getString(), static_cast<Invitation::Terms>(way[5].getInt()),
                                    way[6].getInt64(), way[7].getInt() != 0});
      }
      game.subscriptions = outbox_.subscriptions(game.id);
      game.clocks = timetable_.clocks(game.id);
      return game;
    });
  }

  StoredScenario scenario(const std::string& digest) override {
    return turns_.read([&] {
      Query row(select_scenario_, digest);
      if (!row.next()) throw StoreError("a game's scenario is missing");
      return StoredScenario{row[0].getString(), row[1].getString(), row[2].getString()};
    });
  }

  std::vector<StoredUpdate> updates(const Page& page) override {
    return turns_.read([&] {
      std::vector<StoredUpdate> found;
      std::size_t bytes = 0;
      for (Query row(select_told_, page.game, first_entry_of(page), page.last_number); row.next();) {
        for (auto& update : updates_in(row[0])) {
          if (update.viewer != page.viewer || update.sequence <= page.after) continue;
          bytes += update.response.size();
          found.push_back(std::move(update));
          if (found.size() >= page.max_updates || bytes >= page.max_bytes) return found;
        }
      }
      return found;
    });
  }

  std::vector<Entry> entries(GameId game, std::int64_t after, std::size_t most) override {
    return turns_.read([&] {
      std::vector<Entry> found;
      for (Query row(select_entries_, game, after, most); row.next();) {
        found.push_back({.number = row[0].getInt64(),
                         .at = row[1].getInt64(),
                         .kind = row[2].getString(),
                         .input = row[4].getString(),
                         .told = updates_in(row[5]),
                         .dice = row[6].getString(),
                         .state = row[7].getString(),
                         .revision = row[8].getInt(),
                         .chain = row[9].getString()});
        if (!row[3].isNull()) found.back().seat = row[3].getUInt();
      }
      return found;
    });
  }

  std::optional<std::string> answer(GameId game, std::size_t seat, const std::string& order_id) override {
    return turns_.read([&] { return answer_from(select_answer_, game, seat, order_id); });
  }

  StoredStep step(GameId game, std::int64_t number) override {
    return turns_.read([&] {
      Query row(select_step_, game, number);
      if (!row.next()) throw StoreError("an entry is missing");
      return StoredStep{updates_in(row[0]), row[1].getString()};
    });
  }

  std::vector<std::string> games_awaiting_computer() override {
    return turns_.read([&] {
      std::vector<std::string> names;
      for (Query row(select_awaiting_computer_); row.next();) names.push_back(row[0].getString());
      return names;
    });
  }

  Census census() override {
    return turns_.read([&] {
      Query row(turns_.reader(R"(
          SELECT (SELECT count(*) FROM games), count(*) FILTER (WHERE channel = ?), count(*) FILTER (WHERE channel = ?)
          FROM outbox CROSS JOIN subscriptions ON subscription = subscriptions.id)"),
                Channel::mail, Channel::webhook);
      row.next();
      return Census{row[0].getUInt(), row[1].getUInt(), row[2].getUInt()};
    });
  }

  Outbox& outbox() override { return outbox_; }
  Timetable& timetable() override { return timetable_; }
  Postbag& postbag() override { return *postbag_; }
  Catalogue& catalogue() override { return *catalogue_; }

 private:
  static std::optional<std::string> answer_from(SQLite::Statement& select, GameId game, std::size_t seat,
                                                const std::string& order_id) {
    Query row(select, game, seat, order_id);
    if (!row.next()) return std::nullopt;
    return row[0].getString();
  }

  // A viewer's sequence number never falls from one entry to the next, so halving finds where it passes `after`.
  std::int64_t first_entry_of(const Page& page) {
    std::int64_t low = 1;
    std::int64_t high = page.last_number + 1;
    while (low < high) {
      const auto middle = low + (high - low) / 2;
      Query row(select_sequences_, page.game, middle);
      if (!row.next()) throw StoreError("an entry is missing");
      if (sequence_in(row[0], page.viewer) > page.after) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }

  void add(Write& write) {
    if (const auto& game = write.new_game) {
      Query(insert_scenario_, game->scenario_digest, game->files.scenario, game->files.tables, game->files.house_rules)
          .run();
      Query(insert_game_, Text{&game->name}, game->scenario_digest, game->umpire, game->shuffle, game->created_at,
            game->computer_hard)
          .run();
      write.game = GameId{database_->writer().getLastInsertRowid()};
    }
    if (const auto& entry = write.entry) {
      const auto* const order_id = entry->order_id.empty() ? nullptr : &entry->order_id;
      const int added = Query(insert_entry_, write.game, entry->number, entry->at, Text{&entry->kind}, entry->seat,
                              order_id, entry->go, entry->input, entry->answer, packed(entry->sequences),
                              packed(entry->told), entry->dice, entry->state, entry->revision, entry->chain)
                            .run();
      if (added == 0) write.earlier_answer = answer_from(earlier_answer_, write.game, *entry->seat, entry->order_id);
    }
    if (write.earlier_answer) return;
    for (const auto& way : write.invitations) {
      Query(put_invitation_, write.game, way.seat, way.secret_hash, way.key_hash, way.claimed_at, Text{&way.address},
            way.terms, way.opens_at, way.revoked)
          .run();
    }
    outbox_.add(write);
    if (write.clocks) timetable_.put(write.game, *write.clocks);
    if (const auto& computer = write.computer)
      Query(put_computer_, computer->seats, computer->awaited, write.game).run();
  }

  std::unique_ptr<Database> database_;
  Turns turns_{*database_};
  SqliteOutbox outbox_{turns_};
  SqliteTimetable timetable_{turns_};
  std::unique_ptr<Postbag> postbag_ = open_postbag(turns_, outbox_);
  std::unique_ptr<Catalogue> catalogue_ = open_catalogue(*database_, turns_);

  SQLite::Statement begin_{database_->writer(), "BEGIN IMMEDIATE"};
  SQLite::Statement commit_{database_->writer(), "COMMIT"};
  SQLite::Statement insert_scenario_{
      database_->writer(),
      "INSERT INTO scenarios (digest, scenario, tables, house_rules) VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING"};
  SQLite::Statement insert_game_{database_->writer(), R"(
      INSERT INTO games (id, name, scenario, umpire, shuffle, created_at, computer_hard)
      SELECT max(id, coalesce((SELECT max(id) FROM games), 0)) + 1, ?, ?, ?, ?, ?, ? FROM highest_removed)"};
  SQLite::Statement put_invitation_{database_->writer(), R"(
      INSERT INTO invitations (game, seat, secret_hash, key_hash, claimed_at, address, terms, opens_at, revoked)
      VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)
      ON CONFLICT (game, secret_hash) DO UPDATE
      SET key_hash = excluded.key_hash, claimed_at = excluded.claimed_at, address = excluded.address,
          revoked = excluded.revoked)"};
  SQLite::Statement put_computer_{database_->writer(),
                                  "UPDATE games SET computer_seats = ?, computer_awaited = ? WHERE id = ?"};
  SQLite::Statement insert_entry_{database_->writer(), R"(
      INSERT INTO entries (game, number, at, kind, seat, order_id, go, input, answer, sequences, told, dice, state,
                           revision, chain)
      VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
      ON CONFLICT (game, seat, order_id) DO NOTHING)"};
  SQLite::Statement earlier_answer_{database_->writer(), select_answer};

  SQLite::Statement select_game_{database_->reader(), R"(
      SELECT games.id, scenario, umpire, number, told, state, computer_seats, computer_awaited, shuffle, chain,
             computer_hard
      FROM games JOIN entries ON game = games.id
      WHERE name = ? AND number IS NOT NULL ORDER BY number DESC LIMIT 1)"};
  SQLite::Statement select_invitations_{database_->reader(), R"(
      SELECT seat, secret_hash, key_hash, claimed_at, address, terms, opens_at, revoked FROM invitations
      WHERE game = ? ORDER BY id)"};
  SQLite::Statement select_step_{database_->reader(), "SELECT told, state FROM entries WHERE game = ? AND number = ?"};
  SQLite::Statement select_awaiting_computer_{database_->reader(), "SELECT name FROM games WHERE computer_awaited"};
  SQLite::Statement select_scenario_{database_->reader(),
                                     "SELECT scenario, tables, house_rules FROM scenarios WHERE digest = ?"};
  SQLite::Statement select_sequences_{database_->reader(),
                                      "SELECT sequences FROM entries WHERE game = ? AND number = ?"};
  SQLite::Statement select_told_{database_->reader(),
                                 "SELECT told FROM entries WHERE game = ? AND number BETWEEN ? AND ? ORDER BY number"};
  SQLite::Statement select_entries_{database_->reader(), R"(
      SELECT number, at, kind, seat, input, told, dice, state, revision, chain FROM entries
      WHERE game = ? AND number > ? ORDER BY number LIMIT ?)"};
  SQLite::Statement select_answer_{database_->reader(), select_answer};
};

}  // namespace

OrRefusal<std::unique_ptr<Store>> open_store(const std::string& path) {
  auto database = Database::open(path, migrations());
  if (!database) return refuse(database);
  try {
    return std::make_unique<SqliteStore>(std::move(*database));
  } catch (const SQLite::Exception& failure) {
    return refuse("The database's tables are not as they should be: {}.", failure.what());
  }
}

}  // namespace starshell
