// A viewer's map as a picture, drawn from its turn report alone.
#pragma once

#include <map>
#include <string>

#include "common/wire.hpp"

namespace starshell::picture {

enum class Format { png, svg };

// How often something happened at each place: a point on a table, or a cell.
using Heat = std::map<Point, int>;

// The bytes of a file. The same report gives the same bytes, on any thread, given the same cairo and fonts. Heat is
// tinted under the pieces. Throws std::runtime_error only if cairo fails, as when memory runs out.
std::string draw(const wire::TurnReport& report, Format format, const Heat& heat = {});

}  // namespace starshell::picture
