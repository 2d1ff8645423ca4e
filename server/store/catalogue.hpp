// The stored games as a whole: which there are, and taking one out for good.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "store/outbox.hpp"

namespace starshell {

struct CataloguedGame {
  GameId id{};
  std::string name;
  std::int64_t created_at = 0;
};

// Any thread may use it, but a change waits for the disk. Every call throws StoreError.
class Catalogue {
 public:
  virtual ~Catalogue() = default;

  // In order of id, leaving out any whose name begins with "#", as no link's can.
  virtual std::vector<CataloguedGame> games(GameId after, std::size_t most) = 0;
  virtual std::optional<CataloguedGame> find(const std::string& name) = 0;
  virtual void rename(GameId game, const std::string& name) = 0;

  // With all that refers to it, and its scenario if no other game has that. Its id is never used again. The game must
  // not be in a host's memory.
  virtual void remove(GameId game) = 0;

  // Of the pages in use.
  virtual std::int64_t bytes() = 0;
  // Writes the file afresh, so that it holds no trace of what was removed and no spare room. Commits wait meanwhile.
  virtual void compact() = 0;
  // Moves the write-ahead log into the file, and so is rid of old pages. False if a reader is in the way.
  virtual bool empty_log() = 0;

  // The copy that was made before the database was brought up to date on opening; empty if it did not need that.
  virtual std::string backup_before_upgrade() = 0;
};

class Database;
class EntryWriter;
class Turns;

std::unique_ptr<Catalogue> open_catalogue(Database& database, Turns& turns, EntryWriter& entries);

}  // namespace starshell
