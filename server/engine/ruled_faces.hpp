// Dice under an umpire. The natural faces are always drawn; his rulings are laid over them, and marked.
#pragma once

#include <optional>

#include "engine/faces.hpp"

namespace starshell {

// "next spot roll 8 3".
struct Fix {
  int number = 0;
  std::optional<SideId> side;  // whose orders; none for any
  std::string purpose;         // empty for any
  std::vector<int> faces;      // those not yet used
  std::string reason;
};
BOOST_DESCRIBE_STRUCT(Fix, (), (number, side, purpose, faces, reason))

// What the umpire has laid down for rolls to come.
struct DiceRulings {
  std::vector<Fix> fixes;
  int fixes_made = 0;
  std::vector<std::string> holds;  // purposes, "all" or "orders"

  bool holding(std::string_view what) const;
};
BOOST_DESCRIBE_STRUCT(DiceRulings, (), (fixes, fixes_made, holds))

// Thrown through the rules to stop an order at a roll. The order is resolved again from its start later, so the rules
// need no suspended state.
struct HeldAtRoll : std::exception {};

class RuledFaces final : public Faces {
 public:
  // `kept` are the order's first rolls, already settled. It is held only if there is a `side` to hold.
  RuledFaces(Faces& natural, DiceRulings& rulings, std::optional<SideId> side, bool may_hold,
             std::span<const Thrown> kept)
      : natural_(natural), rulings_(rulings), side_(side), may_hold_(may_hold), kept_(kept) {}

  int draw(Audience audience, int sides) override { return natural_.draw(audience, sides); }
  Thrown roll(const Question& question) override;

  // Every roll so far. After HeldAtRoll the last is the one that is held, and `held_text` describes it.
  const std::vector<Thrown>& thrown() const { return thrown_; }
  const std::string& held_text() const { return held_text_; }

 private:
  void apply_fixes(Thrown& thrown);

  Faces& natural_;
  DiceRulings& rulings_;
  std::optional<SideId> side_;
  bool may_hold_;
  std::span<const Thrown> kept_;
  std::vector<Thrown> thrown_;
  std::string held_text_;
};

}  // namespace starshell
