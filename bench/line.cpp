#include "bench/line.hpp"

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket/stream.hpp>
#include <list>
#include <stdexcept>

#include "bench/gauges.hpp"

namespace starshell::bench {
namespace {

namespace asio = boost::asio;
using asio::ip::tcp;
using Error = boost::system::error_code;
using Executor = asio::io_context::executor_type;
using Socket = asio::basic_stream_socket<tcp, Executor>;
using Timer = asio::steady_timer::rebind_executor<Executor>::other;

constexpr std::chrono::minutes patience{1};

class BeastLine final : public Line, public std::enable_shared_from_this<BeastLine> {
 public:
  explicit BeastLine(Socket socket) : stream_(std::move(socket)) {
    stream_.binary(true);
    stream_.auto_fragment(false);
    stream_.secure_prng(false);  // its masks protect nothing here
  }

  void call(std::uint16_t port, const std::string& path, Ear ear) {
    ear_ = std::move(ear);
    const tcp::endpoint there(asio::ip::address_v4::loopback(), port);
    stream_.next_layer().async_connect(there, [self = shared_from_this(), port, path](Error error) {
      if (error) return self->lose(error);
      self->stream_.async_handshake("127.0.0.1:" + std::to_string(port), path,
                                    [self](Error refused) { self->opened(refused); });
    });
  }

  void answer(Ear ear) {
    ear_ = std::move(ear);
    stream_.async_accept([self = shared_from_this()](Error error) { self->opened(error); });
  }

  void send(std::string_view message) override {
    if (closed_) return;
    outbox_.emplace_back(message);
    if (open_ && outbox_.size() == 1) write_next();
  }

  void close() override {
    closed_ = true;
    Error ignored;
    stream_.next_layer().close(ignored);
  }

  void stop_reading() override { reading_ = false; }
  std::uint64_t bytes_received() override { return payload_received(stream_.next_layer().native_handle()); }

 private:
  void opened(Error error) {
    if (error || closed_) return lose(error);
    stream_.next_layer().set_option(tcp::no_delay(true));
    open_ = true;
    read_next();
    if (!outbox_.empty()) write_next();
  }

  void read_next() {
    stream_.async_read(inbox_, [self = shared_from_this()](Error error, std::size_t size) {
      if (error || self->closed_) return self->lose(error);
      self->ear_.heard({static_cast<const char*>(self->inbox_.data().data()), size});
      self->inbox_.clear();
      if (self->reading_ && !self->closed_) self->read_next();
    });
  }

  void write_next() {
    stream_.async_write(asio::buffer(outbox_.front()), [self = shared_from_this()](Error error, std::size_t) {
      if (error) return self->lose(error);
      self->outbox_.pop_front();
      if (!self->outbox_.empty()) self->write_next();
    });
  }

  void lose(Error error) {
    if (closed_) return;
    close();
    ear_.lost(error.message());
  }

  boost::beast::websocket::stream<Socket, false> stream_;
  boost::beast::flat_buffer inbox_;
  std::list<std::string> outbox_;  // the first is being written
  Ear ear_;
  bool open_ = false;
  bool reading_ = true;
  bool closed_ = false;
};

}  // namespace

struct Loop::Parts {
  asio::io_context io{1};
  asio::signal_set signals{io, SIGINT, SIGTERM};
  asio::basic_socket_acceptor<tcp, Executor> acceptor{io};
  std::function<Ear(std::shared_ptr<Line>)> welcome;

  void accept_next() {
    acceptor.async_accept([this](Error error, Socket socket) {
      if (error) throw boost::system::system_error(error, "accept");
      const auto line = std::make_shared<BeastLine>(std::move(socket));
      line->answer(welcome(line));
      accept_next();
    });
  }
};

Loop::Loop() : parts_(std::make_unique<Parts>()) {
  parts_->signals.async_wait([](Error cancelled, int) {
    if (!cancelled) throw std::runtime_error("Interrupted.");
  });
}

Loop::~Loop() = default;

Dial Loop::dial(std::uint16_t port) {
  return [this, port](const std::string& path, Ear ear) {
    const auto line = std::make_shared<BeastLine>(Socket(parts_->io));
    line->call(port, path, std::move(ear));
    return line;
  };
}

std::uint16_t Loop::listen(std::function<Ear(std::shared_ptr<Line>)> welcome) {
  parts_->welcome = std::move(welcome);
  parts_->acceptor = {parts_->io, tcp::endpoint(asio::ip::address_v4::loopback(), 0)};
  parts_->accept_next();
  return parts_->acceptor.local_endpoint().port();
}

void Loop::at(Clock::time_point time, Then then) {
  const auto timer = std::make_shared<Timer>(parts_->io, time);
  timer->async_wait([timer, then = std::move(then)](Error) { then(); });
}

void Loop::run() { parts_->io.run(); }

void Loop::run_for(Clock::duration time) { parts_->io.run_for(time); }

void Loop::run_until(const std::function<bool()>& done) {
  const auto deadline = Clock::now() + patience;
  while (!done()) {
    if (parts_->io.run_one_until(deadline) == 0) throw std::runtime_error("The server has stopped answering.");
  }
}

}  // namespace starshell::bench
