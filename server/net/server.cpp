#include "net/server.hpp"

#include <sys/resource.h>

#include <algorithm>
#include <boost/asio/co_spawn.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ip/v6_only.hpp>
#include <boost/asio/redirect_error.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/thread_pool.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/websocket/stream.hpp>
#include <list>
#include <thread>
#include <unordered_set>

#include "common/link.hpp"
#include "common/text.hpp"
#include "host/limits.hpp"
#include "host/log.hpp"

namespace starshell {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
namespace websocket = boost::beast::websocket;
using namespace std::chrono_literals;
using asio::ip::tcp;
using Error = boost::system::error_code;

using Executor = asio::io_context::executor_type;
using Socket = asio::basic_stream_socket<tcp, Executor>;
using Timer = asio::steady_timer::rebind_executor<Executor>::other;
template <class T = void>
using Job = asio::awaitable<T, Executor>;

auto noting(Error& error) { return asio::redirect_error(asio::use_awaitable_t<Executor>{}, error); }

void rethrow(const std::exception_ptr& exception) {
  if (exception) std::rethrow_exception(exception);
}

constexpr auto time_to_hang_up = 2s;
constexpr std::size_t queue_entry_bytes = 64;  // charged for each queued message, so that tiny ones count too

class Client;

// What the clients of one server share.
struct Lounge {
  NetLimits limits;
  Site site;
  Host* host = nullptr;
  std::unordered_set<Client*> clients;
  std::size_t uploads = 0;
  std::uint64_t arrivals = 0;
  bool closing = false;
};

// One TCP connection: a page, or a WebSocket joined to the host.
class Client final : public Connection, public std::enable_shared_from_this<Client> {
 public:
  Client(Socket socket, Lounge& lounge)
      : lounge_(&lounge), number_(++lounge.arrivals), deadline_(socket.get_executor()), stream_(std::move(socket)) {}

  static Job<> attend(std::shared_ptr<Client> self) {
    Lounge& lounge = *self->lounge_;
    self->cut_off_after(lounge.limits.first_message);
    const bool upgraded = co_await self->greet();
    if (upgraded) {
      log(LogLevel::debug, "connection {} is open, from {}", self->number_, self->address());
      lounge.host->connect(*self);
      co_await self->read_requests();
      lounge.host->disconnect(*self);
      log(LogLevel::debug, "connection {} is closed", self->number_);
    }
    self->cut_off();
    lounge.clients.erase(self.get());
  }

  void send(std::string response) override {
    if (farewell_ || !stream_.next_layer().is_open()) return;
    unread_bytes_ += response.size() + queue_entry_bytes;
    if (unread_bytes_ > lounge_->limits.unread_bytes && !outbox_.empty()) {
      log(LogLevel::info, "connection {} is dropped: it is not reading what it is sent", number_);
      return cut_off();
    }
    outbox_.push_back(std::move(response));
    if (outbox_.size() == 1) write_next();
  }

  void close() override { hang_up(websocket::close_code::policy_error); }

  std::string address() const override {
    Error error;
    const auto peer = stream_.next_layer().remote_endpoint(error).address();
    const bool mapped = peer.is_v6() && peer.to_v6().is_v4_mapped();
    return mapped ? make_address_v4(asio::ip::v4_mapped, peer.to_v6()).to_string() : peer.to_string();
  }

  void hang_up(websocket::close_code code) {
    if (farewell_) return;
    farewell_ = code;
    if (!stream_.is_open()) return cut_off();
    cut_off_after(time_to_hang_up);
    if (outbox_.empty()) write_next();
  }

 private:
  // Reads the HTTP request, and either accepts its WebSocket or answers it with a page.
  Job<bool> greet() {
    Error error;
    http::request_parser<http::empty_body> parser;  // refuses a header of over 8 KiB
    boost::beast::flat_buffer buffer;
    co_await http::async_read_header(stream_.next_layer(), buffer, parser, noting(error));

    const auto& request = parser.get();
    const bool with_body = request.method() != http::verb::head;
    std::string reply;
    if (error) {
      reply = text_page("400 Bad Request", "This server speaks plain HTTP, with headers of at most 8 KiB.\n");
    } else if (with_body && request.method() != http::verb::get) {
      reply = text_page("405 Method Not Allowed", "Only GET and HEAD are served here.\n");
    } else if (!websocket::is_upgrade(request) || !is_front_door(request.target())) {
      reply = lounge_->site.answer(
          {request.target(), with_body, request[http::field::accept_encoding], request[http::field::if_none_match]});
    } else {
      set_options();
      co_await stream_.async_accept(request, noting(error));
      co_return !error;
    }
    if (!error) cut_off_after(lounge_->limits.silence);
    co_await asio::async_write(stream_.next_layer(), asio::buffer(reply), noting(error));
    co_return false;
  }

