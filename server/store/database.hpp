// The database file: locked against a second server, private to its owner, durable and up to date.
#pragma once

#include <SQLiteCpp/Database.h>

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "common/embedded.hpp"
#include "common/refusal.hpp"

namespace starshell {

// The files in migrations/, in order. A database's version is the number of them that it has had.
std::span<const EmbeddedFile> migrations();

// Whether the file's header names this program. Throws SQLite::Exception, as does the next.
bool is_starshells(SQLite::Database& connection);
// A refusal if it is above the number of migrations known.
OrRefusal<std::size_t> version_of(SQLite::Database& connection, const std::string& path, std::size_t known);

// Keeps other servers, and commands that need the server stopped, off a database. It must outlive this process's
// connections to the file: closing its descriptor drops every record lock that SQLite holds there.
class DatabaseLock {
 public:
  // Makes the file if it is missing. `if_taken` is the refusal, with a place for the file's name.
  static OrRefusal<DatabaseLock> take(const std::string& path, std::string_view if_taken);

  DatabaseLock(DatabaseLock&& other) noexcept : file_(std::exchange(other.file_, -1)) {}
  DatabaseLock& operator=(DatabaseLock&&) = delete;
  ~DatabaseLock();

 private:
  explicit DatabaseLock(int file) : file_(file) {}

  int file_;
};

class Database {
 public:
  // One that needs migrating is first backed up, unless it is a DraftFile, and so a copy already.
  static OrRefusal<std::unique_ptr<Database>> open(const std::string& path, std::span<const EmbeddedFile> steps);

  explicit Database(DatabaseLock lock) : lock_(std::move(lock)) {}

  // Two connections, so that a read never waits for the disk to sync.
  SQLite::Database& writer() { return *writer_; }
  SQLite::Database& reader() { return *reader_; }

  const std::string& backup_before_upgrade() const { return backup_; }

  // SQLite goes on committing to a file that has been deleted, moved or replaced, where no later start would find it.
  OrRefusal<void> check_in_place();

 private:
  struct Place {
    std::string path;
    std::uint64_t inode = 0;

    bool kept() const;
  };

  DatabaseLock lock_;  // the first, so that it goes last
  Place file_;
  Place log_;
  std::string backup_;
  std::unique_ptr<SQLite::Database> writer_;
  std::unique_ptr<SQLite::Database> reader_;
};

}  // namespace starshell
