// A real game in which every order is public and changes the state, so that a seat's sequence number counts them.
#pragma once

#include "../host/rig.hpp"
#include "rules/library.hpp"

namespace starshell {

inline constexpr const char* drill_scenario = R"(
title = "Drill"
rules = "night-skirmish"
turns = 30
conditions = { night = "half-moon" }
table = { width = 200, height = 100 }

[[sides]]
id = "red"
name = "Red"
sections = [{ name = "Patrol", figures = [{ name = "Scout", weapon = "musket", marker = 1, at = [10, 10] }] }]

[[sides]]
id = "blue"
name = "Blue"
sections = [{ name = "Post", figures = [{ name = "Sentry", weapon = "musket", marker = 2, at = [190, 10] }] }]
)";

// The game's beginning and the two claims.
inline constexpr std::uint64_t updates_before_drill = 3;

// Each side in turn speaks, moves and ends its turn.
inline std::size_t drill_side(int number) { return static_cast<std::size_t>(number / 3 % 2); }

inline wire::Request drill_order(int number) {
  const std::array texts{fmt::format("say {}", number),
                         fmt::format("move {} to {},{}", drill_side(number) + 1, drill_side(number) == 0 ? 10 : 190,
                                     number / 6 % 2 == 0 ? 15 : 10),
                         std::string("end")};
  return order(texts.at(static_cast<std::size_t>(number % 3)), std::to_string(number));
}

}  // namespace starshell
