// `starshell-server serve`: puts the store, the host and the network together, and runs them until told to stop.
#pragma once

#include <string>
#include <vector>

#include "engine/match.hpp"
#include "host/log.hpp"
#include "net/server.hpp"

namespace starshell {

inline constexpr int exit_refused = 1;
inline constexpr int exit_bad_usage = 2;

struct ServeOptions {
  std::string database = "starshell.db";
  std::string listen = fmt::format("127.0.0.1:{}", default_port);
  bool lan = false;
  std::string metrics_listen;
  CertificateFiles tls;
  std::vector<std::string> trusted_proxies;
  std::string public_url;
  std::vector<std::string> webhook_hosts;
  std::string web_root;
  std::string mail;  // the mailbox's configuration file
  LogLevel log_level = LogLevel::info;
  LogFormat log_format = LogFormat::text;
  NetLimits limits;
  HostLimits host_limits;
  std::string config;       // the file that the rest was read from, if any
  bool check_only = false;  // read whatever the settings name, but open neither port nor database
};

// Whether the settings make sense, as far as can be told without opening a file.
OrRefusal<void> check_usage(const ServeOptions& options);

// Returns the exit status.
int serve(const Library& library, const ServeOptions& options);

}  // namespace starshell
