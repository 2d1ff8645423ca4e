// An SQLite file system that knows which writes have been synced, and can fill up, fail, or lose power.
#pragma once

#include <sqlite3.h>

#include <map>
#include <string>
#include <vector>

#include "engine/random.hpp"

namespace starshell {

// It is SQLite's default while it lives, and must outlive every connection. One thread uses it.
class FrailDisk {
 public:
  enum class Fault {
    none,
    halt,       // nothing more is written: the process has been killed, or the power has gone
    full,       // a write gets part of the way, and fails
    sync_fails  // what was written stays unsynced
  };

  explicit FrailDisk(std::uint64_t seed);
  FrailDisk(const FrailDisk&) = delete;
  FrailDisk& operator=(const FrailDisk&) = delete;
  ~FrailDisk();

  // The fault begins after so many more writes and syncs, and lasts until the next call.
  void arrange(Fault fault, int after = 0);
  // It begins just as the next sync would.
  void halt_at_next_sync();
  bool halted() const { return fault_ == Fault::halt && countdown_ < 0; }

  // With no connection open: leaves each file as a power cut might. Of the changes since its last sync it keeps none,
  // those up to some point, or any at all in any order; and of each write that it keeps, perhaps only some sectors.
  void cut_power();

  // Runs SQL on each connection that has been opened since the last call. They must all still be open.
  void tell_new_connections(const std::string& sql);

  int writes_dropped = 0;
  int writes_torn = 0;
  int database_syncs = 0;  // of the file itself, as a checkpoint makes

 private:
  struct Change {
    std::size_t offset = 0;
    std::string bytes;  // none for cutting the file off there
  };
  struct Image {
    std::string synced;
    std::vector<Change> since;
  };
  struct File;

  static void apply(const Change& change, std::string& contents);
  void apply_torn(const Change& change, std::string& contents);
  Fault next_fault(bool syncing);

  static int open(sqlite3_vfs* vfs, const char* name, sqlite3_file* file, int flags, int* opened_as);
  static int remove(sqlite3_vfs* vfs, const char* name, int sync_folder);
  static int write(sqlite3_file* file, const void* bytes, int size, sqlite3_int64 offset);
  static int truncate(sqlite3_file* file, sqlite3_int64 size);
  static int sync(sqlite3_file* file, int flags);
  static int note_connection(sqlite3* connection, char** error, const sqlite3_api_routines* routines);

  static inline FrailDisk* in_use = nullptr;

  Random random_;
  sqlite3_vfs* real_ = sqlite3_vfs_find(nullptr);
  sqlite3_vfs vfs_ = *real_;
  std::map<std::string, Image> images_;
  std::vector<sqlite3*> new_connections_;
  Fault fault_ = Fault::none;
  int countdown_ = 0;
  bool halt_at_sync_ = false;
};

}  // namespace starshell
