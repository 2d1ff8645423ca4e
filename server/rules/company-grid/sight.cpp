#include "company/sight.hpp"

#include "geometry/squares.hpp"

namespace starshell::company {

bool Sky::smoky(Point square) const { return std::ranges::binary_search(smoke, square, {}, &Cloud::at); }

bool Sky::lit(Point square) const {
  return std::ranges::binary_search(lights, square, {}, &Cloud::at) || std::ranges::binary_search(flames, square);
}

bool Sight::clear(Point from, Point to) const {
  return clear_between(from, to,
                       [&](Point square) { return setting_.cover(square) == Cover::closed || sky_.smoky(square); });
}

bool Sight::makes_out(Point from, Point to) const {
  const int range = squares_apart(from, to);
  if (setting_.night == Night::day || range <= sky_.visual_range || sky_.lit(to)) return true;
  if (setting_.night == Night::simple) return std::ranges::binary_search(sky_.fire_markers, to);
  return range <= sky_.visual_range + setting_.tables.silhouette && sky_.smoky(square_behind(from, to));
}

bool Sight::sees_gun_flash(Point from, Point gun) const {
  const int range = squares_apart(from, gun);
  return setting_.night == Night::advanced && sky_.visual_range <= setting_.tables.gun_flash_visual_range &&
         range > sky_.visual_range && range <= setting_.tables.gun_opportunity_range && clear(from, gun);
}

}  // namespace starshell::company
