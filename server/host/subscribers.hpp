// Who is to be told of a game while not connected, and on what occasions.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/match.hpp"
#include "store/store.hpp"

namespace starshell {

// A game's subscriptions, as last committed.
class Subscribers {
 public:
  explicit Subscribers(std::vector<Subscription> stored) : all_(std::move(stored)) {}

  const std::vector<Subscription>& all() const { return all_; }
  // Null if there is none with this seat, channel and address.
  const Subscription* find(const Subscription& like) const;

  // Adds to a write the notices that its entry calls for, and ends the subscriptions whose way in it closes. Whether
  // a seat gets a notice depends on nothing but what that seat is told. `computer_seats` get none of their turns.
  void follow(Write& write, const Match& before, const Match* after, unsigned computer_seats) const;

  // Adds a notice for each of the seat's subscribers that wants such a one.
  void notify(Write& write, Viewer seat, Occasion occasion, std::uint64_t sequence, std::int64_t now) const;

  void adopt(const Write& saved);

 private:
  std::vector<Subscription> all_;
};

}  // namespace starshell
