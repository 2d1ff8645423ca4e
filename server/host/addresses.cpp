// The part of LiveGame in which mail addresses join a seat, are confirmed, and leave it.
#include <algorithm>
#include <variant>

#include "host/live_game.hpp"
#include "host/secrets.hpp"

namespace starshell {
namespace {

std::string not_a_side() { return failure(wire::Failure::NOT_ALLOWED, "Only a side can be played by mail."); }

OrFailure<std::string> address_from(const Services& services, const std::string& typed) {
  if (!services.mail) {
    return fail(wire::Failure::REFUSED,
                "This server has no mailbox. Whoever runs it can give it one, with \"serve --mail\".");
  }
  auto address = services.mail->read_address(typed);
  if (!address) return fail(wire::Failure::REFUSED, address.error().reason);
  return std::move(*address);
}

bool is_address_of(const Subscription& one, Viewer seat) {
  return one.channel == Channel::mail && one.seat == index(seat);
}

wire::Keys::Address::Gets gets_of(Wants wants) {
  switch (wants) {
    case Wants::unconfirmed: return wire::Keys::Address::UNCONFIRMED;
    case Wants::reports: return wire::Keys::Address::REPORTS;
    case Wants::notices: return wire::Keys::Address::NOTICES;
    case Wants::nothing: break;
  }
  return wire::Keys::Address::STOPPED;
}

std::string bytes_of(const Seed& seed) { return {seed.begin(), seed.end()}; }

}  // namespace

void LiveGame::list_addresses(Viewer seat, wire::Keys& keys) const {
  for (const auto& one : subscribers_.all()) {
    if (!is_address_of(one, seat)) continue;
    auto& out = *keys.add_addresses();
    out.set_address(one.address);
    out.set_gets(gets_of(one.wants));
    out.set_since(one.since);
  }
}

void LiveGame::arrange_mail(Viewer seat, const std::string& key, const wire::MailChoice& choice, Reply reply) {
  if (!is_side(seat)) return reply(not_a_side());
  if (!wire::MailChoice::Action_IsValid(choice.action())) {
    return reply(failure(wire::Failure::BAD_REQUEST, "This server does not know that choice of mail."));
  }
  const bool joining = choice.action() == wire::MailChoice::JOIN;
  Subscription named{.seat = index(seat), .way_in = find(&Invitation::key_hash, key)->secret_hash};
  if (joining || !choice.address().empty()) {
    auto address = address_from(*services_, choice.address());
    if (!address) return reply(address.error());
    named.address = std::move(*address);
  }
  enqueue({seat, hash_of(key),
           [this, named, joining, action = choice.action()] {
             joining ? start_approach(named, {}) : start_mail_choice(named, action);
           },
           [this, seat, key, reply = std::move(reply)](std::string failed) {
             reply(failed.empty() ? keys(seat, key) : std::move(failed));
           }});
}

// An address that has stopped its own mail stays stopped.
void LiveGame::start_mail_choice(const Subscription& named, wire::MailChoice::Action action) {
  Write write{.game = id_};
  bool any = false;
  for (Subscription one : subscribers_.all()) {
    if (!is_address_of(one, static_cast<Viewer>(named.seat)) || !(named.address.empty() || one.is(named))) continue;
    any = true;
    if (action == wire::MailChoice::STOP) {
      write.unsubscribed.push_back(std::move(one));
    } else if (one.wants == Wants::reports || one.wants == Wants::notices) {
      one.wants = action == wire::MailChoice::NOTICES ? Wants::notices : Wants::reports;
      write.subscriptions.push_back(std::move(one));
    }
  }
  if (!any) {
    return finish(failure(wire::Failure::REFUSED,
                          named.address.empty() ? "This seat has no mail address." : "This seat has no such address."));
  }
  if (write.unsubscribed.empty() && write.subscriptions.empty()) {
    return finish(failure(wire::Failure::REFUSED,
                          "An address gets nothing until its owner asks for it, by answering the server's last mail: "
                          "with \"yes\" at first, or with \"start\" after \"stop\"."));
  }
  save(std::move(write), nullptr, nullptr, "");
}

// As a claim would be judged, by a key that nobody holds.
OrFailure<const Invitation*> LiveGame::invitation_to_mail(const std::string& secret) const {
  wire::Join join;
  join.set_invitation(secret.empty() ? "none" : secret);
  join.set_key(hash_of("no key"));
  auto found = invitation_for(join);
  if (found && (*found)->claimed()) return tl::unexpected(revoked_answer());
  return found;
}

void LiveGame::invite_by_mail(const wire::MailInvitation& request, Reply reply) {
  const auto invitation = invitation_to_mail(request.invitation());
  if (!invitation) return reply(invitation.error());
  const auto seat = static_cast<Viewer>((*invitation)->seat);
  if (!is_side(seat)) return reply(not_a_side());
  const auto address = address_from(*services_, request.address());
  if (!address) return reply(address.error());
  const Subscription wanted{.seat = index(seat), .address = *address, .way_in = (*invitation)->secret_hash};
  enqueue({seat, "",
           [this, wanted, secret = request.invitation()] {
             if (const auto still = invitation_to_mail(secret); !still) return finish(still.error());
             // An invitation is out to one address at a time, so a mistyped one can be put right.
             std::vector<Subscription> replaced;
             for (const auto& one : subscribers_.all()) {
               if (one.way_in == wanted.way_in) replaced.push_back(one);
             }
             start_approach(wanted, std::move(replaced));
           },
           [this, secret = request.invitation(), reply = std::move(reply)](std::string failed) {
             reply(failed.empty() ? peek(secret) : std::move(failed));
           }});
}

// Asking again sends nothing more.
void LiveGame::start_approach(Subscription wanted, std::vector<Subscription> replaced) {
  if (const auto* const known = subscribers_.find(wanted)) {
    if (known->way_in == wanted.way_in || is_claimed(wanted.way_in)) return finish("");
    return finish(failure(wire::Failure::REFUSED, "That address is already on this seat, by another link."));
  }
  const auto seat = static_cast<Viewer>(wanted.seat);
  const auto held =
      std::ranges::count_if(subscribers_.all(), [&](const auto& one) { return is_address_of(one, seat); });
  if (std::cmp_greater_equal(held, limits::addresses_of_a_seat + replaced.size())) {
    return finish(failure(wire::Failure::REFUSED, fmt::format("This seat has {} mail addresses, which is the limit.",
                                                              limits::addresses_of_a_seat)));
  }
  wanted.since = services_->surroundings.now();
  services_->slowly<std::monostate>(
      [approach = services_->mail->approach, game = id_, wanted]() -> OrFailure<std::monostate> {
        const auto allowed = approach(game, wanted);
        if (!allowed) return fail(wire::Failure::REFUSED, allowed.error().reason);
        return {};
      },
      [this, wanted, replaced = std::move(replaced)](const OrFailure<std::monostate>& allowed) {
        if (!allowed) return finish(allowed.error());
        save({.game = id_,
              .unsubscribed = replaced,
              .subscriptions = {wanted},
              .notices = {{.to = wanted, .occasion = Occasion::confirmation, .queued_at = wanted.since}}},
             nullptr, nullptr, "");
      });
}

bool LiveGame::is_claimed(const std::string& secret_hash) const {
  return std::ranges::find(invitations_, secret_hash, &Invitation::secret_hash)->claimed();
}

void LiveGame::heed_address(const Subscription& from, std::optional<Wants> wants, Reply reply) {
  enqueue({static_cast<Viewer>(from.seat), "",
           [this, from, wants] {
             const Subscription* const known = subscribers_.find(from);
             if (known == nullptr) return finish(revoked_answer());
             if (!wants) return save({.game = id_, .unsubscribed = {*known}}, nullptr, nullptr, "");
             Subscription changed = *known;
             changed.wants = *wants;
             if (!is_claimed(changed.way_in)) return start_claim_by_mail(changed);
             save({.game = id_, .subscriptions = {changed}}, nullptr, nullptr, "");
           },
           std::move(reply)});
}

// The key is thrown away: the address is this invitation's only way in.
void LiveGame::start_claim_by_mail(const Subscription& confirmed) {
  const auto seat = static_cast<Viewer>(confirmed.seat);
  const std::string stream = fmt::format("claim by mail {} {}", name_, confirmed.seat);
  const std::string key = bytes_of(services_->surroundings.random(stream));
  const std::string contribution = bytes_of(services_->surroundings.random(stream));
  Invitation invitation = *std::ranges::find(invitations_, confirmed.way_in, &Invitation::secret_hash);
  const Seating before = seating();
  Entry entry = before.ever_claimed(seat) ? entry_for("", seat, "") : entry_for("claim", seat, contribution);
  invitation.key_hash = hash_of(key);
  invitation.claimed_at = entry.at;
  invitation.address = "e-mail";
  Reseating change = before.claim(std::move(invitation));
  change.subscriptions = {confirmed};
  reseat(std::move(change), std::move(entry), nullptr, "");
}

void LiveGame::invite_for_address(const Subscription& from, Reply reply) {
  const auto seat = static_cast<Viewer>(from.seat);
  enqueue({seat, std::ranges::find(invitations_, from.way_in, &Invitation::secret_hash)->key_hash,
           [this, seat] { start_invitation(seat); }, std::move(reply)});
}

}  // namespace starshell