  void set_options() {
    Error ignored;
    stream_.next_layer().set_option(tcp::no_delay(true), ignored);
    stream_.set_option(websocket::stream_base::timeout{.handshake_timeout = lounge_->limits.first_message,
                                                       .idle_timeout = lounge_->limits.silence,
                                                       .keep_alive_pings = true});
    stream_.binary(true);
    stream_.auto_fragment(false);
    stream_.read_message_max(0);  // counted in read_requests, which can say what the limit is
  }

  // Goes on until the socket closes. After a farewell, what comes in is thrown away.
  Job<> read_requests() {
    Host& host = *lounge_->host;
    boost::beast::flat_buffer message;
    bool uploading = false;
    bool first = true;
    for (Error error; !error;) {
      co_await stream_.async_read_some(message, limits::request_bytes, noting(error));
      if (!error && !farewell_ && !lounge_->closing) {
        if (!uploading && message.size() > limits::request_bytes) {
          uploading = true;
          ++lounge_->uploads;
          cut_off_after(lounge_->limits.silence);  // or a trickle would hold its place for ever
          if (lounge_->uploads > lounge_->limits.uploads) {
            host.dismiss(*this, fmt::format("The server takes {} long messages at a time. Try again in a moment.",
                                            lounge_->limits.uploads));
          }
        }
        if (!stream_.got_binary()) {
          host.dismiss(*this, "Requests are binary messages, each a starshell.v1.Request.");
        } else if (message.size() > limits::upload_bytes) {
          host.dismiss(*this, fmt::format("That message is too long. A scenario may be at most {} bytes, and any "
                                          "other request {}.",
                                          max_scenario_bytes, limits::request_bytes));
        } else if (!stream_.is_message_done()) {
          continue;
        } else {
          if ((std::exchange(first, false) || uploading) && !farewell_) deadline_.cancel();
          host.receive(*this, {static_cast<const char*>(message.data().data()), message.size()});
        }
      }
      message.clear();
      if (std::exchange(uploading, false)) {
        --lounge_->uploads;
        message.shrink_to_fit();
      }
    }
  }

  void write_next() {
    if (!outbox_.empty()) {
      stream_.async_write(asio::buffer(outbox_.front()), [self = shared_from_this()](Error error, std::size_t) {
        if (error) return self->cut_off();
        self->unread_bytes_ -= self->outbox_.front().size() + queue_entry_bytes;
        self->outbox_.pop_front();
        self->write_next();
      });
    } else if (farewell_ && stream_.is_open()) {
      stream_.async_close(*farewell_, [self = shared_from_this()](Error) { self->cut_off(); });
    }
  }

  void cut_off_after(std::chrono::seconds time) {
    deadline_.expires_after(time);
    deadline_.async_wait([self = shared_from_this()](Error cancelled) {
      if (!cancelled) self->cut_off();
    });
  }

  // Whatever is waiting on the socket fails, which ends `attend`.
  void cut_off() {
    Error ignored;
    stream_.next_layer().close(ignored);
    deadline_.cancel();
  }

  Lounge* lounge_;
  std::uint64_t number_;
  Timer deadline_;
  websocket::stream<Socket, false> stream_;
  std::list<std::string> outbox_;  // the first is being written
  std::size_t unread_bytes_ = 0;
  std::optional<websocket::close_code> farewell_;
};

// As many as are wanted, if the system lets this process open that many files.
std::size_t connections_allowed(std::size_t wanted) {
  constexpr rlim_t other_files = 32;
  rlimit files{};
  if (getrlimit(RLIMIT_NOFILE, &files) != 0) return wanted;
  const rlim_t before = files.rlim_cur;
  files.rlim_cur = std::max(before, std::min(files.rlim_max, rlim_t{wanted} + other_files));
  if (setrlimit(RLIMIT_NOFILE, &files) != 0) files.rlim_cur = before;
  const auto allowed = std::min(wanted, std::max(files.rlim_cur, other_files + 1) - other_files);
  if (allowed < wanted) log(LogLevel::info, "the limit on open files allows {} connections", allowed);
  return allowed;
}

class BeastServer final : public Server {
 public:
  BeastServer(const NetLimits& limits, Site site) : lounge_{.limits = limits, .site = std::move(site)} {
    lounge_.limits.connections = connections_allowed(limits.connections);
  }

