// Looking after a database: `backup`, `restore`, `games` and `new-host-key`. Each prints what it has done.
#pragma once

#include <string>
#include <vector>

#include "engine/match.hpp"

namespace starshell {

struct UpkeepOptions {
  std::string database = "starshell.db";
  std::string file;                // a backup or an archive, or a folder for them
  std::vector<std::string> games;  // names or links
  bool force = false;
  bool json = false;
};

OrRefusal<void> make_backup(const Library& library, const UpkeepOptions& options);
OrRefusal<void> restore_backup(const Library& library, const UpkeepOptions& options);
OrRefusal<void> list_games(const Library& library, const UpkeepOptions& options);
OrRefusal<void> archive_games(const Library& library, const UpkeepOptions& options);
OrRefusal<void> bring_game_back(const Library& library, const UpkeepOptions& options);
OrRefusal<void> delete_games(const Library& library, const UpkeepOptions& options);
OrRefusal<void> compact_games(const Library& library, const UpkeepOptions& options);
OrRefusal<void> make_host_key(const Library& library, const UpkeepOptions& options);

}  // namespace starshell
