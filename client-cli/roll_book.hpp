// The rolls that a seat has been shown, kept on this machine so that the server's record can be held against them.
#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "common/wire.hpp"

namespace starshell::cli {

// A line for each roll in the update, as the book writes it.
std::vector<std::string> roll_lines(const wire::Update& update);

// Any number of processes may add to one book.
class RollBook {
 public:
  explicit RollBook(std::filesystem::path path) : path_(std::move(path)) {}

  // A book that cannot be written does not stop play: there is then less to compare, and `export` says how much.
  void keep(const wire::Update& update);
  std::set<std::string> lines() const;

 private:
  std::filesystem::path path_;
  std::optional<std::set<std::string>> known_;
};

}  // namespace starshell::cli
