#include "net/peer.hpp"

#include <arpa/inet.h>

#include <algorithm>
#include <cstring>

#include "common/text.hpp"

namespace starshell {
namespace {

constexpr std::array<std::uint8_t, 12> ipv4_prefix{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xff, 0xff};

Peer ipv4_peer(const in_addr& address) {
  Peer peer;
  std::ranges::copy(ipv4_prefix, peer.bytes.begin());
  std::memcpy(&peer.bytes[ipv4_prefix.size()], &address, sizeof address);
  return peer;
}

bool is_ipv4(const Peer& peer) { return std::equal(ipv4_prefix.begin(), ipv4_prefix.end(), peer.bytes.begin()); }

Peer first_bits(Peer peer, int bits) {
  for (auto& byte : peer.bytes) {
    byte &= static_cast<std::uint8_t>(0xff00U >> static_cast<unsigned>(std::clamp(bits, 0, 8)));
    bits -= 8;
  }
  return peer;
}

// Some proxies write "a.b.c.d:port" or "[ipv6]:port".
std::string_view without_port(std::string_view text) {
  if (text.starts_with('[')) return text.substr(1, text.find(']') - 1);
  return std::ranges::count(text, ':') == 1 ? text.substr(0, text.find(':')) : text;
}

}  // namespace

Peer Peer::of(const sockaddr_storage& address) {
  if (address.ss_family == AF_INET) return ipv4_peer(reinterpret_cast<const sockaddr_in&>(address).sin_addr);
  Peer peer;
  std::memcpy(peer.bytes.data(), &reinterpret_cast<const sockaddr_in6&>(address).sin6_addr, peer.bytes.size());
  return peer;
}

std::optional<Peer> Peer::read(std::string_view text) {
  const std::string ended(text);
  if (in_addr four{}; inet_pton(AF_INET, ended.c_str(), &four) == 1) return ipv4_peer(four);
  if (Peer six; inet_pton(AF_INET6, ended.c_str(), six.bytes.data()) == 1) return six;
  return std::nullopt;
}

std::string Peer::text() const {
  std::array<char, INET6_ADDRSTRLEN> text{};
  const bool four = is_ipv4(*this);
  inet_ntop(four ? AF_INET : AF_INET6, &bytes[four ? ipv4_prefix.size() : 0], text.data(), text.size());
  return text.data();
}

bool Peer::is_localhost() const {
  return *this == ipv4_peer({htonl(INADDR_LOOPBACK)}) ||
         std::memcmp(bytes.data(), &in6addr_loopback, bytes.size()) == 0;
}

Peer Peer::household() const { return is_ipv4(*this) ? *this : first_bits(*this, 64); }

OrRefusal<Subnet> Subnet::read(std::string_view text) {
  text = trim(text);
  const auto slash = text.find('/');
  const auto name = text.substr(0, slash);
  const auto peer = Peer::read(name.starts_with('[') && name.ends_with(']') ? without_port(name) : name);
  const int most = name.find(':') == std::string_view::npos ? 32 : 128;
  const auto bits = slash == std::string_view::npos ? most : read_whole_number(text.substr(slash + 1));
  if (!peer || !bits || *bits > most)
    return refuse("{} is not an IP address or a network, such as 127.0.0.1, ::1 or 172.16.0.0/12.", quote(text));
  const int in_ipv6 = *bits + 128 - most;
  return Subnet{first_bits(*peer, in_ipv6), in_ipv6};
}

bool Subnet::holds(const Peer& peer) const { return first_bits(peer, bits) == first; }

bool is_among(const Peer& peer, std::span<const Subnet> subnets) {
  return std::ranges::any_of(subnets, [&](const Subnet& subnet) { return subnet.holds(peer); });
}

Peer forwarded_from(Peer peer, std::string_view forwarded_for, std::span<const Subnet> proxies) {
  for (auto hops = split(forwarded_for, ", \t"); !hops.empty() && is_among(peer, proxies); hops.pop_back()) {
    const auto before = Peer::read(without_port(hops.back()));
    if (!before) break;
    peer = *before;
  }
  return peer;
}

}  // namespace starshell
