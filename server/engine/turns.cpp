#include "engine/turns.hpp"

#include "common/text.hpp"

namespace starshell {

std::optional<SideId> next_to_play(Progress& progress, SideId side) {
  if (const auto next = progress.after(side)) return next;
  if (progress.turn == progress.turns) return std::nullopt;
  ++progress.turn;
  return progress.playing.front();
}

void hand_turn_to(Progress& progress, Referee& referee, SideId side, std::string_view name) {
  progress.hand_to(side);
  const std::string of_all = progress.turns > 0 ? fmt::format(" of {}", progress.turns) : "";
  referee.tell(Audience::everyone(), News::turn, "Turn {}{}: {}.", {progress.turn, of_all, name});
}

void finish_on_points(Progress& progress, Referee& referee, std::vector<Score> scores) {
  for (const auto& score : scores) {
    referee.tell(Audience::everyone(), News::event, "{}: {} for {}.",
                 {score.name, count_of(score.points, "point"), listing(score.reasons, "and")});
  }
  std::ranges::sort(scores, std::greater{}, &Score::points);
  const Score& best = scores[0];
  const std::string points = count_of(best.points, "point");
  if (best.points == scores[1].points) {
    referee.finish(progress, {{}, fmt::format("A draw, at {} each.", points)});
  } else {
    referee.finish(progress,
                   {{best.side}, fmt::format("Victory for {}, by {} to {}.", best.name, points, scores[1].points)});
  }
}

}  // namespace starshell
