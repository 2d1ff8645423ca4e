// The course of a game: its start, what opens and closes each turn, and the result.
#include <utility>

#include "common/text.hpp"
#include "company/battle.hpp"
#include "engine/turns.hpp"

namespace starshell::company {
namespace {

int roll_visual_range(Dice& dice, const Setting& setting) {
  const Tables& tables = setting.tables;
  const auto& ranges = setting.night == Night::advanced ? tables.advanced_visual_ranges : tables.simple_visual_ranges;
  return ranges.at(static_cast<std::size_t>(dice.sum({{"darkness", Audience::everyone()}}) - 1));
}

void burn_out(Battle& battle, SideId side, std::vector<Cloud>& clouds, std::string_view what, std::string_view goes,
              std::string_view stays) {
  std::vector<Point> gone;
  std::vector<Point> left;
  for (const auto& cloud : clouds) {
    if (cloud.side != side) continue;
    (battle.referee.dice().test({{"burnout", Audience::everyone()}, battle.tables.burn_out}) ? gone : left)
        .push_back(cloud.at);
  }
  for (const Point square : gone) std::erase(clouds, Cloud{square, side});
  std::vector<std::string> news;
  if (!gone.empty()) news.push_back(fmt::format("{} over {}", goes, in_words(gone)));
  if (!left.empty()) news.push_back(fmt::format("{} over {}", stays, in_words(left)));
  if (news.empty()) return;
  battle.referee.tell_with_rolls(Audience::everyone(), News::event, "The {} {}.", {what, listing(news, "but")});
}

void test_morale(Battle& battle, SideId side) {
  // Every square's losses are counted before any falls back into another.
  std::vector<std::pair<Troops, int>> shaken;
  for (const Point square : battle.squares_of(side)) {
    auto& [troops, losses] = shaken.emplace_back(battle.in(square), 0);
    for (const auto base : troops) losses = std::max(losses, std::exchange(battle.state[base].shaken, 0));
  }
  for (const auto& [troops, losses] : shaken) {
    if (losses == 0) continue;
    const Point square = *battle.state[troops.front()].at;
    const int failures =
        losses - battle.referee.dice().hits({{"morale", Audience::only(side), 6, losses}, battle.tables.morale});
    if (failures == 0) {
      battle.referee.tell_with_rolls(Audience::only(side), News::event, "{} holds steady.", {cell_name(square)});
      continue;
    }
    for (const auto base : troops) battle.state[base].pinned = true;
    battle.referee.tell_with_rolls(battle.watching(square), News::combat, "{} is pinned.", {cell_name(square)});
    if (failures > 1) battle.fall_back(troops);
  }
}

// Those who watch see only the bases in their sight go, and not which platoon they were of.
void break_platoon(Battle& battle, const Platoon& platoon, const Troops& troops) {
  battle.referee.tell_with_rolls(Audience::only(platoon.side), News::combat, "The survivors of {} quit the field.",
                                 {platoon.name});
  const Viewer enemy = viewer_of(enemy_of(platoon.side));
  std::vector<Point> seen;
  for (const auto base : troops) {
    if (battle.state.contacts[enemy][base].shown()) add_once(seen, *battle.state[base].at);
  }
  if (!seen.empty())
    battle.referee.tell(alone(enemy), News::combat, "The enemy in {} break and run.", {in_words(seen)});
  battle.remove(troops);
}

// A platoon under half strength may break. If it stays and has no command base, its least valuable base takes over.
void rally(Battle& battle, const Platoon& platoon) {
  const Audience owner = Audience::only(platoon.side);
  const Troops troops = battle.all([&](PieceId base) { return &platoon_of(battle.setup, base) == &platoon; });
  if (troops.empty()) return;
  if (std::ssize(troops) * 2 < platoon.strength) {
    if (!battle.referee.dice().test({{"platoon", owner}, battle.tables.platoon_morale})) {
      return break_platoon(battle, platoon, troops);
    }
    battle.referee.tell_with_rolls(owner, News::event, "The survivors of {} fight on.", {platoon.name});
  }
  if (platoon.tanks || std::ranges::any_of(troops, [&](PieceId base) { return battle.state[base].leads; })) return;
  const PieceId heir = std::ranges::max(troops, {}, [&](PieceId base) { return battle.profile(base).kind; });
  battle.state[heir].leads = true;
  battle.referee.tell(owner, News::event, "{} takes command of {}.", {heir, platoon.name});
}

void begin_turn(Battle& battle, SideId side) {
  State& state = battle.state;
  if (side == attacker) ++state.progress.turn;
  hand_turn_to(state.progress, battle.referee, side, battle.setting.side(side).name);
  std::erase_if(state.traces, [&](const Trace& trace) {
    return trace.last_seen && *trace.last_seen + battle.tables.last_seen_turns < state.progress.turn;
  });
  for (const auto id : battle.all([&](PieceId base) { return battle.owner(base) == side; })) {
    Base& base = state[id];
    base.pinned = base.spent = base.tried_return_fire = base.tried_opportunity_fire = false;
  }
  burn_out(battle, side, state.sky.smoke, "smoke", "clears", "lingers");
  burn_out(battle, side, state.sky.lights, "light", "dies", "burns on");
  battle.look();
  test_morale(battle, side);
  for (const auto& platoon : battle.setup.platoons) {
    if (platoon.side == side) rally(battle, platoon);
  }
  state.artillery_phase = state.barrages[index(side)] > 0;
}

Score score_of(const Battle& battle, SideId side) {
  Score score{side, battle.setting.side(side).name};
  int losses = 0;
  for (std::size_t i = 0; i < battle.state.bases.size(); ++i) {
    if (!battle.state.bases[i].lost || battle.state.bases[i].excused || battle.owner(piece_at(i)) == side) continue;
    ++losses;
    score.points += battle.tables.points_for(battle.profile(piece_at(i)).kind);
  }
  score.reasons.push_back(fmt::format("{} ({})", count_of(losses, "enemy base"), score.points));
  for (const auto& [name, at] : battle.setting.objectives) {
    if (battle.holder(at) != side) continue;
    score.points += battle.tables.objective_points;
    score.reasons.push_back(
        fmt::format("holding {} ({})", name.empty() ? cell_name(at) : name, battle.tables.objective_points));
  }
  return score;
}

// True if the game goes on.
bool run_down_clock(Battle& battle) {
  int& countdown = battle.state.countdown;
  countdown = std::max(0, countdown - count_down(battle.referee.dice()));
  battle.referee.tell_with_rolls(Audience::everyone(), News::event, "The countdown falls to {}.", {countdown});
  if (countdown > 0) return true;
  finish_on_points(battle.state.progress, battle.referee, {score_of(battle, attacker), score_of(battle, defender)});
  return false;
}

void finish_if_wiped_out(Battle& battle) {
  Progress& progress = battle.state.progress;
  if (progress.deploying() || progress.result) return;
  std::vector<SideId> left = progress.playing;
  std::erase_if(left, [&](SideId side) { return battle.squares_of(side).empty(); });
  if (left.empty()) battle.referee.finish(progress, {{}, "A draw: neither side has a base left."});
  if (left.size() != 1) return;
  battle.referee.finish(progress, {left, fmt::format("Victory for {}: no enemy base is left on the field.",
                                                     battle.setting.side(left.front()).name)});
}

}  // namespace

void begin_game(const Setup& setup, State& state, Referee& referee, const GameOptions& /*options*/) {
  Battle battle(setup, state, referee);
  const Setting& setting = setup.setting;
  state.barrages = setup.barrages;
  state.countdown = setting.tables.countdown;
  if (setting.night != Night::day) {
    state.sky.visual_range = setting.visual_range ? *setting.visual_range : roll_visual_range(referee.dice(), setting);
    referee.tell_with_rolls(Audience::everyone(), News::event, "Night, under the {} rules. Visual range is {}.",
                            {in_words(setting.night), count_of(state.sky.visual_range, "square")});
  }
  state.contacts.resize(setup.bases.size());
  for (const auto& enlisted : setup.bases) {
    const PieceId base = piece_at(state.bases.size());
    state.bases.push_back(
        {.at = enlisted.at, .leads = enlisted.profile.kind == Kind::command, .arrival = ++state.arrivals});
    if (!enlisted.at) add_once(state.progress.awaited, battle.owner(base));
    for (auto& contacts : state.contacts.viewers) {
      if (Audience::only(battle.owner(base)).includes(contacts.viewer)) contacts.see(base, Grade::open, {});
    }
  }
  if (state.progress.awaited.empty()) begin_turn(battle, attacker);
}

void close_turn(Battle& battle, SideId side) {
  State& state = battle.state;
  if (state.progress.deploying()) {
    battle.referee.tell(Audience::everyone(), News::event, "Deployed: {}.", {battle.setting.side(side).name});
    std::erase(state.progress.awaited, side);
    if (state.progress.awaited.empty()) begin_turn(battle, attacker);
    return;
  }
  // A fire marker outlasts a turn only if its square fired in that turn.
  state.sky.fire_markers = std::exchange(state.fired, {});
  state.sky.flames.clear();
  state.revealed.clear();
  if (side == attacker || run_down_clock(battle)) begin_turn(battle, enemy_of(side));
}

// With two sides, the engine ends the game when one resigns.
void withdraw(const Setup& /*setup*/, State& /*state*/, Referee& /*referee*/, SideId /*side*/) {}

void settle(const Setup& setup, State& state, Referee& referee) {
  Battle battle(setup, state, referee);
  finish_if_wiped_out(battle);
  battle.look();
  battle.listen();
}

}  // namespace starshell::company
