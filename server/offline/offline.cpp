#include "offline/offline.hpp"

#include <filesystem>

#include "common/file.hpp"
#include "common/text.hpp"
#include "engine/random.hpp"

namespace starshell {
namespace {

// Far more than the longest game takes.
constexpr int most_orders = 5'000'000;

OrRefusal<std::string> read_scenario(const Library& library, const std::string& file_or_name) {
  std::error_code ignored;
  if (!std::filesystem::exists(file_or_name, ignored)) return library.shipped(file_or_name);
  return read_file(file_or_name, max_scenario_bytes);
}

std::shared_ptr<const Scenario> load(const Library& library, const std::string& file_or_name) {
  auto scenario = read_scenario(library, file_or_name).and_then([&](std::string text) {
    return library.load({std::move(text), {}}, file_or_name);
  });
  if (!scenario) fmt::print(stderr, "{}\n", scenario.error().reason);
  return scenario.value_or(nullptr);
}

OrRefusal<Standing> play_out(const Scenario& scenario, Random& random, std::int64_t& orders) {
  Seed seed{};
  for (auto& byte : seed) byte = static_cast<std::uint8_t>(random.next());
  auto match = scenario.begin({.silent = true}, seed).next;
  for (int given = 0; given < most_orders; ++given, ++orders) {
    Standing standing = match->standing(Viewer::spectator);
    if (standing.over) return standing;
    const Viewer viewer = viewer_of(standing.awaited.front());
    const std::string order = match->advise(viewer, random.next()).value_or("");
    const auto step = match->order(viewer, order, standing.go);
    if (!step) return refuse("the computer's order {} was refused: {}", quote(order), step.error().reason);
    match = step->next;
  }
  return refuse("it had not ended after {} orders", most_orders);
}

}  // namespace

int check_scenario(const Library& library, const std::string& file_or_name) {
  const auto scenario = load(library, file_or_name);
  if (!scenario) return 1;
  const Billing& billing = scenario->billing();
  std::vector<std::string> sides;
  sides.reserve(billing.sides.size());
  for (const auto& side : billing.sides) sides.push_back(side.name);
  fmt::print("\"{}\" is sound: {}, for {}.\n", billing.title, billing.rules, listing(sides, "and"));
  return 0;
}

int simulate(const Library& library, const std::string& file_or_name, int games, std::uint64_t seed) {
  const auto scenario = load(library, file_or_name);
  if (!scenario) return 1;
  const auto& sides = scenario->billing().sides;
  std::vector<int> wins(sides.size());
  int draws = 0;
  std::int64_t orders = 0;
  Random seeds(seed);
  for (int game = 1; game <= games; ++game) {
    Random random(seeds.next());
    OrRefusal<Standing> end = Standing{};
    try {
      end = play_out(*scenario, random, orders);
    } catch (const BrokenInvariant& broken) {
      end = refuse("an invariant broke: {}", broken.what());
    }
    if (!end) {
      fmt::print(stderr, "Game {} of seed {} failed: {}\n", game, seed, end.error().reason);
      return 1;
    }
    for (const auto side : end->winners) ++wins[index(side)];
    if (end->winners.empty()) ++draws;
  }

  fmt::print("{}: {}, {} orders, seed {}\n", scenario->billing().title, count_of(games, "game"), orders, seed);
  const auto print_row = [&](std::string_view name, int count) {
    const auto per_thousand = (std::int64_t{count} * 1000 + games / 2) / std::max(games, 1);
    fmt::print("  {:<12} {:>6} {:>3}.{} %\n", name, count, per_thousand / 10, per_thousand % 10);
  };
  for (std::size_t side = 0; side < sides.size(); ++side) print_row(sides[side].id, wins[side]);
  print_row("draws", draws);
  return 0;
}

}  // namespace starshell
