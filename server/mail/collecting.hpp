// Reading the mailbox, from where the store says that it was left.
#pragma once

#include "mail/carriers.hpp"
#include "mail/office.hpp"

namespace starshell::mail {

// Deals with every mail that had arrived when the call began, in order, and then lets deadlines up to that time pass.
// Throws TryLater or StoreError; after that or any trouble, the next call takes up the mail that was in hand.
letter::OrTrouble<void> collect(Office& office, Inbox& inbox);

}  // namespace starshell::mail
