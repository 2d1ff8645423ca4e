// The bounds on connections, and on what each may send or leave unread.
#pragma once

#include <chrono>
#include <cstddef>

namespace starshell {

struct NetLimits {
  std::size_t connections = 16000;
  std::size_t connections_per_address = 256;        // a whole club may be behind one
  std::size_t unread_bytes = std::size_t{4} << 20;  // queued for one slow reader
  std::chrono::seconds first_message{10};           // from connecting
  std::chrono::seconds join{60};                    // from connecting, to take a seat or show the host key
  std::chrono::seconds silence{60};                 // a ping is sent at half of this

  // Messages longer than the host's `request_bytes` that may be on their way in at once.
  static constexpr std::size_t uploads = 16;
  static constexpr std::size_t uploads_per_address = 4;
  // Connections that are kept only until they have been told why they are not.
  static constexpr std::size_t being_turned_away = 64;
  static constexpr std::size_t metrics_connections = 16;

  // Queued for all slow readers together.
  std::size_t all_unread_bytes() const { return 16 * unread_bytes; }
};

}  // namespace starshell
