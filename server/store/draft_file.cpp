#include "store/draft_file.hpp"

#include <fcntl.h>
#include <fmt/chrono.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <system_error>
#include <tuple>

#include "common/text.hpp"

namespace starshell {
namespace {

constexpr std::string_view draft_mark = ".draft-";
constexpr std::string_view random_part = "XXXXXX";

bool sync_to_disk(const std::string& path) {
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) return false;
  // Some network file systems cannot sync a folder, and say so with EINVAL.
  const bool synced = fsync(file) == 0 || errno == EINVAL;
  const int cause = errno;
  close(file);
  errno = cause;
  return synced;
}

}  // namespace

std::string system_error_text() { return std::generic_category().message(errno); }

DraftFile::DraftFile(std::string path, std::string destination)
    : path_(std::move(path)), destination_(std::move(destination)) {}

DraftFile::DraftFile(DraftFile&& other) noexcept
    : path_(std::exchange(other.path_, "")), destination_(std::move(other.destination_)) {}

DraftFile::~DraftFile() {
  if (!path_.empty()) remove_database_files(path_);
}

OrRefusal<DraftFile> DraftFile::beside(const std::string& destination) {
  // The full path, since SQLite gives names like "file:x" meanings of their own.
  std::error_code error;
  std::string path =
      fmt::format("{}{}{}", std::filesystem::absolute(destination, error).string(), draft_mark, random_part);
  const int file = error ? -1 : mkostemp(path.data(), O_CLOEXEC);
  if (file < 0)
    return refuse("Cannot write {}: {}.", printable(destination), error ? error.message() : system_error_text());
  close(file);
  return DraftFile(std::move(path), destination);
}

bool DraftFile::is_one(std::string_view path) {
  return path.substr(0, path.size() - std::min(path.size(), random_part.size())).ends_with(draft_mark);
}

OrRefusal<void> DraftFile::write(std::string_view bytes) const {
  if ((std::ofstream(path_, std::ios::binary) << bytes).flush()) return {};
  return refuse("Cannot write {}: {}.", printable(destination_), system_error_text());
}

void DraftFile::take_owner_of(const std::string& file) const {
  struct stat model{};
  if (geteuid() == 0 && stat(file.c_str(), &model) == 0 && model.st_uid != 0)
    std::ignore = lchown(path_.c_str(), model.st_uid, model.st_gid);
}

OrRefusal<void> DraftFile::put_in_place(Existing existing) {
  const std::string folder = std::filesystem::path(path_).parent_path();
  const bool placed =
      sync_to_disk(path_) && (existing == Existing::replace ? std::rename(path_.c_str(), destination_.c_str()) == 0
                                                            : rename_to_free_name(path_, destination_));
  if (placed) path_.clear();
  if (placed && sync_to_disk(folder)) return {};
  return refuse("Cannot write {}: {}.", printable(destination_), system_error_text());
}

bool rename_to_free_name(const std::string& from, const std::string& to) {
  if (renameat2(AT_FDCWD, from.c_str(), AT_FDCWD, to.c_str(), RENAME_NOREPLACE) == 0) return true;
  // NFS lacks that flag.
  return errno == EINVAL && link(from.c_str(), to.c_str()) == 0 && unlink(from.c_str()) == 0;
}

void remove_database_files(const std::string& path) {
  for (const char* ending : {"-journal", "-wal", "-shm", ""}) unlink((path + ending).c_str());
}

std::string dated_name(const std::string& stem, std::string_view ending) {
  const std::string dated = fmt::format("{}-{:%Y%m%d-%H%M%S}", stem, fmt::gmtime(std::time(nullptr)));
  std::string name = dated + std::string(ending);
  for (int number = 2; access(name.c_str(), F_OK) == 0; ++number) name = fmt::format("{}-{}{}", dated, number, ending);
  return name;
}

}  // namespace starshell
