// The timetable, in SQL.
#pragma once

#include "store/query.hpp"

namespace starshell {

class SqliteTimetable final : public Timetable {
 public:
  explicit SqliteTimetable(Turns& turns) : turns_(&turns) {}

  // Within the store's own transaction, and its own read.
  void put(GameId game, const StoredClocks& clocks);
  std::optional<StoredClocks> clocks(GameId game);

  bool any_running() override;
  std::vector<GameDue> due(std::int64_t now, std::int64_t passed) override;
  void beat(std::int64_t now) override;
  void make_up_for_outage(std::int64_t now) override;

 private:
  Turns* turns_;
};

}  // namespace starshell
