#include "net/line.hpp"

#include <sys/socket.h>

#include <algorithm>
#include <cerrno>

namespace starshell {
namespace {

constexpr char tls_handshake_record = 0x16;

bool must_wait() { return errno == EAGAIN || errno == EINTR; }

}  // namespace

SocketLine::Received SocketLine::read_socket(std::size_t most, Intake& intake) {
  const auto size = recv(socket_.number(), intake.wire.data(), std::min(most, intake.wire.size()), 0);
  if (size <= 0) return {.ended = size == 0 || !must_wait()};
  counts_->bytes_received += static_cast<std::size_t>(size);
  return {{intake.wire.data(), static_cast<std::size_t>(size)}};
}

SocketLine::Received SocketLine::receive(std::size_t most, Intake& intake) {
  const auto received = read_socket(most, intake);
  if (received.bytes.empty()) return received;
  if (const auto* certificate = std::exchange(undecided_, nullptr);
      certificate != nullptr && received.bytes.front() == tls_handshake_record) {
    tls_ = std::make_unique<Secured>(*certificate, wire_);
  }
  if (!tls_) return received;
  intake.clear.clear();
  const bool open = tls_->session.decrypt(received.bytes, intake.clear);
  tls_->answered = tls_->answered || !wire_.empty();
  return {intake.clear, !open};
}

bool SocketLine::discard(Intake& intake) { return !read_socket(intake.wire.size(), intake).ended; }

bool SocketLine::encrypt() {
  if (!tls_ || tls_->clear.empty()) return true;
  const bool done = tls_->session.encrypt(tls_->clear);
  release(tls_->clear);
  return done;
}

bool SocketLine::flush() {
  if (!encrypt()) return false;
  if (wire_.empty()) return true;
  const auto size = send(socket_.number(), &wire_[sent_], wire_.size() - sent_, MSG_NOSIGNAL);
  if (size < 0) return must_wait();
  counts_->bytes_sent += static_cast<std::size_t>(size);
  sent_ += static_cast<std::size_t>(size);
  if (sent_ == wire_.size()) {
    drop_unsent();
    if (finished_) shutdown(socket_.number(), SHUT_WR);
  } else if (sent_ > wire_.size() / 2) {
    wire_.erase(0, std::exchange(sent_, 0));
    wire_.shrink_to_fit();
  }
  return true;
}

void SocketLine::finish() {
  finished_ = true;
  if (tls_ && encrypt()) tls_->session.say_goodbye();
  if (wire_.empty()) shutdown(socket_.number(), SHUT_WR);
}

void SocketLine::drop_unsent() {
  release(wire_);
  sent_ = 0;
  if (tls_) release(tls_->clear);
}

}  // namespace starshell
