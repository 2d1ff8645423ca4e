// A small battle for a test: a table a metre square, on which the first side attacks from the west.
#pragma once

#include "support/test_game.hpp"

namespace starshell::indochina_test {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

inline constexpr Viewer us = first_side;
inline constexpr Viewer them = second_side;

// Each side's stands are one platoon: ours from 1 and theirs from 51. Each also has a hidden squad in a far corner, so
// that a death does not end the game. The wind blows east unless the conditions say otherwise.
struct Field {
  std::string ours;
  std::string theirs;
  std::string terrain;
  std::string conditions;
  std::string their_works;  // more keys of the second side
  bool they_react = false;  // at will; otherwise only within a base
  bool we_are_viet_minh = false;
  std::string objectives;

  std::string file() const;
  TestGame game(GameOptions options = {}) const { return TestGame(file(), options); }
};

// `{ type = "rifles", at = [10, 50], ... },`
std::string stand(std::string_view type, double x, double y, std::string_view more = "");
// A rectangle called "Wood" or the like.
std::string patch(std::string_view kind, int left, int top, int right, int bottom);

bool has_initiative(const TestGame& game, Viewer side);
// The features of a viewer's scene that are of this kind.
std::vector<wire::Feature> features(const TestGame& game, Viewer viewer, std::string_view kind);
// The percentage for each outcome and each total.
std::map<std::string, std::string> percentages(const TestGame& game, Viewer side, std::string_view order);

}  // namespace starshell::indochina_test
