#include "host/caretaker.hpp"

#include <chrono>
#include <thread>

#include "common/link.hpp"
#include "engine/restoring.hpp"
#include "host/lobby.hpp"

namespace starshell {
namespace {

// Few enough that the games being played are not kept long from the disk.
constexpr std::size_t writes_in_a_batch = 64;
// A game is brought back under a name that no link can have, so that nobody can join half of it.
constexpr const char* incoming = "#incoming";

tl::unexpected<Refusal> no_such_game(const std::string& name) {
  return refuse("There is no game {} in this database. \"starshell-server games\" lists them.", quote(name));
}

void commit_or_throw(Store& store, std::span<Write> writes) {
  if (const auto commit = store.commit(writes); commit.outcome != Commit::Outcome::saved)
    throw StoreError(commit.cause);
}

void copy_game(Store& from, const StoredGame& game, std::int64_t created_at, Store& to, const std::string& name,
               std::int64_t now) {
  GameId copy{};
  std::vector<std::uint64_t> sequences(max_viewers);
  for (std::int64_t done = 0; done < game.last_number;) {
    // The first goes alone, since the others need the id that it is given.
    const auto most = done == 0 ? 1 : std::min(writes_in_a_batch, static_cast<std::size_t>(game.last_number - done));
    std::vector<Write> writes;
    for (auto& entry : from.entries(game.id, done, most)) {
      for (const auto& told : entry.told) sequences.at(told.viewer) = told.sequence;
      entry.sequences = sequences;
      writes.push_back({.game = copy, .entry = std::move(entry)});
    }
    if (writes.empty()) throw StoreError("an entry is missing");
    if (done == 0) {
      writes.front().new_game = NewGame{.name = name,
                                        .scenario_digest = game.scenario_digest,
                                        .files = from.scenario(game.scenario_digest),
                                        .umpire = game.umpire,
                                        .shuffle = game.shuffle,
                                        .created_at = created_at,
                                        .computer_hard = game.computer_hard};
    }
    commit_or_throw(to, writes);
    copy = writes.front().game;
    done += std::ssize(writes);
  }
  Write seats{
      .game = copy, .invitations = game.invitations, .computer = game.computer, .subscriptions = game.subscriptions};
  if (game.clocks) seats.clocks = TurnClocks::from(*game.clocks).stored(now);
  commit_or_throw(to, {&seats, 1});
}

// The go has a new number, so a clock starts its turn afresh and an awaited seat is told of its turn again.
Write renewal_of(const LoadedGame& game, const Seed& fresh, std::int64_t now) {
  Entry entry{.number = game.stored.last_number + 1,
              .at = now,
              .kind = "restore",
              .input = std::string(fresh.begin(), fresh.end()),
              .revision = game.scenario->billing().revision};
  Step step = go_on_restored(*game.match, entry.input);
  record(step, seats_of(*game.scenario, game.stored.umpire), entry);
  seal(entry, game.stored.chain);

  Write write{.game = game.stored.id, .entry = std::move(entry)};
  // The holder's veto of a link that the host has reissued may be among what is lost.
  for (Invitation way : game.stored.invitations) {
    if (way.opens_at == 0 || way.claimed() || way.revoked) continue;
    way.revoked = true;
    write.invitations.push_back(std::move(way));
  }
  if (auto clocks = game.clocks) {
    clocks->follow(*write.entry, *step.next, game.stored.computer.seats);
    write.clocks = clocks->stored(now);
  }
  Subscribers(game.stored.subscriptions).follow(write, *game.match, step.next.get(), game.stored.computer.seats);
  return write;
}

bool is_over(const LoadedGame& game) { return game.match->standing(Viewer::spectator).over; }

OrRefusal<CataloguedGame> game_to_bring_back(Catalogue& archive, const std::string& name) {
  if (!name.empty()) {
    if (auto found = archive.find(name)) return std::move(*found);
    return refuse("That file holds no game {}.", quote(name));
  }
  auto first = archive.games(GameId{}, 2);
  if (first.size() == 1) return std::move(first.front());
  return refuse("That file holds {}.", first.empty() ? "no game" : "several games: name the one to bring back");
}

}  // namespace

// Frozen, it starts nothing new, the computer's orders included.
bool LiveGame::wind_up(const std::string& farewell) {
  frozen_ = true;
  for (const auto& watching : std::exchange(watchers_, {})) watching.watcher->turn_out(farewell);
  return changes_.empty();
}

GameSummary Caretaker::summary_of(const CataloguedGame& listed) {
  constexpr std::int64_t day_seconds = std::int64_t{24} * 60 * 60;
  constexpr std::int64_t rounding = 50;
  GameSummary summary{.id = static_cast<std::int64_t>(listed.id),
                      .name = listed.name,
                      .state = "unreadable",
                      .created_at = listed.created_at,
                      .active_at = listed.created_at - listed.created_at % day_seconds};
  try {
    const auto game = load_game(*services_, listed.name);
    if (!game) return summary;
    const std::int64_t entries = game->stored.last_number;
    const std::int64_t last_at = services_->store.entries(listed.id, entries - 1, 1).at(0).at;
    wire::View view;
    game->match->view(Viewer::spectator, view);
    summary.title = game->scenario->billing().title;
    summary.rules = game->scenario->billing().rules;
    summary.state = view.status().phase();
    summary.turn = view.status().turn();
    summary.active_at = last_at - last_at % day_seconds;
    summary.entries = is_over(*game) ? entries : (entries + rounding - 1) / rounding * rounding;
  } catch (const std::exception& error) {
    log(LogLevel::error, "game {} cannot be listed: {}", summary.id, loggable(error));
  }
  return summary;
}

std::vector<GameSummary> Caretaker::games(GameId after, std::size_t most) {
  std::vector<GameSummary> found;
  for (const auto& listed : services_->store.catalogue().games(after, most)) found.push_back(summary_of(listed));
  services_->shelf.tidy();
  return found;
}

OrRefusal<GameSummary> Caretaker::game(const std::string& name) {
  const auto listed = services_->store.catalogue().find(name);
  if (!listed) return no_such_game(name);
  return summary_of(*listed);
}

OrRefusal<void> Caretaker::copy_out(const std::string& name, Store& archive) {
  const auto listed = services_->store.catalogue().find(name);
  copied_ = services_->store.game(name);
  if (!listed || !copied_) return no_such_game(name);
  std::int64_t now = 0;
  at_home_([&] { now = services_->surroundings.now(); });
  copy_game(services_->store, *copied_, listed->created_at, archive, name, now);
  return {};
}

bool Caretaker::is_as_copied(const std::string& name) {
  if (!copied_) return true;
  const auto present = services_->store.game(name);
  return present && (present->id != copied_->id ||
                     (present->last_number == copied_->last_number && present->invitations == copied_->invitations &&
                      present->subscriptions == copied_->subscriptions));
}

OrRefusal<bool> Caretaker::remove(const std::string& name) {
  Catalogue& catalogue = services_->store.catalogue();
  const auto listed = catalogue.find(name);
  if (!listed) return no_such_game(name);
  if (!is_as_copied(name)) return false;

  for (bool closed = false;; std::this_thread::sleep_for(std::chrono::milliseconds(5))) {
    at_home_([&] { closed = lobby_->close(name); });
    if (closed) break;
  }
  const auto reopen = [&] { at_home_([&] { lobby_->reopen(name); }); };
  bool unchanged = false;
  try {
    unchanged = is_as_copied(name);
    if (unchanged) catalogue.remove(listed->id);
  } catch (const StoreError&) {
    reopen();
    throw;
  }
  reopen();
  if (unchanged) log(LogLevel::info, "game {} is removed", static_cast<std::int64_t>(listed->id));
  return unchanged;
}

void Caretaker::remove_half_game() {
  Catalogue& catalogue = services_->store.catalogue();
  if (const auto left = catalogue.find(incoming)) catalogue.remove(left->id);
}

OrRefusal<GameSummary> Caretaker::bring_back(Store& archive, const std::string& name) {
  Store& store = services_->store;
  const auto wanted = game_to_bring_back(archive.catalogue(), name);
  if (!wanted) return refuse(wanted);
  if (store.catalogue().find(wanted->name)) {
    return refuse("The game {} is in the database already. To put this copy in its place, archive or delete it first.",
                  printable(wanted->name));
  }
  const auto original = archive.game(wanted->name);
  if (!original) throw StoreError("the game has no entries");
  // The shelf goes by digests, so a false one would give this scenario to other games.
  const StoredScenario files = archive.scenario(original->scenario_digest);
  if (!is_token(wanted->name) ||
      digest_of({files.scenario, files.tables, files.house_rules}) != original->scenario_digest) {
    return refuse("That copy of the game is damaged.");
  }

  Seed fresh{};
  std::int64_t now = 0;
  at_home_([&] {
    fresh = services_->surroundings.random("restore");
    now = services_->surroundings.now();
  });
  remove_half_game();
  try {
    copy_game(archive, *original, wanted->created_at, store, incoming, now);
    const auto copy = load_game(*services_, incoming);
    if (!copy) throw StoreError("this version cannot open the game");
    if (!is_over(*copy)) {
      Write renewal = renewal_of(*copy, fresh, now);
      commit_or_throw(store, {&renewal, 1});
    }
    store.catalogue().rename(copy->stored.id, wanted->name);
    log(LogLevel::info, "game {} is brought back", static_cast<std::int64_t>(copy->stored.id));
  } catch (const std::exception&) {
    remove_half_game();
    throw;
  }
  at_home_([&] {
    services_->clocks_running = true;
    lobby_->prompt_computer();
  });
  return game(wanted->name);
}

Caretaker::Renewed Caretaker::renew_games() {
  const Surroundings& outside = services_->surroundings;
  Catalogue& catalogue = services_->store.catalogue();
  Renewed renewed;
  for (auto batch = catalogue.games(GameId{}, writes_in_a_batch); !batch.empty();
       batch = catalogue.games(batch.back().id, writes_in_a_batch)) {
    std::vector<Write> writes;
    for (const auto& listed : batch) {
      try {
        const auto game = load_game(*services_, listed.name);
        if (!game) renewed.unreadable.push_back(listed.name);
        if (game && is_over(*game)) ++renewed.finished;
        if (game && !is_over(*game)) writes.push_back(renewal_of(*game, outside.random("restore"), outside.now()));
      } catch (const std::exception&) {
        renewed.unreadable.push_back(listed.name);
      }
    }
    commit_or_throw(services_->store, writes);
    renewed.games += static_cast<int>(writes.size());
    services_->shelf.tidy();
  }
  return renewed;
}

void Caretaker::change_host_key(const std::string& key) {
  at_home_([&] { lobby_->change_host_key(key); });
  log(LogLevel::info, "the host key is changed");
}

}  // namespace starshell
