// The part of LiveGame in which a seat changes hands, or is played by the computer.
#include <algorithm>
#include <cstring>

#include "host/live_game.hpp"
#include "host/secrets.hpp"

namespace starshell {

Seating LiveGame::seating() const {
  return {*scenario_,
          seats_,
          invitations_,
          computer_.seats,
          match_->standing(Viewer::spectator).over,
          services_->surroundings.now()};
}

void LiveGame::reissue(const std::string& words, Reply reply) {
  const auto seat = find_seat(*scenario_, seats_, words);
  if (!seat) return reply(failure(wire::Failure::REFUSED, seat.error().reason));
  // No seat's share of the queue is used: the spectators give no orders.
  enqueue({Viewer::spectator, "", [this, seat = *seat] { start_reissue(seat); }, std::move(reply)});
}

void LiveGame::start_reissue(Viewer seat) {
  const auto secret = secret_from(services_->surroundings.random(fmt::format("reissue {} {}", name_, index(seat))));
  auto change = seating().reissue_by_host(seat, hash_of(secret));
  if (!change) return finish(failure(wire::Failure::REFUSED, change.error().reason));
  wire::Response response;
  response.mutable_invitation()->set_seat(seat_id(*scenario_, seat));
  response.mutable_invitation()->set_secret(secret);
  response.mutable_invitation()->set_opens_at(change->invitations.back().opens_at);
  reseat(std::move(*change), entry_for("", seat, ""), nullptr, response.SerializeAsString());
}

void LiveGame::start_seat_order(Entry entry, const std::string& secret_hash, const Watcher* from) {
  auto change = seating().order(static_cast<Viewer>(*entry.seat), entry.input, secret_hash);
  if (!change) return settle_order(std::move(entry), refuse(change), from);
  entry.go.reset();
  reseat(std::move(*change), std::move(entry), from, "");
}

// The entry holds the news, and not the order that led to it, so that the game can be replayed without its seats.
void LiveGame::reseat(Reseating change, Entry entry, const Watcher* from, std::string answer) {
  if (frozen_) return finish(frozen_answer());
  const auto seat = static_cast<Viewer>(*entry.seat);
  const bool claim = entry.kind == "claim";
  if (!claim) {
    entry.kind = change.is_public ? "announcement" : "notice";
    entry.input = std::move(change.news);
  }
  Step step;
  try {
    step = claim ? match_->claim(seat, entry.input)
                 : match_->announce(change.is_public ? Audience::everyone() : Audience::only(seat), entry.input);
    record(step, seats_, entry);
  } catch (const std::exception& error) {
    freeze(loggable(error));
    return finish(frozen_answer());
  }
  if (!entry.order_id.empty()) answer = entry.answer = accepted(seat, *step.next);
  save({.game = id_,
        .invitations = std::move(change.invitations),
        .entry = std::move(entry),
        .computer = Computer{.seats = change.computer_seats},
        .subscriptions = std::move(change.subscriptions)},
       step.next, from, std::move(answer));
}

std::string LiveGame::issued_with(const std::string& secret) const {
  const Invitation* const invitation = find(&Invitation::secret_hash, secret);
  if (!invitation) return "";
  wire::Response response;
  auto& out = *response.mutable_accepted()->mutable_invitation();
  out.set_seat(seat_id(*scenario_, static_cast<Viewer>(invitation->seat)));
  out.set_secret(secret);
  return response.SerializeAsString();
}

bool LiveGame::is_revoked(const std::string& key_hash) const {
  return !key_hash.empty() && std::ranges::any_of(invitations_, [&](const Invitation& invitation) {
    return invitation.revoked && invitation.key_hash == key_hash;
  });
}

void LiveGame::turn_out_revoked() {
  std::erase_if(watchers_, [&](const Watching& watching) {
    const bool revoked = is_revoked(watching.key_hash);
    if (revoked) watching.watcher->turn_out(revoked_answer());
    return revoked;
  });
}

// --- The computer ---

std::optional<Viewer> LiveGame::awaited_among(unsigned seats, const Match& match) const {
  for (const auto seat : seats_) {
    if ((seats & seat_bit(seat)) == 0) continue;
    const auto awaited = match.standing(seat).awaited;
    if (std::ranges::find(awaited, side_of(seat)) != awaited.end()) return seat;
  }
  return std::nullopt;
}

void LiveGame::seat_computer(Viewer seat, Reply reply) {
  enqueue({Viewer::spectator, "",
           [this, seat] {
             auto change = seating().hand_to_computer(seat);
             if (!change) return finish(failure(wire::Failure::REFUSED, change.error().reason));
             reseat(std::move(*change), entry_for("", seat, ""), nullptr, "");
           },
           std::move(reply)});
}

void LiveGame::prompt_computer() {
  if (!computer_.awaited || frozen_ || std::exchange(computer_prompted_, true)) return;
  // Each order waits its turn in the queue, so the player can always get a word in. Anything but an acceptance ends
  // the run of play until the next prompt.
  enqueue({Viewer::spectator, "", [this] { start_computer_order(); },
           [this](const std::string& answer) {
             computer_prompted_ = false;
             wire::Response response;
             if (response.ParseFromString(answer) && response.has_accepted()) prompt_computer();
           }});
}

void LiveGame::start_computer_order() {
  const auto seat = awaited_among(computer_.seats, *match_);
  if (!seat || frozen_) return finish("");
  const Seed random = services_->surroundings.random(fmt::format("computer {} {}", name_, index(*seat)));
  std::uint64_t seed = 0;
  std::memcpy(&seed, random.data(), sizeof seed);
  using Advice = std::optional<std::string>;
  services_->slowly<Advice>([scenario = scenario_, match = match_, seat, seed,
                             level = level_] { return match->advise_as({level}, *seat, seed); },
                            [this, seat](OrFailure<Advice> advice) {
                              if (!advice || !*advice) return finish("");
                              play(entry_for("order", *seat, std::move(**advice)), nullptr);
                            });
}

}  // namespace starshell
