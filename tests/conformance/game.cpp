#include "game.hpp"

#include <stdexcept>

#include "rules/library.hpp"

namespace starshell::conformance {
namespace {

constexpr int most_orders = 20'000;
constexpr int most_refusals_running = 200;

}  // namespace

std::vector<Fixture> fixtures() {
  std::vector<Fixture> all;
  for (const auto& name : library().shipped_names()) {
    all.push_back({load(shipped(name))->billing().rules, name, [name](Random&) { return shipped(name); }, true});
  }
  for (const auto& rules : rule_sets()) {
    for (const auto& kind : rules.twins()) {
      all.push_back({rules.name, kind.name, [kind](Random& random) { return kind.make(random).scenarios[0]; }});
    }
  }
  return all;
}

Game::Game(std::shared_ptr<const Scenario> scenario, GameOptions options, const Seed& dice, Random& random)
    : scenario_(std::move(scenario)), options_(options), dice_(dice), random_(random), match_(begun(options)) {
  for (const auto seat : seats_at(*scenario_)) players_.emplace_back(*match_, seat);
  if (options.umpire) players_.emplace_back(*match_, Viewer::umpire);
}

std::shared_ptr<const Match> Game::begun(GameOptions options) const {
  auto match = scenario_->begin(options, dice_).next;
  for (const auto seat : seats_at(*scenario_)) {
    if (is_side(seat)) match = match->claim(seat, contribution_of(seat)).next;
  }
  return match;
}

Turn Game::play_one() {
  if (++orders_ > most_orders) throw std::runtime_error("The game does not end.");
  for (int tries = 0; tries < most_refusals_running; ++tries) {
    const auto& status = players_.front().view().status();
    ensure(in_judgement() || !status.awaited().empty(), "nobody is awaited in a running game");
    const Player& player = in_judgement() ? players_.back() : players_.at(any_of(status.awaited(), random_));
    last_order_ = in_judgement() ? "finish" : player.order(*match_, random_);
    OrRefusal<Step> step;
    try {
      step = match_->order(player.seat(), last_order_, player.view().status().go());
    } catch (const BrokenInvariant& broken) {
      throw std::runtime_error(fmt::format("\"{}\" breaks an invariant: {}", last_order_, broken.what()));
    }
    if (!step) continue;
    for (auto& listener : players_) listener.hear(*step);
    return {std::exchange(match_, step->next), player.seat(), last_order_, std::move(*step)};
  }
  throw std::runtime_error("Nobody can find a legal order.");
}

}  // namespace starshell::conformance
