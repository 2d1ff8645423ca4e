// Whom the client believes over TLS, and what it says when a connection is not private.
#pragma once

#include <string>

#include "client/stop.hpp"
#include "common/link.hpp"

struct ssl_st;
struct ssl_ctx_st;

namespace starshell::cli {

// A PEM file of certificates to believe besides the system's. It takes the place of STARSHELL_CA_FILE.
void trust_also(const std::string& ca_file);

// A new context, for the caller to free, that accepts only what those certificates vouch for. May throw Stop.
ssl_ctx_st* verifying_context();
// The certificate must be for the link's name or address.
void expect_host(ssl_st& session, const Link& link);
// Why the handshake failed, and what to do about it. `cause` is the library's own account.
Stop failed_handshake(ssl_st& session, const Link& link, const std::string& cause);

// Not if STARSHELL_NETWORK_WARNINGS is "off".
bool warns_of_the_network();
// Once for each server, on standard error. The addresses are those of the socket's two ends.
void warn_if_in_the_clear(const Link& link, const std::string& own_address, const std::string& peer_address);

}  // namespace starshell::cli
