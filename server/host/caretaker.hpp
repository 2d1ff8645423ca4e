// What whoever runs the server may do to its games: list them, copy one out or in, and remove one. Its calls wait for
// the disk, so a running server makes them from a thread other than the home thread. They throw StoreError.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "engine/described.hpp"
#include "host/surroundings.hpp"
#include "store/catalogue.hpp"
#include "store/store.hpp"

namespace starshell {

class Lobby;
class Services;

// No more than a spectator knows, apart from two coarse figures, since whoever reads it may be playing.
struct GameSummary {
  std::int64_t id = 0;
  std::string name;
  std::string title;
  std::string rules;
  std::string state;  // a Status.phase, or "unreadable" if this version cannot open the game
  std::uint32_t turn = 0;
  std::int64_t created_at = 0;
  std::int64_t active_at = 0;  // the midnight, UTC, before its last entry
  std::int64_t entries = 0;    // rounded up until the game is over

  bool over() const { return state == "over"; }
};
BOOST_DESCRIBE_STRUCT(GameSummary, (), (id, name, title, rules, state, turn, created_at, active_at, entries))

class Caretaker {
 public:
  // Runs a task on the home thread, and waits for it.
  using AtHome = std::function<void(Task)>;

  Caretaker(Services& services, Lobby& lobby, AtHome at_home)
      : services_(&services), lobby_(&lobby), at_home_(std::move(at_home)) {}

  std::vector<GameSummary> games(GameId after, std::size_t most);
  OrRefusal<GameSummary> game(const std::string& name);

  // With its seats, mail addresses and webhooks, but not its refused orders, order ids or mail.
  OrRefusal<void> copy_out(const std::string& name, Store& archive);
  // Hangs up on its seats. False, with nothing removed, if it has changed since this caretaker copied it out.
  OrRefusal<bool> remove(const std::string& name);
  // It goes on as a restored game does. The name may be empty if the archive holds one game.
  OrRefusal<GameSummary> bring_back(Store& archive, const std::string& name);
  // Whatever a crash in the middle of that has left.
  void remove_half_game();

  struct Renewed {
    int games = 0;
    int finished = 0;  // and so left alone
    std::vector<std::string> unreadable;
  };
  // For a database that has just been restored, and is not being served: every unfinished game gets fresh dice.
  Renewed renew_games();

  void change_host_key(const std::string& key);

 private:
  GameSummary summary_of(const CataloguedGame& listed);
  bool is_as_copied(const std::string& name);

  Services* services_;
  Lobby* lobby_;
  AtHome at_home_;
  std::optional<StoredGame> copied_;
};

}  // namespace starshell
