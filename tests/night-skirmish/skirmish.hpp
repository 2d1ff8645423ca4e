// Small night games for tests, with every piece placed. Markers 1 to 9 are Red's, 11 to 19 Blue's and 21 to 29 Green's.
#pragma once

#include "support/test_game.hpp"

namespace starshell {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

inline constexpr Viewer red = first_side;
inline constexpr Viewer blue = second_side;
inline constexpr Viewer green = third_side;
inline constexpr Viewer spectator = Viewer::spectator;

// Places are in centimetres.
struct Marker {
  int number = 0;
  double x = 0;
  double y = 0;
  std::string keys;
  bool real = true;
};

// A regular with a musket, called "Man7" after his marker, unless the keys say otherwise.
Marker man(int number, double x, double y, std::string keys = "");
Marker dummy(int number, double x, double y);

// On a table 200 by 100.
struct Skirmish {
  std::vector<Marker> markers;
  std::string ground;  // terrain, lights and objectives
  std::string night = "half-moon";
  std::string conditions;
  bool blind = false;
  bool one_section = false;  // otherwise every man leads himself, and so is always in command
  int carcass = 0;
  int turns = 20;

  std::string text() const;
};

TestGame start(const Skirmish& skirmish);

std::string terrain(std::string_view kind, std::string_view points, std::string_view keys = "");
// A line or an area that runs from the top of the table to the bottom.
std::string line_at(std::string_view kind, double x, std::string_view keys = "");
std::string strip(std::string_view kind, double left, double right);
std::string light(std::string_view kind, double x, double y, std::string_view keys = "");
std::string objective(double x, double y, int points);  // of radius 10

Point cm(double x, double y);
void PrintTo(Point point, std::ostream* out);  // NOLINT(readability-identifier-naming)

// Each of these asks the marker's owner.
bool on_table(const TestGame& game, int marker);
bool spotted(const TestGame& game, int marker);
bool evading(const TestGame& game, int marker);
bool badged(const TestGame& game, int marker, std::string_view badge);
Point where(const TestGame& game, int marker);

// Ends the awaited side's turn; and ends turns until that side is awaited again.
void pass(TestGame& game);
void next_turn(TestGame& game);

// A copy of the game in which the awaited side has given the order.
TestGame after(TestGame game, std::string_view order, const std::vector<int>& faces = {});

// Red's 1 at 20,50 and Blue's 11 `range` to his right, with whatever else the skirmish has. Red has spotted 11, and is
// to play.
TestGame duel(double range, Skirmish skirmish = {}, const std::string& red_keys = "",
              const std::string& blue_keys = "");

// The same at 45 cm, where neither is in the other's sight at half moon, after 11 has wounded 1 heavily.
TestGame heavily_wounded(Skirmish skirmish = {});

std::vector<std::string> labels_of(const TestGame& game, Viewer viewer, Viewer owner);
std::vector<wire::Piece> marks_of(const TestGame& game, Viewer viewer);

}  // namespace starshell
