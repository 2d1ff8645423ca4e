#include "mail/approaches.hpp"

#include <algorithm>
#include <memory>
#include <mutex>

#include "host/secrets.hpp"
#include "letter/address.hpp"
#include "mail/limits.hpp"

namespace starshell::mail {
namespace {

// Many providers deliver "a.nn+tag@" to "ann@", so all such spellings share one ration.
std::string mailbox_behind(std::string_view address) {
  std::string local(address.substr(0, address.find_first_of("+@")));
  std::erase(local, '.');
  return fmt::format("{}@{}", local, letter::domain_of(address));
}

Approach approach_to(GameId game, const Subscription& one) {
  return {.address_hash = hash_of(mailbox_behind(one.address)), .game = game, .seat = one.seat, .at = one.since};
}

OrRefusal<void> judge(const Approach& next, const std::vector<Approach>& earlier) {
  int by_seat = 0;
  int unanswered = 0;
  for (const auto& one : earlier) {
    if (one.game == next.game && one.seat == next.seat && one.at > next.at - day) ++by_seat;
    if (one.address_hash != next.address_hash || one.at <= next.at - approach_memory) continue;
    if (one.response == Approach::Response::declined) {
      return refuse("That address has asked this server not to write to it, which holds for {} days.",
                    approach_memory / day);
    }
    if (one.response == Approach::Response::none) ++unanswered;
  }
  if (by_seat >= approaches_of_a_seat) {
    return refuse("This seat has had {} requests to confirm mailed in a day, which is the limit.",
                  approaches_of_a_seat);
  }
  if (unanswered >= unanswered_approaches) {
    return refuse(
        "That address has not answered {} requests to confirm in {} days, which is the limit. They may be in its spam "
        "folder.",
        unanswered_approaches, approach_memory / day);
  }
  return {};
}

}  // namespace

MailRules mail_rules(Postbag& postbag, const std::string& own_address) {
  return {.read_address = [own_address](std::string_view typed) -> OrRefusal<std::string> {
            auto address = letter::read_address(typed);
            if (!address) return address;
            const std::string untagged = address->substr(0, address->find_first_of("+@"));
            if (*address != own_address && fmt::format("{}@{}", untagged, letter::domain_of(*address)) != own_address) {
              return address;
            }
            return refuse("That is the server's own mailbox. A player needs another address.");
          },
          .approach =
              [&postbag, one_at_a_time = std::make_shared<std::mutex>()](GameId game, const Subscription& wanted) {
                const std::lock_guard turn(*one_at_a_time);
                const Approach next = approach_to(game, wanted);
                auto allowed = judge(next, postbag.approaches(next));
                if (allowed) postbag.add(next, next.at - approach_memory);
                return allowed;
              }};
}

void note_response(Postbag& postbag, GameId game, const Subscription& from, Approach::Response response) {
  Approach approach = approach_to(game, from);
  approach.response = response;
  postbag.respond(approach);
}

}  // namespace starshell::mail
