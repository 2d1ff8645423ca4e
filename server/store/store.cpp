#include "store/store.hpp"

#include <SQLiteCpp/Statement.h>

#include "store/catalogue.hpp"
#include "store/entries.hpp"
#include "store/postbag.hpp"
#include "store/query.hpp"
#include "store/sqlite_outbox.hpp"
#include "store/sqlite_timetable.hpp"

namespace starshell {
namespace {

class SqliteStore final : public Store {
 public:
  explicit SqliteStore(std::unique_ptr<Database> database) : database_(std::move(database)) {}

  Commit commit(std::span<Write> writes) override {
    const auto turn = turns_.to_write();
    auto if_it_fails = Commit::Outcome::not_saved;
    if (const auto in_place = database_->check_in_place(); !in_place) return {if_it_fails, in_place.error().reason};
    try {
      Query(begin_).run();
      for (auto& write : writes) add(write);
      entry_writer_.write_lists_if_due();
      if_it_fails = Commit::Outcome::in_doubt;
      Query(commit_).run();
      return {};
    } catch (const std::exception& failure) {
      // Some errors have rolled back already, and then this one fails harmlessly.
      database_->writer().tryExec("ROLLBACK");
      entry_writer_.forget();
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
                      .computer = {row[3].getUInt(), row[4].getInt() != 0},
                      .shuffle = row[5].getInt() != 0,
                      .computer_hard = row[6].getInt() != 0};
      if (!entry_reader_.last(game)) return std::nullopt;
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
    return at_one_moment([&] { return entry_reader_.updates(page); });
  }

  std::vector<Entry> entries(GameId game, std::int64_t after, std::size_t most) override {
    return at_one_moment([&] { return entry_reader_.entries(game, after, most); });
  }

  std::optional<std::string> answer(GameId game, std::size_t seat, const std::string& order_id) override {
    return at_one_moment([&] { return entry_reader_.answer(game, seat, order_id); });
  }

  StoredStep step(GameId game, std::int64_t number) override {
    return at_one_moment([&] { return entry_reader_.step(game, number); });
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
  template <class Read>
  std::invoke_result_t<Read> at_one_moment(Read what) {
    return turns_.read([&] {
      // While this query is open, the others read the same snapshot.
      Query holding(turns_.reader("SELECT 1 FROM listing"));
      holding.next();
      return what();
    });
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
    if (write.entry) write.earlier_answer = entry_writer_.add(write.game, *write.entry, write.new_game.has_value());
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
  EntryWriter entry_writer_{database_->writer()};
  EntryReader entry_reader_{database_->reader()};
  SqliteOutbox outbox_{turns_};
  SqliteTimetable timetable_{turns_};
  std::unique_ptr<Postbag> postbag_ = open_postbag(turns_, outbox_);
  std::unique_ptr<Catalogue> catalogue_ = open_catalogue(*database_, turns_, entry_writer_);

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

  SQLite::Statement select_game_{database_->reader(), R"(
      SELECT id, scenario, umpire, computer_seats, computer_awaited, shuffle, computer_hard FROM games WHERE name = ?)"};
  SQLite::Statement select_invitations_{database_->reader(), R"(
      SELECT seat, secret_hash, key_hash, claimed_at, address, terms, opens_at, revoked FROM invitations
      WHERE game = ? ORDER BY id)"};
  SQLite::Statement select_awaiting_computer_{database_->reader(), "SELECT name FROM games WHERE computer_awaited"};
  SQLite::Statement select_scenario_{database_->reader(),
                                     "SELECT scenario, tables, house_rules FROM scenarios WHERE digest = ?"};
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
