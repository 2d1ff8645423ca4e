#include "bench/bout.hpp"

#include <stdexcept>

#include "common/brief_move.hpp"

namespace starshell::bench {
namespace {

constexpr std::size_t order_id_bytes = 16;

}  // namespace

std::string Venue::random_bytes(std::size_t size) {
  std::string bytes(size, '\0');
  for (auto& byte : bytes) byte = static_cast<char>(random());
  return bytes;
}

wire::Request Venue::new_game() const {
  wire::Request request;
  request.mutable_create()->set_host_key(host_key);
  request.mutable_create()->set_file(scenario);
  return request;
}

wire::Request Venue::claim(const wire::Created& game, int seat) {
  wire::Request request;
  auto& join = *request.mutable_join();
  join.set_brief_moves(true);
  join.set_game(game.game());
  join.set_invitation(game.invitations(seat).secret());
  join.set_key(random_bytes(key_bytes));
  join.set_contribution(random_bytes(key_bytes));
  return request;
}

Caller::Caller(const Dial& dial, const std::string& path, Then on_news)
    : line_(dial(path, {[this](std::string_view message) { hear(message); },
                        [](const std::string& cause) { throw std::runtime_error("A connection broke: " + cause); }})),
      on_news_(std::move(on_news)) {}

void Caller::ask(wire::Request& request, Answered answered) {
  answered_ = std::move(answered);
  request.set_protocol(tag_ == 0 ? protocol_version : 0);
  request.set_tag(++tag_);
  line_->send(request.SerializeAsString());
}

void Caller::hear(std::string_view message) {
  // An arena on the stack spares the generator a dozen allocations a message.
  alignas(std::max_align_t) std::array<char, 4096> block;
  google::protobuf::Arena arena(block.data(), block.size());
  auto& response = *google::protobuf::Arena::CreateMessage<wire::Response>(&arena);
  if (!response.ParseFromArray(message.data(), static_cast<int>(message.size()))) {
    throw std::runtime_error("The server sent a malformed message.");
  }
  unabridge(response);
  if (response.has_failure()) throw std::runtime_error("The server said: " + response.failure().reason());
  if (response.has_view()) {
    response.mutable_view()->clear_verbs();
    response.mutable_view()->clear_offers();
    view_ = response.view();
  }
  if (response.has_update()) {
    if (response.update().sequence() != view_.sequence() + 1) throw std::runtime_error("An update is out of sequence.");
    apply_update(response.update(), view_);
  }
  if (response.tag() == 0) {
    if (const Then on_news = on_news_) on_news();
  } else if (response.tag() == tag_ && answered_) {
    std::exchange(answered_, {})(response);
  } else {
    throw std::runtime_error("The server answered a request that was not made.");
  }
}

void Bout::open(Then then) {
  leave();
  then_ = std::move(then);
  drill_.emplace(venue_->turns, static_cast<std::uint32_t>(tally_->games_opened++));
  auto request = venue_->new_game();
  players_[0].emplace(venue_->dial, "/").ask(request, [this](wire::Response& response) {
    joins_ = {venue_->claim(response.created(), 0), venue_->claim(response.created(), 1)};
    take_seat(0);
  });
}

void Bout::rejoin(Then then) {
  leave();
  then_ = std::move(then);
  take_seat(0);
}

void Bout::take_seat(std::size_t side) {
  const auto on_news = [this] {
    if (!in_flight_) return;
    tally_->waits_ms.push_back(std::chrono::duration<float, std::milli>(Clock::now() - due_).count());
    finish_order_if_all_have_heard();
  };
  auto& player = players_.at(side).emplace(venue_->dial, "/g/" + joins_.at(side).join().game(), on_news);
  player.ask(joins_.at(side), [this, side](wire::Response&) {
    if (side == 0) return take_seat(1);
    // The answer comes after the news that the second seat is taken.
    wire::Request ping;
    ping.mutable_ping();
    players_[0]->ask(ping, [this](wire::Response&) { seated(); });
  });
}

void Bout::seated() {
  for (const std::size_t side : {0U, 1U}) {
    drill_->check(side, players_[side]->view());
    bytes_when_seated_ += players_[side]->line().bytes_received();
  }
  std::exchange(then_, {})();
}

void Bout::leave() {
  if (players_[1]) {
    tally_->bytes_to_open += bytes_when_seated_;
    tally_->bytes_of_play +=
        players_[0]->line().bytes_received() + players_[1]->line().bytes_received() - bytes_when_seated_;
  }
  bytes_when_seated_ = 0;
  for (auto& player : players_) player.reset();
}

void Bout::give_order(Clock::time_point due, Then then) {
  auto [side, text] = drill_->next_order();
  then_ = std::move(then);
  due_ = due;
  in_flight_ = true;
  opponent_ = 1 - side;
  opponents_sequence_ = players_[opponent_]->view().sequence();
  opponent_is_owed_news_.reset();

  auto& order = *order_.mutable_order();
  order.set_id(venue_->random_bytes(order_id_bytes));
  order.set_text(std::move(text));
  order.set_go(players_[side]->view().status().go());
  players_[side]->ask(order_, [this](wire::Response& response) {
    if (!response.has_accepted()) throw std::runtime_error("An order was answered, but not accepted.");
    const int turned_over = drill_->turned_over();
    opponent_is_owed_news_ = drill_->follow(players_[1 - opponent_]->view());
    tally_->turned_over += static_cast<std::uint64_t>(drill_->turned_over() - turned_over);
    finish_order_if_all_have_heard();
  });
}

void Bout::finish_order_if_all_have_heard() {
  if (!opponent_is_owed_news_) return;
  const std::uint64_t owed = *opponent_is_owed_news_ ? 1 : 0;
  const std::uint64_t heard = players_[opponent_]->view().sequence() - opponents_sequence_;
  if (heard > owed) throw std::runtime_error("A side has heard of an order that changed nothing for it.");
  if (heard < owed) return;
  in_flight_ = false;
  for (const std::size_t side : {0U, 1U}) drill_->check(side, players_[side]->view());
  ++tally_->orders;
  tally_->pieces += static_cast<std::uint64_t>(drill_->on_table());
  if (drill_->over()) return open(std::exchange(then_, {}));
  std::exchange(then_, {})();
}

}  // namespace starshell::bench
