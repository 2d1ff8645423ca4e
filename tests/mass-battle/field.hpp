// A small battle for a test, written as the places in which things stand.
#pragma once

#include "support/test_game.hpp"

namespace starshell::mass {

// South moves first and faces north. Its general is 1, and North's is 51; the other characters follow, then the units.
inline constexpr Viewer south = first_side;
inline constexpr Viewer north = second_side;

// `more` is further keys, such as `stands = 2`.
std::string unit(std::string_view troops, std::string_view at, std::string_view more = "");
std::string character(std::string_view rank, std::string_view at);
// A rectangle of terrain, in centimetres.
std::string area(std::string_view kind, int left, int top, int right, int bottom);

// A table 200 cm square. Each army also has enough reserves, in a corner, that one loss does not end the game.
struct Table {
  std::vector<std::string> southern;
  std::vector<std::string> northern;
  std::string weather = "daylight";
  std::vector<std::string> terrain;
  std::vector<std::string> southern_staff{character("general", "100, 125")};
  std::vector<std::string> northern_staff{character("general", "190, 10")};
  std::string more;  // keys for the top of the file
  int turns = 6;
  bool reserves = true;

  std::string file() const;
};

class Battle : public TestGame {
 public:
  explicit Battle(const Table& table, GameOptions options = {}) : TestGame(table.file(), options) {}
  using TestGame::TestGame;

  // The label under which a side is shown the enemy at a place, in millimetres; empty if it is not.
  std::string enemy_at(Viewer side, Point at) const;
  int enemies_seen(Viewer side) const;
  std::string stat(Viewer viewer, std::string_view piece, std::string_view name) const;
  std::string condition(std::string_view name) const;
  std::string score(Viewer side, std::string_view name) const;
  std::string summary(Viewer side, std::string_view order) const { return odds(side, order).summary(); }
  // The side whose turn it is ends it, and the other does nothing.
  void next_turn(Viewer side);
};

// Faces for a pool of dice of which so many succeed, and several pools one after another.
std::vector<int> pool(int dice, int successes);
std::vector<int> then(std::initializer_list<std::vector<int>> pools);

inline const std::vector<int> obeyed{1, 1};

}  // namespace starshell::mass
