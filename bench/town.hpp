// A large table for the cases about sight, light and spotting: a town 6 m square, of 900 blocks with streets between.
#pragma once

#include <string>
#include <vector>

#include "geometry/ground.hpp"

namespace starshell::bench {

inline constexpr Point town_corner{6000, 6000};

// So many straight walls, up to 16 cm long and joined in fives, none of them in a street.
std::vector<Terrain> town_walls(int count);

// The street corners, in a shuffled order.
const std::vector<Point>& town_crossings();

// 600 markers, two in five of them real, and 100 campfires, each at a crossing.
std::string town_scenario(int walls, bool blind);

// A march of 8 to 16 cm up a street for each of the first side's first `count` markers. All are legal at the start,
// however many walls there are.
std::vector<std::string> town_moves(std::size_t count);

}  // namespace starshell::bench
