// A viewer's map as a picture, drawn from its turn report alone.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "common/wire.hpp"
#include "picture/pen.hpp"

namespace starshell::picture {

enum class Format { png, svg };

// How often something happened at each place: a point on a table, or a cell.
using Heat = std::map<Point, int>;

// The bytes of a file. The same report gives the same bytes, on any thread, given the same cairo and fonts. Heat is
// tinted under the pieces. Throws std::runtime_error only if cairo fails, as when memory runs out.
std::string draw(const wire::TurnReport& report, Format format, const Heat& heat = {});

// Every word and label in the picture, and where it is.
std::vector<Lettering> lettering_of(const wire::TurnReport& report);

}  // namespace starshell::picture
