// The mail configuration file: whose mailbox it is, and how to reach it.
#pragma once

#include <chrono>
#include <string>

#include "common/refusal.hpp"
#include "letter/address.hpp"

namespace starshell::letter {

struct Account {
  // Wherever TLS is used, the certificate is verified.
  enum class Tls { required, optional, off };

  struct Server {
    std::string url;  // with its port; for IMAP, with the folder too
    Tls tls = Tls::required;
  };

  Correspondent owner;
  Server smtp;
  Server imap;
  std::string user;
  std::string password;  // empty if the servers ask for none
  std::string ca_file;   // empty for the system's authorities
  bool plus_addressing = false;
  std::chrono::milliseconds poll_interval = std::chrono::seconds(20);
};

// A player who only sends needs no IMAP server.
enum class AccountUse { sending, sending_and_reading };

// Also reads the password's file. A refusal has every mistake as "FILE:LINE: cause", one to a line.
OrRefusal<Account> read_account(const std::string& path, AccountUse use = AccountUse::sending_and_reading);

}  // namespace starshell::letter
