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
#include "store/backup.hpp"

namespace starshell {
namespace {

constexpr int application_id = 0x53744172;  // "StAr", in the file's header
constexpr int wait_for_lock_ms = 2000;
constexpr mode_t owner_only = 0600;

int number_from(SQLite::Database& connection, const char* query) { return connection.execAndGet(query).getInt(); }

// Closing the last connection folds the write-ahead log into the file, which must not happen to a file we refuse.
void checkpoint_on_close(SQLite::Database& connection, bool wanted) {
  sqlite3_db_config(connection.getHandle(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, wanted ? 0 : 1, nullptr);
}

// A server that was killed may have written a commit and not synced it. This one would answer a repeat of that order
// without writing anything, and a power cut could then lose it.
bool sync_log(SQLite::Database& connection) {
  sqlite3_file* log = nullptr;
  sqlite3_file_control(connection.getHandle(), "main", SQLITE_FCNTL_JOURNAL_POINTER, static_cast<void*>(&log));
  return log == nullptr || log->pMethods == nullptr || log->pMethods->xSync(log, SQLITE_SYNC_NORMAL) == SQLITE_OK;
}

// SQLite deletes a log that it finds beside an empty file, and the log may hold orders that were acknowledged.
bool has_lost_its_file(const std::string& path) {
  const auto has_bytes = [](const std::string& file) {
    struct stat found{};
    return stat(file.c_str(), &found) == 0 && found.st_size > 0;
  };
  return has_bytes(path + "-wal") && !has_bytes(path);
}

// Zero if there is no such file.
std::uint64_t inode_of(const std::string& path) {
  struct stat found{};
  return stat(path.c_str(), &found) == 0 ? found.st_ino : 0;
}

void migrate(SQLite::Database& connection, std::span<const EmbeddedFile> steps, std::size_t version) {
  SQLite::Transaction transaction(connection, SQLite::TransactionBehavior::IMMEDIATE);
  for (const auto& step : steps.subspan(version)) connection.exec(std::string(step.text));
  connection.exec(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}", application_id, steps.size()));
  transaction.commit();
}

// Gives the name of the backup. A migration that fails has changed nothing and leaves none, so a server that is
// restarted again and again does not fill the disk.
OrRefusal<std::string> upgrade(SQLite::Database& connection, const std::string& file,
                               std::span<const EmbeddedFile> steps, std::size_t version) {
  std::string backup;
  if (version > 0 && !DraftFile::is_one(file)) {
    backup = dated_name(fmt::format("{}.version-{}", file, version));
    if (const auto saved = back_up(file, backup, DraftFile::Existing::refuse); !saved) {
      return refuse("The database must be backed up before it is brought up to date, and has not been changed. {}",
                    saved.error().reason);
    }
  }
  try {
    migrate(connection, steps, version);
  } catch (const SQLite::Exception& failure) {
    if (!backup.empty()) remove_database_files(backup);
    return refuse("Cannot bring the database {} up to date: {}. It has not been changed.", printable(file),
                  failure.what());
  }
  return backup;
}

}  // namespace

bool is_starshells(SQLite::Database& connection) {
  return number_from(connection, "PRAGMA application_id") == application_id;
}

OrRefusal<std::size_t> version_of(SQLite::Database& connection, const std::string& path, std::size_t known) {
  const auto version = static_cast<std::size_t>(number_from(connection, "PRAGMA user_version"));
  if (version <= known) return version;
  checkpoint_on_close(connection, false);
  return refuse("{} is from a newer Starshell (database version {}; this one knows {}). It has not been changed.",
                printable(path), version, known);
}

OrRefusal<DatabaseLock> DatabaseLock::take(const std::string& path, std::string_view if_taken) {
  const std::string name = printable(path);
  DatabaseLock lock(::open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, owner_only));
  if (lock.file_ < 0) return refuse("Cannot write to the database {}: {}.", name, system_error_text());
  struct stat opened{};
  if (fstat(lock.file_, &opened) != 0 || !S_ISREG(opened.st_mode)) {
    return refuse("The database {} must be an ordinary file.", name);
  }
  const bool locked = flock(lock.file_, LOCK_EX | LOCK_NB) == 0;
  if (!locked && errno != EWOULDBLOCK) return refuse("Cannot lock the database {}: {}.", name, system_error_text());
  // A restore may have put another file in its place between the opening and the locking.
  struct stat named{};
  if (!locked || stat(path.c_str(), &named) != 0 || named.st_ino != opened.st_ino) {
    return refuse(fmt::runtime(if_taken), name);
  }
  return lock;
}

DatabaseLock::~DatabaseLock() {
  if (file_ >= 0) close(file_);
}

OrRefusal<std::unique_ptr<Database>> Database::open(const std::string& path, std::span<const EmbeddedFile> steps) {
  const std::string name = printable(path);
  if (has_lost_its_file(path)) {
    return refuse(
        "{0}-wal holds the latest orders of a database that is no longer at {0}. Put the database back, or move the "
        "log to go with it.",
        name);
  }
  auto lock = DatabaseLock::take(path, "Another server is using {}. Stop it, or choose another --db.");
  if (!lock) return refuse(lock);
  auto database = std::make_unique<Database>(std::move(*lock));
  // The full path, since SQLite gives names like ":memory:" and "file:x" meanings of their own.
  std::error_code error;
  const std::string file = std::filesystem::canonical(path, error);
  if (error) return refuse("Cannot find the database {}: {}.", name, error.message());

  try {
    const int flags = SQLite::OPEN_READWRITE | SQLite::OPEN_NOMUTEX;
    database->writer_ = std::make_unique<SQLite::Database>(file, flags, wait_for_lock_ms);
    auto& writer = *database->writer_;
    checkpoint_on_close(writer, false);
    const bool blank = number_from(writer, "PRAGMA user_version") == 0 &&
                       number_from(writer, "SELECT count(*) FROM sqlite_schema") == 0;
    if (!blank && !is_starshells(writer)) {
      return refuse("{} is another program's database. It has not been changed.", name);
    }
    const auto version = version_of(writer, path, steps.size());
    if (!version) return refuse(version);
    checkpoint_on_close(writer, true);

    // SQLite gives the log and its index the database's mode when it makes them, but they may be there already.
    for (const char* ending : {"", "-wal", "-shm"}) {
      if (chmod((file + ending).c_str(), owner_only) != 0 && errno != ENOENT) {
        return refuse("Cannot make {}{} private: {}.", name, ending, system_error_text());
      }
    }
    if (writer.execAndGet("PRAGMA journal_mode = WAL").getString() != "wal") {
      return refuse("{} is on a file system that cannot hold SQLite's write-ahead log. Use a local disk.", name);
    }
    // A file that has only now been put in that mode, such as a backup, gets its log at the first read.
    writer.exec("PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; SELECT count(*) FROM sqlite_schema");
    if (!sync_log(writer)) return refuse("Cannot sync {}-wal to the disk: {}.", name, system_error_text());
    if (*version < steps.size()) {
      auto backup = upgrade(writer, file, steps, *version);
      if (!backup) return refuse(backup);
      database->backup_ = std::move(*backup);
    }

    database->reader_ = std::make_unique<SQLite::Database>(file, flags, wait_for_lock_ms);
    database->reader_->exec("PRAGMA query_only = ON");
  } catch (const SQLite::Exception& failure) {
    return refuse("Cannot use the database {}: {}.", name, failure.what());
  }
  database->file_ = {file, inode_of(file)};
  database->log_ = {file + "-wal", inode_of(file + "-wal")};
  return database;
}

bool Database::Place::kept() const { return inode_of(path) == inode; }

OrRefusal<void> Database::check_in_place() {
  if (!file_.kept()) return refuse("the database has been moved or deleted; put it back, or restore a backup");
  if (log_.kept()) return {};
  // The log is still open here, so what it holds can be saved.
  writer_->tryExec("PRAGMA wal_checkpoint(FULL)");
  return refuse("the database's -wal file has been moved or deleted; restart the server");
}

}  // namespace starshell
