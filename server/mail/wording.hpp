// What each of the server's mails says. It is given one seat's knowledge, and nothing else of the game.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <answer.pb.h>
#include "common/link.hpp"
#include "common/report_outline.hpp"
#include "store/outbox.hpp"

namespace starshell::mail {

struct Occurrence {
  Occasion occasion = Occasion::turn;
  Subscription to;
  Link site;  // of the game, without a secret
  wire::View view;
  std::int64_t deadline = 0;
  std::uint64_t told = 0;             // the last of the seat's updates that an earlier mail has covered
  std::vector<wire::Update> history;  // its latest, up to the view
  PendingAnswer answer;
};

struct Wording {
  std::string subject;  // the same for all of a seat's mails
  ReportOutline outline;
  std::optional<wire::TurnReport> report;  // to attach
  bool with_map = false;
  bool tells_all = false;  // no update up to the view's calls for another mail
};

Wording word(const Occurrence& what);

}  // namespace starshell::mail
