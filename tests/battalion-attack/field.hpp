// A small battle for a test, written as the hexes in which things stand.
#pragma once

#include "common/cells.hpp"
#include "support/test_game.hpp"

namespace starshell::battalion {

inline constexpr Viewer british = first_side;
inline constexpr Viewer germans = second_side;

// Eight hexes by six, with no barrage. Each company is a list of hexes, or a number of platoons yet to be placed.
struct Ground {
  std::vector<std::string> attackers;
  std::vector<std::string> defenders;
  std::string false_markers;
  std::string machine_gun;
  std::string woods;
  std::string conditions;
  int british_losses = 0;
  int german_losses = 0;
  char sign = 'w';  // with which the woods are drawn

  std::string file() const;
};

class Battle : public TestGame {
 public:
  explicit Battle(const Ground& ground, GameOptions options = {}, std::uint64_t seed = 1)
      : TestGame(ground.file(), options, seed) {}
  using TestGame::TestGame;

  std::optional<wire::Piece> in(Viewer viewer, std::string_view hex) const;
  // One of a side's figures as a viewer is shown it; empty if it is not.
  std::string stat(Viewer viewer, Viewer side, std::string_view name) const;
  // The side whose turn it is ends it, and the other does nothing.
  void next_turn(Viewer side);
};

}  // namespace starshell::battalion
