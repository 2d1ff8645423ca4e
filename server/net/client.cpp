#include "net/client.hpp"

#include <algorithm>

#include "common/text.hpp"
#include "host/log.hpp"

namespace starshell {
namespace {

constexpr int seconds_to_part = 2;
constexpr std::string_view show_a_key = "A connection must join a game or show the host key";

// What one connection may bring to one turn of the loop, so that a flood from it holds up nobody else for long.
constexpr std::size_t bytes_a_turn = std::size_t{4} << 10;
constexpr std::size_t upload_bytes_a_turn = std::size_t{64} << 10;
// Each TLS handshake takes a millisecond or more, so a crowd is let in between other people's orders.
constexpr int hellos_a_turn = 2;

int whole(std::chrono::seconds time) { return static_cast<int>(time.count()); }

}  // namespace

Client::Client(Lounge& lounge, Descriptor socket, const Berth& berth)
    : lounge_(&lounge),
      number_(lounge.counts.accepted),
      line_(std::move(socket),
            lounge.certificate && berth.kind != Berth::Kind::metrics ? &*lounge.certificate : nullptr,
            berth.kind == Berth::Kind::metrics ? lounge.uncounted : lounge.counts),
      berth_(berth) {}

void Client::begin(std::optional<Limit> in_the_way) {
  in_the_way_ = in_the_way;
  if (!lounge_->loop.watch(line_.socket(), *this)) return cut_off();
  // With TLS, nothing can be said before the handshake.
  if (in_the_way && !lounge_->certificate) answer_with(lounge_->refusal_page(*in_the_way));
}

void Client::ready(bool to_read, bool to_write) {
  if (to_write) unsettle();
  if (!to_read || stage_ == Stage::gone) return;
  if (stage_ == Stage::parting) {
    // Closing a socket that has bytes unread would reset it, and the other end could lose our last words.
    if (!line_.discard(lounge_->intake)) cut_off();
    return;
  }
  if (line_.awaits_hello() && ++lounge_->hellos_this_turn > hellos_a_turn) return;
  const bool in_long_frame = berth_.uploading && unfinished_.capacity() - unfinished_.size() > upload_bytes_a_turn;
  const auto received = line_.receive(in_long_frame ? upload_bytes_a_turn : bytes_a_turn, lounge_->intake);
  quiet_ = 0;
  if (!received.bytes.empty()) take(received.bytes);
  if (received.ended) {
    line_.flush();
    cut_off();
  } else if (line_.unsent() != unread_) {
    if (stage_ != Stage::gone && line_.unsent() > unread_ && unread_ > lounge_->limits.unread_bytes)
      drop_for_not_reading(lounge_->limits.unread_bytes, "one connection");  // its pongs
    unsettle();
  }
}

void Client::take(std::string_view bytes) {
  const bool kept = !unfinished_.empty();
  if (kept) {
    const bool worth_reading = stage_ == Stage::open || bytes.find('\n') != std::string_view::npos;
    bytes = unfinished_.append(bytes);
    if (!worth_reading && bytes.size() <= longest_head) return;
  }
  std::size_t used = stage_ == Stage::greeting ? greet(bytes) : 0;
  if (stage_ == Stage::open) used += read_frames(bytes.substr(used));

  if (stage_ == Stage::parting || stage_ == Stage::gone || used == bytes.size()) return release(unfinished_);
  if (!kept || used > 0) std::string(bytes.substr(used)).swap(unfinished_);
  if (const auto size = berth_.uploading ? measure_frame(unfinished_) : std::nullopt)
    unfinished_.reserve(size->header + size->payload + upload_bytes_a_turn);
}

std::size_t Client::greet(std::string_view bytes) {
  const Head head = read_head(bytes);
  if (head.kind == Head::Kind::unfinished && bytes.front() >= ' ') return 0;
  const Door door = berth_.kind == Berth::Kind::metrics ? Door::metrics : Door::players;
  if (door == Door::players && !in_the_way_) {
    berth_.peer = forwarded_from(berth_.peer, head.forwarded_for, lounge_->proxies);
    in_the_way_ = lounge_->enter_household(berth_);
    if (in_the_way_) lounge_->host->count_refusal(*in_the_way_);
  }

  if (door == Door::players && lounge_->certificate && !line_.has_tls()) {
    answer_with(text_page("400 Bad Request", "This port speaks HTTPS. Change http:// to https:// in the link.\n",
                          head.kind != Head::Kind::head));
  } else if (in_the_way_) {
    answer_with(lounge_->refusal_page(*in_the_way_));
  } else if (head.kind == Head::Kind::malformed || head.kind == Head::Kind::unfinished) {
    answer_with(text_page("400 Bad Request", fmt::format("This port speaks {}, with headers of at most 8 KiB.\n",
                                                         line_.has_tls() ? "HTTPS" : "plain HTTP")));
  } else if (head.kind != Head::Kind::upgrade || door == Door::metrics || lounge_->stopping ||
             !is_front_door(head.target)) {
    answer_with(lounge_->page(head, door));
  } else if (lounge_->frames.shake_hands(bytes.substr(0, head.size), line_.outgoing())) {
    log(LogLevel::debug, "connection {} is open, from {}", number_, address());
    stage_ = Stage::open;
    connected_ = true;
    lounge_->host->connect(*this);
  } else {
    part();
  }
  return head.size;
}

void Client::answer_with(const std::string& page) {
  line_.outgoing() += page;
  part();
  if (!in_the_way_) time_left_ = whole(lounge_->limits.silence);  // until it has all gone out
}

std::size_t Client::read_frames(std::string_view bytes) {
  std::size_t used = 0;
  while (stage_ == Stage::open) {
    const auto size = measure_frame(bytes.substr(used));
    if (!size || (!size->control && !has_room_for(size->payload))) break;
    const bool hopeless = size->control && size->payload > longest_control_payload;
    const auto length = size->header + (hopeless ? 0 : size->payload);
    if (bytes.size() - used < length) break;
    read_frame(bytes.substr(used, length), *size);
    used += length;
  }
  return used;
}

// Judged by a frame's header, before any of the frame is kept.
bool Client::has_room_for(std::uint64_t payload) {
  const HostLimits& bounds = lounge_->host->most();
  const auto longest = std::max(bounds.upload_bytes, bounds.request_bytes);
  if (payload > longest - fragments_.size()) {
    dismiss(Limit::request_bytes,
            fmt::format("That message is too long. This server takes {} bytes in one that brings a scenario (itself at "
                        "most {}), and {} in any other.",
                        longest, std::min(longest, max_scenario_bytes), bounds.request_bytes));
  } else if (!berth_.uploading && fragments_.size() + payload > bounds.request_bytes) {
    // One upload may outlast the time to show a key, but a run of them may not.
    if (!known_ && age_ > whole(lounge_->limits.join) && !lounge_->host->knows(*this)) {
      too_late(show_a_key, lounge_->limits.join);
    } else if (const auto refusal = lounge_->begin_upload(berth_)) {
      dismiss(Limit::uploads, *refusal);
    } else {
      time_left_ = whole(lounge_->limits.silence);  // or a trickle would hold its place for ever
    }
  }
  return stage_ == Stage::open;
}

void Client::read_frame(std::string_view frame, const FrameSize& size) {
  const bool whole_and_short = size.last && !place_ && !berth_.uploading;
  std::string& message = whole_and_short ? lounge_->message : fragments_;
  if (whole_and_short) message.clear();
  switch (lounge_->frames.read(frame, size, place_, message, line_.outgoing())) {
    case FrameReader::Frame::control: return;
    case FrameReader::Frame::broken: return part();
    case FrameReader::Frame::goodbye:
      part();
      if (line_.flush() && line_.unsent() == 0) cut_off();
      return;
    case FrameReader::Frame::text:
      return lounge_->host->dismiss(*this, "Requests are binary messages, each a starshell.v1.Request.");
    case FrameReader::Frame::binary: break;
  }
  if (!size.last) return;
  has_spoken_ = true;
  if (!lounge_->stopping) lounge_->host->receive(*this, message);
  if (whole_and_short) return;
  release(fragments_);
  lounge_->end_upload(berth_);
}

void Client::send(std::string response) {
  if (stage_ != Stage::open) return;
  const auto limit = lounge_->limits.unread_bytes;
  if (line_.unsent() + response.size() > limit) {
    if (!line_.flush()) return cut_off();
    // One long message is allowed, however low the limit.
    if (line_.unsent() > 0 && line_.unsent() + response.size() > limit)
      return drop_for_not_reading(limit, "one connection");
  }
  append_message(line_.outgoing(), response);
  unsettle();
}

void Client::drop_for_not_reading(std::size_t limit, std::string_view whose) {
  log(LogLevel::info, "connection {} is dropped: it is not reading, and at most {} bytes are kept for {}", number_,
      limit, whose);
  lounge_->host->count_refusal(Limit::unread_bytes);
  cut_off();
}

void Client::dismiss(Limit limit, const std::string& reason) {
  lounge_->host->count_refusal(limit);
  if (stage_ == Stage::open) return lounge_->host->dismiss(*this, reason);
  cut_off();
}

void Client::hang_up(CloseCode code) {
  if (stage_ != Stage::open) return;
  append_close(line_.outgoing(), code);
  part();
}

void Client::part() {
  stage_ = Stage::parting;
  time_left_ = seconds_to_part;
  line_.finish();
  unsettle();
}

void Client::cut_off() {
  stage_ = Stage::gone;
  line_.drop_unsent();
  count_unread();
  unsettle();
}

void Client::unsettle() {
  if (!std::exchange(unsettled_, true)) lounge_->needs_settling(*this);
}

void Client::count_unread() {
  lounge_->counts.unread_bytes -= unread_;
  unread_ = line_.unsent();
  lounge_->counts.unread_bytes += unread_;
}

bool Client::settle() {
  if (stage_ != Stage::gone && !line_.flush()) cut_off();
  if (stage_ != Stage::open && std::exchange(connected_, false)) {
    lounge_->host->disconnect(*this);
    log(LogLevel::debug, "connection {} is closed", number_);
    lounge_->end_upload(berth_);
    release(unfinished_);
    release(fragments_);
    place_.reset();
  }
  if (stage_ == Stage::gone) return false;

  count_unread();
  if (stage_ == Stage::parting && unread_ == 0) time_left_ = std::min(time_left_, seconds_to_part);
  if (blocked_ != (unread_ > 0)) {
    blocked_ = !blocked_;
    lounge_->loop.change(line_.socket(), *this, blocked_ ? Loop::Wish::read_and_write : Loop::Wish::read);
  }
  unsettled_ = false;
  return true;
}

void Client::second_passes() {
  const NetLimits& bounds = lounge_->limits;
  if (stage_ == Stage::gone) return;
  if (stage_ == Stage::parting) {
    if (--time_left_ < 0) cut_off();
    return;
  }
  if (!known_) {
    ++age_;
    known_ = stage_ == Stage::open && lounge_->host->knows(*this);
  }
  if (in_the_way_) {
    if (age_ > seconds_to_part) cut_off();
  } else if (berth_.uploading) {
    if (--time_left_ < 0) too_late("A long message must arrive", bounds.silence);
  } else if (!has_spoken_ && age_ > whole(bounds.first_message)) {
    too_late("The first request must come", bounds.first_message);
  } else if (!known_ && age_ > whole(bounds.join)) {
    too_late(show_a_key, bounds.join);
  } else if (stage_ == Stage::open && ++quiet_ > whole(bounds.silence)) {
    lounge_->host->count_refusal(Limit::timeout);
    cut_off();
  } else if (stage_ == Stage::open && quiet_ == std::max(1, whole(bounds.silence) / 2)) {
    append_ping(line_.outgoing());
    unsettle();
  }
}

void Client::too_late(std::string_view what, std::chrono::seconds allowed) {
  dismiss(Limit::timeout, fmt::format("{} within {}.", what, count_of(whole(allowed), "second")));
}

bool Client::say_goodbye() {
  if (stage_ == Stage::open) hang_up(CloseCode::going_away);
  if (stage_ == Stage::parting) time_left_ = std::min(time_left_, seconds_to_part);
  return stage_ == Stage::parting && has_spoken_;
}

}  // namespace starshell
