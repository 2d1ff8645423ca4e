// The server's mailbox at work: a thread that reads it and a thread that sends, so that no mail server can slow play.
#pragma once

#include <memory>

#include "common/link.hpp"
#include "host/host.hpp"
#include "letter/account.hpp"

namespace starshell::mail {

class PostOffice {
 public:
  // To be made on the home thread, before the host takes requests. `site` is where players find the server.
  PostOffice(const letter::Account& account, const Link& site, Host& host, Store& store, const Threads& threads);
  // Takes a second or so at most, and needs nothing of the home thread. What was in hand is taken up at the next start.
  ~PostOffice();

 private:
  class Rounds;
  std::unique_ptr<Rounds> rounds_;
};

}  // namespace starshell::mail
