// Acting on one mail that has come in: who may order, and what is answered.
#pragma once

#include <string>

#include "letter/reading.hpp"
#include "mail/office.hpp"

namespace starshell::mail {

// Plays the mail's orders and queues its answer, once, however often it is called for the same mail. `fault` says why
// only its headers could be read, if so. After TryLater or StoreError, call it again.
void take_reply(Office& office, const letter::Mail& mail, const std::string& fault);

}  // namespace starshell::mail
