#include "store/catalogue.hpp"

#include <functional>

#include "store/entries.hpp"
#include "store/query.hpp"

namespace starshell {
namespace {

class SqliteCatalogue final : public Catalogue {
 public:
  SqliteCatalogue(Database& database, Turns& turns, EntryWriter& entries)
      : database_(&database), turns_(&turns), entries_(&entries) {}

  std::vector<CataloguedGame> games(GameId after, std::size_t most) override {
    return turns_->read([&] {
      auto& select = turns_->reader(
          "SELECT id, name, created_at FROM games WHERE id > ? AND name NOT LIKE '#%' ORDER BY id LIMIT ?");
      std::vector<CataloguedGame> found;
      for (Query row(select, after, most); row.next();) found.push_back(game_in(row));
      return found;
    });
  }

  std::optional<CataloguedGame> find(const std::string& name) override {
    return turns_->read([&]() -> std::optional<CataloguedGame> {
      Query row(turns_->reader("SELECT id, name, created_at FROM games WHERE name = ?"), Text{&name});
      if (!row.next()) return std::nullopt;
      return game_in(row);
    });
  }

  void rename(GameId game, const std::string& name) override {
    turns_->change([&] { run("UPDATE games SET name = ? WHERE id = ?", Text{&name}, game); });
  }

  void remove(GameId game) override {
    turns_->change([&] {
      // Some builds of SQLite leave deleted rows in place unless they are asked.
      database_->writer().exec("PRAGMA secure_delete = ON");
      entries_->remove(game);
      for (const char* table : {"subscriptions", "approaches", "clocks", "invitations"}) {
        run(fmt::format("DELETE FROM {} WHERE game = ?", table), game);
      }
      std::string scenario;
      for (Query row(turns_->writer("DELETE FROM games WHERE id = ? RETURNING scenario"), game); row.next();) {
        scenario = row[0].getString();
      }
      run("DELETE FROM scenarios WHERE digest = ?1 AND NOT EXISTS (SELECT 1 FROM games WHERE scenario = ?1)", scenario);
      run("UPDATE highest_removed SET id = max(id, ?)", game);
    });
  }

  std::int64_t bytes() override {
    return turns_->read([&] {
      Query row(turns_->reader(R"(
          SELECT (page_count - freelist_count) * page_size
          FROM pragma_page_count, pragma_freelist_count, pragma_page_size)"));
      row.next();
      return row[0].getInt64();
    });
  }

  void compact() override {
    outside_transaction([&] { return database_->writer().exec("VACUUM"); });
  }

  bool empty_log() override {
    return outside_transaction(
               [&] { return database_->writer().execAndGet("PRAGMA wal_checkpoint(TRUNCATE)").getInt(); }) == 0;
  }

  std::string backup_before_upgrade() override { return database_->backup_before_upgrade(); }

 private:
  static CataloguedGame game_in(const Query& row) {
    return {GameId{row[0].getInt64()}, row[1].getString(), row[2].getInt64()};
  }

  int outside_transaction(const std::function<int()>& work) {
    const auto turn = turns_->to_write();
    try {
      return work();
    } catch (const SQLite::Exception& failure) {
      throw StoreError(failure.what());
    }
  }

  // Gives the number of rows changed.
  template <class... Values>
  int run(std::string_view sql, const Values&... values) {
    return Query(turns_->writer(sql), values...).run();
  }

  Database* database_;
  Turns* turns_;
  EntryWriter* entries_;
};

}  // namespace

std::unique_ptr<Catalogue> open_catalogue(Database& database, Turns& turns, EntryWriter& entries) {
  return std::make_unique<SqliteCatalogue>(database, turns, entries);
}

}  // namespace starshell
