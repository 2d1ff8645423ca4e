#include "offline/balance.hpp"

#include <cmath>

#include "common/text.hpp"

namespace starshell {
namespace {

double mean_of(std::int64_t total, int games) { return static_cast<double>(total) / games; }

double mean_turns(const Balance& balance) {
  std::int64_t turns = 0;
  for (const auto& [length, count] : balance.lengths) turns += std::int64_t{length} * count;
  return mean_of(turns, balance.games);
}

}  // namespace

Interval confidence(int successes, int trials) {
  constexpr double z = 1.959964;
  const double n = trials;
  const double middle = (successes + z * z / 2) / (n + z * z);
  const double half = z * std::sqrt(successes * (n - successes) / n + z * z / 4) / (n + z * z);
  return {std::max(0.0, 100 * (middle - half)), std::min(100.0, 100 * (middle + half))};
}

void Balance::add(const SimulatedGame& game) {
  ++games;
  draws += game.winners.empty() ? 1 : 0;
  orders += game.orders;
  ++lengths[game.turns];
  for (const auto side : game.winners) ++wins[index(side)];
  for (std::size_t side = 0; side < wins.size(); ++side) {
    strength[side] += game.strength[side];
    losses[side] += game.losses[side];
  }
  for (const auto& [place, count] : game.spotted) spotted[place] += count;
  for (const auto& [place, count] : game.fell) fell[place] += count;
}

std::string Balance::text(const Billing& billing, std::uint64_t seed) const {
  std::string out = fmt::format("{}: {}, {} orders, seed {}\n", billing.title, count_of(games, "game"), orders, seed);
  const auto row = [&](std::string_view name, int count) {
    const auto [low, high] = confidence(count, games);
    return fmt::format("  {:<12} {:>6} {:>5.1f} %   ({:.1f} to {:.1f})", name, count, 100 * mean_of(count, games), low,
                       high);
  };
  for (std::size_t side = 0; side < wins.size(); ++side) {
    out += fmt::format("{:<48} loses {:.1f} of {:.3g}\n", row(billing.sides[side].id, wins[side]),
                       mean_of(losses[side], games), mean_of(strength[side], games));
  }
  return out + fmt::format("{}\nThe brackets are 95 % confidence intervals. A game lasts {:.1f} turns ({} to {}).\n",
                           row("draws", draws), mean_turns(*this), lengths.begin()->first, lengths.rbegin()->first);
}

// A side's id is letters, digits, "-" and "_", so nothing here needs escaping.
std::string Balance::json(const Billing& billing, std::uint64_t seed) const {
  std::string sides;
  for (std::size_t side = 0; side < wins.size(); ++side) {
    const auto [low, high] = confidence(wins[side], games);
    sides += fmt::format(R"({}"{}":{{"wins":{},"low":{:.2f},"high":{:.2f},"losses":{:.3f},"strength":{:.3f}}})",
                         side == 0 ? "" : ",", billing.sides[side].id, wins[side], low, high,
                         mean_of(losses[side], games), mean_of(strength[side], games));
  }
  return fmt::format(
             R"({{"games":{},"seed":{},"orders":{},"draws":{},"turns":{{"mean":{:.3f},"least":{},"most":{}}},"sides":{{{}}}}})",
             games, seed, orders, draws, mean_turns(*this), lengths.begin()->first, lengths.rbegin()->first, sides) +
         "\n";
}

}  // namespace starshell
