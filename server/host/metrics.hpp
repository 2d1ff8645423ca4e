// The server's figures in Prometheus's text format, version 0.0.4. No label or value names a game or a seat.
#pragma once

#include <string>

#include "host/services.hpp"

namespace starshell {

// Used on the home thread. It makes one short read of the database.
std::string metrics_text(Services& services, std::size_t games_in_memory, std::size_t connections);

}  // namespace starshell
