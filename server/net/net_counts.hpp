// What the sockets have done since the start, for the metrics. It is used on the home thread.
#pragma once

#include <cstdint>

namespace starshell {

struct NetCounts {
  std::uint64_t accepted = 0;
  std::uint64_t bytes_received = 0;
  std::uint64_t bytes_sent = 0;
  std::uint64_t unread_bytes = 0;  // now
};

}  // namespace starshell
