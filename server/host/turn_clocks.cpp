#include "host/turn_clocks.hpp"

#include <algorithm>

#include "engine/codec.hpp"
#include "host/seat_orders.hpp"
#include "starshell/v1/view.pb.h"

namespace starshell {

TurnClocks TurnClocks::from(const StoredClocks& stored) {
  TurnClocks clocks;
  Decoder in(stored.state);
  codec::read(in, clocks);
  for (auto& side : clocks.sides) {
    if (side.due_at != 0) side.due_at += stored.outage;
  }
  return clocks;
}

StoredClocks TurnClocks::stored(std::int64_t now) const {
  Encoder out;
  codec::write(out, *this);
  StoredClocks kept{.state = std::move(out).finish(), .saved_at = now};
  const auto no_later_than = [](std::optional<std::int64_t>& time, std::int64_t at) {
    time = std::min(time.value_or(at), at);
  };
  for (const auto& side : sides) {
    if (side.defaulting) {
      no_later_than(kept.remind_at, now);
    } else if (side.due_at != 0) {
      side.reminded ? no_later_than(kept.due_at, side.due_at) : no_later_than(kept.remind_at, side.due_at - warning());
    }
  }
  return kept;
}

void TurnClocks::follow(const Entry& entry, const Match& match, unsigned computer_seats) {
  const std::uint32_t go = match.standing(Viewer::spectator).go;
  const auto is_computer = [&](std::size_t i) { return (computer_seats & seat_bit(viewer_of(side_at(i)))) != 0; };
  for (std::size_t i = 0; i < sides.size(); ++i) {
    SideClock& side = sides[i];
    side.seated = side.seated || is_computer(i) || (entry.kind == "claim" && entry.seat == i);
    if (side.go.value_or(go) == go) continue;
    if (!side.timed_out) {
      missed = 0;
      stopped = false;
    }
    side = {.seated = true};
  }
  if (!std::ranges::all_of(sides, &SideClock::seated)) return;

  for (std::size_t i = 0; i < sides.size(); ++i) {
    SideClock& side = sides[i];
    const auto awaited = match.standing(viewer_of(side_at(i))).awaited;
    const bool to_play = !is_computer(i) && std::ranges::count(awaited, side_at(i)) > 0;
    if (to_play && !side.go) side = {.seated = true, .go = go, .left = turn_seconds};
    const bool runs = to_play && !stopped;
    if (runs && side.due_at == 0) side.due_at = entry.at + std::max(side.left, warning());
    if (!runs && side.due_at != 0) {
      side.left = std::exchange(side.due_at, 0) - entry.at;
      side.defaulting = false;
    }
  }
}

void TurnClocks::show(Viewer viewer, wire::TurnClock& out) const {
  out.set_turn_seconds(static_cast<std::uint32_t>(turn_seconds));
  out.set_stopped(stopped);
  for (std::size_t i = 0; i < sides.size(); ++i) {
    const std::int64_t due_at = sides[i].due_at;
    if (due_at == 0 || !Audience::only(side_at(i)).includes(viewer)) continue;
    if (out.deadline() == 0 || due_at < out.deadline()) out.set_deadline(due_at);
  }
}

}  // namespace starshell
