#include "net/listener.hpp"

#include <netdb.h>
#include <netinet/tcp.h>
#include <sys/socket.h>

#include <cerrno>
#include <system_error>

#include "common/link.hpp"
#include "common/text.hpp"
#include "host/log.hpp"

namespace starshell {
namespace {

// The kernel would otherwise keep megabytes for each slow reader, where no limit of ours can count them.
constexpr int unsent_in_kernel = 128 << 10;

bool set_option(const Descriptor& socket, int level, int option, int value) {
  return setsockopt(socket.number(), level, option, &value, sizeof value) == 0;
}

}  // namespace

OrRefusal<std::unique_ptr<Listener>> Listener::open(const Address& address, Lounge& lounge, Door door) {
  const auto port = std::to_string(address.port);
  const auto name = printable(Link{.host = address.host, .port = port}.authority());
  const addrinfo wanted{.ai_flags = AI_NUMERICSERV, .ai_socktype = SOCK_STREAM};
  addrinfo* first = nullptr;
  if (getaddrinfo(address.host.c_str(), port.c_str(), &wanted, &first) != 0)
    return refuse("Cannot listen on {}: no such host is known.", name);
  const std::unique_ptr<addrinfo, decltype(&freeaddrinfo)> found(first, freeaddrinfo);

  auto listener = std::make_unique<Listener>(
      Descriptor(socket(found->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0)), lounge, door);
  const Descriptor& made = listener->socket_;
  // Accepted sockets inherit the options of TCP.
  if (made && set_option(made, SOL_SOCKET, SO_REUSEADDR, 1) && set_option(made, IPPROTO_TCP, TCP_NODELAY, 1) &&
      set_option(made, IPPROTO_TCP, TCP_NOTSENT_LOWAT, unsent_in_kernel) &&
      (found->ai_family != AF_INET6 || set_option(made, IPPROTO_IPV6, IPV6_V6ONLY, 0)) &&
      bind(made.number(), found->ai_addr, found->ai_addrlen) == 0 && listen(made.number(), SOMAXCONN) == 0 &&
      lounge.loop.watch(made, *listener)) {
    return listener;
  }
  if (errno != EADDRINUSE) return refuse("Cannot listen on {}: {}.", name, std::generic_category().message(errno));
  return refuse("Cannot listen on {}: the port is in use. Choose another with {}; 0 picks a free one.", name,
                door == Door::metrics ? "--metrics-listen" : "--listen");
}

Address Listener::address() const {
  sockaddr_storage bound{};
  socklen_t size = sizeof bound;
  getsockname(socket_.number(), reinterpret_cast<sockaddr*>(&bound), &size);
  const auto port = bound.ss_family == AF_INET ? reinterpret_cast<const sockaddr_in&>(bound).sin_port
                                               : reinterpret_cast<const sockaddr_in6&>(bound).sin6_port;
  return {Peer::of(bound).text(), ntohs(port)};
}

void Listener::ready(bool /*to_read*/, bool /*to_write*/) {
  // No faster than their handshakes are answered: the rest wait in the kernel, where their time is not running out.
  const int arrivals_a_turn = lounge_->certificate ? 1 : 8;
  for (int arrivals = 0; arrivals < arrivals_a_turn; ++arrivals) {
    sockaddr_storage from{};
    socklen_t size = sizeof from;
    Descriptor socket(
        accept4(socket_.number(), reinterpret_cast<sockaddr*>(&from), &size, SOCK_NONBLOCK | SOCK_CLOEXEC));
    if (socket) {
      lounge_->admit(std::move(socket), Peer::of(from), door_);
      continue;
    }
    if (errno == EMFILE || errno == ENFILE || errno == ENOBUFS || errno == ENOMEM) {
      // Trying again at once would spin.
      log(LogLevel::warning, "cannot take a connection: {}", std::generic_category().message(errno));
      resting_ = true;
      lounge_->loop.change(socket_, *this, Loop::Wish::nothing);
    }
    return;
  }
}

void Listener::try_again() {
  if (std::exchange(resting_, false)) lounge_->loop.change(socket_, *this, Loop::Wish::read);
}

}  // namespace starshell
