#include "client/invitations.hpp"

#include "client/trust.hpp"
#include "common/qr_code.hpp"

namespace starshell::cli {

void print_qr_code(const std::string& link) {
  const auto display = Display::of(stdout);
  std::fputs(qr_code(link, {.colour = display.colour, .unicode = display.unicode}).c_str(), stdout);
  std::fflush(stdout);
}

Page local_link_warning(const Link& link) {
  const std::string& host = link.host;
  const bool local = host == "localhost" || host.ends_with(".localhost") || host == "::1" || host == "0.0.0.0" ||
                     host == "::" ||
                     (host.starts_with("127.") && host.find_first_not_of("0123456789.") == std::string::npos);
  if (!local || !warns_of_the_network()) return {};
  return {Line(fmt::format("Links to {} work only on this machine. For friends on your network, start the server with "
                           "--lan and use the address that it prints.",
                           host),
               {.ink = 3})};
}

void warn_if_local(const Link& link) { Display::of(stderr).print(local_link_warning(link)); }

}  // namespace starshell::cli
