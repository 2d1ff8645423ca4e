// Takes the outbox's webhook notices to their hosts, on a thread of its own, so that a dead one slows nothing else.
#pragma once

#include <optional>
#include <thread>

#include "common/link.hpp"
#include "host/correspondence.hpp"
#include "host/surroundings.hpp"
#include "webhook/hook.hpp"

namespace starshell::webhook {

class Courier {
 public:
  // Made on the home thread. From then on, seats may give webhooks. `server` is the address that goes into links.
  Courier(AllowedHosts hosts, Link server, Correspondence& correspondence, Outbox& outbox, Threads threads);

 private:
  void run(const std::stop_token& stop);
  void do_round(const std::stop_token& stop);
  Delivery deliver(const QueuedNotice& notice, const Hook& hook, const std::stop_token& stop);
  // None if the game would not open, or the courier is stopping.
  std::optional<SeatWindow> window_on(const QueuedNotice& notice, const std::stop_token& stop);

  const AllowedHosts hosts_;
  const Link server_;
  Correspondence* correspondence_;
  Outbox* outbox_;
  const Threads threads_;
  std::jthread thread_;
};

}  // namespace starshell::webhook
