// Word for seats that are not connected: who has asked for it, and what has yet to be sent.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace starshell {

// The database's own number for a game. Unlike the name in a link, it may be logged.
enum class GameId : std::int64_t {};
enum class SubscriptionId : std::int64_t {};

// The numbers of these three are stored.
enum class Channel { mail, webhook };
enum class Wants { unconfirmed, reports, notices, nothing };
enum class Occasion {
  turn,
  result,
  news,  // talk, a notice or a rewind
  reminder,
  confirmation,
  answer,
};

// Somewhere that a seat is told of its turn. The first three fields tell one of a game's from another.
struct Subscription {
  std::size_t seat = 0;
  Channel channel = Channel::mail;
  std::string address;  // a mail address or a URL
  Wants wants = Wants::unconfirmed;
  std::string way_in;  // the `secret_hash` of the invitation with which it lapses
  std::int64_t since = 0;

  bool is(const Subscription& other) const {
    return seat == other.seat && channel == other.channel && address == other.address;
  }
  bool operator==(const Subscription&) const = default;
};

// Something to tell a subscriber. It is put into words only when it is sent.
struct Notice {
  Subscription to;
  Occasion occasion = Occasion::turn;
  std::uint64_t sequence = 0;  // of the seat's update that gave rise to it
  std::string detail;          // for its channel to read
  std::int64_t queued_at = 0;
};

// A notice in the outbox. `to` is the subscription as it now stands.
struct QueuedNotice : Notice {
  std::int64_t id = 0;
  SubscriptionId subscription{};
  GameId game{};
  std::string game_name;
  int failures = 0;
};

// The pause after a failure doubles from the first of these to the second, until a notice is as old as the third.
inline constexpr std::int64_t first_retry_seconds = 5;
inline constexpr std::int64_t longest_retry_seconds = 900;
inline constexpr std::int64_t give_up_seconds = std::int64_t{7} * 24 * 60 * 60;

// Notices enter it in a `Write`, and leave with their subscription if that ends. Any thread may use it, but a change
// waits for the disk. Every call throws StoreError.
class Outbox {
 public:
  virtual ~Outbox() = default;

  // Oldest first. Cheap enough to ask every second.
  virtual std::vector<QueuedNotice> due(Channel channel, std::int64_t now, std::size_t most) = 0;
  // It has been sent, or is not to be.
  virtual void remove(const QueuedNotice& notice) = 0;
  // It could not be sent. False if it has now been given up.
  virtual bool retry(const QueuedNotice& notice, std::int64_t now) = 0;
  // It is not to be sent yet, and nor are its subscriber's others of the same occasion that are due.
  virtual void put_off(const QueuedNotice& notice, std::int64_t now, std::int64_t until) = 0;
};

}  // namespace starshell
