// A WebSocket, with TLS for an https link, whose every call has a deadline. Beast is compiled behind this header and
// nowhere else in the client.
#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "common/link.hpp"

namespace starshell::cli {

using Clock = std::chrono::steady_clock;
using Time = Clock::time_point;

// Any call may throw Stop, after which the socket is of no more use.
class Socket {
 public:
  Socket(const Link& link, Time deadline);
  ~Socket();

  void send(std::string_view message, Time deadline);
  // Nothing if the deadline comes first. With a deadline in the past, only a message that has already arrived.
  std::optional<std::string> receive(Time deadline);

  // Once `receive` has given nothing, this is readable when it is worth calling again.
  int descriptor() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace starshell::cli
