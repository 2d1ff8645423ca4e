#include "store/sqlite_timetable.hpp"

namespace starshell {

void SqliteTimetable::put(GameId game, const StoredClocks& clocks) {
  Query(turns_->writer(
            "REPLACE INTO clocks (game, remind_at, due_at, saved_at, outage, state) VALUES (?, ?, ?, ?, 0, ?)"),
        game, clocks.remind_at, clocks.due_at, clocks.saved_at, clocks.state)
      .run();
}

std::optional<StoredClocks> SqliteTimetable::clocks(GameId game) {
  Query row(turns_->reader("SELECT state, outage FROM clocks WHERE game = ?"), game);
  if (!row.next()) return std::nullopt;
  return StoredClocks{.state = row[0].getString(), .outage = row[1].getInt64()};
}

bool SqliteTimetable::any_running() {
  return turns_->read([&] {
    return Query(turns_->reader(R"(
        SELECT 1 FROM clocks WHERE remind_at IS NOT NULL UNION ALL SELECT 1 FROM clocks WHERE due_at IS NOT NULL)"))
        .next();
  });
}

std::vector<GameDue> SqliteTimetable::due(std::int64_t now, std::int64_t passed) {
  constexpr const char* select = R"(
      SELECT name, (SELECT sum(DISTINCT 1 << seat) FROM subscriptions JOIN outbox ON subscription = subscriptions.id
                    WHERE game = games.id AND channel = ?3 AND (occasion = ?4 OR (failures > 0 AND occasion != ?5)))
      FROM games WHERE id IN (SELECT game FROM clocks WHERE remind_at <= ?1
                              UNION SELECT game FROM clocks WHERE due_at <= ?2))";
  return turns_->read([&] {
    std::vector<GameDue> found;
    for (Query row(turns_->reader(select), now, passed, Channel::mail, Occasion::turn, Occasion::confirmation);
         row.next();) {
      found.push_back({row[0].getString(), row[1].getUInt()});
    }
    return found;
  });
}

void SqliteTimetable::beat(std::int64_t now) {
  turns_->change([&] { Query(turns_->writer("UPDATE heartbeat SET at = ?"), now).run(); });
}

void SqliteTimetable::make_up_for_outage(std::int64_t now) {
  turns_->change([&] {
    Query(turns_->writer(R"(
        UPDATE clocks SET outage = outage + lost, remind_at = remind_at + lost, due_at = due_at + lost, saved_at = ?1
        FROM (SELECT game AS which, max(0, ?1 - max(saved_at, at)) AS lost FROM clocks, heartbeat)
        WHERE game = which AND coalesce(remind_at, due_at) IS NOT NULL)"),
          now)
        .run();
  });
}

}  // namespace starshell
