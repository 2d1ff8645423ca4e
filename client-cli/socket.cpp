#include "client/socket.hpp"

#include <boost/asio/connect.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/core/buffers_to_string.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket/stream.hpp>

#include "client/stop.hpp"

namespace starshell::cli {
namespace {

namespace asio = boost::asio;
namespace websocket = boost::beast::websocket;
using asio::ip::tcp;
using Error = boost::system::error_code;

constexpr std::size_t largest_message = std::size_t{64} << 20;

// Empty until the operation ends.
using Outcome = std::optional<Error>;

struct Note {
  Outcome* outcome;

  void operator()(Error error, const auto&...) const { *outcome = error; }
};

}  // namespace

struct Socket::Parts {
  // Operations that are cut short still point at these, so they are declared first and go last.
  std::string server;
  std::string outgoing;
  boost::beast::flat_buffer incoming;
  websocket::response_type greeting;
  Outcome read;
  Outcome step;
  bool reading = false;

  asio::io_context io;
  websocket::stream<tcp::socket, false> stream{io};

  bool run_until(const Outcome& outcome, Time deadline) {
    io.restart();
    io.poll();
    while (!outcome && Clock::now() < deadline) io.run_one_until(deadline);
    return outcome.has_value();
  }

  Error finish_step(Time deadline) {
    if (!run_until(step, deadline)) return asio::error::timed_out;
    return *std::exchange(step, std::nullopt);
  }

  void reach(const Link& link, Time deadline) {
    Error error;
    const auto addresses = tcp::resolver(io).resolve(link.host, link.port, tcp::resolver::numeric_service, error);
    if (!error) {
      asio::async_connect(stream.next_layer(), addresses, Note{&step});
      error = finish_step(deadline);
    }
    if (!error) error = stream.next_layer().set_option(tcp::no_delay(true), error);
    if (error) throw Stop(Exit::unreached, "Cannot reach the server at {}: {}.", server, error.message());
  }

  void shake_hands(const Link& link, Time deadline) {
    stream.binary(true);
    stream.auto_fragment(false);
    stream.read_message_max(largest_message);
    stream.async_handshake(greeting, server, link.path(), Note{&step});
    const Error error = finish_step(deadline);
    if (error == websocket::error::upgrade_declined) {
      throw Stop(Exit::unreached, "{} answered with HTTP status {}. Is a Starshell server running there?", server,
                 greeting.result_int());
    }
    if (error) throw Stop(Exit::unreached, "{} did not answer as a Starshell server: {}.", server, error.message());
  }

  Stop lost() const { return Stop(Exit::unreached, "Lost the connection to the server at {}.", server); }
};

Socket::Socket(const Link& link, Time deadline) : parts_(std::make_unique<Parts>()) {
  if (link.tls) {
    throw Stop(Exit::bad_usage, "This program cannot open https links yet. Ask the host for an http link.");
  }
  parts_->server = link.authority();
  parts_->reach(link, deadline);
  parts_->shake_hands(link, deadline);
}

Socket::~Socket() = default;

void Socket::send(std::string_view message, Time deadline) {
  parts_->outgoing = message;
  parts_->stream.async_write(asio::buffer(parts_->outgoing), Note{&parts_->step});
  if (parts_->finish_step(deadline)) throw parts_->lost();
}

std::optional<std::string> Socket::receive(Time deadline) {
  // Cancelling a read would close the stream, so one that runs out of time is left open for the next call.
  if (!std::exchange(parts_->reading, true)) parts_->stream.async_read(parts_->incoming, Note{&parts_->read});
  if (!parts_->run_until(parts_->read, deadline)) return std::nullopt;
  parts_->reading = false;
  if (*std::exchange(parts_->read, std::nullopt)) throw parts_->lost();
  std::string message = boost::beast::buffers_to_string(parts_->incoming.data());
  parts_->incoming.clear();
  return message;
}

int Socket::descriptor() const { return parts_->stream.next_layer().native_handle(); }

}  // namespace starshell::cli
