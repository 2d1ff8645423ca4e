#include "host/live_game.hpp"

#include <algorithm>
#include <array>
#include <ctime>

#include "host/secrets.hpp"

namespace starshell {
namespace {

using wire::Failure;

std::int64_t number_of(GameId game) { return static_cast<std::int64_t>(game); }

Viewer seat_of(const Invitation& invitation) { return static_cast<Viewer>(invitation.seat); }

std::string frozen() {
  return failure(Failure::FROZEN,
                 "This game has met a fault in the server and is frozen as it last stood. Nothing is lost; it takes "
                 "orders again once the server is restarted.");
}

tl::unexpected<std::string> unknown_invitation() {
  return fail(Failure::NOT_ALLOWED, "That is not an invitation to this game. Check that the whole link was copied.");
}

std::string date_of(std::int64_t seconds) {
  const std::time_t time = seconds;
  std::tm parts{};
  gmtime_r(&time, &parts);
  std::array<char, 64> text{};
  return {text.data(), std::strftime(text.data(), text.size(), "%Y-%m-%d at %H:%M UTC", &parts)};
}

void describe_seat(const Scenario& scenario, Viewer seat, wire::Seat& out) {
  if (is_side(seat)) {
    out.set_role(wire::Seat::PLAYER);
    out.set_side(static_cast<std::uint32_t>(index(seat)));
    out.set_name(scenario.billing().sides.at(index(seat)).name);
  } else {
    out.set_role(seat == Viewer::umpire ? wire::Seat::UMPIRE : wire::Seat::SPECTATOR);
    out.set_name(capitalised(seat_id(scenario, seat)));
  }
}

}  // namespace

OrFailure<LoadedGame> load_game(Services& services, const std::string& name) {
  auto stored = services.store.game(name);
  if (!stored) return fail(Failure::NOT_ALLOWED, "This server has no such game. Check the link.");
  // The scenario's own mistakes are not passed on: they could quote its secrets.
  const auto unreadable = [&](const char* cause) {
    log(LogLevel::error, "game {} cannot be opened: {}", number_of(stored->id), cause);
    return fail(Failure::FROZEN, "This version of the server cannot open the game. Its saved state is untouched.");
  };

  auto scenario = services.shelf.find(stored->scenario_digest);
  if (!scenario) {
    auto files = services.store.scenario(stored->scenario_digest);
    auto loaded = services.shelf.load({std::move(files.scenario), std::move(files.tables)}, "scenario");
    if (!loaded) return unreadable("its scenario is no longer accepted");
    scenario = *loaded;
  }
  try {
    auto match = scenario->resume(stored->state);
    return LoadedGame{std::move(*stored), std::move(scenario), std::move(match)};
  } catch (const std::exception& error) {
    return unreadable(loggable(error));
  }
}

std::vector<Viewer> seats_of(const Scenario& scenario, bool umpire) {
  std::vector<Viewer> seats;
  seats.reserve(max_viewers);
  for (std::size_t i = 0; i < scenario.billing().sides.size(); ++i) seats.push_back(viewer_of(side_at(i)));
  seats.push_back(Viewer::spectator);
  if (umpire) seats.push_back(Viewer::umpire);
  return seats;
}

std::string seat_id(const Scenario& scenario, Viewer seat) {
  if (is_side(seat)) return scenario.billing().sides.at(index(seat)).id;
  return seat == Viewer::umpire ? "umpire" : "spectator";
}

void record(Step& step, const std::vector<Viewer>& seats, Entry& entry) {
  entry.sequences.resize(max_viewers);
  for (const auto seat : seats) entry.sequences[index(seat)] = step.next->sequence(seat);
  entry.told.reserve(step.told.size());
  for (auto& told : step.told) entry.told.push_back({index(told.viewer), told.sequence, std::move(told.response)});
  entry.dice = std::move(step.dice);
  entry.state = step.next->save();
}

LiveGame::LiveGame(Services& services, std::string name, LoadedGame loaded)
    : services_(&services),
      name_(std::move(name)),
      id_(loaded.stored.id),
      scenario_(std::move(loaded.scenario)),
      seats_(seats_of(*scenario_, loaded.stored.umpire)),
      match_(std::move(loaded.match)),
      last_number_(loaded.stored.last_number),
      invitations_(std::move(loaded.stored.invitations)) {
  touch();
}

// --- Seats ---

const Invitation* LiveGame::find(std::string Invitation::* field, const std::string& secret) const {
  const auto found = std::ranges::find(invitations_, hash_of(secret), field);
  return found == invitations_.end() ? nullptr : &*found;
}

// The invitation that this key has claimed or may claim.
OrFailure<const Invitation*> LiveGame::invitation_for(const wire::Join& join) const {
  const Invitation* const held = find(&Invitation::key_hash, join.key());
  if (join.invitation().empty()) {
    if (held) return held;
    return fail(Failure::NOT_ALLOWED, "That key opens no seat in this game.");
  }
  const Invitation* const offered = find(&Invitation::secret_hash, join.invitation());
  if (!offered) return unknown_invitation();
  if (offered == held || seat_of(*offered) == Viewer::spectator) return offered;
  if (offered->claimed()) {
    return fail(Failure::NOT_ALLOWED,
                fmt::format("This invitation was claimed on {}, and works only where it was first used. If that was "
                            "you, ask there for a further invitation. If not, someone else has this seat.",
                            date_of(offered->claimed_at)));
  }
  if (join.key().size() != key_bytes) {
    return fail(Failure::BAD_REQUEST, fmt::format("Claiming a seat needs a key of {} bytes.", key_bytes));
  }
  if (!join.contribution().empty() && join.contribution().size() != key_bytes) {
    return fail(Failure::BAD_REQUEST, fmt::format("A contribution to the dice is {} bytes.", key_bytes));
  }
  if (held) return fail(Failure::NOT_ALLOWED, "That key is already in use in this game. Each claim needs a new one.");
  return offered;
}

std::string LiveGame::peek(const std::string& secret) const {
  const Invitation* const invitation = find(&Invitation::secret_hash, secret);
  if (!invitation) return unknown_invitation().value();
  wire::Response response;
  auto& peeked = *response.mutable_peeked();
  peeked.set_title(scenario_->billing().title);
  describe_seat(*scenario_, seat_of(*invitation), *peeked.mutable_seat());
  peeked.set_claimed(invitation->claimed());
  peeked.set_dice_commitment(match_->dice_commitment());
  return response.SerializeAsString();
}

std::string LiveGame::keys(Viewer seat, const std::string& own_key) const {
  const Invitation* const own = find(&Invitation::key_hash, own_key);
  wire::Response response;
  auto& keys = *response.mutable_keys();
  for (const auto& invitation : invitations_) {
    if (seat_of(invitation) != seat) continue;
    if (invitation.claimed()) {
      auto& key = *keys.add_keys();
      key.set_claimed_at(invitation.claimed_at);
      key.set_address(invitation.address);
      key.set_mine(&invitation == own);
    } else {
      keys.set_open_invitations(keys.open_invitations() + 1);
    }
  }
  return response.SerializeAsString();
}

void LiveGame::admit(const wire::Join& join, const std::string& address, Admitted admitted) {
  const auto invitation = invitation_for(join);
  if (!invitation) return admitted(tl::unexpected(invitation.error()));
  const Viewer seat = seat_of(**invitation);
  if ((*invitation)->claimed() || seat == Viewer::spectator) return admitted(seat);

  // A claim that succeeds has no answer of its own: the view is the answer.
  enqueue({seat, [this, join, address] { start_claim(join, address); },
           [seat, admitted = std::move(admitted)](std::string failed) {
             failed.empty() ? admitted(seat) : admitted(tl::unexpected(std::move(failed)));
           }});
}

void LiveGame::start_claim(const wire::Join& join, const std::string& address) {
  // Another claim may have come first while this one waited.
  const auto found = invitation_for(join);
  if (!found) return finish(found.error());
  if ((*found)->claimed()) return finish("");
  if (frozen_) return finish(frozen());

  Invitation invitation = **found;
  const Viewer seat = seat_of(invitation);
  const bool first = std::ranges::none_of(
      invitations_, [&](const Invitation& other) { return other.seat == invitation.seat && other.claimed(); });
  Entry entry = first ? entry_for("claim", seat, join.contribution())
                      : entry_for("notice", seat, fmt::format("Another key has joined this seat, from {}.", address));
  Step step;
  try {
    step = first ? match_->claim(seat, entry.input) : match_->announce(Audience::only(seat), entry.input);
    record(step, seats_, entry);
  } catch (const std::exception& error) {
    freeze(loggable(error));
    return finish(frozen());
  }
  invitation.key_hash = hash_of(join.key());
  invitation.claimed_at = entry.at;
  invitation.address = address;
  save({.game = id_, .invitations = {std::move(invitation)}, .entry = std::move(entry)}, step.next, nullptr, "");
}

void LiveGame::invite(Viewer seat, Reply reply) {
  enqueue({seat, [this, seat] { start_invitation(seat); }, std::move(reply)});
}

void LiveGame::start_invitation(Viewer seat) {
  if (std::cmp_greater_equal(std::ranges::count(invitations_, seat, seat_of), limits::invitations_to_a_seat)) {
    return finish(failure(Failure::REFUSED, fmt::format("This seat has had {} invitations, which is the limit.",
                                                        limits::invitations_to_a_seat)));
  }
  const auto secret = secret_from(services_->surroundings.random(fmt::format("invite {} {}", name_, index(seat))));
  wire::Response response;
  response.mutable_invitation()->set_seat(seat_id(*scenario_, seat));
  response.mutable_invitation()->set_secret(secret);
  save({.game = id_, .invitations = {{.seat = index(seat), .secret_hash = hash_of(secret)}}}, nullptr, nullptr,
       response.SerializeAsString());
}

OrFailure<void> LiveGame::watch(Viewer viewer, Watcher& watcher) {
  const auto limit = viewer == Viewer::spectator ? limits::spectators : limits::connections_to_a_seat;
  if (std::cmp_greater_equal(std::ranges::count(watchers_, viewer, &std::pair<Viewer, Watcher*>::first), limit)) {
    return fail(Failure::NOT_SAVED, fmt::format("This seat has {} connections, which is the limit.", limit));
  }
  watchers_.emplace_back(viewer, &watcher);
  if (frozen_) watcher.tell(frozen());
  return {};
}

void LiveGame::unwatch(const Watcher& watcher) {
  std::erase_if(watchers_, [&](const auto& entry) { return entry.second == &watcher; });
  touch();
}

// --- Orders ---

void LiveGame::order(Viewer seat, wire::Order order, const Watcher* from, Reply reply) {
  enqueue({seat, [this, seat, order = std::move(order), from] { start_order(seat, order, from); }, std::move(reply)});
}

// A repeat is played like any order, on a copy. The store then finds its id taken, and the copy is thrown away; so
// one index decides what is a repeat, whether the first was sent a moment or a month ago.
void LiveGame::start_order(Viewer seat, const wire::Order& order, const Watcher* from) {
  if (frozen_) return settle_unplayable(seat, order.id(), "");
  Entry entry = entry_for("order", seat, order.text());
  entry.order_id = order.id();
  if (order.has_go()) entry.go = order.go();

  std::shared_ptr<const Match> next;
  try {
    if (auto step = match_->order(seat, order.text(), entry.go)) {
      record(*step, seats_, entry);
      next = std::move(step->next);
      wire::Response response;
      response.mutable_accepted()->set_after(match_->sequence(seat));
      response.mutable_accepted()->set_sequence(next->sequence(seat));
      entry.answer = response.SerializeAsString();
    } else {
      entry.number.reset();
      entry.answer = failure(Failure::REFUSED, step.error().reason);
    }
  } catch (const std::exception& error) {
    return settle_unplayable(seat, order.id(), loggable(error));
  }
  std::string answer = entry.answer;
  save({.game = id_, .entry = std::move(entry)}, std::move(next), from, std::move(answer));
}

// An order that cannot be played freezes the game, unless it is a repeat, which was never to be played again.
void LiveGame::settle_unplayable(Viewer seat, const std::string& order_id, const std::string& fault) {
  using Earlier = std::optional<std::string>;
  services_->slowly<Earlier>(
      [&store = services_->store, game = id_, seat, order_id] { return store.answer(game, index(seat), order_id); },
      [this, fault](OrFailure<Earlier> earlier) {
        if (!earlier) return finish(earlier.error());
        if (*earlier) return finish(**earlier);
        freeze(fault);
        finish(frozen());
      });
}

void LiveGame::freeze(const std::string& fault) {
  if (std::exchange(frozen_, true)) return;
  log(LogLevel::error, "game {} is frozen after entry {}: {}", number_of(id_), last_number_, fault);
  const std::string news = frozen();
  for (const auto& [viewer, watcher] : watchers_) watcher->tell(news);
}

// --- One change at a time ---

void LiveGame::enqueue(Change change) {
  if (std::cmp_greater_equal(std::ranges::count(changes_, change.seat, &Change::seat), limits::waiting_changes)) {
    return change.reply(failure(Failure::NOT_SAVED, fmt::format("This seat has {} orders waiting, which is the limit. "
                                                                "Send it again when they are answered.",
                                                                limits::waiting_changes)));
  }
  changes_.push_back(std::move(change));
  advance();
}

void LiveGame::advance() {
  if (std::exchange(advancing_, true)) return;
  while (!started_ && !changes_.empty()) {
    started_ = true;
    // Moved out, since finishing destroys the change while this is still running.
    Task start = std::move(changes_.front().start);
    if (in_doubt_) {
      reload([this, start = std::move(start)](bool reloaded) { reloaded ? start() : finish(not_saved()); });
    } else {
      start();
    }
  }
  advancing_ = false;
}

void LiveGame::finish(std::string answer) {
  const Reply reply = std::move(changes_.front().reply);
  changes_.pop_front();
  started_ = false;
  touch();
  reply(std::move(answer));
  advance();
}

Entry LiveGame::entry_for(std::string kind, Viewer seat, std::string input) const {
  return {.number = last_number_ + 1,
          .at = services_->surroundings.now(),
          .kind = std::move(kind),
          .seat = index(seat),
          .input = std::move(input)};
}

void LiveGame::save(Write write, std::shared_ptr<const Match> next, const Watcher* from, std::string answer) {
  services_->journal.save(std::move(write), [this, next = std::move(next), from, answer = std::move(answer)](
                                                Commit::Outcome outcome, Write& saved) {
    if (outcome == Commit::Outcome::not_saved) return finish(not_saved());
    if (outcome == Commit::Outcome::in_doubt) return reload([this](bool) { finish(not_saved()); });
    if (saved.earlier_answer) return finish(std::move(*saved.earlier_answer));

    for (auto& invitation : saved.invitations) {
      const auto known = std::ranges::find(invitations_, invitation.secret_hash, &Invitation::secret_hash);
      (known == invitations_.end() ? invitations_.emplace_back() : *known) = std::move(invitation);
    }
    if (!next) return finish(answer);
    match_ = next;
    ++last_number_;
    finish(deliver(saved.entry->told, from) + answer);
  });
}

// Returns the update that is kept back for `from`.
std::string LiveGame::deliver(const std::vector<StoredUpdate>& told, const Watcher* from) {
  std::string kept;
  for (const auto& update : told) {
    for (const auto& [viewer, watcher] : watchers_) {
      if (index(viewer) != update.viewer) continue;
      if (watcher == from) {
        if (!kept.empty()) watcher->tell(kept);
        kept = update.response;
      } else {
        watcher->tell(update.response);
      }
    }
  }
  return kept;
}

// After a failed COMMIT the store is the judge of what happened. It can be ahead by that one write and no more, so
// its last entry holds all that anyone has missed.
void LiveGame::reload(std::function<void(bool)> then) {
  in_doubt_ = true;
  services_->slowly<LoadedGame>([services = services_, name = name_] { return load_game(*services, name); },
                                [this, then = std::move(then)](OrFailure<LoadedGame> loaded) {
                                  if (!loaded) return then(false);
                                  in_doubt_ = false;
                                  match_ = loaded->match;
                                  invitations_ = loaded->stored.invitations;
                                  const auto known = std::exchange(last_number_, loaded->stored.last_number);
                                  if (last_number_ != known) deliver(loaded->stored.last_told, nullptr);
                                  then(true);
                                });
}

void LiveGame::touch() { last_used_ = services_->surroundings.now(); }

// A frozen game stays, since it is frozen only in memory.
bool LiveGame::idle() const {
  return watchers_.empty() && changes_.empty() && !frozen_ &&
         services_->surroundings.now() - last_used_ >= limits::idle_game_seconds;
}

}  // namespace starshell
