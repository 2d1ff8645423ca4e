// Setting an army out in its zone.
#pragma once

#include "mass/battlefield.hpp"

namespace starshell::mass {

struct Enlisted {
  Body body;
  std::string_view brigade;
  bool placed = false;
};

// Whether the piece lies wholly in its side's zone, where it can stand.
bool fits_in_zone(const Battlefield& field, const Body& body, std::span<const Body> movers = {});

// Side by side from left to right, with their fronts level and their middle at the place.
std::vector<Body> abreast(std::span<const Body> bodies, Point middle, int facing);

// Places for the whole army, in which those already placed stay: brigades in blocks along the front of the zone, and
// characters behind them. `offset` moves it all to the right. Empty if there is no room.
std::vector<Body> draw_up(const Setting& setting, std::span<const Enlisted> army, Length offset, bool mirrored);

}  // namespace starshell::mass
