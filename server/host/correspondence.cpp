#include "host/correspondence.hpp"

#include "host/lobby.hpp"
#include "host/sheets.hpp"
#include "record/rerun.hpp"

namespace starshell {

SeatWindow::SeatWindow(Store& store, const LiveGame& game, Subscription subscription)
    : store_(&store),
      scenario_(game.scenario()),
      match_(game.match()),
      game_(game.id()),
      last_number_(game.last_number()),
      subscription_(std::move(subscription)),
      deadline_(game.clock_of(static_cast<Viewer>(subscription_.seat)).value_or(wire::TurnClock{}).deadline()) {}

wire::View SeatWindow::view() const {
  const auto seat = static_cast<Viewer>(subscription_.seat);
  wire::View whole;
  match_->view(seat, whole);
  list_seat_orders(seat, whole);
  return whole;
}

std::vector<wire::Update> SeatWindow::updates(std::uint64_t after) const {
  Page page{game_, subscription_.seat, after, last_number_, limits::history_updates, limits::history_bytes};
  std::vector<wire::Update> found;
  for (auto stored = store_->updates(page); !stored.empty(); stored = store_->updates(page)) {
    for (const auto& update : stored) found.push_back(update_in(update.response));
    page.after = stored.back().sequence;
  }
  return found;
}

OrRefusal<wire::Odds> SeatWindow::odds(std::string_view order) const {
  if (order.size() > max_order_bytes) return refuse("An order may be at most {} bytes.", max_order_bytes);
  wire::Odds chances;
  const auto known = match_->odds(static_cast<Viewer>(subscription_.seat), order, chances);
  if (!known) return refuse(known);
  return chances;
}

void Correspondence::open_mail(MailRules rules) { services_->mail = std::move(rules); }

void Correspondence::open_webhooks(std::function<OrRefusal<std::string>(std::string_view url)> read) {
  services_->read_webhook = std::move(read);
}

void Correspondence::read_until(std::int64_t time) { services_->mail_read_until = time; }

std::int64_t Correspondence::now() const { return services_->surroundings.now(); }

Seed Correspondence::random(std::string_view stream) const { return services_->surroundings.random(stream); }

void Correspondence::with_game(const Subscriber& who, Reply failed,
                               std::function<void(LiveGame&, const Subscription&)> then) {
  lobby_->open(who.game, [who, failed = std::move(failed), then = std::move(then)](OrFailure<LiveGame*> game) {
    if (!game) return failed(game.error());
    const Subscription* const found = (*game)->subscribers().find(who.subscription);
    found != nullptr ? then(**game, Subscription(*found)) : failed(revoked_answer());
  });
}

void Correspondence::look(const Subscriber& who, std::function<void(OrFailure<SeatWindow>)> looked) {
  with_game(
      who, [looked](std::string failed) { looked(tl::unexpected(std::move(failed))); },
      [this, looked](LiveGame& game, const Subscription& found) { looked(SeatWindow(services_->store, game, found)); });
}

void Correspondence::choose(const Subscriber& who, Wants wants, Reply reply) {
  with_game(who, reply,
            [wants, reply](LiveGame& game, const Subscription& found) { game.heed_address(found, wants, reply); });
}

void Correspondence::forget(const Subscriber& who, Reply reply) {
  with_game(who, reply,
            [reply](LiveGame& game, const Subscription& found) { game.heed_address(found, std::nullopt, reply); });
}

void Correspondence::invite(const Subscriber& who, Reply reply) {
  with_game(who, reply, [reply](LiveGame& game, const Subscription& found) { game.invite_for_address(found, reply); });
}

void Correspondence::play(const Subscriber& who, wire::Sheet sheet, Reply reply) {
  with_game(who, reply, [this, sheet = std::move(sheet), reply](LiveGame& game, const Subscription& found) {
    play_sheet(*services_, *lobby_, {.game = game.name(), .seat = static_cast<Viewer>(found.seat)}, sheet, reply);
  });
}

}  // namespace starshell
