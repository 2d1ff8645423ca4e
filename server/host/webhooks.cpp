// The part of LiveGame in which a seat gives its webhook, or takes it away.
#include "host/live_game.hpp"
#include "host/secrets.hpp"

namespace starshell {

// A seat has one. Giving it again sends another first notice, by which a player can try it.
void LiveGame::set_webhook(Viewer seat, const std::string& key, const std::string& url, Reply reply) {
  const auto refused = [&](const std::string& reason) { reply(failure(wire::Failure::REFUSED, reason)); };
  if (!is_side(seat)) return reply(failure(wire::Failure::NOT_ALLOWED, "Only a side has turns to be told of."));
  Subscription wanted{.seat = index(seat),
                      .channel = Channel::webhook,
                      .wants = Wants::notices,
                      .way_in = find(&Invitation::key_hash, key)->secret_hash,
                      .since = services_->surroundings.now()};
  if (!url.empty()) {
    if (!services_->read_webhook) {
      return refused("This server sends no webhooks. Whoever runs it can allow them, with \"serve --webhook-host\".");
    }
    auto allowed = services_->read_webhook(url);
    if (!allowed) return refused(allowed.error().reason);
    wanted.address = std::move(*allowed);
  }
  enqueue({seat, hash_of(key),
           [this, wanted] {
             Write write{.game = id_};
             for (const auto& one : subscribers_.all()) {
               if (one.channel == Channel::webhook && one.seat == wanted.seat) write.unsubscribed.push_back(one);
             }
             if (!wanted.address.empty()) {
               write.subscriptions = {wanted};
               write.notices = {{.to = wanted, .occasion = Occasion::confirmation, .queued_at = wanted.since}};
             }
             wire::Response response;
             response.mutable_pong();
             save(std::move(write), nullptr, nullptr, response.SerializeAsString());
           },
           std::move(reply)});
}

}  // namespace starshell
