// Writing a private file that appears whole or not at all.
#pragma once

#include <string>
#include <string_view>

#include "common/refusal.hpp"

namespace starshell {

// An empty file of mode 0600 beside where it is meant to go. Unless it is put in place, it is deleted with this object,
// and so is any log that SQLite has made for it.
class DraftFile {
 public:
  enum class Existing { refuse, replace };

  static OrRefusal<DraftFile> beside(const std::string& destination);
  static bool is_one(std::string_view path);

  DraftFile(DraftFile&& other) noexcept;
  DraftFile& operator=(DraftFile&&) = delete;
  ~DraftFile();

  const std::string& path() const { return path_; }

  OrRefusal<void> write(std::string_view bytes) const;
  // For a file that the server must open, when the command is run by root.
  void take_owner_of(const std::string& file) const;
  // Once this returns, the file outlasts a power cut. No connection may have it open.
  OrRefusal<void> put_in_place(Existing existing);

 private:
  DraftFile(std::string path, std::string destination);

  std::string path_;  // empty once it is in place
  std::string destination_;
};

// Gives a file another name, without replacing any that has it. False with errno set if it cannot.
bool rename_to_free_name(const std::string& from, const std::string& to);

// Also the files that SQLite keeps beside it.
void remove_database_files(const std::string& path);

// "STEM-20261225-161100", in UTC, then the ending. A number is added if that is taken.
std::string dated_name(const std::string& stem, std::string_view ending = "");

// The words for errno.
std::string system_error_text();

}  // namespace starshell
