// A game for a test of the rules: made from scenario text, played by typed orders with chosen dice, and seen only
// through the wire.
#pragma once

#include <gmock/gmock.h>

#include <map>

#include "common/wire.hpp"
#include "engine/match.hpp"

namespace starshell {

inline constexpr Viewer first_side = viewer_of(side_at(0));
inline constexpr Viewer second_side = viewer_of(side_at(1));
inline constexpr Viewer third_side = viewer_of(side_at(2));
inline constexpr Viewer the_umpire = Viewer::umpire;

// The mistakes in a scenario called "test.toml" and its house rules, "club.toml"; empty if they are sound.
std::string mistakes_in(std::string_view scenario, std::string_view house_rules = {});

// Whatever goes wrong here throws, and so fails the test with its reason. Copy one to try two futures.
class TestGame {
 public:
  explicit TestGame(std::string_view scenario, GameOptions options = {}, std::uint64_t seed = 1,
                    std::string_view house_rules = {});

  // The order must be accepted and draw exactly these faces. Returns what the orderer is told.
  std::string play(Viewer side, std::string_view order, const std::vector<int>& faces = {});
  // The same with the game's own dice.
  std::string roll(Viewer side, std::string_view order);
  // Empty if the order would be accepted. Nothing is played.
  std::string refusal(Viewer side, std::string_view order) const;

  // The last order's reports and rolls, one to a line, and the bytes that carried them.
  std::string told(Viewer viewer) const;
  std::string bytes(Viewer viewer) const;
  wire::Update update(Viewer viewer) const;

  wire::View view(Viewer viewer) const;
  // By label or name. Marks of lost pieces are not found.
  std::optional<wire::Piece> piece(Viewer viewer, std::string_view called) const;
  Point place(Viewer viewer, std::string_view called) const;
  bool has_badge(Viewer viewer, std::string_view called, std::string_view badge) const;

  wire::Odds odds(Viewer side, std::string_view order) const;
  // The fraction for each outcome and each total.
  std::map<std::string, std::string> chances(Viewer side, std::string_view order) const;

  const Match& match() const { return *last().next; }

 private:
  std::string adopt(Viewer side, std::string_view order, OrRefusal<Step> step);

  struct Steps : Past {
    std::vector<Step> steps;
    Recalled step(std::uint64_t number) const override;
  };

  const Step& last() const { return past_.steps.back(); }

  Steps past_;
};

}  // namespace starshell
