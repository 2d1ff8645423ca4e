// The part of LiveGame in which a side is reminded of its deadline, and its turn is played when that has passed.
#include <utility>

#include "common/turn_report.hpp"
#include "host/live_game.hpp"

namespace starshell {

std::optional<wire::TurnClock> LiveGame::clock_of(Viewer viewer) const {
  if (!clocks_) return std::nullopt;
  wire::TurnClock shown;
  clocks_->show(viewer, shown);
  return shown;
}

std::string LiveGame::with_clock(const StoredUpdate& update) const {
  wire::Response more;
  *more.mutable_update()->mutable_clock() = *clock_of(static_cast<Viewer>(update.viewer));
  return update.response + more.SerializeAsString();
}

void LiveGame::follow_clocks(Write& write, const Match& next) const {
  TurnClocks clocks = write.clocks ? TurnClocks::from(*write.clocks) : *clocks_;
  clocks.follow(*write.entry, next, write.computer.value_or(computer_).seats);
  if (!write.clocks && clocks == *clocks_) return;
  write.clocks = clocks.stored(write.entry->at);
}

// One thing is done at a time, and each waits its turn in the queue. Anything but success ends the run until the next
// check.
void LiveGame::check_clocks(ClockCheck check) {
  if (!clocks_ || frozen_ || std::exchange(checking_clocks_, true)) return;
  enqueue({Viewer::spectator, "", [this, check] { start_clock_check(check); },
           [this, check](const std::string& answer) {
             checking_clocks_ = false;
             wire::Response response;
             if (response.ParseFromString(answer) && response.has_accepted()) check_clocks(check);
           }});
}

void LiveGame::start_clock_check(ClockCheck check) {
  const std::int64_t now = services_->surroundings.now();
  for (std::size_t i = 0; i < clocks_->sides.size() && !frozen_; ++i) {
    const SideClock& side = clocks_->sides[i];
    const Viewer seat = viewer_of(side_at(i));
    if (side.due_at == 0) continue;
    if (side.defaulting) return play_by_default(seat);
    if (side.reminded && side.due_at <= check.passed) return run_out_of_time(seat);
    if (!side.reminded && side.due_at - clocks_->warning() <= now) {
      return remind(seat, (check.unmailed_seats & seat_bit(seat)) != 0);
    }
  }
  finish("");
}

// A reminder that comes late, or cannot reach its reader yet, takes the deadline with it.
void LiveGame::remind(Viewer seat, bool unmailed) {
  constexpr std::int64_t leeway_seconds = 5;
  const std::int64_t now = services_->surroundings.now();
  TurnClocks clocks = *clocks_;
  SideClock& side = clocks.sides[index(seat)];
  if (side.due_at + leeway_seconds < now + clocks.warning()) side.due_at = now + clocks.warning();
  if (unmailed) {
    side.due_at += limits::unmailed_delay_seconds;
    return save({.game = id_, .clocks = clocks.stored(now)}, nullptr, nullptr, accepted(seat, *match_));
  }
  side.reminded = true;
  Write write{.game = id_, .clocks = clocks.stored(now)};
  subscribers_.notify(write, seat, Occasion::reminder, match_->sequence(seat) + 1, now);
  tell_of_clock(std::move(write), seat, false,
                fmt::format("Time runs out for {} on {}. The server will then end the turn, or finish deploying.",
                            seat_name(*scenario_, seat), utc_text(side.due_at)));
}

void LiveGame::run_out_of_time(Viewer seat) {
  if (clocks_->abandoned()) return stop_clocks(seat, "nobody has ended a turn for some time");
  TurnClocks clocks = *clocks_;
  SideClock& side = clocks.sides[index(seat)];
  if (!side.timed_out) ++clocks.missed;
  side.timed_out = side.defaulting = true;
  tell_of_clock(
      {.game = id_, .clocks = clocks.stored(services_->surroundings.now())}, seat, true,
      fmt::format("Time ran out for {}. The server finishes the turn for them.", seat_name(*scenario_, seat)));
}

void LiveGame::stop_clocks(Viewer seat, std::string_view why) {
  TurnClocks clocks = *clocks_;
  clocks.stopped = true;
  clocks.sides[index(seat)].timed_out = false;
  tell_of_clock({.game = id_, .clocks = clocks.stored(services_->surroundings.now())}, seat, true,
                fmt::format("Time ran out for {}, but {}. The clock is stopped until this turn has been played.",
                            seat_name(*scenario_, seat), why));
}

void LiveGame::play_by_default(Viewer seat) {
  Entry entry = entry_for("order", seat, "");
  OrRefusal<Step> step;
  try {
    entry.input = match_->idle_order(seat).value_or("");
    step = match_->order(seat, entry.input, std::nullopt);
  } catch (const std::exception& error) {
    freeze(loggable(error));
    return finish(frozen_answer());
  }
  if (!step) return stop_clocks(seat, "the rules have no way to finish the turn for them");
  settle_order(std::move(entry), std::move(step), nullptr);
}

void LiveGame::tell_of_clock(Write write, Viewer seat, bool is_public, std::string news) {
  write.entry = entry_for(is_public ? "announcement" : "notice", seat, std::move(news));
  Step step;
  try {
    step = match_->announce(is_public ? Audience::everyone() : Audience::only(seat), write.entry->input);
    record(step, seats_, *write.entry);
  } catch (const std::exception& error) {
    freeze(loggable(error));
    return finish(frozen_answer());
  }
  save(std::move(write), step.next, nullptr, accepted(seat, *step.next));
}

}  // namespace starshell
