// What a server's mailbox has to say about an address before the host takes it.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "common/refusal.hpp"
#include "store/outbox.hpp"

namespace starshell {

struct MailRules {
  // The form in which a typed address is kept.
  std::function<OrRefusal<std::string>(std::string_view typed)> read_address;
  // Whether the address may be asked to confirm itself; if so, it counts as asked. Called on the pool.
  std::function<OrRefusal<void>(GameId game, const Subscription& wanted)> approach;
};

}  // namespace starshell
