#include "common/link.hpp"

#include <algorithm>
#include <boost/url/parse.hpp>

#include "common/text.hpp"

namespace starshell {

std::string Link::authority() const {
  const std::string name = host.find(':') == std::string::npos ? host : "[" + host + "]";
  return port == (tls ? "443" : "80") ? name : name + ":" + port;
}

std::string Link::origin() const { return (tls ? "https://" : "http://") + authority(); }

std::string Link::path() const { return game.empty() ? "/" : "/g/" + game; }

std::string Link::text() const { return origin() + path() + "#" + secret; }

bool is_token(std::string_view text) {
  return !text.empty() && text.size() <= 64 && std::ranges::all_of(text, [](char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '-' || c == '_';
  });
}

OrRefusal<Link> read_link(std::string_view text) {
  const std::string clean = printable(text);
  const auto words = split(clean, " <>\"'");
  const auto not_a_link = refuse("That is not a Starshell link. One looks like http://host:port/g/GAME#SECRET.");
  if (words.size() != 1) return not_a_link;
  auto pasted = words.front();
  while (pasted.ends_with('.') || pasted.ends_with(',')) pasted.remove_suffix(1);

  const auto url = boost::urls::parse_uri(pasted);
  if (!url || url->encoded_host().empty()) return not_a_link;
  Link link;
  link.tls = url->scheme_id() == boost::urls::scheme::https;
  if (!link.tls && url->scheme_id() != boost::urls::scheme::http) return not_a_link;
  link.host = fold(url->host_address());
  const auto port = url->has_port() ? read_whole_number(url->port()).value_or(0) : link.tls ? 443 : 80;
  if (port < 1 || port > 65535) return refuse("The link's port must be between 1 and 65535.");
  link.port = std::to_string(port);

  const std::string path = url->path();
  const auto steps = split(path, "/");
  if (!steps.empty()) {
    if (steps.size() != 2 || steps[0] != "g" || !is_token(steps[1])) return not_a_link;
    link.game = steps[1];
  }
  link.secret = url->fragment();
  if (link.secret.empty()) return refuse("The link has lost its secret, the part after \"#\". Copy all of it.");
  if (!is_token(link.secret)) return refuse("The link's secret, the part after \"#\", is damaged. Copy it again.");
  return link;
}

}  // namespace starshell
