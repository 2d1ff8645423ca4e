// The command line of `backup`, `restore`, `games` and `new-host-key`.
#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "app/upkeep.hpp"

namespace CLI {
class App;
}

namespace starshell {

class UpkeepCommands {
 public:
  explicit UpkeepCommands(CLI::App& app);
  UpkeepCommands(const UpkeepCommands&) = delete;
  UpkeepCommands& operator=(const UpkeepCommands&) = delete;

  // Once the line has been read: the exit status, if it named one of these.
  std::optional<int> run(const Library& library) const;

 private:
  using Command = OrRefusal<void> (*)(const Library&, const UpkeepOptions&);

  CLI::App& add(CLI::App& parent, const std::string& name, const std::string& help, Command command);

  UpkeepOptions options_;
  std::vector<std::pair<const CLI::App*, Command>> commands_;  // each after its parent
};

}  // namespace starshell
