#include "night/turns.hpp"

#include "common/text.hpp"
#include "engine/turns.hpp"
#include "night/contests.hpp"
#include "night/deployment.hpp"
#include "night/events.hpp"
#include "night/watch.hpp"

namespace starshell::night {
namespace {

// The next figure listed after a dead leader takes over his section.
void replace_leaders(const Setup& setup, State& state, Referee& referee, SideId side) {
  const int figures = static_cast<int>(setup.force(side).figures.size());
  for (auto& fallen : state.pieces) {
    if (fallen.side != side || !fallen.leads || !fallen.gone) continue;
    fallen.leads = false;
    const auto places_after = [&](const Piece& piece) { return (piece.figure - fallen.figure + figures) % figures; };
    Piece* heir = nullptr;
    for (auto& piece : state.pieces) {
      if (piece.side != side || !piece.real() || piece.gone) continue;
      if (figure_of(setup, piece).section != figure_of(setup, fallen).section) continue;
      if (heir == nullptr || places_after(piece) < places_after(*heir)) heir = &piece;
    }
    if (heir == nullptr) continue;
    heir->leads = true;
    referee.tell(Audience::only(side), News::event, "{} takes command.", {state.id_of(*heir)});
  }
}

// The only side with real figures in it, evading ones not counted.
std::optional<SideId> holder_of(const State& state, const Objective& objective) {
  std::optional<SideId> holder;
  for (const auto& piece : state.pieces) {
    if (!piece.at || !piece.real() || piece.evading() || !within(*piece.at, objective.at, objective.radius)) continue;
    if (holder && *holder != piece.side) return std::nullopt;
    holder = piece.side;
  }
  return holder;
}

void count_points(const Setup& setup, State& state, Referee& referee) {
  const Setting& setting = setup.setting;
  std::vector<Score> scores;
  for (const auto side : state.progress.playing) {
    int points = state[side].kills * setting.tables.on(state.scene.night).kill_points;
    std::vector<std::string> reasons{count_of(state[side].kills, "kill")};
    for (const auto& objective : setting.objectives) {
      if (holder_of(state, objective) != side) continue;
      points += objective.points;
      reasons.push_back(fmt::format("holding {} ({})", objective.name, objective.points));
    }
    scores.push_back({side, setting.side(side).name, points, std::move(reasons)});
  }
  finish_on_points(state.progress, referee, std::move(scores));
}

void begin_play_if_ready(const Setup& setup, State& state, Referee& referee) {
  if (!state.progress.awaited.empty()) return;
  state.progress.turn = 1;
  begin_go(setup, state, referee, state.progress.playing.front());
}

void pass_on(const Setup& setup, State& state, Referee& referee, SideId side) {
  Progress& progress = state.progress;
  if (progress.deploying()) {
    std::erase(progress.awaited, side);
    begin_play_if_ready(setup, state, referee);
  } else if (progress.turn == state.last_turn && !progress.after(side)) {
    referee.tell(Audience::everyone(), News::event, "That was the last turn.");
    count_points(setup, state, referee);
  } else if (const auto next = next_to_play(progress, side)) {
    begin_go(setup, state, referee, *next);
  } else {
    count_points(setup, state, referee);
  }
}

// A side that has lost more than half its figures is beaten at once.
void drop_beaten_sides(const Setup& setup, State& state, Referee& referee) {
  for (const auto side : std::vector(state.progress.playing)) {
    if (state.progress.result || losses_of(setup, state, side) <= strength_of(setup, state, side) / 2) continue;
    std::erase(state.progress.playing, side);
    const std::string& name = setup.setting.side(side).name;
    if (const auto& left = state.progress.playing; left.size() == 1) {
      referee.finish(state.progress, {left, fmt::format("Victory for {}: {} lost more than half their figures.",
                                                        setup.setting.side(left.front()).name, name)});
    } else {
      referee.tell(Audience::everyone(), News::notice, "{} lost more than half their figures, and left the table.",
                   {name});
      withdraw(setup, state, referee, side);
    }
  }
}

// What lasts only for a side's turn runs out.
void wind_down(const Setup& setup, State& state, Referee& referee, SideId side) {
  for (auto& piece : state.pieces) {
    if (piece.side != side) continue;
    piece.acted = false;
    if (piece.evasion == Evasion::fading) piece.evasion = Evasion::none;
    if (piece.evasion == Evasion::sneaking) piece.evasion = Evasion::fading;
  }
  state[side].carcass_fired = false;
  std::erase_if(state.scene.carcasses, [&](const Carcass& carcass) {
    if (carcass.side != side || carcass.turn == state.progress.turn) return false;
    referee.tell(Audience::everyone(), News::event, "The carcass at {} burns out.", {setup.setting.text(carcass.at)});
    return true;
  });
}

void settle_the_length(const Setting& setting, State& state, Referee& referee) {
  const auto tonight = [&](int turns) { return setting.turns_on(state.scene.night, turns); };
  const Formula& turns = setting.turns;
  if (turns.count == 0) {
    state.progress.turns = tonight(turns.add);
    referee.tell_with_rolls(Audience::everyone(), News::event, "Conditions: {}. The game lasts {}.",
                            {in_words(state.scene.night),
                             turns.add > 0 ? count_of(state.progress.turns, "turn") : "until you agree on a result"});
    return;
  }
  state.may_end = {tonight(turns.least()), tonight(turns.most())};
  referee.tell_with_rolls(Audience::everyone(), News::event,
                          "Conditions: {}. The game lasts from {} to {} turns; how many is diced in secret.",
                          {in_words(state.scene.night), state.may_end.earliest, state.may_end.latest});
  state.last_turn = tonight(turns.thrown(referee.dice(), "timing", Audience::umpire_alone()));
  referee.tell_with_rolls(Audience::umpire_alone(), News::event, "The last turn will be turn {}.", {state.last_turn});
}

}  // namespace

void begin_game(const Setup& setup, State& state, Referee& referee, const GameOptions& options) {
  const Setting& setting = setup.setting;
  state.scene = {.open = setting.doors};
  for (const auto& lamp : setting.lamps) state.scene.burning.push_back(lamp.lit);
  state.scene.night = setting.night ? *setting.night : roll_for_the_moon(referee.dice(), setting.tables);
  state.shuffled = options.shuffle && !setup.setting.lesson;
  settle_the_length(setting, state, referee);
  set_timetable(setup, state, referee);

  for (const auto side : state.progress.playing) {
    state.sides.push_back({.carcass = setup.force(side).carcass});
    muster(setup, state, referee, side, setup.force(side).first);
    if (std::ranges::any_of(state.pieces, [&](const Piece& piece) { return piece.side == side && !piece.at; })) {
      state.progress.awaited.push_back(side);
    }
  }
  state.contacts.resize(state.pieces.size());
  for (const auto& piece : state.pieces) {
    for (auto& contacts : state.contacts.viewers) {
      if (Audience::only(piece.side).includes(contacts.viewer)) contacts.see(state.id_of(piece), Grade::open, {});
    }
  }
  begin_play_if_ready(setup, state, referee);
}

void begin_go(const Setup& setup, State& state, Referee& referee, SideId side) {
  hand_turn_to(state.progress, referee, side, setup.setting.side(side).name);
  const int oldest_mark = state.progress.turn - setup.setting.tables.on(state.scene.night).last_seen_turns;
  for (auto& contacts : state.contacts.viewers) contacts.drop_marks_before(oldest_mark);
  if (state.proposal && state.proposal->agreed.front() == side) state.proposal.reset();
  if (!setup.setting.manual) replace_leaders(setup, state, referee, side);
  run_timetable(setup, state, referee);
}

void close_free_turn(const Setup& setup, State& state, Referee& referee) {
  for (const auto side : state.progress.playing) wind_down(setup, state, referee, side);
  pass_on(setup, state, referee, state.progress.playing.back());
}

void close_turn(const Setup& setup, State& state, Referee& referee, SideId side) {
  if (state.progress.deploying()) {
    referee.tell(Audience::everyone(), News::event, "Deployed: {}.", {setup.setting.side(side).name});
  }
  if (!setup.setting.free) {
    wind_down(setup, state, referee, side);
  } else if (!state.progress.deploying() && !state.progress.after(side)) {
    return close_free_turn(setup, state, referee);
  }
  pass_on(setup, state, referee, side);
}

void withdraw(const Setup& setup, State& state, Referee& referee, SideId side) {
  Watch watch(setup, state, referee);
  for (const auto& piece : state.pieces) {
    if (piece.side == side) watch.take_off(state.id_of(piece));
  }
  std::erase_if(state.scene.carcasses, [&](const Carcass& carcass) { return carcass.side == side; });
  if (state.progress.awaits(viewer_of(side))) pass_on(setup, state, referee, side);
}

void settle(const Setup& setup, State& state, Referee& referee, const Touched& touched) {
  const auto has_losses = [&](PieceId id) { return state[id].wound == Wound::killed || state[id].men_lost > 0; };
  const bool losses = touched.everything || std::ranges::any_of(touched.pieces, has_losses);
  if (losses && !setup.setting.manual) drop_beaten_sides(setup, state, referee);
  // A side that is beaten takes its pieces and its carcasses with it.
  const Touched everything;
  Watch(setup, state, referee).look_everywhere(losses ? everything : touched);
  take_cues(setup, state, referee);
}

}  // namespace starshell::night
