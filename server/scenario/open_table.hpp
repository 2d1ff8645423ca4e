// The size of an open table, and places, outlines and facings on it, as a scenario gives them.
#pragma once

#include "scenario/field.hpp"

namespace starshell {

inline constexpr Length smallest_table{100};
inline constexpr Length largest_table{20'000};

// From the scenario's [table]. That of the largest table if it is missing or wrong.
Point read_far_corner(const Field& scenario);

std::optional<Point> read_place(const Field& field, Point far_corner);

// Empty if there is anything wrong with it.
std::vector<Point> read_outline(const Field& field, Point far_corner, bool is_area, std::size_t most);

// Degrees clockwise from north, or a point of the compass.
std::optional<int> read_facing(const Field& field);

}  // namespace starshell
