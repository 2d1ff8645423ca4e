// What the mailbox's reading and sending halves share.
#pragma once

#include <mutex>

#include "common/link.hpp"
#include "letter/account.hpp"
#include "mail/desk.hpp"
#include "store/postbag.hpp"

namespace starshell::mail {

struct Office {
  const letter::Account account;
  const Link site;  // where players find the server
  const Desk desk;
  Outbox& outbox;
  Postbag& postbag;
  // Held while a reply is acted on and while a mail is drawn up, but never while a mail server is waited for. So a
  // turn that a reply brings round is told in its answer, and not in a second mail.
  std::mutex counter;
};

}  // namespace starshell::mail
