// Talking to a server: requests and their answers, and a seat whose view stays current across broken connections.
#pragma once

#include <functional>
#include <future>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "client/keyring.hpp"
#include "client/roll_book.hpp"
#include "client/socket.hpp"
#include "client/stop.hpp"
#include "common/wire.hpp"
#include "starshell/v1/session.pb.h"

namespace starshell::cli {

// One connection. It pings a quiet server and throws Stop if the silence goes on.
class Connection {
 public:
  using Listener = std::function<void(const wire::Update&)>;

  explicit Connection(const Link& link);
  Connection(const Link& link, std::unique_ptr<Socket> socket, Listener listener);

  // The answer, which may be a failure. News that comes first or with it goes to the listener. A request that the
  // server finds too fast is sent again when it says, for up to a minute.
  wire::Response ask(const wire::Request& request);
  // Waits for one message. False if the deadline came first.
  bool listen(Time deadline);

  int descriptor() const { return socket_->descriptor(); }
  // Why the game takes no orders, if the server has said so. It can still be asked about, but not listened to.
  const std::string& frozen() const { return frozen_; }

 private:
  wire::Response ask_once(wire::Request request);
  std::uint32_t send(wire::Request request);
  std::optional<wire::Response> next(Time deadline, Clock::duration ping_after);

  std::string server_;
  std::unique_ptr<Socket> socket_;
  Listener listener_;
  std::uint32_t last_tag_ = 0;
  Time heard_at_ = Clock::now();
  std::optional<Time> pinged_at_;
  std::string frozen_;
};

// The response, unless it is a failure: that is thrown as a Stop.
wire::Response granted(wire::Response response);

// Pauses that grow from one try to the next.
class BackOff {
 public:
  Clock::duration next();

 private:
  std::chrono::milliseconds pause_{100};
};

// Tries again while the server cannot be reached or cannot save.
struct Patience {
  std::optional<std::chrono::seconds> limit;  // none: for ever, saying so on the standard error

  void run(const std::function<void()>& attempt) const;
};

// What became of an order.
struct Answer {
  std::optional<std::string> refusal;
  std::vector<wire::Report> reports;
  std::uint64_t sequence = 0;  // of the last update that they came in
  std::string seat;            // of an invitation that the order made
  std::string link;
  std::optional<wire::SheetOutcome> sheet;
  std::vector<wire::Update> updates;  // from a sheet's first line to its last
};

// Each call makes one attempt, joining first if need be, and throws Stop if it fails.
class Seat {
 public:
  Seat(Keyring keyring, Link link);
  Seat(const Seat&) = delete;
  Seat& operator=(const Seat&) = delete;

  // Claims the seat if this is its first use, and takes a whole view.
  void join();
  // Opens a socket in the background. True once `join` need not wait for that, whether or not it worked.
  bool dial();
  std::string frozen() const { return connection_ ? connection_->frozen() : ""; }
  bool connected() const { return connection_.has_value(); }
  int descriptor() const { return connection_ ? connection_->descriptor() : -1; }

  const Keyring& keyring() const { return keyring_; }
  const Link& link() const { return link_; }
  const SavedSeat& saved() const { return saved_; }
  const RollBook& rolls() const { return rolls_; }
  const wire::View& view() const { return view_; }

  wire::Response ask(const wire::Request& request);
  // Takes in whatever has arrived, waiting until the deadline if nothing has.
  void listen(Time deadline);
  // The updates since the last call, or since first joining: each once and in order, those missed in a break too.
  std::vector<wire::Update> take_news();
  // The updates after one sequence number, up to another.
  std::vector<wire::Update> history(std::uint64_t after, std::uint64_t last);

  // Throws Stop if the text cannot be an order.
  SavedOrder save(std::string_view text, std::uint32_t go, Trail before = {}) const;
  // Sends a saved order and discards it once it is answered. After a Stop it is still saved: send it again.
  Answer send(SavedOrder& order);

 private:
  void claim();
  Answer send_sheet(SavedOrder& sheet);
  void take_view();
  std::uint64_t last_before_restore();
  void hear(const wire::Update& update);
  wire::Response exchange(const wire::Request& request);
  std::vector<wire::Update> fetch(std::uint64_t after, std::uint64_t last);

  Keyring keyring_;
  Link link_;
  SavedSeat saved_;
  RollBook rolls_{keyring_.rolls_file(link_)};
  std::future<std::unique_ptr<Socket>> dialled_;
  std::optional<Connection> connection_;
  bool seated_ = false;  // this connection has had its view
  wire::View view_;
  std::optional<std::uint64_t> told_;  // the last update given out as news
  std::uint32_t era_ = 0;              // to which that belongs
  std::map<std::uint64_t, wire::Update> news_;
};

// A line as the text of an order. Throws Stop if it is too long or not UTF-8.
std::string order_text(std::string_view line);

}  // namespace starshell::cli
