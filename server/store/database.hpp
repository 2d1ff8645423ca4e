// The database file: locked against a second server, private to its owner, durable and up to date.
#pragma once

#include <SQLiteCpp/Database.h>

#include <memory>
#include <span>
#include <string>

#include "common/embedded.hpp"
#include "common/refusal.hpp"

namespace starshell {

// The files in migrations/, in order. A database's version is the number of them that it has had.
std::span<const EmbeddedFile> migrations();

class Database {
 public:
  static OrRefusal<std::unique_ptr<Database>> open(const std::string& path, std::span<const EmbeddedFile> steps);

  Database() = default;
  Database(const Database&) = delete;
  Database& operator=(const Database&) = delete;
  ~Database();

  // Two connections, so that a read never waits for the disk to sync.
  SQLite::Database& writer() { return *writer_; }
  SQLite::Database& reader() { return *reader_; }

 private:
  int lock_ = -1;
  std::unique_ptr<SQLite::Database> writer_;
  std::unique_ptr<SQLite::Database> reader_;
};

}  // namespace starshell
