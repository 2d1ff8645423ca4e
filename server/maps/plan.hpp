// A table's walls and lights as a map-making program drew them, before any rule set has made a scenario of them.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/refusal.hpp"
#include "geometry/light.hpp"

namespace starshell {

struct Plan {
  Point far_corner;
  std::vector<Terrain> terrain;    // walls, doors and windows, all on the table
  std::vector<Pool> lights;        // none is in a wall
  std::string picture;             // a PNG, JPEG or WebP file of any size, or nothing
  std::vector<std::string> notes;  // a sentence for each thing that was chosen, changed or left out
};

inline constexpr std::size_t largest_map_file = std::size_t{256} << 20;

// Reads a .dd2vtt, .df2vtt or .uvtt file. `square` is the length of a grid square; one is chosen if it is not given.
OrRefusal<Plan> read_universal_vtt(std::string_view file, std::optional<Length> square);

// Closes each gap of up to `widest` between the end of a line and another line or the table's edge, by adding wall.
// Nothing is moved, so no gap is opened. Returns how many were closed.
OrRefusal<int> weld(std::vector<Terrain>& terrain, Point far_corner, Length widest);

// Where two sides might start and what they might fight for, each reachable from the others if doors are opened.
struct Sites {
  struct Zone {
    Point top_left;
    Point bottom_right;
  };
  Zone attack;
  Zone defence;
  Point objective;
  Length approach;  // from the attack's zone to the objective, round the walls
};

// Each zone is about `zone_side` square, if the ground has room for that.
std::optional<Sites> choose_sites(const Plan& plan, Length zone_side);

}  // namespace starshell
