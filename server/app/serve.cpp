#include "app/serve.hpp"

#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <system_error>

#include "app/doors.hpp"
#include "app/hatch.hpp"
#include "app/supervisor.hpp"
#include "common/file.hpp"
#include "common/link.hpp"
#include "common/text.hpp"
#include "host/secrets.hpp"
#include "mail/post_office.hpp"
#include "store/draft_file.hpp"
#include "store/store.hpp"
#include "webhook/courier.hpp"

namespace starshell {
namespace {

constexpr std::size_t shortest_host_key = 20;

OrRefusal<std::optional<Link>> read_public_url(const std::string& text) {
  if (text.empty()) return std::nullopt;
  auto link = read_link(fmt::format("{}#key", trim(text)));
  if (link && link->game.empty()) return std::move(*link);
  return refuse("--public-url must be a scheme and a host with no path, such as https://games.example.org.");
}

// The host key is kept nowhere but in the link in this file. Empty if there is no file yet.
OrRefusal<std::string> saved_host_key(const std::string& path) {
  std::ifstream file(path);
  if (!file && errno == ENOENT) return "";
  if (!file) return refuse("Cannot read {}: {}.", printable(path), std::generic_category().message(errno));
  std::string text(4096, '\0');
  text.resize(static_cast<std::size_t>(file.read(text.data(), std::ssize(text)).gcount()));
  if (trim(text).empty()) return "";
  const auto link = read_link(text);
  if (link && link->game.empty() && link->secret.size() >= shortest_host_key) return link->secret;
  return refuse("{} does not hold a host link. Delete it to have a new one made; no game depends on it.",
                printable(path));
}

OrRefusal<void> save_host_link(const std::string& path, const std::string& database, const Link& link) {
  const std::string text = link.text() + "\n";
  auto saved = DraftFile::beside(path).and_then([&](DraftFile draft) {
    draft.take_owner_of(database);
    return draft.write(text).and_then([&] { return draft.put_in_place(DraftFile::Existing::replace); });
  });
  if (!saved && read_file(path, text.size()) == text) return {};  // a full disk need not keep the games from being read
  return saved;
}

// The database's folder is only warned of, since settings are often checked away from where they will be used.
OrRefusal<void> finish_checking(const ServeOptions& options, const NetOptions& net) {
  if (const auto dates = net.certificate ? net.certificate->check_dates() : OrRefusal<void>(); !dates)
    return refuse("Renew the certificate, and check again.");
  std::error_code error;
  const std::string folder = std::filesystem::absolute(options.database, error).parent_path();
  const bool usable = access(folder.c_str(), W_OK | X_OK) == 0;
  if (!usable) {
    tell_operator(LogLevel::warning,
                  fmt::format("This user cannot keep a database in {}: {}.", printable(folder), system_error_text()));
  }
  fmt::print("The settings are {}sound.\n", usable ? "" : "otherwise ");
  return {};
}

OrRefusal<void> run(const Library& library, const ServeOptions& options, NetOptions net,
                    const std::optional<Link>& public_url, const webhook::AllowedHosts& webhook_hosts) {
  auto site = options.web_root.empty() ? Site::built_in() : Site::from_folder(options.web_root);
  if (!site) return refuse(site);
  std::optional<letter::Account> mailbox;
  if (!options.mail.empty()) {
    auto account = letter::read_account(options.mail);
    if (!account) return refuse(account);
    mailbox = std::move(*account);
  }
  auto certificate = read_certificate(options.tls);
  if (!certificate) return refuse(certificate);
  net.certificate = std::move(*certificate);
  if (options.check_only) return finish_checking(options, net);
  // The port first, so that a server that cannot start leaves no new database behind.
  auto server = Server::listen(net, std::move(*site));
  if (!server) return refuse(server);
  std::error_code error;
  const bool is_new = !std::filesystem::exists(options.database, error);
  const auto store = open_store(options.database);
  if (!store) return refuse(store);
  if (is_new) tell_operator(LogLevel::info, fmt::format("{} is a new, empty database.", printable(options.database)));
  auto surroundings = real_surroundings((*server)->threads());

  const std::string host_file = options.database + ".host";
  const auto saved_key = saved_host_key(host_file);
  if (!saved_key) return refuse(saved_key);
  const Link here = link_to(**server, net);
  Link host_link = public_url.value_or(here);
  host_link.secret = saved_key->empty() ? secret_from(surroundings.random("host key")) : *saved_key;
  if (const auto saved = save_host_link(host_file, options.database, host_link); !saved) return refuse(saved);

  Host host(library, **store, std::move(surroundings), host_link.secret, options.host_limits);
  const Hatch hatch(host, **store, options.database, (*server)->threads());
  std::optional<webhook::Courier> courier;
  if (!webhook_hosts.empty()) {
    courier.emplace(webhook_hosts, public_url.value_or(here), host.correspondence(), (*store)->outbox(),
                    (*server)->threads());
  }
  std::optional<mail::PostOffice> post;
  if (mailbox) post.emplace(*mailbox, public_url.value_or(here), host, **store, (*server)->threads());
  tell_operator(LogLevel::info, fmt::format("The host link, which starts games, is in {}.", printable(host_file)));
  say_who_can_connect(**server, net, public_url, options);
  fmt::print("listening on {}\n", here.origin());
  std::fflush(stdout);
  tell_supervisor_ready();
  (*server)->run(host);
  return {};
}

int complain(const Refusal& refusal, int status) {
  tell_operator(LogLevel::error, refusal.reason);
  return status;
}

}  // namespace

OrRefusal<void> check_usage(const ServeOptions& options) {
  if (const auto net = read_net_options(options); !net) return refuse(net);
  if (const auto link = read_public_url(options.public_url); !link) return refuse(link);
  if (const auto hosts = webhook::AllowedHosts::from(options.webhook_hosts); !hosts) return refuse(hosts);
  if (options.database.empty()) return refuse("--db needs the name of a file.");
  return {};
}

int serve(const Library& library, const ServeOptions& options) {
  if (const auto sound = check_usage(options); !sound) return complain(sound.error(), exit_bad_usage);

  // A log that nobody reads any more, or a limit on the size of files, must fail a write and not end the games.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  start_log(options.log_level, options.log_format);
  const auto served = run(library, options, *read_net_options(options), *read_public_url(options.public_url),
                          *webhook::AllowedHosts::from(options.webhook_hosts));
  return served ? 0 : complain(served.error(), exit_refused);
}

}  // namespace starshell
