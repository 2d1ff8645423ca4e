// The listening sockets, their connections, and the threads that a host runs on.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "common/refusal.hpp"
#include "host/host.hpp"
#include "net/address.hpp"
#include "net/net_limits.hpp"
#include "net/peer.hpp"
#include "net/site.hpp"
#include "net/tls.hpp"

namespace starshell {

struct NetOptions {
  Address address;
  std::optional<Address> metrics_address;
  std::optional<Certificate> certificate;
  std::vector<Subnet> proxies;  // whose X-Forwarded-For is believed
  NetLimits limits;
};

class Server {
 public:
  // The calling thread becomes the home thread. From here on, SIGINT and SIGTERM ask `run` to return, and SIGHUP has
  // the certificate read again.
  static OrRefusal<std::unique_ptr<Server>> listen(const NetOptions& options, Site site);
  virtual ~Server() = default;

  // As bound: the host is numeric and the port is not 0.
  virtual Address address() const = 0;
  virtual std::optional<Address> metrics_address() const = 0;
  virtual Threads threads() = 0;

  // On return, every other thread has ended.
  virtual void run(Host& host) = 0;
};

}  // namespace starshell
