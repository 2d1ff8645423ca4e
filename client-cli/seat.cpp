#include "client/seat.hpp"

#include <algorithm>
#include <thread>

#include "common/brief_move.hpp"
#include "common/era.hpp"
#include "common/text.hpp"

namespace starshell::cli {
namespace {

using namespace std::chrono_literals;

constexpr auto connect_within = 5s;
constexpr auto ping_when_idle = 15s;
constexpr auto ping_when_asking = 2s;
constexpr auto pong_within = 8s;
constexpr auto answer_within = 60s;
constexpr std::chrono::milliseconds longest_pause = 3s;

Stop stop_for(const wire::Failure& failure) {
  return Stop(failure.code() == wire::Failure::NOT_SAVED ? Exit::unreached : Exit::refused, "{}", failure.reason());
}

std::string seat_id(const wire::View& view) {
  const auto& seat = view.seat();
  if (seat.role() == wire::Seat::UMPIRE) return "umpire";
  const bool plays = seat.has_side() && std::cmp_less(seat.side(), view.sides_size());
  return plays ? view.sides(static_cast<int>(seat.side())).id() : "spectator";
}

std::unique_ptr<Socket> open_socket(const Link& link) {
  return std::make_unique<Socket>(link, Clock::now() + connect_within);
}

}  // namespace

Connection::Connection(const Link& link) : Connection(link, open_socket(link), {}) {}

Connection::Connection(const Link& link, std::unique_ptr<Socket> socket, Listener listener)
    : server_(link.authority()), socket_(std::move(socket)), listener_(std::move(listener)) {}

std::uint32_t Connection::send(wire::Request request) {
  if (last_tag_ == 0) request.set_protocol(protocol_version);
  request.set_tag(++last_tag_);
  socket_->send(request.SerializeAsString(), Clock::now() + answer_within);
  return last_tag_;
}

std::optional<wire::Response> Connection::next(Time deadline, Clock::duration ping_after) {
  for (;;) {
    const Time due = pinged_at_ ? *pinged_at_ + pong_within : heard_at_ + ping_after;
    if (const auto message = socket_->receive(std::min(deadline, due))) {
      heard_at_ = Clock::now();
      pinged_at_.reset();
      wire::Response response;
      if (!response.ParseFromString(*message)) {
        throw Stop(Exit::unreached, "The server at {} sent something that this program cannot read.", server_);
      }
      unabridge(response);
      if (response.has_update() && listener_) listener_(response.update());
      if (response.tag() == 0 && response.has_failure()) {
        if (response.failure().code() != wire::Failure::FROZEN) throw stop_for(response.failure());
        frozen_ = response.failure().reason();
      }
      return response;
    }
    if (Clock::now() < due) return std::nullopt;
    if (pinged_at_) throw Stop(Exit::unreached, "The server at {} has gone silent.", server_);
    wire::Request ping;
    ping.mutable_ping();
    send(ping);
    pinged_at_ = Clock::now();
  }
}

wire::Response Connection::ask(const wire::Request& request) {
  const Time give_up = Clock::now() + answer_within;
  for (;;) {
    wire::Response response = ask_once(request);
    const Time again = Clock::now() + std::chrono::seconds(response.failure().wait_seconds());
    if (response.failure().wait_seconds() == 0 || again > give_up) return response;
    while (Clock::now() < again) next(again, ping_when_asking);
  }
}

wire::Response Connection::ask_once(wire::Request request) {
  const auto tag = send(std::move(request));
  heard_at_ = Clock::now();
  const Time deadline = heard_at_ + answer_within;
  while (auto response = next(deadline, ping_when_asking)) {
    if (response->tag() == tag) return std::move(*response);
  }
  throw Stop(Exit::unreached, "The server at {} gave no answer in {} seconds.", server_, answer_within.count());
}

bool Connection::listen(Time deadline) {
  const bool heard = frozen_.empty() && next(deadline, ping_when_idle);
  if (!frozen_.empty()) throw Stop(Exit::refused, "{}", frozen_);
  return heard;
}

wire::Response granted(wire::Response response) {
  if (response.has_failure()) throw stop_for(response.failure());
  return response;
}

Clock::duration BackOff::next() { return std::exchange(pause_, std::min(pause_ * 2, longest_pause)); }

void Patience::run(const std::function<void()>& attempt) const {
  const Time start = Clock::now();
  BackOff back_off;
  for (bool complained = false;;) {
    try {
      attempt();
      if (complained) fmt::print(stderr, "The server is back.\n");
      return;
    } catch (const Stop& stop) {
      if (stop.status != Exit::unreached || limit == 0s || (limit && stop.lasting)) throw;
      if (limit && Clock::now() >= start + *limit) {
        throw Stop(stop.status, "{} Gave up after {}.", stop.what(),
                   count_of(static_cast<int>(limit->count()), "second"));
      }
      if (!limit && !std::exchange(complained, true)) {
        fmt::print(stderr, "{} Trying again until it answers; Ctrl-C stops.\n", printable(stop.what()));
      }
    }
    const Time again = Clock::now() + back_off.next();
    std::this_thread::sleep_until(limit ? std::min(again, start + *limit) : again);
  }
}

std::string order_text(std::string_view line) {
  if (!is_utf8(line)) throw Stop(Exit::refused, "The order {} is not UTF-8 text. Save it as UTF-8.", quote(line));
  std::string text(trim(printable(line)));
  if (text.size() > max_order_bytes) {
    throw Stop(Exit::refused, "An order may be {} bytes long; that one is {}.", max_order_bytes, text.size());
  }
  return text;
}

Seat::Seat(Keyring keyring, Link link)
    : keyring_(std::move(keyring)), link_(std::move(link)), saved_(keyring_.seat(link_).value_or(SavedSeat{})) {}

bool Seat::dial() {
  if (connection_) return true;
  if (!dialled_.valid()) {
    // Detached, so that quitting does not wait for a server that hangs.
    std::packaged_task task([link = link_] { return open_socket(link); });
    dialled_ = task.get_future();
    std::thread(std::move(task)).detach();
  }
  return dialled_.wait_for(0s) == std::future_status::ready;
}

void Seat::join() {
  if (connection_) return;
  seated_ = false;
  auto socket = dialled_.valid() ? dialled_.get() : open_socket(link_);
  connection_.emplace(link_, std::move(socket), [this](const wire::Update& update) { hear(update); });
  try {
    if (!saved_.joined()) claim();
    take_view();
  } catch (const Stop&) {
    connection_.reset();
    news_.clear();  // it may have a gap, and will be fetched again
    throw;
  }
}

// The key is on disk before the server hears of it, and the commitment before the server hears the contribution.
void Seat::claim() {
  wire::Request request;
  request.mutable_peek()->set_game(link_.game);
  request.mutable_peek()->set_invitation(link_.secret);
  const wire::Peeked peeked = granted(exchange(request)).peeked();
  saved_ = keyring_.amend(link_, [&](SavedSeat& seat) {
    if (seat.commitment.empty()) seat.commitment = peeked.dice_commitment();
    if (!seat.key.empty() || peeked.seat().role() == wire::Seat::SPECTATOR) return;
    seat.key = random_bytes(key_bytes);
    seat.contribution = random_bytes(key_bytes);
  });
}

void Seat::take_view() {
  wire::Request request;
  auto& join = *request.mutable_join();
  join.set_brief_moves(true);
  join.set_game(link_.game);
  join.set_invitation(link_.secret);
  join.set_key(saved_.key);
  join.set_contribution(saved_.contribution);
  view_ = granted(exchange(request)).view();
  seated_ = true;
  saved_ = keyring_.amend(link_, [&](SavedSeat& seat) {
    seat.link = link_;
    seat.title = view_.title();
    seat.name = view_.seat().name();
    seat.handle = keyring_.handle_for(link_, seat_id(view_));
  });
  if (told_ && era_of(view_.status().go()) != era_) told_ = std::min(*told_, last_before_restore());
  era_ = era_of(view_.status().go());
  told_ = std::min(told_.value_or(view_.sequence()), view_.sequence());
  news_.clear();
  for (auto& update : fetch(*told_, view_.sequence())) news_[update.sequence()] = std::move(update);
}

// Past that update, the numbers that this seat has been told now belong to other news.
std::uint64_t Seat::last_before_restore() {
  for (const auto& update : fetch(0, view_.sequence())) {
    const std::uint32_t era = era_of(update.status().go());
    if (era != 0 && era != era_) return update.sequence() - 1;
  }
  return view_.sequence();
}

void Seat::hear(const wire::Update& update) {
  if (!seated_ || update.sequence() <= view_.sequence()) return;
  if (update.sequence() != view_.sequence() + 1) throw Stop(Exit::unreached, "Some of the server's news went missing.");
  rolls_.keep(update);
  apply_update(update, view_);
  news_[update.sequence()] = update;
}

wire::Response Seat::exchange(const wire::Request& request) {
  try {
    return connection_->ask(request);
  } catch (const Stop&) {
    connection_.reset();
    throw;
  }
}

wire::Response Seat::ask(const wire::Request& request) {
  join();
  return granted(exchange(request));
}

void Seat::listen(Time deadline) {
  if (!connection_) {
    join();
    deadline = {};  // the new view is news enough
  }
  try {
    while (connection_->listen(deadline)) deadline = {};
  } catch (const Stop&) {
    connection_.reset();
    throw;
  }
}

std::vector<wire::Update> Seat::take_news() {
  std::vector<wire::Update> news;
  for (auto& [sequence, update] : news_) {
    told_ = sequence;
    news.push_back(std::move(update));
  }
  news_.clear();
  return news;
}

std::vector<wire::Update> Seat::fetch(std::uint64_t after, std::uint64_t last) {
  std::vector<wire::Update> updates;
  while (after < last) {
    wire::Request request;
    request.mutable_history()->set_after(after);
    const wire::Response response = granted(exchange(request));
    const auto before = after;
    for (const auto& update : response.updates().updates()) {
      // What the server says once the game is over is no evidence of what it said during play.
      if (!view_.status().has_result()) rolls_.keep(update);
      if (update.sequence() <= last) updates.push_back(update);
      after = update.sequence();
    }
    if (!response.updates().more() || after <= before) break;
  }
  return updates;
}

std::vector<wire::Update> Seat::history(std::uint64_t after, std::uint64_t last) {
  join();
  return fetch(after, last);
}

SavedOrder Seat::save(std::string_view text, std::uint32_t go, Trail before) const {
  return keyring_.save_order(link_, order_text(text), go, std::move(before));
}

Answer Seat::send_sheet(SavedOrder& sheet) {
  wire::Request request;
  request.mutable_sheet()->set_id(sheet.id);
  request.mutable_sheet()->set_text(sheet.text);
  request.mutable_sheet()->set_go(sheet.go);
  const wire::Response response = exchange(request);

  Answer answer;
  if (response.has_failure()) {
    if (response.failure().code() == wire::Failure::NOT_SAVED) throw stop_for(response.failure());
    answer.refusal = response.failure().reason();
    if (response.failure().code() == wire::Failure::FROZEN) {
      *answer.refusal += " Its first lines may have been played: see \"starshell log\".";
    }
  } else {
    answer.sheet = response.sheet_outcome();
    std::optional<std::uint64_t> after;
    std::uint64_t last = 0;
    for (const auto& line : answer.sheet->lines()) {
      if (!after && line.sequence() != 0) after = line.after();
      last = std::max(last, line.sequence());
    }
    answer.updates = fetch(after.value_or(0), last);
  }
  sheet.discard();
  return answer;
}

Answer Seat::send(SavedOrder& order) {
  join();
  if (order.is_sheet) return send_sheet(order);
  wire::Request request;
  request.mutable_order()->set_id(order.id);
  request.mutable_order()->set_text(order.text);
  request.mutable_order()->set_go(order.go);
  const wire::Response response = exchange(request);

  Answer answer;
  if (response.has_failure()) {
    if (response.failure().code() == wire::Failure::NOT_SAVED) throw stop_for(response.failure());
    answer.refusal = response.failure().reason();
  } else {
    // The answer to a repeat comes without the news that went with the first.
    const auto& accepted = response.accepted();
    answer.sequence = accepted.sequence();
    const bool whole =
        accepted.after() + 1 == accepted.sequence() && response.update().sequence() == accepted.sequence();
    const auto updates = whole ? std::vector{response.update()} : fetch(accepted.after(), accepted.sequence());
    for (const auto& update : updates) {
      answer.reports.insert(answer.reports.end(), update.reports().begin(), update.reports().end());
    }
    if (accepted.has_invitation()) {
      answer.seat = accepted.invitation().seat();
      answer.link = Link{link_.tls, link_.host, link_.port, link_.game, accepted.invitation().secret()}.text();
    }
  }
  order.discard();
  return answer;
}

}  // namespace starshell::cli
