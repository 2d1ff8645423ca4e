#include "net/address.hpp"

#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>

#include <algorithm>
#include <array>
#include <memory>
#include <tuple>

#include "common/text.hpp"

namespace starshell {
namespace {

// Bridges to containers and virtual machines lead nowhere that a friend is.
bool is_internal(std::string_view interface) {
  constexpr std::array prefixes{"docker", "br-", "virbr", "veth", "lxc", "lxd", "cni", "podman", "vboxnet", "vmnet"};
  return std::ranges::any_of(prefixes, [&](const char* prefix) { return interface.starts_with(prefix); });
}

std::string text_of(const sockaddr& address) {
  std::array<char, INET6_ADDRSTRLEN> text{};
  if (address.sa_family == AF_INET) {
    inet_ntop(AF_INET, &reinterpret_cast<const sockaddr_in&>(address).sin_addr, text.data(), text.size());
  } else if (address.sa_family == AF_INET6) {
    const auto& six = reinterpret_cast<const sockaddr_in6&>(address).sin6_addr;
    // A link-local address means nothing without the name of the other machine's interface.
    if (!IN6_IS_ADDR_LINKLOCAL(&six)) inet_ntop(AF_INET6, &six, text.data(), text.size());
  }
  return text.data();
}

}  // namespace

OrRefusal<Address> read_address(std::string_view text) {
  text = trim(text);
  const auto not_an_address = refuse(
      "{} is not an address to listen on. Write HOST:PORT, such as 127.0.0.1:{} for this machine alone, "
      "0.0.0.0:{} for its networks too, or [::]:{} with IPv6.",
      quote(text), default_port, default_port, default_port);
  Address address;
  std::string_view port = text;
  if (!read_whole_number(text)) {
    const bool bracketed = text.starts_with('[');
    const auto end = bracketed ? text.find(']') : text.find(':');
    if (bracketed && end == std::string_view::npos) return not_an_address;
    address.host = bracketed ? text.substr(1, end - 1) : text.substr(0, end);
    if (address.host.empty() || address.host.find_first_of("/ ") != std::string::npos) return not_an_address;
    const auto rest = end == std::string_view::npos ? "" : text.substr(end + (bracketed ? 1 : 0));
    if (rest.empty()) return address;
    if (!rest.starts_with(':')) return not_an_address;
    port = rest.substr(1);
  }
  const auto number = read_whole_number(port);
  if (!number) return not_an_address;
  if (*number > 65535) return refuse("A port is between 0 and 65535; 0 picks a free one.");
  address.port = static_cast<std::uint16_t>(*number);
  return address;
}

std::vector<std::string> network_addresses(bool with_ipv6) {
  ifaddrs* first = nullptr;
  if (getifaddrs(&first) != 0) return {};
  const std::unique_ptr<ifaddrs, decltype(&freeifaddrs)> list(first, freeifaddrs);

  struct Found {
    std::tuple<bool, bool, bool, std::size_t> drawbacks;
    std::string address;
  };
  std::vector<Found> found;
  for (const ifaddrs* entry = first; entry != nullptr; entry = entry->ifa_next) {
    const auto flags = entry->ifa_flags;
    if (entry->ifa_addr == nullptr || (flags & IFF_LOOPBACK) != 0 || (flags & IFF_RUNNING) == 0) continue;
    const bool ipv6 = entry->ifa_addr->sa_family == AF_INET6;
    auto address = text_of(*entry->ifa_addr);
    if (address.empty() || (ipv6 && !with_ipv6)) continue;
    const bool stopgap = is_internal(entry->ifa_name) || address.starts_with("169.254.");
    found.push_back({{stopgap, ipv6, (flags & IFF_POINTOPOINT) != 0, found.size()}, std::move(address)});
  }
  std::ranges::sort(found, {}, &Found::drawbacks);
  std::vector<std::string> addresses(found.size());
  std::ranges::transform(found, addresses.begin(), &Found::address);
  return addresses;
}

}  // namespace starshell
