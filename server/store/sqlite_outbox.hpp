// The outbox and its subscriptions, in SQL.
#pragma once

#include "store/query.hpp"

namespace starshell {

// For a query that joins `subscriptions`, and for reading those columns back from the given one on.
inline constexpr const char* subscription_columns = "seat, channel, address, wants, way_in, since";
Subscription subscription_at(const Query& row, int first);

class SqliteOutbox final : public Outbox {
 public:
  explicit SqliteOutbox(Turns& turns) : turns_(&turns) {}

  // Within the store's own transaction, and its own read.
  void add(const Write& write);
  std::vector<Subscription> subscriptions(GameId game);

  std::vector<QueuedNotice> due(Channel channel, std::int64_t now, std::size_t most) override;
  void remove(const QueuedNotice& notice) override;
  bool retry(const QueuedNotice& notice, std::int64_t now) override;
  void put_off(const QueuedNotice& notice, std::int64_t now, std::int64_t until) override;

 private:
  Turns* turns_;
};

std::unique_ptr<Postbag> open_postbag(Turns& turns, SqliteOutbox& outbox);

}  // namespace starshell
