// Small battles for tests of company-grid, on eight columns of open ground unless a test says otherwise.
#pragma once

#include <fmt/format.h>

#include "support/test_game.hpp"

namespace starshell::company {

using Faces = std::vector<int>;
using testing::HasSubstr;
using testing::Not;

// South attacks, and its bases are numbered from 1 in the order given; north's are numbered from 51.
inline constexpr Viewer south = first_side;
inline constexpr Viewer north = second_side;

inline constexpr const char* by_day = R"(night = "day")";
std::string advanced(int visual_range);
std::string simple(int visual_range);

// Groups are written "C5: 2 rifles, LMG". Tanks make one platoon and the rest another, which if it has no command base
// is given one out of sight in column J.
struct Field {
  std::string conditions;
  std::vector<std::string> southern;
  std::vector<std::string> northern;
  std::map<std::string, char> terrain;
  std::string south_keys;    // more keys for the side
  std::string platoon_keys;  // and for its platoons

  std::string file() const;
  TestGame game() const { return TestGame(file()); }
  // The game once this square has been motivated and has thrown 6 for points.
  TestGame acting(std::string_view square) const;
};

// That many dice showing the face.
inline Faces dice(int count, int face) { return Faces(static_cast<std::size_t>(count), face); }
Faces operator+(Faces first, const Faces& second);

// The names of the bases that a viewer is shown in a square, sorted: "LMG, rifle". "?" is troops only heard.
std::string shown_in(const TestGame& game, Viewer viewer, std::string_view square);
// The squares that a kind of feature covers: "C4 D4".
std::string covered_by(const TestGame& game, Viewer viewer, std::string_view kind);
std::string prompt(const TestGame& game, Viewer viewer);

}  // namespace starshell::company
