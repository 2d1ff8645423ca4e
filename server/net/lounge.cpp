#include "net/lounge.hpp"

#include <sys/socket.h>

#include <algorithm>

#include "host/log.hpp"
#include "net/client.hpp"

namespace starshell {

Lounge::Lounge(Loop& home, const NetLimits& bounds, Site pages) : loop(home), limits(bounds), site_(std::move(pages)) {}

Lounge::~Lounge() = default;

void Lounge::admit(Descriptor socket, const Peer& peer, Door door) {
  Berth berth{.peer = peer};
  std::optional<Limit> in_the_way;
  if (door == Door::metrics) {
    berth.kind = Berth::Kind::metrics;
    if (taken(berth.kind) >= NetLimits::metrics_connections) return;
  } else {
    ++counts.accepted;
    in_the_way = taken(berth.kind) >= limits.connections ? Limit::connections : enter_household(berth);
  }
  if (in_the_way) {
    host->count_refusal(*in_the_way);
    log(LogLevel::debug, "a connection from {} is turned away: {}", peer.text(),
        *in_the_way == Limit::connections ? "the server is full" : "that address has its share");
    berth.kind = Berth::Kind::turned_away;
    if (taken(berth.kind) >= NetLimits::being_turned_away) {
      const auto last_words = certificate ? "" : refusal_page(*in_the_way);
      send(socket.number(), last_words.data(), last_words.size(), MSG_NOSIGNAL);
      return;
    }
  }

  ++taken(berth.kind);
  auto made = std::make_unique<Client>(*this, std::move(socket), berth);
  Client& client = *made;
  clients_.emplace(&client, std::move(made));
  client.begin(in_the_way);
}

std::optional<Limit> Lounge::enter_household(Berth& berth) {
  if (berth.in_household || berth.peer.is_localhost() || is_among(berth.peer, proxies)) return std::nullopt;
  auto& household = households_[berth.peer.household()];
  if (household.connections >= limits.connections_per_address) return Limit::connections_per_address;
  ++household.connections;
  berth.in_household = true;
  return std::nullopt;
}

std::optional<std::string> Lounge::begin_upload(Berth& berth) {
  auto* household = berth.in_household ? &households_.at(berth.peer.household()) : nullptr;
  if (household != nullptr && household->uploads >= NetLimits::uploads_per_address) {
    return fmt::format("The server takes {} long messages at a time from one address. Try again in a moment.",
                       NetLimits::uploads_per_address);
  }
  if (uploads_ >= NetLimits::uploads)
    return fmt::format("The server takes {} long messages at a time. Try again in a moment.", NetLimits::uploads);
  if (household != nullptr) ++household->uploads;
  ++uploads_;
  berth.uploading = true;
  return std::nullopt;
}

void Lounge::end_upload(Berth& berth) {
  if (!std::exchange(berth.uploading, false)) return;
  --uploads_;
  if (berth.in_household) --households_.at(berth.peer.household()).uploads;
}

void Lounge::vacate(Berth& berth) {
  end_upload(berth);
  --taken(berth.kind);
  if (!berth.in_household) return;
  const auto household = households_.find(berth.peer.household());
  if (--household->second.connections == 0) households_.erase(household);
}

std::string Lounge::refusal_page(Limit limit) const {
  if (limit == Limit::connections) {
    return text_page("503 Service Unavailable",
                     fmt::format("The server is full: it takes {} connections.\n", limits.connections));
  }
  return text_page("429 Too Many Requests",
                   fmt::format("The server takes {} connections from one address, and yours has that many.\n",
                               limits.connections_per_address));
}

std::string Lounge::page(const Head& head, Door door) {
  const bool with_body = head.kind != Head::Kind::head;
  const auto path = std::string_view(head.target).substr(0, head.target.find('?'));
  if (head.kind == Head::Kind::other)
    return text_page("405 Method Not Allowed", "Only GET and HEAD are served here.\n");
  if (door == Door::metrics && path == "/metrics") return metrics_page(host->metrics() + metrics(), with_body);
  if (stopping) return text_page("503 Service Unavailable", "The server is stopping.\n", with_body);
  if (path == "/healthz") {
    const auto trouble = host->trouble();
    if (!trouble) return text_page("200 OK", "ok\n", with_body);
    return text_page("503 Service Unavailable", fmt::format("The server cannot save: {}\n", *trouble), with_body);
  }
  if (door == Door::metrics) return text_page("404 Not Found", "This port has /metrics and /healthz.\n", with_body);
  return site_.answer({head.target, with_body, head.accept_encoding, head.if_none_match});
}

std::string Lounge::metrics() const {
  std::string text;
  const auto add = [&](std::string_view name, std::string_view help, std::uint64_t value) {
    text += fmt::format("# HELP starshell_{0} {1}\n# TYPE starshell_{0} {2}\nstarshell_{0} {3}\n", name, help,
                        name.ends_with("_total") ? "counter" : "gauge", value);
  };
  add("sockets", "Open connections to the public port, for pages or WebSockets.", taken_.front());
  add("sockets_accepted_total", "Connections made to the public port, with those turned away.", counts.accepted);
  add("received_bytes_total", "Bytes read on the public port.", counts.bytes_received);
  add("sent_bytes_total", "Bytes written on the public port.", counts.bytes_sent);
  add("unread_bytes", "Bytes kept for slow readers.", counts.unread_bytes);
  if (certificate) {
    add("certificate_expiry_time_seconds", "When the certificate in use expires, in seconds since 1970.",
        static_cast<std::uint64_t>(certificate->expiry()));
  }
  return text;
}

void Lounge::settle() {
  // Seeing one connection out can give news to others, so the list may grow meanwhile.
  for (std::size_t next = 0; next < unsettled_.size(); ++next) {
    Client* client = unsettled_[next];
    if (!client->settle()) {
      vacate(client->berth());
      clients_.erase(client);
    }
    if (counts.unread_bytes > limits.all_unread_bytes()) drop_slowest_readers();
  }
  unsettled_.clear();
  hellos_this_turn = 0;
}

void Lounge::drop_slowest_readers() {
  while (counts.unread_bytes > limits.all_unread_bytes()) {
    const auto slowest =
        std::ranges::max_element(clients_, {}, [](const auto& entry) { return entry.first->unread(); });
    // One long message is allowed, however low the limit.
    if (slowest->first->unread() == counts.unread_bytes) return;
    slowest->first->drop_for_not_reading(limits.all_unread_bytes(), "all connections together");
  }
}

void Lounge::sweep() {
  for (const auto& entry : clients_) entry.first->second_passes();
}

bool Lounge::send_everyone_home() {
  bool any = false;
  for (const auto& entry : clients_) any = entry.first->say_goodbye() || any;
  return any;
}

}  // namespace starshell
