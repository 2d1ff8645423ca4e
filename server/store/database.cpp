#include "store/database.hpp"

#include <SQLiteCpp/Transaction.h>
#include <fcntl.h>
#include <sqlite3.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <system_error>

#include "common/text.hpp"

namespace starshell {
namespace {

constexpr int application_id = 0x53744172;  // "StAr", in the file's header
constexpr int wait_for_lock_ms = 2000;
constexpr mode_t owner_only = 0600;

std::string last_error() { return std::generic_category().message(errno); }

int number_from(SQLite::Database& connection, const char* query) { return connection.execAndGet(query).getInt(); }

// Closing the last connection folds the write-ahead log into the file, which must not happen to a file we refuse.
void checkpoint_on_close(SQLite::Database& connection, bool wanted) {
  sqlite3_db_config(connection.getHandle(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, wanted ? 0 : 1, nullptr);
}

void migrate(SQLite::Database& connection, std::span<const EmbeddedFile> steps, std::size_t version) {
  if (version == steps.size()) return;
  SQLite::Transaction transaction(connection, SQLite::TransactionBehavior::IMMEDIATE);
  for (const auto& step : steps.subspan(version)) connection.exec(std::string(step.text));
  connection.exec(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}", application_id, steps.size()));
  transaction.commit();
}

}  // namespace

OrRefusal<std::unique_ptr<Database>> Database::open(const std::string& path, std::span<const EmbeddedFile> steps) {
  const std::string name = printable(path);
  auto database = std::make_unique<Database>();
  database->lock_ = ::open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, owner_only);
  if (database->lock_ < 0) return refuse("Cannot write to the database {}: {}.", name, last_error());
  // The full path, since SQLite gives names like ":memory:" and "file:x" meanings of their own.
  std::error_code error;
  const std::string file = std::filesystem::canonical(path, error);
  if (error || !std::filesystem::is_regular_file(file, error)) {
    return refuse("The database {} must be an ordinary file.", name);
  }
  if (flock(database->lock_, LOCK_EX | LOCK_NB) != 0) {
    if (errno == EWOULDBLOCK) return refuse("Another server is using {}. Stop it, or choose another --db.", name);
    return refuse("Cannot lock the database {}: {}.", name, last_error());
  }

  try {
    const int flags = SQLite::OPEN_READWRITE | SQLite::OPEN_NOMUTEX;
    database->writer_ = std::make_unique<SQLite::Database>(file, flags, wait_for_lock_ms);
    auto& writer = *database->writer_;
    checkpoint_on_close(writer, false);
    const auto version = static_cast<std::size_t>(number_from(writer, "PRAGMA user_version"));
    const bool blank = version == 0 && number_from(writer, "SELECT count(*) FROM sqlite_schema") == 0;
    if (!blank && number_from(writer, "PRAGMA application_id") != application_id) {
      return refuse("{} is another program's database. It has not been changed.", name);
    }
    if (version > steps.size()) {
      return refuse("{} is from a newer Starshell (database version {}; this one knows {}). It has not been changed.",
                    name, version, steps.size());
    }
    checkpoint_on_close(writer, true);

    // SQLite gives the log and its index the database's mode when it makes them, but they may be there already.
    for (const char* ending : {"", "-wal", "-shm"}) {
      if (chmod((file + ending).c_str(), owner_only) != 0 && errno != ENOENT) {
        return refuse("Cannot make {}{} private: {}.", name, ending, last_error());
      }
    }
    if (writer.execAndGet("PRAGMA journal_mode = WAL").getString() != "wal") {
      return refuse("{} is on a file system that cannot hold SQLite's write-ahead log. Use a local disk.", name);
    }
    writer.exec("PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON");
    migrate(writer, steps, version);

    database->reader_ = std::make_unique<SQLite::Database>(file, flags, wait_for_lock_ms);
    database->reader_->exec("PRAGMA query_only = ON");
  } catch (const SQLite::Exception& failure) {
    return refuse("Cannot use the database {}: {}.", name, failure.what());
  }
  return database;
}

// The lock's descriptor goes last: closing it drops every record lock that SQLite holds on the file.
Database::~Database() {
  reader_.reset();
  writer_.reset();
  if (lock_ >= 0) close(lock_);
}

}  // namespace starshell
