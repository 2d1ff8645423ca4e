#include "host/live_game.hpp"

#include <algorithm>

#include "host/archive.hpp"
#include "host/secrets.hpp"

namespace starshell {
namespace {

using wire::Failure;

// Opening a game, or any step of it, reads one whole state and at most so many patches.
constexpr std::size_t most_patches = 100;

std::int64_t number_of(GameId game) { return static_cast<std::int64_t>(game); }

Viewer seat_of(const Invitation& invitation) { return static_cast<Viewer>(invitation.seat); }

tl::unexpected<std::string> unknown_invitation() {
  return fail(Failure::NOT_ALLOWED, "That is not an invitation to this game. Check that the whole link was copied.");
}

// Entries are only ever appended, so the pool may read them while the game goes on.
class StoredPast final : public Past {
 public:
  StoredPast(Store& store, GameId game) : store_(&store), game_(game) {}

  Recalled step(std::uint64_t number) const override {
    StoredStep stored = store_->step(game_, static_cast<std::int64_t>(number));
    Recalled recalled{.saved = std::move(stored.state)};
    for (auto& update : stored.told) {
      recalled.told.push_back({static_cast<Viewer>(update.viewer), update.sequence, std::move(update.response)});
    }
    return recalled;
  }

 private:
  Store* store_;
  GameId game_;
};

}  // namespace

void describe_seat(const Scenario& scenario, Viewer seat, wire::Seat& out) {
  if (is_side(seat)) {
    out.set_role(wire::Seat::PLAYER);
    out.set_side(static_cast<std::uint32_t>(index(seat)));
  } else {
    out.set_role(seat == Viewer::umpire ? wire::Seat::UMPIRE : wire::Seat::SPECTATOR);
  }
  out.set_name(seat_name(scenario, seat));
}

OrFailure<LoadedGame> load_game(Services& services, const std::string& name) {
  auto stored = services.store.game(name);
  if (!stored)
    return fail(Failure::NOT_ALLOWED,
                "This server has no such game. Check the link, or ask whether it was archived or deleted.");
  // The scenario's own mistakes are not passed on: they could quote its secrets.
  const auto unreadable = [&](const char* cause) {
    log(LogLevel::error, "game {} cannot be opened: {}", number_of(stored->id), cause);
    return fail(Failure::FROZEN, "This version of the server cannot open the game. Its saved state is untouched.");
  };

  auto scenario = services.shelf.find(stored->scenario_digest);
  if (!scenario) {
    auto files = services.store.scenario(stored->scenario_digest);
    auto loaded = services.shelf.load(
        {std::move(files.scenario), std::move(files.tables), std::move(files.house_rules)}, "scenario");
    if (!loaded) return unreadable("its scenario is no longer accepted");
    scenario = *loaded;
  }
  try {
    auto match = scenario->resume(stored->state);
    auto clocks = stored->clocks ? std::optional(TurnClocks::from(*stored->clocks)) : std::nullopt;
    return LoadedGame{std::move(*stored), std::move(scenario), std::move(match), std::move(clocks)};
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

void record(Step& step, const std::vector<Viewer>& seats, Entry& entry, const Match* before) {
  entry.sequences.resize(max_viewers);
  for (const auto seat : seats) entry.sequences[index(seat)] = step.next->sequence(seat);
  entry.told.reserve(step.told.size());
  for (auto& told : step.told) entry.told.push_back({index(told.viewer), told.sequence, std::move(told.response)});
  entry.dice = std::move(step.dice);
  if (before != nullptr) entry.state = step.next->save_since(*before);
  entry.patch = !entry.state.empty();
  if (!entry.patch) entry.state = step.next->save();
}

LiveGame::LiveGame(Services& services, std::string name, LoadedGame loaded)
    : services_(&services),
      name_(std::move(name)),
      id_(loaded.stored.id),
      scenario_(std::move(loaded.scenario)),
      seats_(seats_of(*scenario_, loaded.stored.umpire)),
      level_(loaded.stored.computer_hard ? Level::hard : Level::easy),
      match_(std::move(loaded.match)),
      last_number_(loaded.stored.last_number),
      chain_(std::move(loaded.stored.chain)),
      patches_(loaded.stored.patches),
      invitations_(std::move(loaded.stored.invitations)),
      computer_(loaded.stored.computer),
      subscribers_(std::move(loaded.stored.subscriptions)),
      clocks_(std::move(loaded.clocks)) {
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
    if (held && held->revoked) return tl::unexpected(revoked_answer());
    if (held) return held;
    return fail(Failure::NOT_ALLOWED, "That key opens no seat in this game.");
  }
  const Invitation* const offered = find(&Invitation::secret_hash, join.invitation());
  if (!offered) return unknown_invitation();
  if (offered->revoked) return tl::unexpected(revoked_answer());
  if (offered == held || seat_of(*offered) == Viewer::spectator) return offered;
  if (offered->claimed()) {
    return fail(Failure::NOT_ALLOWED,
                fmt::format("This invitation was claimed on {}, and works only where it was first used. If that was "
                            "you, ask there for a further invitation. If not, someone else has this seat.",
                            date_of(offered->claimed_at)));
  }
  if (services_->surroundings.now() < offered->opens_at) {
    return fail(Failure::NOT_ALLOWED, fmt::format("This link opens the seat on {}, unless its holder vetoes that.",
                                                  date_of(offered->opens_at)));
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
  if (invitation->revoked) return revoked_answer();
  wire::Response response;
  auto& peeked = *response.mutable_peeked();
  peeked.set_title(scenario_->billing().title);
  describe_seat(*scenario_, seat_of(*invitation), *peeked.mutable_seat());
  peeked.set_claimed(invitation->claimed());
  peeked.set_no_computer(scenario_->billing().no_computer);
  peeked.set_dice_commitment(match_->dice_commitment());
  return response.SerializeAsString();
}

std::string LiveGame::keys(Viewer seat, const std::string& own_key) const {
  const Invitation* const own = find(&Invitation::key_hash, own_key);
  wire::Response response;
  auto& keys = *response.mutable_keys();
  for (const auto& invitation : invitations_) {
    if (seat_of(invitation) != seat || invitation.revoked) continue;
    if (invitation.claimed()) {
      auto& key = *keys.add_keys();
      key.set_claimed_at(invitation.claimed_at);
      key.set_address(invitation.address);
      key.set_mine(&invitation == own);
    } else {
      keys.set_open_invitations(keys.open_invitations() + 1);
    }
  }
  list_addresses(seat, keys);
  return response.SerializeAsString();
}

void LiveGame::admit(const wire::Join& join, const std::string& address, Admitted admitted) {
  const auto invitation = invitation_for(join);
  if (!invitation) return admitted(tl::unexpected(invitation.error()));
  const Viewer seat = seat_of(**invitation);
  if ((*invitation)->claimed() || seat == Viewer::spectator) return admitted(seat);

  // A claim that succeeds has no answer of its own: the view is the answer.
  enqueue({seat, "", [this, join, address] { start_claim(join, address); },
           [seat, admitted = std::move(admitted)](std::string failed) {
             failed.empty() ? admitted(seat) : admitted(tl::unexpected(std::move(failed)));
           }});
}

void LiveGame::start_claim(const wire::Join& join, const std::string& address) {
  // Another claim may have come first while this one waited.
  const auto found = invitation_for(join);
  if (!found) return finish(found.error());
  if ((*found)->claimed()) return finish("");

  Invitation invitation = **found;
  const Viewer seat = seat_of(invitation);
  const Seating before = seating();
  Entry entry = before.ever_claimed(seat) ? entry_for("", seat, "") : entry_for("claim", seat, join.contribution());
  invitation.key_hash = hash_of(join.key());
  invitation.claimed_at = entry.at;
  invitation.address = address;
  reseat(before.claim(std::move(invitation)), std::move(entry), nullptr, "");
}

void LiveGame::invite(Viewer seat, const std::string& key, Reply reply) {
  enqueue({seat, hash_of(key), [this, seat] { start_invitation(seat); }, std::move(reply)});
}

void LiveGame::start_invitation(Viewer seat) {
  if (const auto room = seating().room_to_invite(seat); !room) {
    return finish(failure(Failure::REFUSED, room.error().reason));
  }
  const auto secret = secret_from(services_->surroundings.random(fmt::format("invite {} {}", name_, index(seat))));
  wire::Response response;
  response.mutable_invitation()->set_seat(seat_id(*scenario_, seat));
  response.mutable_invitation()->set_secret(secret);
  save({.game = id_, .invitations = {{.seat = index(seat), .secret_hash = hash_of(secret)}}}, nullptr, nullptr,
       response.SerializeAsString());
}

OrFailure<void> LiveGame::watch(Viewer viewer, const std::string& key, Watcher& watcher) {
  const auto limit = viewer == Viewer::spectator ? limits::spectators : limits::connections_to_a_seat;
  if (std::cmp_greater_equal(std::ranges::count(watchers_, viewer, &Watching::viewer), limit)) {
    services_->meters.refused(Limit::connections_to_a_seat);
    return fail(Failure::NOT_SAVED, fmt::format("This seat has {} connections, which is the limit.", limit));
  }
  watchers_.push_back({viewer, viewer == Viewer::spectator ? "" : hash_of(key), &watcher});
  if (frozen_) watcher.tell(frozen_answer());
  show_presence();
  return {};
}

void LiveGame::unwatch(const Watcher& watcher) {
  std::erase_if(watchers_, [&](const auto& entry) { return entry.watcher == &watcher; });
  show_presence();
  touch();
}

// --- Orders ---

void LiveGame::order(Viewer seat, const std::string& key, wire::Order order, const Watcher* from, Reply reply,
                     Instead instead) {
  std::string secret;
  if (is_seat_order(order.text())) {
    secret = secret_for_order(key, order.id());
    reply = [this, secret, reply = std::move(reply)](const std::string& answer) {
      wire::Response response;
      reply(response.ParseFromString(answer) && response.has_accepted() ? answer + issued_with(secret) : answer);
    };
  }
  // A connection's key was hashed when it began to watch.
  const auto watching = std::ranges::find(watchers_, from, &Watching::watcher);
  enqueue({seat, watching != watchers_.end() ? watching->key_hash : hash_of(key),
           [this, seat, order = std::move(order), secret, from, instead = std::move(instead)] {
             start_order(seat, order, secret, from, instead);
           },
           std::move(reply)});
}

// A repeat is played like any order, on a copy. The store then finds its id taken, and the copy is thrown away; so
// the store alone decides what is a repeat, whether the first was sent a moment or a month ago.
void LiveGame::start_order(Viewer seat, const wire::Order& order, const std::string& secret, const Watcher* from,
                           const Instead& instead) {
  if (frozen_) return settle_unplayable(seat, order.id(), "");
  Entry entry = entry_for("order", seat, order.text());
  entry.order_id = order.id();
  if (order.has_go()) entry.go = order.go();
  if (instead) {
    std::optional<std::string> answer;
    try {
      answer = instead(*match_);
    } catch (const std::exception& error) {
      return settle_unplayable(seat, order.id(), loggable(error));
    }
    if (answer) {
      entry.number.reset();
      entry.answer = *answer;
      return save({.game = id_, .entry = std::move(entry)}, nullptr, from, std::move(*answer));
    }
  }
  secret.empty() ? play(std::move(entry), from) : start_seat_order(std::move(entry), hash_of(secret), from);
}

void LiveGame::play(Entry entry, const Watcher* from) {
  const auto seat = static_cast<Viewer>(*entry.seat);
  OrRefusal<Step> step;
  try {
    step = match_->order(seat, entry.input, entry.go);
  } catch (const PastNeeded&) {
    return play_with_past(std::move(entry), from);
  } catch (const std::exception& error) {
    return settle_unplayable(seat, entry.order_id, loggable(error));
  }
  settle_order(std::move(entry), std::move(step), from);
}

// A fault here leaves the game as it is, unfrozen: what is unsound lies in its past.
void LiveGame::play_with_past(Entry entry, const Watcher* from) {
  services_->slowly<OrRefusal<Step>>(
      [past = StoredPast(services_->store, id_), scenario = scenario_, match = match_, entry] {
        return OrFailure<OrRefusal<Step>>(
            tl::in_place, match->order_with(past, static_cast<Viewer>(*entry.seat), entry.input, entry.go));
      },
      [this, entry, from](OrFailure<OrRefusal<Step>> step) {
        step ? settle_order(entry, std::move(*step), from) : finish(step.error());
      });
}

void LiveGame::settle_order(Entry entry, OrRefusal<Step> step, const Watcher* from) {
  const auto seat = static_cast<Viewer>(*entry.seat);
  std::shared_ptr<const Match> next;
  if (step) {
    try {
      record(*step, seats_, entry, patches_ < most_patches ? match_.get() : nullptr);
    } catch (const std::exception& error) {
      return settle_unplayable(seat, entry.order_id, loggable(error));
    }
    next = std::move(step->next);
    entry.answer = accepted(seat, *next);
  } else {
    entry.number.reset();
    entry.answer = failure(Failure::REFUSED, step.error().reason);
  }
  std::string answer = entry.answer;
  save({.game = id_, .entry = std::move(entry)}, std::move(next), from, std::move(answer));
}

std::string LiveGame::accepted(Viewer seat, const Match& next) const {
  wire::Response response;
  response.mutable_accepted()->set_after(match_->sequence(seat));
  response.mutable_accepted()->set_sequence(next.sequence(seat));
  return response.SerializeAsString();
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
        finish(frozen_answer());
      });
}

void LiveGame::freeze(const std::string& fault) {
  if (std::exchange(frozen_, true)) return;
  ++services_->meters.frozen_games;
  log(LogLevel::error, "game {} is frozen after entry {}: {}", number_of(id_), last_number_, fault);
  const std::string news = frozen_answer();
  for (const auto& watching : watchers_) watching.watcher->tell(news);
}

// --- One change at a time ---

void LiveGame::enqueue(Change change) {
  if (std::cmp_greater_equal(std::ranges::count(changes_, change.seat, &Change::seat), limits::waiting_changes)) {
    services_->meters.refused(Limit::waiting_changes);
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
    const auto begin = [this](const Task& task) {
      is_revoked(changes_.front().key_hash) ? finish(revoked_answer()) : task();
    };
    if (in_doubt_) {
      reload([this, begin, start = std::move(start)](bool reloaded) { reloaded ? begin(start) : finish(not_saved()); });
    } else {
      begin(start);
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
          .input = std::move(input),
          .revision = scenario_->billing().revision};
}

void LiveGame::save(Write write, std::shared_ptr<const Match> next, const Watcher* from, std::string answer) {
  if (next) {
    const unsigned seats = write.computer.value_or(computer_).seats;
    write.computer = Computer{seats, awaited_among(seats, *next).has_value()};
    if (write.computer == computer_) write.computer.reset();
    if (clocks_) follow_clocks(write, *next);
  }
  subscribers_.follow(write, *match_, next.get(), write.computer.value_or(computer_).seats);
  if (write.entry && write.entry->number) seal(*write.entry, chain_);
  services_->journal.save(std::move(write), [this, next = std::move(next), from, answer = std::move(answer)](
                                                Commit::Outcome outcome, Write& saved) {
    if (saved.clocks) services_->clocks_running = true;
    if (outcome == Commit::Outcome::not_saved) return finish(not_saved());
    if (outcome == Commit::Outcome::in_doubt) return reload([this](bool) { finish(not_saved()); });
    if (saved.earlier_answer) return finish(std::move(*saved.earlier_answer));

    for (auto& invitation : saved.invitations) {
      const auto known = std::ranges::find(invitations_, invitation.secret_hash, &Invitation::secret_hash);
      (known == invitations_.end() ? invitations_.emplace_back() : *known) = std::move(invitation);
    }
    subscribers_.adopt(saved);
    if (saved.clocks) clocks_ = TurnClocks::from(*saved.clocks);
    if (!next) return finish(answer);
    match_ = next;
    ++last_number_;
    chain_ = saved.entry->chain;
    patches_ = saved.entry->patch ? patches_ + 1 : 0;
    const Computer before = std::exchange(computer_, saved.computer.value_or(computer_));
    if (!saved.invitations.empty()) turn_out_revoked();
    if (!saved.invitations.empty() || before.seats != computer_.seats) show_presence();
    finish(deliver(saved.entry->told, from).append(answer));
    prompt_computer();
  });
}

// Returns the update that is kept back for `from`.
std::string LiveGame::deliver(const std::vector<StoredUpdate>& told, const Watcher* from) {
  constexpr std::size_t room_for_answer = 24;  // and its tag, so that they are added without a copy
  std::string kept;
  for (const auto& update : told) {
    const std::string timed = clocks_ ? with_clock(update) : "";
    const std::string& news = clocks_ ? timed : update.response;
    for (const auto& [viewer, key_hash, watcher, attending] : watchers_) {
      if (index(viewer) != update.viewer) continue;
      if (watcher == from) {
        if (!kept.empty()) watcher->tell(kept);
        kept.reserve(news.size() + room_for_answer);
        kept = news;
      } else {
        watcher->tell(news);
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
                                  chain_ = loaded->stored.chain;
                                  patches_ = loaded->stored.patches;
                                  invitations_ = loaded->stored.invitations;
                                  computer_ = loaded->stored.computer;
                                  subscribers_ = Subscribers(loaded->stored.subscriptions);
                                  clocks_ = loaded->clocks;
                                  turn_out_revoked();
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
