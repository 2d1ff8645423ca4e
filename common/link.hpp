// Links, the same for a browser and the CLI: http(s)://host/g/<game>#<secret>, and http(s)://host/#<host key>.
#pragma once

#include <string>
#include <string_view>

#include "common/refusal.hpp"

namespace starshell {

struct Link {
  bool tls = false;
  std::string host;  // a name or an address, without the brackets of IPv6
  std::string port;
  std::string game;  // empty in a host link
  std::string secret;

  std::string authority() const;  // "example.org:8080"
  std::string origin() const;     // "http://example.org:8080"
  std::string path() const;       // where the WebSocket is opened: "/g/<game>", or "/"
  std::string text() const;
};

// Forgives the spaces, quotes and angle brackets that come with a pasted link. A refusal never repeats the secret.
OrRefusal<Link> read_link(std::string_view text);

// Letters, digits, "-" and "_", at most 64: what game ids and secrets are made of. Safe as a file name.
bool is_token(std::string_view text);

}  // namespace starshell
