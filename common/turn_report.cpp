#include "common/turn_report.hpp"

#include <fmt/chrono.h>

#include <algorithm>
#include <optional>
#include <vector>

#include "common/text.hpp"
#include "common/view_words.hpp"

namespace starshell {
namespace {

// The index of the last update that ended a turn of the side's and still stands; 0 if there is none.
std::size_t last_turn_end(std::uint32_t side, std::span<const wire::Update> history) {
  const auto undone = undone_among(history);
  std::size_t end = 0;
  std::optional<std::uint32_t> playing;  // the go that the side is in the middle of
  for (std::size_t i = 0; i < history.size(); ++i) {
    if (!history[i].has_status()) continue;
    const auto& status = history[i].status();
    const bool awaited = std::ranges::find(status.awaited(), side) != status.awaited().end();
    const bool suspended = status.paused() || status.held();
    if (playing && (status.go() != *playing || !(awaited || suspended))) {
      playing.reset();
      if (!undone[i] && !history[i].has_undone_from()) end = i;
    }
    if (awaited) playing = status.go();
  }
  return end;
}

// The index of the update with which the turn last came round to that number; 0 if there is none.
std::size_t start_of_turn(std::uint32_t turn, std::span<const wire::Update> history) {
  const auto undone = undone_among(history);
  for (std::size_t i = 0; turn > 0 && i < history.size(); ++i) {
    if (!undone[i] && history[i].status().turn() >= turn) return i;
  }
  return 0;
}

}  // namespace

std::span<const wire::Update> since_last_turn(const wire::View& view, std::span<const wire::Update> history) {
  while (!history.empty() && history.back().sequence() > view.sequence()) history = history.first(history.size() - 1);
  history = history.last(std::min(history.size(), most_updates_in_report));
  const std::uint32_t turn = view.status().turn();
  return history.subspan(view.seat().has_side() ? last_turn_end(view.seat().side(), history)
                                                : start_of_turn(turn > 2 ? turn - 1 : 0, history));
}

wire::TurnReport turn_report(const wire::View& view, std::span<const wire::Update> history, std::int64_t deadline) {
  wire::TurnReport report;
  *report.mutable_view() = view;
  for (const auto& update : since_last_turn(view, history)) *report.add_updates() = update;
  report.set_deadline(deadline != 0 ? deadline : view.clock().deadline());
  return report;
}

std::string report_title(const wire::View& view) {
  const std::string turn = view.status().has_result() ? "game over" : turn_text(view.status());
  return printable(fmt::format("{}: {}, {}", view.title(), view.seat().name(), turn));
}

std::string utc_text(std::int64_t seconds) {
  constexpr std::int64_t end_of_9999 = 253'402'300'799;
  const std::tm time = fmt::gmtime(std::clamp<std::int64_t>(seconds, 0, end_of_9999));
  return fmt::format("{0:%a} {1} {0:%b %Y, %H:%M} UTC", time, time.tm_mday);
}

}  // namespace starshell
