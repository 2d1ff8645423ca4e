#include "host/session.hpp"

#include <cstring>

#include "common/brief_move.hpp"
#include "host/chat.hpp"
#include "host/sheets.hpp"

namespace starshell {
namespace {

using wire::Failure;
using wire::Request;

std::string tagged(std::string answer, std::uint32_t tag) {
  if (tag == 0) return answer;
  wire::Response response;
  response.set_tag(tag);
  response.AppendToString(&answer);
  return answer;
}

// With its tag, if it has one, and in short if it is a plain move.
std::string in_brief(std::string response, std::uint32_t tag) {
  constexpr std::size_t longest_plain_move = 200;
  if (response.size() <= longest_plain_move) {
    alignas(std::max_align_t) std::array<char, 2048> room;  // for the arena
    google::protobuf::Arena arena(room.data(), room.size());
    auto& parsed = *google::protobuf::Arena::CreateMessage<wire::Response>(&arena);
    if (parsed.ParseFromString(response) && abridge(parsed)) {
      parsed.set_tag(tag);
      parsed.SerializeToString(&response);
      return response;
    }
  }
  return tagged(std::move(response), tag);
}

std::string pong() {
  wire::Response response;
  response.mutable_pong();
  return response.SerializeAsString();
}

std::string order_too_long(std::size_t size) {
  return failure(Failure::BAD_REQUEST,
                 fmt::format("An order may be at most {} bytes; that one is {}.", max_order_bytes, size));
}

OrFailure<void> check_id(std::string_view whose, const std::string& id) {
  if (id.size() >= limits::shortest_order_id && id.size() <= limits::longest_order_id) return {};
  return fail(Failure::BAD_REQUEST, fmt::format("{} needs an id of {} to {} bytes.", whose, limits::shortest_order_id,
                                                limits::longest_order_id));
}

bool open_to_spectators(Request::BodyCase body) {
  return body == Request::kHistory || body == Request::kOffers || body == Request::kAdvice ||
         body == Request::kRecord || body == Request::kSurvey || body == Request::kAttend || body == Request::kRules ||
         body == Request::kBackdrop;
}

bool is_written_to_disk(Request::BodyCase body) {
  return body == Request::kOrder || body == Request::kSheet || body == Request::kInvite || body == Request::kWebhook ||
         body == Request::kMail;
}

const std::string& host_key_in(const Request& request) {
  return request.has_create()       ? request.create().host_key()
         : request.has_import_map() ? request.import_map().host_key()
         : request.has_draft()      ? request.draft().host_key()
                                    : request.reissue().host_key();
}

std::string whole_view(const Scenario& scenario, const Match& match, Viewer seat,
                       const std::optional<wire::TurnClock>& clock) {
  wire::Response response;
  match.view(seat, *response.mutable_view());
  list_seat_orders(seat, *response.mutable_view(), scenario.billing().no_computer.empty());
  if (clock) *response.mutable_view()->mutable_clock() = *clock;
  return response.SerializeAsString();
}

}  // namespace

void Session::receive(std::string_view message) {
  if (!connection_) return;
  const HostLimits& most = services_->most;
  if (const auto longest = std::max(most.upload_bytes, most.request_bytes); message.size() > longest) {
    return dismiss_at(Limit::request_bytes, fmt::format("A request may be at most {} bytes.", longest));
  }
  Request request;
  if (!request.ParseFromArray(message.data(), static_cast<int>(message.size()))) {
    return dismiss("That message is not a Starshell request.");
  }
  if (!greeted_ && request.protocol() != protocol_version) {
    return dismiss(fmt::format("This server, Starshell {}, speaks protocol {}; the client asked for {}.",
                               STARSHELL_VERSION, protocol_version, request.protocol()));
  }
  greeted_ = true;
  if (request.tag() == 0) return dismiss("A request needs a tag other than 0.");
  if (message.size() > most.request_bytes) {
    if (!request.has_create() && !request.has_import_map() && !request.has_draft()) {
      return dismiss_at(Limit::request_bytes,
                        fmt::format("A request without a scenario may be at most {} bytes.", most.request_bytes));
    }
    if (std::exchange(upload_waiting_, true))
      return dismiss_at(Limit::uploads, "Only one scenario may wait on a connection at a time.");
  }
  if (request.has_ping()) return connection_->send(tagged(pong(), request.tag()));
  if (waiting_.size() + (tag_ ? 1 : 0) >= limits::unanswered_requests) {
    return dismiss_at(Limit::unanswered_requests,
                      fmt::format("At most {} requests may be waiting for an answer.", limits::unanswered_requests));
  }
  waiting_.push_back(std::move(request));
  advance();
}

void Session::dismiss(const std::string& reason) {
  if (!connection_) return;
  connection_->send(failure(Failure::BAD_REQUEST, reason));
  connection_->close();
  end();
}

void Session::dismiss_at(Limit limit, const std::string& reason) {
  services_->meters.refused(limit);
  dismiss(reason);
}

void Session::end() {
  connection_ = nullptr;
  waiting_.clear();
  leave_seat();
}

void Session::tell(const std::string& news) {
  if (held_news_) {
    held_news_->push_back(news);
  } else {
    connection_->send(brief_moves_ ? in_brief(news, 0) : news);
  }
}

void Session::turn_out(const std::string& failure) {
  game_ = nullptr;
  connection_->send(failure);
  connection_->close();
  end();
}

void Session::advance() {
  if (std::exchange(advancing_, true)) return;
  while (!tag_ && !waiting_.empty()) {
    Request request = std::move(waiting_.front());
    waiting_.pop_front();
    if (waiting_.empty()) upload_waiting_ = false;
    tag_ = request.tag();
    start(request);
  }
  advancing_ = false;
}

void Session::answer(std::string response) {
  if (!connection_) return;
  connection_->send((brief_moves_ ? in_brief : tagged)(std::move(response), *std::exchange(tag_, std::nullopt)));
  if (const auto held = std::exchange(held_news_, std::nullopt)) {
    for (const auto& news : *held) connection_->send(news);
  }
  advance();
}

Reply Session::reply() {
  return [self = shared_from_this()](std::string response) { self->answer(std::move(response)); };
}

Reply Session::reply_to_key() {
  // The address is taken now, so that hanging up before the answer does not escape the count.
  return [self = shared_from_this(), address = connection_->address()](std::string response) {
    if (wire::Response read; read.ParseFromString(response) && read.failure().code() == Failure::NOT_ALLOWED)
      self->services_->allowances.count_wrong_key(address, self->services_->surroundings.now());
    self->answer(std::move(response));
  };
}

bool Session::keeps_pace(Allowance& allowance, Limit limit) {
  const auto wait = allowance.wait(services_->surroundings.now());
  wait == 0 ? allowance.spend(1) : slow_down(limit, allowance.rate(), wait);
  return wait == 0;
}

void Session::slow_down(Limit limit, int rate, std::int64_t wait_seconds) {
  services_->meters.refused(limit);
  const auto* const what = limit == Limit::orders      ? "orders a second from one seat"
                           : limit == Limit::questions ? "odds and other questions a second from one seat"
                                                       : "wrong keys or links a second from one address";
  wire::Response response;
  auto& refusal = *response.mutable_failure();
  refusal.set_code(Failure::NOT_SAVED);
  refusal.set_reason(fmt::format("Too fast: the limit on {} is {}. Send it again in {}.", what, rate,
                                 count_of(static_cast<int>(wait_seconds), "second")));
  refusal.set_wait_seconds(static_cast<std::uint32_t>(wait_seconds));
  answer(response.SerializeAsString());
}

void Session::start(Request& request) {
  switch (request.body_case()) {
    case Request::kScenarios: return lobby_->list_scenarios(reply());
    case Request::kCreate:
    case Request::kImportMap:
    case Request::kDraft:
    case Request::kReissue:
    case Request::kPeek:
    case Request::kJoin:
    case Request::kMailInvitation: return start_with_key(request);
    case Request::BODY_NOT_SET:
      return answer(failure(Failure::BAD_REQUEST,
                            fmt::format("This server, Starshell {}, does not know that request.", STARSHELL_VERSION)));
    default: return start_seated(request);
  }
}

void Session::start_with_key(Request& request) {
  const auto wait = services_->allowances.wait_to_try_a_key(connection_->address(), services_->surroundings.now());
  if (wait > 0) return slow_down(Limit::wrong_keys, services_->most.wrong_keys_a_second, wait);
  known_ = known_ || lobby_->is_host_key(host_key_in(request));
  switch (request.body_case()) {
    case Request::kCreate: return lobby_->create(std::move(*request.mutable_create()), reply_to_key());
    case Request::kImportMap: return lobby_->import_map(request.import_map(), reply_to_key());
    case Request::kDraft: return lobby_->check_draft(request.draft(), reply_to_key());
    case Request::kReissue: return lobby_->reissue(request.reissue(), reply_to_key());
    case Request::kPeek: return peek(request.peek());
    case Request::kMailInvitation: return invite_by_mail(request.mail_invitation());
    default: return join(request.join());
  }
}

void Session::start_seated(Request& request) {
  if (!game_) return answer(failure(Failure::NOT_ALLOWED, "Join a game first."));
  if (seat_ == Viewer::spectator && !open_to_spectators(request.body_case())) {
    return answer(failure(Failure::NOT_ALLOWED, "A spectator can only watch. That needs a player's link."));
  }
  const bool written = is_written_to_disk(request.body_case());
  if (!keeps_pace(written ? share_->orders : share_->questions, written ? Limit::orders : Limit::questions)) return;
  switch (request.body_case()) {
    case Request::kOrder: return order(std::move(*request.mutable_order()));
    case Request::kSheet: return sheet(std::move(*request.mutable_sheet()));
    case Request::kHistory: return history(request.history());
    case Request::kViewAs: return view_as(request.view_as());
    case Request::kRecord: return export_record(request.record().offset());
    case Request::kOdds: return odds(request.odds());
    case Request::kAdvice: return advice(request.advice().hard() ? Level::hard : Level::easy);
    case Request::kSurvey: return survey(request.survey());
    case Request::kAttend: return answer(game_->attend(*this));
    case Request::kSignal: return signal(request.signal());
    case Request::kRules: return rules_page();
    case Request::kWebhook: return game_->set_webhook(seat_, key_, request.webhook(), reply());
    case Request::kBackdrop: return backdrop();
    case Request::kInvite: return game_->invite(seat_, key_, reply());
    case Request::kKeys: return answer(game_->keys(seat_, key_));
    case Request::kMail: return game_->arrange_mail(seat_, key_, request.mail(), reply());
    case Request::kOffers:
      return consult([](const Match& match, Viewer seat, wire::Response& out) -> OrRefusal<void> {
        match.offers(seat, *out.mutable_offers());
        return {};
      });
    default: return answer(failure(Failure::BAD_REQUEST, "This server does not take that request."));
  }
}

void Session::peek(const wire::Peek& request) {
  lobby_->open(request.game(), [answered = reply_to_key(), secret = request.invitation()](OrFailure<LiveGame*> game) {
    answered(game ? (*game)->peek(secret) : game.error());
  });
}

// Its sender has no seat to be counted under, and it reaches the pool and the disk, so it counts as a wrong key does.
void Session::invite_by_mail(const wire::MailInvitation& request) {
  services_->allowances.count_wrong_key(connection_->address(), services_->surroundings.now());
  lobby_->open(request.game(), [request, answered = reply()](OrFailure<LiveGame*> game) {
    game ? (*game)->invite_by_mail(request, answered) : answered(game.error());
  });
}

void Session::join(const wire::Join& request) {
  if (game_) return answer(failure(Failure::NOT_ALLOWED, "This connection has a seat. Open another for a second."));
  brief_moves_ = request.brief_moves();
  const auto opened = [self = shared_from_this(), request, refused = reply_to_key()](OrFailure<LiveGame*> game) {
    if (!game) return refused(game.error());
    // It has had a game loaded without showing any right to it.
    if (!self->connection_) return refused(failure(Failure::NOT_ALLOWED, "The connection has gone."));
    (*game)->admit(request, self->connection_->address(),
                   [self, game = *game, key = request.key(), refused](OrFailure<Viewer> seat) {
                     seat ? self->sit(*game, *seat, key) : refused(seat.error());
                   });
  };
  lobby_->open(request.game(), opened);
}

void Session::sit(LiveGame& game, Viewer seat, const std::string& key) {
  if (!connection_) return;
  share_ = services_->allowances.share_of(game.id(), seat, connection_->address());
  if (!keeps_pace(share_->questions, Limit::questions)) return;
  held_news_.emplace();
  if (const auto watching = game.watch(seat, key, *this); !watching) return answer(watching.error());
  known_ = true;
  game_ = &game;
  seat_ = seat;
  key_ = key;
  services_->slowly<std::string>([scenario = game.scenario(), match = game.match(), seat,
                                  clock = game.clock_of(seat)] { return whole_view(*scenario, *match, seat, clock); },
                                 [self = shared_from_this()](OrFailure<std::string> view) {
                                   if (!view) self->leave_seat();
                                   self->answer(std::move(view ? *view : view.error()));
                                 });
}

void Session::leave_seat() {
  if (game_) std::exchange(game_, nullptr)->unwatch(*this);
  held_news_.reset();
}

void Session::order(wire::Order order) {
  if (const auto sound = check_id("An order", order.id()); !sound) return answer(sound.error());
  if (order.text().size() > max_order_bytes) return answer(order_too_long(order.text().size()));
  auto instead = unless_chat_fits(*services_, order.text());
  game_->order(seat_, key_, std::move(order), this, reply(), std::move(instead));
}

void Session::sheet(wire::Sheet sheet) {
  if (const auto sound = check_id("A sheet", sheet.id()); !sound) return answer(sound.error());
  play_sheet(*services_, *lobby_, {game_->name(), seat_, key_, share_}, std::move(sheet), reply());
}

OrFailure<Viewer> Session::borrowed_seat(const std::string& words) const {
  if (seat_ != Viewer::umpire) return fail(Failure::NOT_ALLOWED, "Only the umpire may look through another seat.");
  const auto seat = find_seat(*game_->scenario(), game_->seats(), words);
  if (!seat) return fail(Failure::REFUSED, seat.error().reason);
  return *seat;
}

void Session::view_as(const std::string& words) {
  const auto seat = borrowed_seat(words);
  if (!seat) return answer(seat.error());
  answer_slowly([scenario = game_->scenario(), match = game_->match(), seat = *seat, clock = game_->clock_of(*seat)] {
    return whole_view(*scenario, *match, seat, clock);
  });
}

void Session::history(const wire::History& request) {
  const auto seat = request.as_seat().empty() ? seat_ : borrowed_seat(request.as_seat());
  if (!seat) return answer(seat.error());
  const Page page{game_->id(),          index(*seat), request.after(), game_->last_number(), limits::history_updates,
                  limits::history_bytes};
  answer_slowly([&store = services_->store, page, latest = game_->match()->sequence(*seat)] {
    wire::Response response;
    auto& updates = *response.mutable_updates();
    for (const auto& stored : store.updates(page)) {
      wire::Response told;
      if (!told.ParseFromString(stored.response)) throw StoreError("an update is damaged");
      *updates.add_updates() = std::move(*told.mutable_update());
      updates.set_more(stored.sequence < latest);
    }
    return response.SerializeAsString();
  });
}

void Session::odds(const std::string& text) {
  if (text.size() > max_order_bytes) return answer(order_too_long(text.size()));
  consult([text](const Match& match, Viewer seat, wire::Response& out) {
    return match.odds(seat, text, *out.mutable_odds());
  });
}

void Session::advice(Level level) {
  const Seed random = services_->surroundings.random(fmt::format("advice {} {}", game_->name(), index(seat_)));
  std::uint64_t seed = 0;
  std::memcpy(&seed, random.data(), sizeof seed);
  consult([seed, level, why_not = game_->scenario()->billing().no_computer](const Match& match, Viewer seat,
                                                                            wire::Response& out) -> OrRefusal<void> {
    if (!why_not.empty()) return refuse("{}", why_not);
    out.mutable_advice()->set_order(match.advise_as({level}, seat, seed).value_or(""));
    out.mutable_advice()->set_go(match.standing(seat).go);
    return {};
  });
}

void Session::survey(const wire::Survey& request) {
  const auto piece = request.has_piece() ? std::optional(request.piece()) : std::nullopt;
  const auto seat = request.as_seat().empty() ? seat_ : borrowed_seat(request.as_seat());
  if (!seat) return answer(seat.error());
  consult([piece, seat = *seat](const Match& match, Viewer /*asker*/, wire::Response& out) -> OrRefusal<void> {
    match.areas(seat, piece, *out.mutable_areas());
    return {};
  });
}

void Session::signal(const wire::Signal& signal) {
  if (signal.points().empty() || signal.points_size() > limits::signal_points)
    return answer(failure(Failure::BAD_REQUEST, fmt::format("A signal has 1 to {} points.", limits::signal_points)));
  if (share_->signals.wait(services_->surroundings.now()) > 0) {
    services_->meters.refused(Limit::signals);
    return answer(
        failure(Failure::REFUSED, fmt::format("The limit is {} signals a second.", limits::signals_a_second)));
  }
  share_->signals.spend(1);
  game_->signal(seat_, signal, *this);
  answer(pong());
}

void Session::rules_page() {
  wire::Response response;
  response.set_rules(std::string(game_->scenario()->billing().manual));
  answer(response.SerializeAsString());
}

void Session::backdrop() {
  wire::Response response;
  response.set_backdrop(game_->scenario()->billing().backdrop);
  answer(response.SerializeAsString());
}

void Session::export_record(std::uint64_t offset) {
  if (!game_->match()->standing(seat_).over) {
    return answer(failure(Failure::REFUSED,
                          "The game is not over, and its record would lay every secret open. In an umpired game, it is "
                          "over when the umpire says \"finish\"."));
  }
  lobby_->archive().part(game_->name(), offset, reply());
}

void Session::consult(std::function<OrRefusal<void>(const Match&, Viewer, wire::Response&)> question) {
  answer_slowly([question = std::move(question), scenario = game_->scenario(), match = game_->match(), seat = seat_] {
    wire::Response response;
    const auto answered = question(*match, seat, response);
    return answered ? response.SerializeAsString() : failure(Failure::REFUSED, answered.error().reason);
  });
}

void Session::answer_slowly(std::function<OrFailure<std::string>()> work) {
  share_->in_turn([self = shared_from_this(), work = std::move(work)]() mutable {
    if (!self->connection_) return self->share_->answered();
    self->services_->slowly<std::string>(std::move(work), [self](OrFailure<std::string> response) {
      self->answer(std::move(response ? *response : response.error()));
      self->share_->answered();
    });
  });
}

}  // namespace starshell
