// Rationing the one mail that goes to an address which has not asked for it.
#pragma once

#include "host/mail_rules.hpp"
#include "store/postbag.hpp"

namespace starshell::mail {

// The postbag must outlive them.
MailRules mail_rules(Postbag& postbag, const std::string& own_address);

void note_response(Postbag& postbag, GameId game, const Subscription& from, Approach::Response response);

}  // namespace starshell::mail
