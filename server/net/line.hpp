// One accepted socket, plain or with TLS, and the bytes that it has yet to take. No call on it waits.
#pragma once

#include <array>
#include <memory>
#include <string>
#include <string_view>

#include "net/loop.hpp"
#include "net/net_counts.hpp"
#include "net/tls.hpp"

namespace starshell {

// All lines are read through one of these, so that an idle one holds no buffer.
struct Intake {
  std::array<char, std::size_t{64} << 10> wire;
  std::string clear;
};

class SocketLine {
 public:
  struct Received {
    std::string_view bytes;  // good until the intake is next used
    bool ended = false;      // nothing more will come
  };

  // With a certificate, the first byte decides whether the line has TLS.
  SocketLine(Descriptor socket, const Certificate* certificate, NetCounts& counts)
      : socket_(std::move(socket)), undecided_(certificate), counts_(&counts) {}
  SocketLine(const SocketLine&) = delete;
  SocketLine& operator=(const SocketLine&) = delete;

  const Descriptor& socket() const { return socket_; }
  bool has_tls() const { return tls_ != nullptr; }
  // What comes next may have to be answered with a signature.
  bool awaits_hello() const { return undecided_ != nullptr || (tls_ && !tls_->answered); }

  // One system call, for about `most` bytes.
  Received receive(std::size_t most, Intake& intake);
  // The same, for bytes that nobody wants. False if nothing more will come.
  bool discard(Intake& intake);

  // Whatever is appended to this goes out at the next `flush`.
  std::string& outgoing() { return tls_ ? tls_->clear : wire_; }
  std::size_t unsent() const { return wire_.size() - sent_ + (tls_ ? tls_->clear.size() : 0); }
  // Sends as much as the system will take, in one call. False if the line is broken.
  bool flush();
  // Nothing more will be appended. The other end is told so after the last byte.
  void finish();
  void drop_unsent();

 private:
  struct Secured {
    Secured(const Certificate& certificate, std::string& wire) : session(certificate, wire) {}

    TlsSession session;
    std::string clear;
    bool answered = false;
  };

  Received read_socket(std::size_t most, Intake& intake);
  bool encrypt();

  Descriptor socket_;
  bool finished_ = false;
  const Certificate* undecided_;
  NetCounts* counts_;
  std::string wire_;
  std::size_t sent_ = 0;  // of `wire_`
  std::unique_ptr<Secured> tls_;
};

// Empties it, and gives its memory back.
inline void release(std::string& bytes) { std::string().swap(bytes); }

}  // namespace starshell
