// The mailbox's own memory: which mails it has written, which replies it has had, and whom it has approached.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "store/outbox.hpp"

namespace starshell {

// A mail that the server has written.
struct SentLetter {
  std::string token_hash;
  SubscriptionId subscription{};
  Occasion occasion = Occasion::turn;
  std::uint32_t go = 0;
  std::uint64_t sequence = 0;  // the seat's, when it was written
  std::uint64_t told = 0;      // the last of the seat's updates that it or an earlier mail has covered
  std::int64_t written_at = 0;
};

// The same, looked up by its token, with what has become of it.
struct AnsweredLetter : SentLetter {
  GameId game{};
  std::string game_name;
  Subscription to;
  bool spent = false;       // orders have been played by mail since
  bool superseded = false;  // a later one has been sent
};

// What has been sent to one subscriber.
struct MailThread {
  std::uint64_t told = 0;
  std::int64_t last_written_at = 0;
  int news_in_a_row = 0;  // at its end
};

// A reply with a known token.
struct TakenReply {
  enum class Outcome { begun, understood, not_understood, not_answered };  // stored

  std::string digest;
  SubscriptionId subscription{};
  std::string sheet;  // the id under which its orders are played; empty if none are
  std::int64_t at = 0;
  Outcome outcome = Outcome::begun;
};

// A reply's orders have taken the seat to this sequence number.
struct Spending {
  std::string token_hash;
  std::uint64_t sequence = 0;
};

struct Bookmark {
  std::uint32_t uid_validity = 0;
  std::uint32_t uid = 0;  // the last that has been dealt with

  bool operator==(const Bookmark&) const = default;
};

// A request that an address confirm itself.
struct Approach {
  enum class Response { none, accepted, declined };  // stored

  std::string address_hash;
  GameId game{};
  std::size_t seat = 0;
  std::int64_t at = 0;
  Response response = Response::none;
};

// Any thread may use it, but a change waits for the disk. Every call throws StoreError.
class Postbag {
 public:
  virtual ~Postbag() = default;

  // Before it is sent, so that no reply can come first. False if its subscription has ended.
  virtual bool write(const SentLetter& letter) = 0;
  // Also takes the notice out of the outbox, with any news that the mail has told.
  virtual void sent(const SentLetter& letter, const QueuedNotice& notice) = 0;
  virtual std::optional<AnsweredLetter> letter(const std::string& token_hash) = 0;
  virtual MailThread thread(SubscriptionId subscription) = 0;
  virtual bool has_written() = 0;

  virtual std::optional<TakenReply> reply(const std::string& digest) = 0;
  // Those that were answered since then, the latest first.
  virtual std::vector<TakenReply> answered(SubscriptionId subscription, std::int64_t since) = 0;
  virtual bool has_played(SubscriptionId subscription, const std::string& sheet) = 0;
  // In one transaction, which also spends that token and every one from before that sequence number.
  virtual void note(const TakenReply& reply, GameId game, const std::optional<Notice>& answer,
                    const std::optional<Spending>& spending) = 0;

  virtual std::optional<Bookmark> bookmark(const std::string& mailbox) = 0;
  virtual void mark(const std::string& mailbox, Bookmark bookmark) = 0;

  // Those to the same address, or from the same seat.
  virtual std::vector<Approach> approaches(const Approach& like) = 0;
  // Also forgets all that were made before a time.
  virtual void add(const Approach& approach, std::int64_t forget_before) = 0;
  // To each of this seat's approaches to this address.
  virtual void respond(const Approach& approach) = 0;
};

}  // namespace starshell
