// The listening socket, its WebSockets, and the threads that a host runs on. Beast is compiled behind this header.
#pragma once

#include <chrono>
#include <cstddef>
#include <memory>

#include "common/refusal.hpp"
#include "host/host.hpp"
#include "net/address.hpp"
#include "net/site.hpp"

namespace starshell {

struct NetLimits {
  std::size_t connections = 16000;
  std::size_t uploads = 16;                         // long messages on their way in, from all connections
  std::size_t unread_bytes = std::size_t{4} << 20;  // queued for one slow reader
  std::chrono::seconds first_message{10};           // from connecting
  std::chrono::seconds silence{60};                 // a ping is sent at half of this
};

class Server {
 public:
  // From here on, SIGINT and SIGTERM ask `run` to return.
  static OrRefusal<std::unique_ptr<Server>> listen(const Address& address, const NetLimits& limits, Site site);
  virtual ~Server() = default;

  // As bound: the host is numeric and the port is not 0.
  virtual Address address() const = 0;
  virtual Threads threads() = 0;

  // The calling thread becomes the home thread. On return, every other thread has ended.
  virtual void run(Host& host) = 0;
};

}  // namespace starshell
