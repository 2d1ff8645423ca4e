// Starting games, and bringing them into memory and out again. Used on the home thread.
#pragma once

#include <memory>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "host/archive.hpp"
#include "host/live_game.hpp"

namespace starshell {

class Lobby {
 public:
  using Opened = std::function<void(OrFailure<LiveGame*>)>;

  Lobby(Services& services, std::string_view host_key);

  bool is_host_key(const std::string& key) const;
  void create(wire::Create request, Reply reply);
  void import_map(const wire::ImportMap& request, Reply reply);
  void check_draft(const wire::Draft& request, Reply reply);
  void reissue(const wire::Reissue& request, Reply reply);
  void list_scenarios(Reply reply);

  // The game stays in memory for as long as it is watched or has a change waiting.
  void open(const std::string& name, Opened opened);

  Archive& archive() { return archive_; }

  // Keeps a game out of memory until it is reopened. False while it has a change under way: ask again.
  bool close(const std::string& name);
  void reopen(const std::string& name) { closed_.erase(name); }
  void change_host_key(std::string_view key);

  // Sets going each game that is waiting for the computer: after a restart, or an order of its that was not saved.
  void prompt_computer();
  void put_away_idle_games();
  std::size_t games_in_memory() const { return games_.size(); }

 private:
  struct Begun;
  void save_new_game(Begun begun, Reply reply);
  // Does the work on the pool, if that is the host's key.
  void answer_the_host(const std::string& host_key, std::function<OrFailure<std::string>()> work, Reply reply);
  // The answer is empty unless it fails.
  void seat_computers(const std::string& name, std::vector<Viewer> seats, Reply reply);

  Services* services_;
  Archive archive_{*services_};
  std::string host_key_hash_;
  std::unordered_set<std::string> closed_;
  std::unordered_map<std::string, std::unique_ptr<LiveGame>> games_;
  std::unordered_map<std::string, std::vector<Opened>> loading_;
  std::size_t creating_ = 0;  // games that have been asked for and not yet answered
  std::string scenarios_;     // the answer, once it has been worked out
};

}  // namespace starshell
