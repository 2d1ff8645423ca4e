#include "offline/simulated_game.hpp"

#include "common/text.hpp"
#include "common/wire.hpp"
#include "engine/random.hpp"
#include "engine/witness.hpp"

namespace starshell {
namespace {

// Far more than the longest game takes.
constexpr int most_orders = 5'000'000;

// Compares the truth with what it was at the last look. It reads the wire, and so knows no rule set.
class Onlooker {
 public:
  explicit Onlooker(SimulatedGame& game) : game_(&game) {}

  void look(const Match& match) {
    wire::View view;
    match.view(Viewer::umpire, view);
    game_->turns = std::max(game_->turns, static_cast<int>(view.status().turn()));
    // Deployment moves men between markers, which is no loss.
    if (view.status().phase() == "deployment") return;
    std::map<std::uint32_t, Real> now;
    for (const auto& piece : view.pieces()) {
      if (piece.symbol() == wire::Piece::FALSE_MARKER || piece.has_last_seen()) continue;
      const Real real{piece.side(),
                      piece.has_at() ? std::optional(Point{piece.at().x(), piece.at().y()}) : std::nullopt,
                      piece.symbol() == wire::Piece::REAL_MARKER};
      const auto before = real_.find(piece.id());
      if (before == real_.end()) {
        ++game_->strength[real.side];
      } else {
        if (before->second.hidden && !real.hidden && real.at && !view.status().has_result()) ++game_->spotted[*real.at];
        real_.erase(before);
      }
      now.emplace(piece.id(), real);
    }
    for (const auto& [id, gone] : real_) {
      ++game_->losses[gone.side];
      if (gone.at) ++game_->fell[*gone.at];
    }
    real_ = std::move(now);
  }

 private:
  struct Real {
    std::size_t side = 0;
    std::optional<Point> at;
    bool hidden = false;
  };

  SimulatedGame* game_;
  std::map<std::uint32_t, Real> real_;
};

}  // namespace

OrRefusal<SimulatedGame> simulate_game(const Scenario& scenario, std::span<const Opponent> players, std::uint64_t seed,
                                       bool closely) {
  Random random(seed);
  Seed dice{};
  for (auto& byte : dice) byte = static_cast<std::uint8_t>(random.next());
  SimulatedGame game{.strength = std::vector<int>(players.size()), .losses = std::vector<int>(players.size())};
  Onlooker onlooker(game);
  auto match = begin_witnessed(scenario, {.silent = true}, dice).next;
  for (std::optional<std::uint32_t> go; game.orders < most_orders; ++game.orders) {
    Standing standing = match->standing(Viewer::spectator);
    if (std::exchange(go, standing.go) != standing.go || standing.over || closely) onlooker.look(*match);
    if (standing.over) {
      game.winners = std::move(standing.winners);
      return game;
    }
    const SideId side = standing.awaited.front();
    const Opponent& player = players[index(side)];
    const std::string order = match->advise_as(player, viewer_of(side), random.next()).value_or("");
    if (!player.may(order.substr(0, order.find(' '))))
      return refuse("the computer ordered {}: in this rule set it cannot do without that", quote(order));
    const auto step = match->order(viewer_of(side), order, standing.go);
    if (!step) return refuse("the computer's order {} was refused: {}", quote(order), step.error().reason);
    match = step->next;
  }
  return refuse("it had not ended after {} orders", most_orders);
}

}  // namespace starshell
