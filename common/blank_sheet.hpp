// The sheet that a player is given to fill in.
#pragma once

#include <string>

#include "common/protocol.hpp"

namespace starshell::v1 {
class View;
}

namespace starshell {

// The seat's pieces, the enemy's that it knows of, and an example of each order on offer. Every line is a comment, so
// sent as it is the sheet orders nothing.
std::string blank_sheet(const wire::View& view);

}  // namespace starshell
