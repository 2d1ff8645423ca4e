// Emptying the outbox: deciding whether each notice still calls for a mail, drawing it up, and sending it.
#pragma once

#include "mail/carriers.hpp"
#include "mail/office.hpp"

namespace starshell::mail {

// Sends all that is due. Trouble means that the mail server cannot be used at all; a mail that it will not take is
// tried again later, or dropped. Throws TryLater or StoreError.
letter::OrTrouble<void> dispatch(Office& office, Courier& courier);

}  // namespace starshell::mail
