#include "host/subscribers.hpp"

#include <algorithm>

#include "host/seat_orders.hpp"
#include "record/rerun.hpp"

namespace starshell {
namespace {

bool is_awaited_in(const Standing& standing, Viewer seat) {
  return is_side(seat) && std::ranges::count(standing.awaited, side_of(seat)) > 0;
}

bool is_news(const wire::Update& update) {
  return update.has_undone_from() || std::ranges::any_of(update.reports(), [](const wire::Report& report) {
           return report.kind() == wire::Report::CHAT || report.kind() == wire::Report::NOTICE;
         });
}

std::optional<Occasion> occasion_of(const StoredUpdate& told, const Entry& entry, const Standing& was,
                                    const Standing& is) {
  const auto seat = static_cast<Viewer>(told.viewer);
  if (is.over && !was.over) return Occasion::result;
  if (is_awaited_in(is, seat) && (!is_awaited_in(was, seat) || is.go != was.go)) return Occasion::turn;
  const bool own_order = entry.seat == told.viewer && !entry.order_id.empty();
  if (!own_order && is_news(update_in(told.response))) return Occasion::news;
  return std::nullopt;
}

}  // namespace

const Subscription* Subscribers::find(const Subscription& like) const {
  const auto found = std::ranges::find_if(all_, [&](const Subscription& one) { return one.is(like); });
  return found == all_.end() ? nullptr : &*found;
}

void Subscribers::follow(Write& write, const Match& before, const Match* after, unsigned computer_seats) const {
  if (all_.empty()) return;
  for (const auto& way : write.invitations) {
    for (const auto& one : all_) {
      if (one.way_in != way.secret_hash) continue;
      // An address that was invited has lost its chance when somebody else claims the invitation.
      const bool claimant = std::ranges::any_of(write.subscriptions, [&](const auto& other) { return other.is(one); });
      if (way.revoked || !claimant) write.unsubscribed.push_back(one);
    }
  }
  if (after == nullptr) return;
  for (const auto& told : write.entry->told) {
    if (std::ranges::count(all_, told.viewer, &Subscription::seat) == 0) continue;
    const auto seat = static_cast<Viewer>(told.viewer);
    const auto reminds = [&](const Notice& one) {
      return one.to.seat == told.viewer && one.occasion == Occasion::reminder;
    };
    if (std::ranges::any_of(write.notices, reminds)) continue;
    const auto occasion = occasion_of(told, *write.entry, before.standing(seat), after->standing(seat));
    if (!occasion || (occasion == Occasion::turn && (computer_seats & seat_bit(seat)) != 0)) continue;
    notify(write, seat, *occasion, told.sequence, write.entry->at);
  }
}

void Subscribers::notify(Write& write, Viewer seat, Occasion occasion, std::uint64_t sequence, std::int64_t now) const {
  for (const auto& one : all_) {
    const bool wanted = one.wants == Wants::reports || (one.wants == Wants::notices && occasion != Occasion::news);
    if (one.seat != index(seat) || !wanted) continue;
    write.notices.push_back({.to = one, .occasion = occasion, .sequence = sequence, .queued_at = now});
  }
}

void Subscribers::adopt(const Write& saved) {
  for (const auto& ended : saved.unsubscribed) {
    std::erase_if(all_, [&](const Subscription& one) { return one.is(ended); });
  }
  for (const auto& changed : saved.subscriptions) {
    const auto known = std::ranges::find_if(all_, [&](const Subscription& one) { return one.is(changed); });
    (known == all_.end() ? all_.emplace_back() : *known) = changed;
  }
}

}  // namespace starshell
