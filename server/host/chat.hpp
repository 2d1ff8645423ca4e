// The limit on the length of what is said at the table.
#pragma once

#include <string_view>

#include "host/live_game.hpp"

namespace starshell {

// Its refusal, to be stored in place of the order, if the order is talk and too long. Otherwise empty.
LiveGame::Instead unless_chat_fits(Services& services, std::string_view order);

}  // namespace starshell