  OrRefusal<void> bind(const Address& address) {
    const auto name = printable(Link{.host = address.host, .port = std::to_string(address.port)}.authority());
    Error error;
    tcp::endpoint endpoint(asio::ip::make_address(address.host, error), address.port);
    if (error) {
      const auto found = tcp::resolver(io_).resolve(address.host, "", error);
      if (error) return refuse("Cannot listen on {}: no such host is known.", name);
      endpoint.address(found.begin()->endpoint().address());
    }
    try {
      acceptor_.open(endpoint.protocol());
      acceptor_.set_option(tcp::acceptor::reuse_address(true));
      if (endpoint.address().is_v6()) acceptor_.set_option(asio::ip::v6_only(false));
      acceptor_.bind(endpoint);
      acceptor_.listen();
    } catch (const boost::system::system_error& failure) {
      if (failure.code() == asio::error::address_in_use) {
        return refuse("Cannot listen on {}: the port is in use. Choose another with --listen; 0 picks a free one.",
                      name);
      }
      return refuse("Cannot listen on {}: {}.", name, failure.code().message());
    }
    return {};
  }

  Address address() const override {
    const auto endpoint = acceptor_.local_endpoint();
    return {endpoint.address().to_string(), endpoint.port()};
  }

  Threads threads() override {
    return {.home = [this](Task task) { asio::post(io_, std::move(task)); },
            .pool = [this](Task task) { asio::post(pool_, std::move(task)); },
            .writer = [this](Task task) { asio::post(writer_, std::move(task)); }};
  }

  void run(Host& host) override {
    lounge_.host = &host;
    asio::co_spawn(io_.get_executor(), accept(), rethrow);
    asio::co_spawn(io_.get_executor(), keep_house(), rethrow);
    asio::co_spawn(io_.get_executor(), stop_on_signal(), rethrow);
    std::exception_ptr fault;
    try {
      io_.run();
    } catch (...) {
      fault = std::current_exception();
    }
    pool_.stop();
    pool_.join();
    writer_.join();
    rethrow(fault);
  }

 private:
  Job<> accept() {
    Timer pause(io_);
    while (acceptor_.is_open()) {
      Error error;
      Socket socket(io_);
      co_await acceptor_.async_accept(socket, noting(error));
      if (error) {
        // Out of files, most likely. Trying again at once would spin.
        pause.expires_after(100ms);
        co_await pause.async_wait(noting(error));
      } else if (lounge_.clients.size() >= lounge_.limits.connections) {
        turn_away(socket);
      } else {
        const auto client = std::make_shared<Client>(std::move(socket), lounge_);
        lounge_.clients.insert(client.get());
        asio::co_spawn(io_.get_executor(), Client::attend(client), rethrow);
      }
    }
  }

  void turn_away(Socket& socket) const {
    const auto text = fmt::format("The server is full: it takes {} connections.\n", lounge_.limits.connections);
    Error ignored;
    socket.send(asio::buffer(text_page("503 Service Unavailable", text)), 0, ignored);
    log(LogLevel::debug, "a connection is turned away: the server is full");
  }

  Job<> keep_house() {
    Timer timer(io_);
    int seconds = 0;
    for (Error error; !error;) {
      timer.expires_after(1s);
      co_await timer.async_wait(noting(error));
      if (!lounge_.closing) lounge_.host->keep_time();
      seconds = (seconds + 1) % 60;
      if (seconds == 0) lounge_.host->put_away_idle_games();
    }
  }

  // Takes no more requests, answers the changes that are under way, and then says goodbye.
  Job<> stop_on_signal() {
    Error error;
    co_await signals_.async_wait(noting(error));
    log(LogLevel::info, "stopping");
    signals_.clear();  // a second signal ends the process at once
    acceptor_.close();
    lounge_.closing = true;
    Timer timer(io_);
    while (lounge_.host->saving() || !lounge_.clients.empty()) {
      if (!lounge_.host->saving()) {
        for (auto* client : lounge_.clients) client->hang_up(websocket::close_code::going_away);
      }
      timer.expires_after(10ms);
      co_await timer.async_wait(noting(error));
    }
    io_.stop();
  }

  Lounge lounge_;
  asio::io_context io_{1};
  asio::signal_set signals_{io_, SIGINT, SIGTERM};
  asio::basic_socket_acceptor<tcp, Executor> acceptor_{io_};
  asio::thread_pool pool_{std::clamp(std::thread::hardware_concurrency(), 2U, 8U)};
  asio::thread_pool writer_{1};
};

}  // namespace

OrRefusal<std::unique_ptr<Server>> Server::listen(const Address& address, const NetLimits& limits, Site site) {
  auto server = std::make_unique<BeastServer>(limits, std::move(site));
  if (const auto bound = server->bind(address); !bound) return refuse(bound);
  return server;
}

}  // namespace starshell
