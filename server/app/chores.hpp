// What the upkeep commands ask of whoever has the database open: a running server, or else themselves.
#pragma once

#include <string>
#include <vector>

#include "host/caretaker.hpp"

namespace starshell {

// Only one process at a time reads or writes a database's games, so these go to the server if there is one.
struct Chore {
  enum class Kind { list, describe, copy_out, remove, bring_back, tidy, compact, change_host_key };

  Kind kind = Kind::list;
  std::string name;  // of a game; or the host key
  std::string file;  // a DraftFile in the database's folder, without the folder: a container sees that by another name
  std::int64_t after = 0;  // a list goes on from this id
};
BOOST_DESCRIBE_STRUCT(Chore, (), (kind, name, file, after))

struct ChoreDone {
  std::string refusal;  // empty if it was done
  std::vector<GameSummary> games;
  bool changed_meanwhile = false;  // and so the game was not removed
  std::string warning;
};
BOOST_DESCRIBE_STRUCT(ChoreDone, (), (refusal, games, changed_meanwhile, warning))

// For the length of one command.
class Chores {
 public:
  Chores(Caretaker caretaker, Catalogue& catalogue, std::string folder, bool serving)
      : caretaker_(std::move(caretaker)), catalogue_(&catalogue), folder_(std::move(folder)), serving_(serving) {}

  ChoreDone run(const Chore& chore);

 private:
  OrRefusal<ChoreDone> attempt(const Chore& chore);
  OrRefusal<std::unique_ptr<Store>> open_draft(const std::string& file) const;
  void compact();
  std::string tidy();
  std::string empty_log();

  Caretaker caretaker_;
  Catalogue* catalogue_;
  std::string folder_;
  bool serving_;
};

}  // namespace starshell
