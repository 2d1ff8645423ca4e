// Google Benchmark cases for what needs no host: sight, light, moves, odds and pictures.
#include <benchmark/benchmark.h>

#include <map>

#include "bench/drill.hpp"
#include "engine/random.hpp"
#include "geometry/light.hpp"
#include "picture/picture.hpp"
#include "rules/library.hpp"
#include "starshell/v1/session.pb.h"
#include "town.hpp"

namespace starshell::bench {
namespace {

constexpr Viewer first_side = viewer_of(side_at(0));
constexpr Length wood_depth{50};

template <class T>
T granted(OrRefusal<T> value) {
  if (!value) throw std::runtime_error(value.error().reason);
  if constexpr (!std::is_void_v<T>) return std::move(*value);
}

// Kept, because a case is set up afresh for each guess at how often to run it.
std::shared_ptr<const Match> begun(const std::string& scenario) {
  static std::map<std::string, std::shared_ptr<const Match>> games;
  auto& game = games[scenario];
  if (!game) game = granted(library().load({scenario, {}}, "scenario"))->begin({}, {}).next;
  return game;
}

wire::Update update_in(const Told& told) {
  wire::Response response;
  response.ParseFromString(told.response);
  return response.update();
}

// Lines from street corners, each reaching up to `reach` across and down.
std::vector<Segment> lines_in_town(int reach) {
  Random random(4);
  std::vector<Segment> lines;
  for (const auto from : town_crossings()) {
    const Point to = from + Point{random.between(-reach, reach), random.between(-reach, reach)};
    lines.push_back({from, {std::clamp(to.x, 0, town_corner.x), std::clamp(to.y, 0, town_corner.y)}});
  }
  return lines;
}

Ground town_for(const benchmark::State& state) { return {town_corner, town_walls(static_cast<int>(state.range(0)))}; }

// Each round of the benchmark takes the next of these.
template <class T, class Use>
void cycle(benchmark::State& state, const std::vector<T>& all, Use use) {
  std::size_t next = 0;
  while (state.KeepRunning()) {
    benchmark::DoNotOptimize(use(all[next]));
    if (++next == all.size()) next = 0;
  }
}

void sight(benchmark::State& state) {
  const Ground ground = town_for(state);
  cycle(state, lines_in_town(400), [&](Segment line) { return ground.sight(line.from, line.to, {}, wood_depth); });
}

void light_on_a_point(benchmark::State& state) {
  const Ground ground = town_for(state);
  cycle(state, lines_in_town(140),
        [&](Segment line) { return shines_on({line.from, {200}}, line.to, ground, {}, wood_depth); });
}

void light_outline(benchmark::State& state) {
  const Ground ground = town_for(state);
  cycle(state, town_crossings(), [&](Point at) { return outline({at, {200}}, ground, {}, wood_depth); });
}

// The order is read and resolved, every view is brought up to date, and the state is encoded for the store.
std::string resolved(const Match& match, Viewer side, const std::string& order) {
  return granted(match.order(side, order, {})).next->save_since(match);
}

void move_in_town(benchmark::State& state, bool blind) {
  const auto match = begun(town_scenario(static_cast<int>(state.range(0)), blind));
  const auto moves = town_moves(50);
  const auto finds_something = [&](const std::string& move) {
    const auto update = update_in(granted(match->order(first_side, move, {})).told.front());
    return std::ranges::count(update.reports(), wire::Report::SIGHTING, &wire::Report::kind) > 0;
  };
  state.counters["percent_with_sightings"] = 2.0 * static_cast<double>(std::ranges::count_if(moves, finds_something));
  // Whole batches, since the moves differ in cost.
  while (state.KeepRunningBatch(std::ssize(moves))) {
    for (const auto& move : moves) benchmark::DoNotOptimize(resolved(*match, first_side, move));
  }
}

struct Played {
  Viewer side{};
  std::string order;
  std::shared_ptr<const Match> before;
  bool spots = false;
};

std::vector<Played> whole_drill() {
  constexpr int turns = 20;
  Drill drill(turns, 0);
  auto match = begun(Drill::scenario(turns));
  std::array<wire::View, 2> views;
  for (const std::size_t side : {0U, 1U}) match->view(viewer_of(side_at(side)), views[side]);
  std::vector<Played> played;
  while (!drill.over()) {
    const auto [side, text] = drill.next_order();
    const Step step = granted(match->order(viewer_of(side_at(side)), text, {}));
    for (const auto& told : step.told) {
      if (is_side(told.viewer)) apply_update(update_in(told), views.at(index(told.viewer)));
    }
    const int before = drill.turned_over();
    drill.follow(views.at(side));
    played.push_back({viewer_of(side_at(side)), text, std::exchange(match, step.next), drill.turned_over() > before});
  }
  return played;
}

void move_with_spotting(benchmark::State& state) {
  auto moves = whole_drill();
  std::erase_if(moves, [](const Played& move) { return !move.spots; });
  cycle(state, moves, [](const Played& move) { return resolved(*move.before, move.side, move.order); });
}

void order_and_save(benchmark::State& state) {
  const auto drill = whole_drill();
  while (state.KeepRunningBatch(std::ssize(drill))) {
    auto match = drill.front().before;
    for (const auto& played : drill) {
      const auto before = std::exchange(match, granted(match->order(played.side, played.order, {})).next);
      benchmark::DoNotOptimize(match->save_since(*before));
    }
  }
}

// What taking a seat costs.
void whole_view(benchmark::State& state) {
  const auto match = begun(Drill::scenario(20));
  while (state.KeepRunning()) {
    wire::View view;
    match->view(first_side, view);
    benchmark::DoNotOptimize(view.SerializeAsString());
  }
}

// Two men who have spotted each other.
constexpr const char* duel = R"(
title = "Duel"
rules = "night-skirmish"
turns = 2
conditions = { night = "half-moon" }
table = { width = 60, height = 60 }
sides = [
  { id = "west", sections = [{ figures = [{ name = "Abel", weapon = "musket", at = [26, 30] }] }] },
  { id = "east", sections = [{ figures = [{ name = "Brack", weapon = "musket", at = [34, 30] }] }] },
])";

void odds(benchmark::State& state, const char* order) {
  const auto match = begun(duel);
  while (state.KeepRunning()) {
    wire::Odds answer;
    granted(match->odds(first_side, order, answer));
    benchmark::DoNotOptimize(answer);
  }
}

void draw_map(benchmark::State& state, picture::Format format) {
  wire::TurnReport report;
  const auto match = begun(granted(library().shipped("old-mill")));
  granted(match->order(first_side, "deploy auto", {})).next->view(first_side, *report.mutable_view());
  while (state.KeepRunning()) benchmark::DoNotOptimize(picture::draw(report, format));
}

void with_walls(benchmark::internal::Benchmark* of) { of->ArgName("walls")->Arg(500)->Arg(5'000)->Arg(50'000); }

// A scenario's lines may have 40,000 points in all, so 50,000 walls cannot be played on.
void with_playable_walls(benchmark::internal::Benchmark* of) {
  of->ArgName("walls")->Arg(500)->Arg(3'000)->Arg(5'000)->Arg(30'000)->Unit(benchmark::kMicrosecond);
}

BENCHMARK(sight)->Apply(with_walls);
BENCHMARK(light_on_a_point)->Apply(with_walls);
BENCHMARK(light_outline)->Apply(with_walls)->Unit(benchmark::kMicrosecond);
BENCHMARK(move_with_spotting)->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(move_in_town, markers, false)->Apply(with_playable_walls);
BENCHMARK_CAPTURE(move_in_town, blind, true)->Apply(with_playable_walls);
BENCHMARK(order_and_save)->Unit(benchmark::kMicrosecond);
BENCHMARK(whole_view)->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(odds, shoot, "shoot Brack with Abel")->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(odds, charge, "charge Brack with Abel")->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(draw_map, png, picture::Format::png)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(draw_map, svg, picture::Format::svg)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace starshell::bench
