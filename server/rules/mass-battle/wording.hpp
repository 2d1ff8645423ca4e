// What the words of an order mean to one side: its pieces, the enemy, places, facings and distances.
#pragma once

#include "mass/known.hpp"

namespace starshell::mass {

// A list of labels and names, or the name of a brigade. One that is not on the table yet is at 0,0.
OrRefusal<std::vector<Body>> own_pieces(const Outlook& outlook, std::string_view words);
OrRefusal<Body> own_piece(const Outlook& outlook, std::string_view words);

// An enemy unit that is in sight.
OrRefusal<Body> enemy_unit(const Outlook& outlook, std::string_view words);

struct Place {
  Point at;
  const Shown* piece = nullptr;  // if it was named
};

// Coordinates, or the label or name of a piece, a mark or a landmark.
OrRefusal<Place> place_called(const Outlook& outlook, std::string_view words);

// A point of the compass, or a place to face from a point.
OrRefusal<int> facing_called(const Outlook& outlook, std::string_view words, Point from);

// "12", "12.5 cm". With no words, as far as may be.
OrRefusal<Length> read_distance(std::string_view words);

// The nearest point of the compass: "north-east".
std::string_view facing_in_words(int facing);

OrRefusal<Point> point_on_table(const Land& land, std::string_view words);
// "ne", "North-East".
std::optional<int> read_compass(std::string_view words);

}  // namespace starshell::mass
