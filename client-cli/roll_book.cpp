#include "client/roll_book.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <fstream>

#include "client/keyring.hpp"
#include "common/text.hpp"

namespace starshell::cli {
namespace {

// No roll holds a tab, so a line that a crash cut short can be told from a whole one.
constexpr std::string_view end_of_roll = "\t.";

}  // namespace

std::vector<std::string> roll_lines(const wire::Update& update) {
  std::vector<std::string> lines;
  for (const auto& report : update.reports()) {
    for (const auto& roll : report.rolls()) {
      const std::string natural =
          roll.natural().empty() ? "" : fmt::format(" (natural {})", fmt::join(roll.natural(), " "));
      lines.push_back(fmt::format("update {}, roll {}, d{}: {}{}; {}", update.sequence(), roll.number(), roll.sides(),
                                  fmt::join(roll.faces(), " "), natural, printable(roll.text())));
    }
  }
  return lines;
}

void RollBook::keep(const wire::Update& update) {
  std::string fresh;
  for (const auto& line : roll_lines(update)) {
    if (!known_) known_ = lines();
    if (known_->insert(line).second) fresh += fmt::format("\n{}{}", line, end_of_roll);
  }
  if (fresh.empty()) return;
  const OpenFile file(::open(path_.c_str(), O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0600));
  if (::write(file.get(), fresh.data(), fresh.size()) != std::ssize(fresh)) known_.reset();
}

std::set<std::string> RollBook::lines() const {
  std::set<std::string> lines;
  std::ifstream file(path_);
  for (std::string line; std::getline(file, line);) {
    if (line.ends_with(end_of_roll)) lines.insert(line.substr(0, line.size() - end_of_roll.size()));
  }
  return lines;
}

}  // namespace starshell::cli
