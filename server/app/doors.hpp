// Where `serve` listens, the address that goes in links, and what its operator is told of both.
#pragma once

#include <optional>

#include "app/serve.hpp"
#include "common/link.hpp"

namespace starshell {

// A refusal is bad usage. The certificate is left for `read_certificate`.
OrRefusal<NetOptions> read_net_options(const ServeOptions& options);

// None if none was asked for. One that is out of date is taken, so that games by mail go on, and logged.
OrRefusal<std::optional<Certificate>> read_certificate(const CertificateFiles& files);

// The server's own address, as others are likeliest to reach it.
Link link_to(const Server& server, const NetOptions& net);

// On standard error.
void say_who_can_connect(const Server& server, const NetOptions& net, const std::optional<Link>& public_url,
                         const ServeOptions& options);

}  // namespace starshell
