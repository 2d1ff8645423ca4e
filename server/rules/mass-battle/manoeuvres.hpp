// Where units end up when they march, wheel or charge. Each answer is the units as they would then stand.
#pragma once

#include "mass/battlefield.hpp"

namespace starshell::mass {

// Units that keep their places among themselves while their middle goes straight to a point.
struct Course {
  Point to;
  std::optional<int> facing;  // of the first of them; the others wheel with it
  std::optional<bool> column;
};

struct Arrival {
  std::vector<Body> units;
  Bar bar = Bar::none;
};

std::vector<Body> copies_of(const Bodies& bodies);
Point middle_of(std::span<const Body> units);
Length pace_of(const Battlefield& field, std::span<const Body> units);

Arrival follow(const Battlefield& field, std::span<const Body> units, const Course& course);

// As far along the course as they can get. Barred only if that is nowhere.
Arrival follow_part_way(const Battlefield& field, std::span<const Body> units, const Course& course);

// The same on a bearing, without turning.
Arrival go_straight(const Battlefield& field, std::span<const Body> units, int bearing, Length how_far);

// The bearing that leads straight away from something.
int away_from(const Rectangle& threat, const Rectangle& own);

// With its front edge against the nearest face of the target, and as much of it touching as there is room for.
Arrival make_contact(const Battlefield& field, const Body& unit, const Body& target);

struct Charger {
  Body unit;
  Length pace;  // what it has left
};

// Those that see the target and can reach it make contact, nearest first; the rest close up behind or beside them, or
// follow as far as they can. They must move in the order given. Barred if none makes contact.
Arrival charge_home(const Battlefield& field, std::vector<Charger> chargers, const Body& target);

// The battlefield once they are there.
Battlefield after_moving(const Battlefield& field, std::span<const Body> units);

}  // namespace starshell::mass
