// Sends by SMTP and reads by IMAP. Every call blocks, for a limited time; an object is for one thread at a time.
#pragma once

#include <cstdint>
#include <memory>
#include <stop_token>
#include <string>
#include <string_view>
#include <tl/expected.hpp>
#include <vector>

#include "letter/account.hpp"

namespace starshell::letter {

struct Trouble {
  std::string reason;  // says what to put right, and never holds the password
  // The server will never take this mail, or no longer has it. Anything else may pass or be mended by the operator, a
  // wrong password included, and is worth trying again.
  bool permanent = false;
};

template <class T>
using OrTrouble = tl::expected<T, Trouble>;

class Connection;

// Both classes connect when first used, and again after any trouble. Once `stop` is requested, from any thread, a call
// gives up within about a second.
class Smtp {
 public:
  explicit Smtp(const Account& account, std::stop_token stop = {});
  ~Smtp();

  // `mail` is what `write_mail` gave.
  OrTrouble<void> send(std::string_view to, std::string_view mail);
  // Connects, logs in and asks whether it may send from the account's address. It sends nothing.
  OrTrouble<void> check();

 private:
  std::string sender_;
  std::unique_ptr<Connection> connection_;
};

class Imap {
 public:
  struct Status {
    std::uint32_t uid_validity = 0;  // when it changes, every UID from before means nothing
    std::uint32_t uid_next = 0;      // every mail that has arrived has a lower UID
  };
  struct Entry {
    std::uint32_t uid = 0;
    std::size_t bytes = 0;
    std::int64_t arrived = 0;  // by the mail server's clock, in seconds since 1970
  };

  explicit Imap(const Account& account, std::stop_token stop = {});
  ~Imap();

  OrTrouble<Status> status();
  // The first `most` mails after a UID, in order. Fewer than `most` means that none is left out that had arrived when
  // the call began.
  OrTrouble<std::vector<Entry>> after(std::uint32_t uid, std::size_t most = 100);
  // The trouble is permanent if the mail has been deleted, or is over `max_mail_bytes`.
  OrTrouble<std::string> fetch(std::uint32_t uid);
  // For `read_headers`, of a mail too large to fetch.
  OrTrouble<std::string> fetch_headers(std::uint32_t uid);

 private:
  OrTrouble<std::string> fetch_section(std::uint32_t uid, std::string_view section);

  std::unique_ptr<Connection> connection_;
};

}  // namespace starshell::letter
