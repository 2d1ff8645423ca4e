#include "app/mail_check.hpp"

#include <fmt/core.h>

#include <cstdio>

#include "app/serve.hpp"
#include "letter/transport.hpp"

namespace starshell {
namespace {

// Each verdict is printed as soon as it is known, since the next may be a long time coming.
bool print_verdict(std::string_view duty, const letter::Account::Server& server, const letter::OrTrouble<void>& tried) {
  const bool always_tls = server.tls == letter::Account::Tls::required || server.url.find("s://") == 4;
  if (tried) {
    fmt::print("{}: {} works{}.\n", duty, server.url, always_tls ? ", with TLS" : "; TLS is not required of it");
  } else {
    fmt::print("{}: {} does not work. {}\n", duty, server.url, tried.error().reason);
  }
  std::fflush(stdout);
  return tried.has_value();
}

}  // namespace

int check_mail(const std::string& configuration) {
  const auto account = letter::read_account(configuration);
  if (!account) {
    fmt::print(stderr, "{}\n", account.error().reason);
    return exit_refused;
  }
  const bool sends = print_verdict("Sending", account->smtp, letter::Smtp(*account).check());
  const bool reads = print_verdict("Reading", account->imap, letter::Imap(*account).status().map([](auto) {}));
  if (sends && reads) fmt::print("{} is ready for \"serve --mail\". No mail was sent.\n", account->owner.address);
  return sends && reads ? 0 : exit_refused;
}

}  // namespace starshell
