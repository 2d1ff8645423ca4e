#include "client/socket.hpp"

#include <boost/asio/any_completion_handler.hpp>
#include <boost/asio/connect.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ssl/stream.hpp>
#include <boost/beast/core/buffers_to_string.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket/stream.hpp>

#include "client/stop.hpp"
#include "client/trust.hpp"
#include "common/text.hpp"

namespace starshell::cli {
namespace {

namespace asio = boost::asio;
namespace websocket = boost::beast::websocket;
using asio::ip::tcp;
using Error = boost::system::error_code;

constexpr std::size_t largest_message = std::size_t{64} << 20;
constexpr std::size_t longest_reason = 200;

// Empty until the operation ends.
using Outcome = std::optional<Error>;

struct Note {
  Outcome* outcome;

  void operator()(Error error, const auto&...) const { *outcome = error; }
};

}  // namespace

// A socket with or without TLS. It is one type, and forgets the type of each handler, so that Beast's operations and
// OpenSSL's are each compiled once.
class EitherSocket {
 public:
  using executor_type = tcp::socket::executor_type;
  using Done = asio::any_completion_handler<void(Error, std::size_t)>;

  explicit EitherSocket(asio::io_context& io) : socket_(io) {}

  executor_type get_executor() { return socket_.get_executor(); }
  tcp::socket& next_layer() { return socket_; }

  asio::ssl::stream<tcp::socket&>& start_tls() {
    asio::ssl::context context(verifying_context());
    return tls_.emplace(socket_, context);
  }

  template <class Buffers, class Handler>
  void async_read_some(const Buffers& buffers, Handler&& handler) {
    read(boost::beast::buffers_front(buffers), Done(std::forward<Handler>(handler)));
  }

  // A frame's header and its payload go out together.
  template <class Buffers, class Handler>
  void async_write_some(const Buffers& buffers, Handler&& handler) {
    gathered_ = boost::beast::buffers_to_string(buffers);
    write(Done(std::forward<Handler>(handler)));
  }

  template <class Handler>
  friend void async_teardown(boost::beast::role_type /*role*/, EitherSocket& either, Handler&& handler) {
    asio::post(either.get_executor(), boost::beast::bind_front_handler(std::forward<Handler>(handler), Error()));
  }

 private:
  // Asio would otherwise ask the handler for an executor, and there is only one.
  static auto plainly(Done done) {
    return [done = std::move(done)](Error error, std::size_t size) mutable { done(error, size); };
  }

  void read(asio::mutable_buffer into, Done done) {
    if (tls_) return tls_->async_read_some(into, plainly(std::move(done)));
    socket_.async_read_some(into, plainly(std::move(done)));
  }

  void write(Done done) {
    if (tls_) return tls_->async_write_some(asio::buffer(gathered_), plainly(std::move(done)));
    socket_.async_write_some(asio::buffer(gathered_), plainly(std::move(done)));
  }

  std::string gathered_;
  tcp::socket socket_;
  std::optional<asio::ssl::stream<tcp::socket&>> tls_;
};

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
  websocket::stream<EitherSocket, false> stream{io};

  tcp::socket& socket() { return stream.next_layer().next_layer(); }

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
      asio::async_connect(socket(), addresses, Note{&step});
      error = finish_step(deadline);
    }
    if (!error) error = socket().set_option(tcp::no_delay(true), error);
    if (error) throw Stop(Exit::unreached, "Cannot reach the server at {}: {}.", server, error.message());
    warn_if_in_the_clear(link, socket().local_endpoint(error).address().to_string(),
                         socket().remote_endpoint(error).address().to_string());
  }

  void secure(const Link& link, Time deadline) {
    auto& tls = stream.next_layer().start_tls();
    expect_host(*tls.native_handle(), link);
    tls.async_handshake(asio::ssl::stream_base::client, Note{&step});
    if (const Error error = finish_step(deadline)) throw failed_handshake(*tls.native_handle(), link, error.message());
  }

  // A Starshell server says why in one line of plain text.
  Stop declined() const {
    const std::string& body = greeting.body();
    if (!greeting[boost::beast::http::field::content_type].starts_with("text/plain") || body.empty() ||
        body.size() > longest_reason) {
      return Stop(Exit::unreached, "{} answered with HTTP status {}. Is a Starshell server running there?", server,
                  greeting.result_int());
    }
    Stop stop(Exit::unreached, "{} answered with HTTP status {}: {}", server, greeting.result_int(),
              trim(printable(body)));
    stop.lasting = greeting.result() == boost::beast::http::status::bad_request;
    return stop;
  }

  void shake_hands(const Link& link, Time deadline) {
    stream.binary(true);
    stream.auto_fragment(false);
    stream.read_message_max(largest_message);
    stream.async_handshake(greeting, server, link.path(), Note{&step});
    const Error error = finish_step(deadline);
    if (error == websocket::error::upgrade_declined) throw declined();
    if (error) throw Stop(Exit::unreached, "{} did not answer as a Starshell server: {}.", server, error.message());
  }

  Stop lost() const { return Stop(Exit::unreached, "Lost the connection to the server at {}.", server); }
};

Socket::Socket(const Link& link, Time deadline) : parts_(std::make_unique<Parts>()) {
  parts_->server = link.authority();
  parts_->reach(link, deadline);
  if (link.tls) parts_->secure(link, deadline);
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

int Socket::descriptor() const { return parts_->socket().native_handle(); }

}  // namespace starshell::cli
