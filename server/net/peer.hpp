// Who is at the other end: IP addresses, what counts as one of them, and the word of a trusted proxy.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "common/refusal.hpp"

struct sockaddr_storage;

namespace starshell {

// IPv4 is kept in its IPv6 form, ::ffff:a.b.c.d.
struct Peer {
  std::array<std::uint8_t, 16> bytes{};

  static Peer of(const sockaddr_storage& address);
  static std::optional<Peer> read(std::string_view text);

  std::string text() const;
  // 127.0.0.1 or ::1, where a tunnel or a proxy makes everybody seem to be.
  bool is_localhost() const;
  // What is counted as one address: all of IPv4's, and the first 64 bits of IPv6's, since a home is given the rest.
  Peer household() const;

  auto operator<=>(const Peer&) const = default;
};

struct Subnet {
  Peer first;
  int bits = 128;

  // "10.0.0.1", "10.0.0.0/8", "::1" or "fd00::/8".
  static OrRefusal<Subnet> read(std::string_view text);

  bool holds(const Peer& peer) const;
};

bool is_among(const Peer& peer, std::span<const Subnet> subnets);

// Each proxy appends the address that it was reached from, and anybody can write what comes before. So this is the last
// address that is not a trusted proxy's own. Unless `peer` is trusted, the header is not read at all.
Peer forwarded_from(Peer peer, std::string_view forwarded_for, std::span<const Subnet> proxies);

}  // namespace starshell
