#include "app/doors.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "common/qr_code.hpp"
#include "common/text.hpp"

namespace starshell {
namespace {

bool is_on_loopback(const std::string& host) {
  return host.starts_with("127.") || host == "::1" || host == "localhost";
}

// A wildcard is no use in a link, so the machine's own addresses stand in for it.
std::vector<std::string> addresses_for(const std::string& bound) {
  if (bound != "0.0.0.0" && bound != "::") return {bound};
  auto addresses = network_addresses(bound == "::");
  if (addresses.empty()) addresses.emplace_back("127.0.0.1");
  return addresses;
}

QrStyle qr_style() {
  const auto variable = [](const char* name) -> std::string {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
  };
  std::string locale = variable("LC_ALL");
  if (locale.empty()) locale = variable("LC_CTYPE");
  if (locale.empty()) locale = variable("LANG");
  return {.colour = isatty(STDERR_FILENO) == 1 && variable("TERM") != "dumb" && variable("NO_COLOR").empty(),
          .unicode = fold(locale).find("utf") != std::string::npos};
}

// The code holds the address alone: it is for the whole room to see.
void welcome_the_room(const Link& link, const std::string& database) {
  tell_operator(
      LogLevel::info,
      fmt::format(
          "\n{}Everyone on this network can reach the server at {}\n"
          "If a phone cannot open that, check that it is on the same Wi-Fi and that no firewall shuts port {}.\n"
          "To start a game, with a code for each player to scan:\n"
          "  starshell new old-mill --host {}.host --qr\n",
          qr_code(link.origin() + "/", qr_style()), link.origin(), link.port, printable(database)));
}

}  // namespace

OrRefusal<NetOptions> read_net_options(const ServeOptions& options) {
  const auto address = read_address(options.listen);
  if (!address) return refuse(address);
  NetOptions net{.address = *address, .limits = options.limits};
  if (options.lan && is_on_loopback(net.address.host)) net.address.host = "0.0.0.0";
  if (!options.metrics_listen.empty()) {
    const auto metrics = read_address(options.metrics_listen);
    if (!metrics) return refuse("--metrics-listen: {}", metrics.error().reason);
    if (metrics->port != 0 && metrics->port == address->port)
      return refuse("--metrics-listen needs a port of its own, and {} is the players'.", address->port);
    net.metrics_address = *metrics;
  }
  for (const auto& proxies : options.trusted_proxies) {
    for (const auto proxy : split(proxies, ", ")) {
      const auto subnet = Subnet::read(proxy);
      if (!subnet) return refuse("--trusted-proxy: {}", subnet.error().reason);
      net.proxies.push_back(*subnet);
    }
  }
  if (options.tls.chain.empty() != options.tls.key.empty())
    return refuse("--tls-cert and --tls-key go together. If one file holds both, name it twice.");
  return net;
}

OrRefusal<std::optional<Certificate>> read_certificate(const CertificateFiles& files) {
  if (files.chain.empty()) return std::nullopt;
  auto certificate = Certificate::read(files);
  if (!certificate) return refuse(certificate);
  if (const auto good = certificate->check_dates(); !good)
    log(LogLevel::error, "clients will refuse to connect. {}", good.error().reason);
  return std::move(*certificate);
}

Link link_to(const Server& server, const NetOptions& net) {
  const Address bound = server.address();
  const auto addresses = addresses_for(bound.host);
  Link link{.tls = net.certificate.has_value(), .host = addresses.front(), .port = std::to_string(bound.port)};
  if (!net.certificate) return link;
  // A client accepts the certificate only for what it names.
  const auto named = std::ranges::find_if(addresses, [&](const auto& host) { return net.certificate->is_for(host); });
  const auto name = named != addresses.end() ? *named : net.certificate->first_name();
  if (!name.empty()) link.host = name;
  return link;
}

void say_who_can_connect(const Server& server, const NetOptions& net, const std::optional<Link>& public_url,
                         const ServeOptions& options) {
  const Link here = link_to(server, net);
  auto others = addresses_for(server.address().host);
  const bool shut_in = is_on_loopback(others.front());
  std::erase(others, here.host);
  if (const auto metrics = server.metrics_address()) {
    tell_operator(LogLevel::info,
                  fmt::format("Metrics are at {}/metrics.",
                              Link{.host = metrics->host, .port = std::to_string(metrics->port)}.origin()));
  }
  if (public_url) {
    if (is_on_loopback(public_url->host))
      tell_operator(LogLevel::info, fmt::format("Links to {} open only on this machine.", public_url->host));
  } else if (shut_in && is_on_loopback(server.address().host)) {
    tell_operator(LogLevel::info, "Only this machine can connect. For friends on your network, use --lan.");
  } else if (shut_in) {
    tell_operator(LogLevel::info,
                  "This machine is on no network, so its links open only here. Join one and start again.");
  } else if (is_on_loopback(here.host)) {
    tell_operator(LogLevel::info,
                  fmt::format("The certificate is for {}, so links open only on this machine.", here.host));
  } else if (!others.empty() && !net.certificate) {
    tell_operator(LogLevel::info,
                  fmt::format("This machine is also at {}. To put another address in links, use --public-url.",
                              listing(others, "and")));
  }
  const Link link = public_url.value_or(here);
  if (options.lan && !is_on_loopback(link.host)) welcome_the_room(link, options.database);
}

}  // namespace starshell
