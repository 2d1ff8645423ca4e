// One step of a game in the making: a copy of its ledger, the position that it leads to, and what each viewer is to be
// told.
#pragma once

#include "engine/game.hpp"

namespace starshell {

class Act {
 public:
  // `recorded` faces stand in for the game's own dice.
  explicit Act(const Game& before, const Past* past = nullptr, Faces* recorded = nullptr);
  Act(const Act&) = delete;
  Act& operator=(const Act&) = delete;

  const LoadedScenario& scenario() const { return before_.scenario(); }
  const Position& position() const { return *position_; }
  const Progress& progress() const { return position_->progress(); }
  Ledger& ledger() { return ledger_; }

  void tell(Audience audience, News kind, std::string_view text);

  using Change = std::function<OrRefusal<Position::Pointer>(Referee&)>;

  // How a change is to be played.
  struct Manner {
    std::span<const Thrown> kept;  // its first rolls, already settled
    bool may_hold = false;
    bool is_final = false;  // a result stands at once, even with an umpire
  };

  // Makes a change to the position, as an order that can be rewound. If it is held, nothing changes yet.
  OrRefusal<void> change(Viewer by, std::string_view text, const Change& make, const Manner& manner);

  // Plays one of the rule set's orders for a side that is awaited.
  OrRefusal<void> play(SideId side, std::string_view text, std::span<const Phrase> readings, const Manner& manner);
  OrRefusal<void> play(SideId side, std::string_view text, const Manner& manner);

  // New natural faces for a roll.
  std::vector<int> throw_again(const Thrown& roll);

  // Stops an order until the umpire has ruled on it.
  void hold(HeldOrder order);

  // The step has changed the table itself. Whoever can tell is told, with the reason.
  void mark_as_ruling(std::string reason);

  // The orders that still stand, latest first, back to and including the first that `wanted` accepts.
  struct Undoing {
    std::vector<Played> orders;
    std::shared_ptr<const Game> before;  // the game as the earliest of them found it
  };
  // None if there is no such order. Throws PastNeeded if this act has no past.
  OrRefusal<std::optional<Undoing>> look_back(const std::function<bool(const Played&)>& wanted) const;

  // Takes those orders back. Each viewer who knew of any is told, after `why`, which of its own reports is the first
  // undone.
  void rewind(const Undoing& undoing, std::string_view why);

  Step finish() &&;

 private:
  void let_offers_lapse();
  void show_changes(const Game& after, Viewer viewer, wire::Update& update);
  void label_rolls_for_the_umpire();

  const Game& before_;
  const Past* past_;
  Ledger ledger_;
  Position::Pointer position_;
  std::uint64_t position_step_;  // the step at which `position_` was stored, unless this act has changed it since
  CommittedFaces committed_;
  Faces& natural_;
  Reports reports_;
  bool compare_whole_views_ = false;
  std::optional<std::string> ruling_reason_;
  std::array<std::optional<std::uint64_t>, max_viewers> undone_from_;
};

// The orders of each kind of seat, other than the rule set's own.
std::vector<Verb> table_talk_verbs(bool umpired);
std::vector<Verb> umpires_verbs();
bool is_table_talk(std::string_view verb);

OrRefusal<void> may_play(const LoadedScenario& scenario, const Ledger& ledger, const Progress& progress, SideId side);

OrRefusal<void> obey_player(Act& act, SideId side, std::string_view text, std::span<const Phrase> readings,
                            std::optional<std::uint32_t> go);
OrRefusal<void> obey_umpire(Act& act, std::string_view text, const Phrase& phrase);

// Parts of the last. The first gives nothing if the order is not about dice.
std::optional<OrRefusal<void>> rule_on_dice(Act& act, const Phrase& phrase);
OrRefusal<void> rule_on_the_table(Act& act, std::string_view text, const Phrase& phrase);

// ", because it is raining", or nothing.
std::string because(const Phrase& phrase);

}  // namespace starshell
