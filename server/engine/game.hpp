// The engine's own Scenario and Match: a Position, and the ledger of what lies outside the rules.
#pragma once

#include "engine/ledger.hpp"
#include "engine/position.hpp"
#include "engine/referee.hpp"

namespace starshell {

class Game;

class LoadedScenario final : public Scenario, public std::enable_shared_from_this<LoadedScenario> {
 public:
  LoadedScenario(Programme programme, std::shared_ptr<const Opening> opening);

  const Billing& billing() const override { return programme_.billing; }
  const ScenarioFiles& files() const override { return programme_.files; }
  Step begin(GameOptions options, const Seed& seed) const override { return start(options, seed, false); }
  std::shared_ptr<const Match> resume(std::string_view saved) const override;

  Step start(GameOptions options, const Seed& seed, bool witnessed) const;
  std::shared_ptr<const Game> restore(std::string_view saved) const;
  const Opening& opening() const { return *opening_; }
  const Grammar& grammar(Viewer viewer, bool umpired) const;
  // Whether the rule set lets a side use this verb out of turn.
  bool is_any_time(std::string_view verb) const;
  const std::string& briefing(SideId side) const { return programme_.briefings[index(side)]; }

  std::span<const Viewer> viewers(bool umpired) const {
    return std::span(viewers_).first(viewers_.size() - (umpired ? 0 : 1));
  }
  std::span<const Viewer> listening(const Ledger& ledger) const {
    return ledger.silent ? std::span<const Viewer>{} : viewers(ledger.umpire || ledger.witnessed);
  }

  std::string name_of(Viewer viewer) const;
  std::string name_of(SideId side) const { return name_of(viewer_of(side)); }
  std::string names_of(std::span<const SideId> sides) const;
  OrRefusal<SideId> side_called(std::string_view words) const;

 private:
  Programme programme_;
  std::shared_ptr<const Opening> opening_;
  Grammar alone_;    // a player's, with no umpire
  Grammar umpired_;  // a player's, with one
  Grammar umpires_;
  std::vector<Viewer> viewers_;
};

class Game final : public Match {
 public:
  Game(std::shared_ptr<const LoadedScenario> scenario, Ledger ledger, Position::Pointer position)
      : scenario_(std::move(scenario)), ledger_(std::move(ledger)), position_(std::move(position)) {}

  OrRefusal<Step> order(Viewer viewer, std::string_view text, std::optional<std::uint32_t> go) const override;
  OrRefusal<Step> order_with(const Past& past, Viewer viewer, std::string_view text,
                             std::optional<std::uint32_t> go) const override;
  Step claim(Viewer viewer, std::string_view contribution) const override;
  Step announce(Audience audience, std::string_view text) const override;

  Standing standing(Viewer viewer) const override;
  std::uint64_t sequence(Viewer viewer) const override { return ledger_.sequences[index(viewer)]; }
  std::string dice_commitment() const override { return ledger_.dice.commitment(); }

  void view(Viewer viewer, wire::View& out) const override;
  void offers(Viewer viewer, wire::Offers& out) const override;
  OrRefusal<void> odds(Viewer viewer, std::string_view text, wire::Odds& out) const override;
  std::optional<std::string> advise(Viewer viewer, std::uint64_t random_seed) const override {
    return advise_as({}, viewer, random_seed);
  }
  std::optional<std::string> advise_as(const Opponent& opponent, Viewer viewer,
                                       std::uint64_t random_seed) const override;
  std::optional<std::string> idle_order(Viewer viewer) const override;
  void areas(Viewer viewer, std::optional<std::uint32_t> piece, wire::Areas& out) const override;
  std::string save() const override;
  std::string save_since(const Match& earlier) const override;

  const LoadedScenario& scenario() const { return *scenario_; }
  const Ledger& ledger() const { return ledger_; }
  const Position::Pointer& position() const { return position_; }

  // The board, pieces, features and status.
  void show(Viewer viewer, wire::View& out) const;
  void show_status(Viewer viewer, wire::Status& out) const;

 private:
  friend class Act;

  const Progress& progress() const { return position_->progress(); }
  std::vector<SideId> awaited(Viewer viewer) const;
  bool awaits(Viewer viewer) const;
  std::string prompt(Viewer viewer) const;
  std::vector<Offer> on_offer(Viewer viewer) const;

  std::shared_ptr<const LoadedScenario> scenario_;
  Ledger ledger_;
  Position::Pointer position_;  // null only in the game from which the first step is taken
};

}  // namespace starshell
