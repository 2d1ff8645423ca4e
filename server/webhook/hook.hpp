// A webhook's address: which ones the operator allows, and posting to one.
#pragma once

#include <span>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "common/refusal.hpp"
#include "webhook/message.hpp"

namespace starshell::webhook {

inline constexpr std::size_t longest_url = 1000;

struct Hook {
  std::string url;   // it is a password, and is never logged or quoted
  std::string host;  // in lower case, with a port unless that is the scheme's own
  Service service = Service::ntfy;
};

// Addresses are read by libcurl itself, so the host that is checked is the one that it will call.
class AllowedHosts {
 public:
  // Each is HOST or HOST:PORT.
  static OrRefusal<AllowedHosts> from(std::span<const std::string> hosts);

  bool empty() const { return hosts_.empty(); }
  OrRefusal<Hook> hook(std::string_view url) const;

 private:
  std::vector<std::string> hosts_;
};

struct Delivery {
  enum class Outcome {
    taken,
    refused,  // and would be again
    put_off,  // the service is busy or faulty
    unreached,
  };
  Outcome outcome = Outcome::taken;
  std::string cause;  // fit for the log
};

// Blocks for ten seconds at most, or until `stop` is requested. No redirect is followed.
Delivery post(const Hook& hook, const Message& message, const std::stop_token& stop);

}  // namespace starshell::webhook
