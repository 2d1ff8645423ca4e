// The records of finished games: sealing each entry as it is made, and drawing up the whole for export.
#pragma once

#include <list>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "host/services.hpp"

namespace starshell {

// Works out the entry's link in the chain from the one before it.
void seal(Entry& entry, std::string_view previous);

// Used on the home thread. A record never changes, so the latest few are kept for whoever asks next.
class Archive {
 public:
  explicit Archive(Services& services) : services_(&services) {}

  // Answers with the part of a finished game's record that begins at `offset`.
  void part(const std::string& game, std::uint64_t offset, Reply reply);
  void forget(const std::string& game) {
    kept_.remove_if([&](const Kept& kept) { return kept.game == game; });
  }

 private:
  struct Kept {
    std::string game;
    OrFailure<std::string> record;
  };
  struct Asker {
    std::uint64_t offset = 0;
    Reply reply;
  };

  Services* services_;
  std::list<Kept> kept_;  // the last asked for comes first
  std::map<std::string, std::vector<Asker>> waiting_;
};

}  // namespace starshell
