// Where a server listens, and where others can find it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "common/refusal.hpp"

namespace starshell {

inline constexpr std::uint16_t default_port = 7827;  // STAR on a telephone's keys

struct Address {
  std::string host = "127.0.0.1";  // without the brackets of IPv6
  std::uint16_t port = default_port;
};

// "HOST:PORT" or "[IPV6]:PORT". A host alone has the default port, and a port alone is on loopback.
OrRefusal<Address> read_address(std::string_view text);

// This machine's addresses on its networks, the likeliest to be reached by a neighbour first. Nothing is sent.
std::vector<std::string> network_addresses(bool with_ipv6);

}  // namespace starshell
