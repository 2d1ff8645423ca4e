#include "frail_disk.hpp"

#include <filesystem>
#include <fstream>
#include <utility>

#include "engine/invariant.hpp"

namespace starshell {

// The real file system's own record of the file follows this in memory.
struct FrailDisk::File {
  sqlite3_file base;
  Image* image;
  bool is_database;

  static File& of(sqlite3_file* file) { return *reinterpret_cast<File*>(file); }
  sqlite3_file* real() { return reinterpret_cast<sqlite3_file*>(this + 1); }

  template <auto method, class... Args>
  static auto pass_on(sqlite3_file* file, Args... args) {
    sqlite3_file* const inner = of(file).real();
    return (inner->pMethods->*method)(inner, args...);
  }
};

FrailDisk::FrailDisk(std::uint64_t seed) : random_(seed) {
  in_use = this;
  vfs_.zName = "frail";
  vfs_.szOsFile += static_cast<int>(sizeof(File));
  vfs_.xOpen = open;
  vfs_.xDelete = remove;
  sqlite3_vfs_register(&vfs_, 1);
  sqlite3_auto_extension(reinterpret_cast<void (*)()>(note_connection));
}

FrailDisk::~FrailDisk() {
  sqlite3_reset_auto_extension();
  sqlite3_vfs_unregister(&vfs_);
  sqlite3_vfs_register(real_, 1);
  in_use = nullptr;
}

void FrailDisk::arrange(Fault fault, int after) {
  fault_ = fault;
  countdown_ = after;
  halt_at_sync_ = false;
}

void FrailDisk::halt_at_next_sync() { halt_at_sync_ = true; }

FrailDisk::Fault FrailDisk::next_fault(bool syncing) {
  if (syncing && halt_at_sync_) arrange(Fault::halt);
  return fault_ != Fault::none && --countdown_ < 0 ? fault_ : Fault::none;
}

void FrailDisk::apply(const Change& change, std::string& contents) {
  if (change.bytes.empty()) return contents.resize(change.offset);
  contents.resize(std::max(contents.size(), change.offset + change.bytes.size()));
  contents.replace(change.offset, change.bytes.size(), change.bytes);
}

void FrailDisk::apply_torn(const Change& change, std::string& contents) {
  constexpr std::size_t sector = 512;
  ++writes_torn;
  for (std::size_t done = 0; done < change.bytes.size();) {
    const std::size_t part = sector - (change.offset + done) % sector;
    if (random_.percent(50)) apply({change.offset + done, change.bytes.substr(done, part)}, contents);
    done += part;
  }
}

void FrailDisk::cut_power() {
  for (auto& [path, image] : images_) {
    auto changes = std::exchange(image.since, {});
    const auto made = static_cast<int>(changes.size());
    const int manner = random_.below(3);
    if (manner == 2) {
      for (int i = made - 1; i > 0; --i) {
        std::swap(changes[static_cast<std::size_t>(i)], changes[static_cast<std::size_t>(random_.below(i + 1))]);
      }
    }
    const int kept = manner == 0 ? 0 : random_.percent(30) ? made : random_.below(made + 1);
    writes_dropped += made - kept;
    changes.resize(static_cast<std::size_t>(kept));
    for (const auto& change : changes) {
      const bool torn = !change.bytes.empty() && random_.percent(manner == 2 || &change == &changes.back() ? 25 : 0);
      torn ? apply_torn(change, image.synced) : apply(change, image.synced);
    }
    std::ofstream(path, std::ios::binary) << image.synced;
    std::filesystem::remove(path + "-shm");
  }
}

void FrailDisk::tell_new_connections(const std::string& sql) {
  for (auto* const connection : std::exchange(new_connections_, {})) {
    ensure(sqlite3_exec(connection, sql.c_str(), nullptr, nullptr, nullptr) == SQLITE_OK, "a pragma failed");
  }
}

int FrailDisk::note_connection(sqlite3* connection, char** /*error*/, const sqlite3_api_routines* /*routines*/) {
  in_use->new_connections_.push_back(connection);
  return SQLITE_OK;
}

int FrailDisk::open(sqlite3_vfs* /*vfs*/, const char* name, sqlite3_file* file, int flags, int* opened_as) {
  using Io = sqlite3_io_methods;
  // Version 2 has no memory mapping, which would get round the count of writes.
  static const Io methods{.iVersion = 2,
                          .xClose = File::pass_on<&Io::xClose>,
                          .xRead = File::pass_on<&Io::xRead>,
                          .xWrite = write,
                          .xTruncate = truncate,
                          .xSync = sync,
                          .xFileSize = File::pass_on<&Io::xFileSize>,
                          .xLock = File::pass_on<&Io::xLock>,
                          .xUnlock = File::pass_on<&Io::xUnlock>,
                          .xCheckReservedLock = File::pass_on<&Io::xCheckReservedLock>,
                          .xFileControl = File::pass_on<&Io::xFileControl>,
                          .xSectorSize = File::pass_on<&Io::xSectorSize>,
                          .xDeviceCharacteristics = File::pass_on<&Io::xDeviceCharacteristics>,
                          .xShmMap = File::pass_on<&Io::xShmMap>,
                          .xShmLock = File::pass_on<&Io::xShmLock>,
                          .xShmBarrier = File::pass_on<&Io::xShmBarrier>,
                          .xShmUnmap = File::pass_on<&Io::xShmUnmap>};
  sqlite3_vfs* const real = in_use->real_;
  if ((flags & (SQLITE_OPEN_MAIN_DB | SQLITE_OPEN_WAL)) == 0) return real->xOpen(real, name, file, flags, opened_as);
  File& ours = File::of(file);
  const int result = real->xOpen(real, name, ours.real(), flags, opened_as);
  ours = {{result == SQLITE_OK ? &methods : nullptr}, &in_use->images_[name], (flags & SQLITE_OPEN_MAIN_DB) != 0};
  return result;
}

int FrailDisk::remove(sqlite3_vfs* /*vfs*/, const char* name, int sync_folder) {
  if (in_use->next_fault(false) == Fault::halt) return SQLITE_IOERR_DELETE;
  if (const auto found = in_use->images_.find(name); found != in_use->images_.end()) found->second = {};
  return in_use->real_->xDelete(in_use->real_, name, sync_folder);
}

int FrailDisk::write(sqlite3_file* file, const void* bytes, int size, sqlite3_int64 offset) {
  const Fault fault = in_use->next_fault(false);
  if (fault == Fault::halt) return SQLITE_IOERR_WRITE;
  const int written = fault == Fault::full ? in_use->random_.below(size) : size;
  if (written > 0) {
    File::of(file).image->since.push_back(
        {static_cast<std::size_t>(offset), {static_cast<const char*>(bytes), static_cast<std::size_t>(written)}});
    ensure(File::pass_on<&sqlite3_io_methods::xWrite>(file, bytes, written, offset) == SQLITE_OK,
           "the real disk failed");
  }
  return fault == Fault::full ? SQLITE_FULL : SQLITE_OK;
}

int FrailDisk::truncate(sqlite3_file* file, sqlite3_int64 size) {
  if (in_use->next_fault(false) == Fault::halt) return SQLITE_IOERR_TRUNCATE;
  File::of(file).image->since.push_back({static_cast<std::size_t>(size), ""});
  return File::pass_on<&sqlite3_io_methods::xTruncate>(file, size);
}

// The real disk is never made to wait.
int FrailDisk::sync(sqlite3_file* file, int /*flags*/) {
  const Fault fault = in_use->next_fault(true);
  if (fault == Fault::halt || fault == Fault::sync_fails) return SQLITE_IOERR_FSYNC;
  Image& image = *File::of(file).image;
  for (const auto& change : std::exchange(image.since, {})) apply(change, image.synced);
  if (File::of(file).is_database) ++in_use->database_syncs;
  return SQLITE_OK;
}

}  // namespace starshell
