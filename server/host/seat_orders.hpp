// The orders that concern who holds a seat. The host answers them itself; the Match only passes on the news.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/grammar.hpp"
#include "engine/match.hpp"
#include "store/store.hpp"

namespace starshell {

// Adds those that the seat may give to the view's verbs.
void list_seat_orders(Viewer seat, wire::View& view, bool has_computer = true);

// Whether the line begins with one of their verbs.
bool is_seat_order(std::string_view text);

// The one of `seats` that the words name.
OrRefusal<Viewer> find_seat(const Scenario& scenario, std::span<const Viewer> seats, std::string_view words);

// "Raiders", "Umpire" or "Spectator".
std::string seat_name(const Scenario& scenario, Viewer seat);

// "2001-09-09 at 01:46 UTC".
std::string date_of(std::int64_t seconds);

// A change in who holds a seat. Nothing has happened until it is committed.
struct Reseating {
  std::vector<Invitation> invitations;  // new or changed
  unsigned computer_seats = 0;          // all of them, afterwards
  std::string news;
  bool is_public = true;                    // or else for the seat and the umpire
  std::vector<Subscription> subscriptions;  // changed
};

// A game's seats as last committed, from which changes are worked out.
struct Seating {
  const Scenario& scenario;
  std::span<const Viewer> seats;
  std::span<const Invitation> invitations;
  unsigned computer_seats = 0;
  bool over = false;
  std::int64_t now = 0;

  // Where an invitation results, `secret_hash` is that of its secret.
  OrRefusal<Reseating> order(Viewer seat, std::string_view text, const std::string& secret_hash) const;
  OrRefusal<Reseating> reissue_by_host(Viewer seat, const std::string& secret_hash) const;
  OrRefusal<Reseating> hand_to_computer(Viewer seat) const;
  // `claimed` has its key and address filled in.
  Reseating claim(Invitation claimed) const;

  OrRefusal<void> room_to_invite(Viewer seat) const;
  bool ever_claimed(Viewer seat) const;

 private:
  OrRefusal<Reseating> reissue_by_umpire(const Phrase& phrase, const std::string& secret_hash) const;
  OrRefusal<Reseating> veto(Viewer seat) const;
  OrRefusal<Reseating> hand_to_friend(Viewer seat, const std::string& secret_hash) const;
  OrRefusal<Reseating> reclaim(Viewer seat) const;

  OrRefusal<void> room_to_reissue(Viewer seat) const;
  // The seat's invitations, revoked: all of them, or the unclaimed ones on the given terms.
  std::vector<Invitation> revoked(Viewer seat, std::optional<Invitation::Terms> unclaimed = {}) const;
};

constexpr unsigned seat_bit(Viewer seat) { return 1U << index(seat); }

}  // namespace starshell
