#include "host/timekeeper.hpp"

#include <algorithm>

namespace starshell {
namespace {

constexpr std::int64_t heartbeat_seconds = 60;
constexpr std::int64_t reopening_seconds = 600;

struct TimetableLook {
  bool any_running = false;
  std::vector<GameDue> due;
};

}  // namespace

Timekeeper::Timekeeper(Services& services, Lobby& lobby) : services_(&services), lobby_(&lobby) {
  try {
    Timetable& timetable = services.store.timetable();
    services.clocks_running = timetable.any_running();
    if (services.clocks_running) timetable.make_up_for_outage(services.surroundings.now());
  } catch (const StoreError& error) {
    services.clocks_running = true;
    log(LogLevel::error, "cannot give the clocks back the time since the server stopped: {}", error.what());
  }
}

void Timekeeper::tick() {
  if (looking_ || !services_->clocks_running) return;
  looking_ = true;
  services_->clocks_running = false;  // a game that saves its clocks meanwhile sets it again
  const std::int64_t now = services_->surroundings.now();
  const std::int64_t passed = services_->mail ? std::min(now, services_->mail_read_until - 1) : now;
  const bool beat = now - beaten_at_ >= heartbeat_seconds;
  if (beat) beaten_at_ = now;
  services_->slowly<TimetableLook>(
      [&store = services_->store, now, passed, beat] {
        Timetable& timetable = store.timetable();
        if (beat) timetable.beat(now);
        const bool any_running = timetable.any_running();
        return TimetableLook{any_running, timetable.due(now, passed)};
      },
      [this, passed](const OrFailure<TimetableLook>& look) {
        looking_ = false;
        if (!look || look->any_running) services_->clocks_running = true;
        if (!look) return;
        for (const auto& due : look->due) wake(due, passed);
      });
}

void Timekeeper::wake(const GameDue& due, std::int64_t passed) {
  const std::int64_t now = services_->surroundings.now();
  std::erase_if(unopened_, [&](const auto& entry) { return entry.second <= now; });
  if (unopened_.contains(due.name)) return;
  const ClockCheck check{passed, services_->mail ? due.unmailed_seats : 0};
  lobby_->open(due.name, [this, name = due.name, check, now](OrFailure<LiveGame*> game) {
    if (game) return (*game)->check_clocks(check);
    unopened_[name] = now + reopening_seconds;
  });
}

}  // namespace starshell
