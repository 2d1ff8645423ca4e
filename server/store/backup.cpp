#include "store/backup.hpp"

#include <SQLiteCpp/Statement.h>
#include <sqlite3.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>

#include "common/text.hpp"
#include "store/database.hpp"

namespace starshell {
namespace {

namespace fs = std::filesystem;

constexpr int patience_for_lock_ms = 10'000;

// It is opened for writing, if that is allowed, only so that SQLite can tidy its log away afterwards.
OrRefusal<SQLite::Database> open_existing(const std::string& path) try {
  std::error_code error;
  const std::string file = fs::canonical(path, error);
  if (error) return refuse("Cannot read {}: {}.", printable(path), error.message());
  if (!fs::is_regular_file(file, error)) return refuse("{} is not a file.", printable(path));
  if (access(file.c_str(), R_OK) != 0) return refuse("Cannot read {}: {}.", printable(path), system_error_text());
  SQLite::Database connection(file, SQLite::OPEN_READWRITE, patience_for_lock_ms);
  if (!is_starshells(connection)) return refuse("{} is not a Starshell database.", printable(path));
  return connection;
} catch (const SQLite::Exception& failure) {
  return refuse("Cannot read {}: {}.", printable(path), failure.what());
}

// Folds any log into the file, so that the file alone is what is kept. One that is too damaged to open stays as it is.
OrRefusal<void> settle_before_replacing(const std::string& path) try {
  SQLite::Database connection(path, SQLite::OPEN_READWRITE, patience_for_lock_ms);
  if (!is_starshells(connection) && connection.execAndGet("SELECT count(*) FROM sqlite_schema").getInt() > 0) {
    return refuse("{} is another program's database. It has not been changed.", printable(path));
  }
  // SQLite leaves WAL mode only for a connection that is the only one.
  if (connection.tryExec("PRAGMA journal_mode = DELETE") != SQLITE_BUSY) return {};
  return refuse("Another program has {} open. Close it, and restore again.", printable(path));
} catch (const SQLite::Exception&) {
  return {};
}

// The database's name never lapses, or a server that started just then would make an empty one.
OrRefusal<std::string> keep_aside(const std::string& path) {
  std::string kept = dated_name(path + ".replaced");
  std::error_code error;
  fs::create_hard_link(path, kept, error);
  if (error) fs::copy_file(path, kept, error);
  if (error) return refuse("Cannot keep the database as {}: {}.", printable(kept), error.message());
  // A log that stayed would be taken for the new file's.
  for (const char* ending : {"-wal", "-journal"}) {
    if (!rename_to_free_name(path + ending, kept + ending) && errno != ENOENT) {
      return refuse("Cannot move {}{} aside: {}.", printable(path), ending, system_error_text());
    }
  }
  unlink((path + "-shm").c_str());
  return kept;
}

}  // namespace

OrRefusal<Copied> copy_database(const std::string& source, const DraftFile& copy) try {
  auto original = open_existing(source);
  if (!original) return refuse(original);
  SQLite::Statement vacuum(*original, "VACUUM INTO ?");
  vacuum.bind(1, copy.path());
  vacuum.exec();

  SQLite::Database check(copy.path());
  if (check.execAndGet("PRAGMA integrity_check(1)").getString() != "ok" ||
      SQLite::Statement(check, "PRAGMA foreign_key_check").executeStep()) {
    return refuse("{} is damaged: its copy fails SQLite's checks, and has not been kept.", printable(source));
  }
  return Copied{check.execAndGet("SELECT count(*) FROM games WHERE name NOT LIKE '#%'").getInt64(),
                fs::file_size(copy.path())};
} catch (const SQLite::Exception& failure) {
  return refuse("Cannot copy {}: {}.", printable(source), failure.what());
}

OrRefusal<Copied> back_up(const std::string& source, const std::string& destination, DraftFile::Existing existing) {
  auto draft = DraftFile::beside(destination);
  if (!draft) return refuse(draft);
  auto copied = copy_database(source, *draft);
  if (!copied) return copied;
  if (const auto placed = draft->put_in_place(existing); !placed) return refuse(placed);
  return copied;
}

OrRefusal<bool> is_up_to_date(const std::string& path) {
  return open_existing(path).and_then([&](SQLite::Database connection) {
    return version_of(connection, path, migrations().size()).map([](std::size_t version) {
      return version == migrations().size();
    });
  });
}

OrRefusal<bool> opens_unchanged(const std::string& path) try {
  if (auto current = is_up_to_date(path); !current || !*current) return current;
  return open_existing(path).map(
      [](SQLite::Database connection) { return connection.execAndGet("PRAGMA journal_mode").getString() == "wal"; });
} catch (const SQLite::Exception& failure) {
  return refuse("Cannot read {}: {}.", printable(path), failure.what());
}

OrRefusal<std::string> replace_database(const std::string& path, const std::string& backup,
                                        const std::function<OrRefusal<void>(const std::string& copy)>& prepare) {
  std::error_code error;
  if (fs::equivalent(path, backup, error)) return refuse("{} is the database itself.", printable(backup));
  if (const auto known = is_up_to_date(backup); !known) return refuse(known);

  const bool existed = fs::exists(path, error);
  const std::string file = fs::weakly_canonical(fs::absolute(path, error), error);
  std::optional<DatabaseLock> lock;
  const auto take_lock = [&]() -> OrRefusal<void> {
    auto taken = DatabaseLock::take(path, "A server is using {}. Stop it first: a restore replaces every game.");
    if (!taken) return refuse(taken);
    lock.emplace(std::move(*taken));
    return {};
  };
  if (const auto locked = existed ? take_lock() : OrRefusal<void>(); !locked) return refuse(locked);

  auto draft = DraftFile::beside(file);
  if (!draft) return refuse(draft);
  if (const auto copied = copy_database(backup, *draft); !copied) return refuse(copied);
  if (const auto prepared = prepare(draft->path()); !prepared) return refuse(prepared);
  if (fs::exists(draft->path() + "-wal", error))
    return refuse("Cannot finish writing {}. Is the disk full?", printable(path));
  draft->take_owner_of(existed ? file : fs::path(file).parent_path().string());

  // Taking the lock makes an empty file, so for a new database that has waited until nothing else is likely to fail.
  if (const auto locked = existed ? OrRefusal<void>() : take_lock(); !locked) return refuse(locked);
  const bool blank = fs::is_empty(file, error);
  if (const auto settled = blank ? OrRefusal<void>() : settle_before_replacing(file); !settled) return refuse(settled);
  auto kept = blank && !fs::exists(file + "-wal", error) ? "" : keep_aside(file);
  if (!kept) return kept;
  if (const auto placed = draft->put_in_place(DraftFile::Existing::replace); !placed) return refuse(placed);
  return kept;
}

}  // namespace starshell
