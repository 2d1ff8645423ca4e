// The two mail servers, as the post office uses them. letter/transport.hpp says what each call does.
#pragma once

#include "letter/transport.hpp"

namespace starshell::mail {

class Courier {
 public:
  virtual ~Courier() = default;
  virtual letter::OrTrouble<void> check() = 0;
  virtual letter::OrTrouble<void> send(std::string_view to, std::string_view bytes) = 0;
};

class Inbox {
 public:
  virtual ~Inbox() = default;
  virtual letter::OrTrouble<letter::Imap::Status> status() = 0;
  virtual letter::OrTrouble<std::vector<letter::Imap::Entry>> after(std::uint32_t uid, std::size_t most) = 0;
  virtual letter::OrTrouble<std::string> fetch(std::uint32_t uid) = 0;
  virtual letter::OrTrouble<std::string> fetch_headers(std::uint32_t uid) = 0;
};

}  // namespace starshell::mail
