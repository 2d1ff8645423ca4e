// Where a piece may go, as far as its side knows.
#pragma once

#include "night/orders.hpp"

namespace starshell::night {

// The fastest that a piece may move from where it stands.
Pace top_pace(const Outlook& outlook, const Shown& piece, bool sneaking);

// The slowest pace that covers the cost.
Pace pace_for(const Conditions& night, Length cost);

// What is wrong with a path.
struct Snag {
  enum class Kind { off_table, obstacle, enemy, too_far, friend_at_end, doorway_at_end, no_move };
  Kind kind = Kind::no_move;
  const Terrain* terrain = nullptr;
  const Shown* piece = nullptr;
  Length cost;
};

std::optional<Snag> snag_on(const Outlook& outlook, const Shown& piece, std::span<const Point> path, Pace pace);

// A friend other than the piece that is too near for it to stop here.
const Shown* friend_near(const Outlook& outlook, const Shown& piece, Point point);

// The path that the piece would take on this course, or why it cannot move at all.
OrRefusal<std::vector<Point>> path_for(const Outlook& outlook, const Shown& piece, const Course& course, bool sneaking);

}  // namespace starshell::night
