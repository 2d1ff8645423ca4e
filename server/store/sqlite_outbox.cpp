#include "store/sqlite_outbox.hpp"

#include <algorithm>

namespace starshell {

Subscription subscription_at(const Query& row, int first) {
  return {.seat = row[first].getUInt(),
          .channel = static_cast<Channel>(row[first + 1].getInt()),
          .address = row[first + 2].getString(),
          .wants = static_cast<Wants>(row[first + 3].getInt()),
          .way_in = row[first + 4].getString(),
          .since = row[first + 5].getInt64()};
}

void SqliteOutbox::add(const Write& write) {
  for (const auto& ended : write.unsubscribed) {
    Query(turns_->writer("DELETE FROM subscriptions WHERE game = ? AND seat = ? AND channel = ? AND address = ?"),
          write.game, ended.seat, ended.channel, Text{&ended.address})
        .run();
  }
  for (const auto& one : write.subscriptions) {
    Query(turns_->writer(R"(
        INSERT INTO subscriptions (game, seat, channel, address, wants, way_in, since) VALUES (?, ?, ?, ?, ?, ?, ?)
        ON CONFLICT (game, seat, channel, address) DO UPDATE
        SET wants = excluded.wants, way_in = excluded.way_in, since = excluded.since)"),
          write.game, one.seat, one.channel, Text{&one.address}, one.wants, one.way_in, one.since)
        .run();
  }
  for (const auto& notice : write.notices) {
    Query(turns_->writer(R"(
        INSERT INTO outbox (subscription, occasion, sequence, detail, queued_at, due_at)
        SELECT id, ?1, ?2, ?3, ?4, ?4 FROM subscriptions
        WHERE game = ?5 AND seat = ?6 AND channel = ?7 AND address = ?8)"),
          notice.occasion, notice.sequence, notice.detail, notice.queued_at, write.game, notice.to.seat,
          notice.to.channel, Text{&notice.to.address})
        .run();
  }
}

std::vector<Subscription> SqliteOutbox::subscriptions(GameId game) {
  static const auto select =
      fmt::format("SELECT {} FROM subscriptions WHERE game = ? ORDER BY id", subscription_columns);
  std::vector<Subscription> found;
  for (Query row(turns_->reader(select), game); row.next();) found.push_back(subscription_at(row, 0));
  return found;
}

std::vector<QueuedNotice> SqliteOutbox::due(Channel channel, std::int64_t now, std::size_t most) {
  static const auto select = fmt::format(R"(
      SELECT outbox.id, subscription, game, name, failures, occasion, sequence, detail, queued_at, {}
      FROM outbox CROSS JOIN subscriptions ON subscription = subscriptions.id JOIN games ON game = games.id
      WHERE due_at <= ? AND channel = ? ORDER BY due_at, outbox.id LIMIT ?)",
                                         subscription_columns);
  return turns_->read([&] {
    std::vector<QueuedNotice> found;
    for (Query row(turns_->reader(select), now, channel, most); row.next();) {
      auto& notice = found.emplace_back();
      notice.id = row[0].getInt64();
      notice.subscription = SubscriptionId{row[1].getInt64()};
      notice.game = GameId{row[2].getInt64()};
      notice.game_name = row[3].getString();
      notice.failures = row[4].getInt();
      notice.occasion = static_cast<Occasion>(row[5].getInt());
      notice.sequence = static_cast<std::uint64_t>(row[6].getInt64());
      notice.detail = row[7].getString();
      notice.queued_at = row[8].getInt64();
      notice.to = subscription_at(row, 9);
    }
    return found;
  });
}

void SqliteOutbox::remove(const QueuedNotice& notice) {
  turns_->change([&] { Query(turns_->writer("DELETE FROM outbox WHERE id = ?"), notice.id).run(); });
}

bool SqliteOutbox::retry(const QueuedNotice& notice, std::int64_t now) {
  // One that has waited out a stopped server is still tried a few times.
  constexpr int fewest_failures = 10;
  if (now - notice.queued_at >= give_up_seconds && notice.failures >= fewest_failures) {
    remove(notice);
    return false;
  }
  const auto pause = std::min(first_retry_seconds << std::min(notice.failures, fewest_failures), longest_retry_seconds);
  turns_->change([&] {
    Query(turns_->writer("UPDATE outbox SET due_at = ?, failures = failures + 1 WHERE id = ?"), now + pause, notice.id)
        .run();
  });
  return true;
}

void SqliteOutbox::put_off(const QueuedNotice& notice, std::int64_t now, std::int64_t until) {
  turns_->change([&] {
    Query(turns_->writer("UPDATE outbox SET due_at = ? WHERE subscription = ? AND occasion = ? AND due_at <= ?"), until,
          notice.subscription, notice.occasion, now)
        .run();
  });
}

}  // namespace starshell
