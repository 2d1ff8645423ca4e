// The night game that the tests of the umpire's orders are played on.
#pragma once

#include "support/test_game.hpp"

namespace starshell {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

inline constexpr Viewer red = first_side;
inline constexpr Viewer blue = second_side;

// Half moon: a Spot at 30 cm needs 8, and at 15 cm 7. Nobody starts within the spot radius of an enemy.
inline TestGame small_night(bool umpire = true, std::string_view concealment = "markers", Point decoy = {1100, 800}) {
  return TestGame(fmt::format(R"(
    title = "Test"
    rules = "night-skirmish"
    turns = 2
    table = {{ width = 120, height = 90 }}
    conditions = {{ night = "half-moon", concealment = "{}" }}
    terrain = [{{ kind = "wall", name = "Long wall", points = [[100, 0], [100, 30]] }}]
    lights = [{{ kind = "campfire", name = "Fire", at = [20, 80] }}]
    [[sides]]
    id = "red"
    false_markers = [{{ marker = 4, at = [10, 55] }}]
    [[sides.sections]]
    figures = [{{ name = "Ash", marker = 1, at = [10, 40] }}, {{ name = "Young Birch", marker = 2, at = [10, 45] }},
               {{ name = "Cedar", marker = 3, at = [10, 50] }}]
    [[sides]]
    id = "blue"
    false_markers = [{{ marker = 24, at = [{}] }}]
    [[sides.sections]]
    figures = [{{ name = "Xan", marker = 21, at = [40, 40] }}, {{ name = "Yew", marker = 22, at = [110, 10] }},
               {{ name = "Zed", marker = 23, at = [110, 25] }}]
  )",
                              concealment, to_text(decoy)),
                  {.umpire = umpire});
}

// The umpire's number for the last order.
inline std::string last_order_number(const TestGame& game) {
  const std::string text = game.told(the_umpire);
  const auto start = text.find("Order ") + 6;
  return text.substr(start, text.find(',', start) - start);
}

}  // namespace starshell
