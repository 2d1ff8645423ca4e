// The referee's desk: it takes requests from connections, keeps the games, and sends each seat what it may know.
// It knows nothing of sockets. Every call is made on the home thread.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "host/limits.hpp"
#include "host/surroundings.hpp"

namespace starshell {

class Caretaker;
class Correspondence;
class Store;

// One client's line. None of these may call back into the host.
class Connection {
 public:
  virtual ~Connection() = default;

  virtual void send(std::string response) = 0;
  // Hangs up once what has been sent has gone out.
  virtual void close() = 0;
  virtual std::string address() const = 0;
};

class Host {
 public:
  // The library, the store and the host itself must outlive every task that it gives to the threads.
  Host(const Library& library, Store& store, Surroundings surroundings, std::string_view host_key,
       const HostLimits& most = HostLimits::at_any_rate());
  ~Host();

  // A connection must live from `connect` until `disconnect`.
  void connect(Connection& connection);
  void receive(Connection& connection, std::string_view request);
  // Tells a connection that it has broken the protocol, and closes it.
  void dismiss(Connection& connection, const std::string& reason);
  void disconnect(Connection& connection);
  // It has had a seat, or has shown the host key.
  bool knows(Connection& connection) const;

  // To be called every minute or so. It also has the computer try again wherever its order failed.
  void put_away_idle_games();
  std::size_t games_in_memory() const;

  // To be called every second or so, for the games that have a time limit.
  void keep_time();

  Correspondence& correspondence();
  // Any thread may ask for one. `at_home` runs a task on the home thread, and waits for it.
  Caretaker caretaker(std::function<void(Task)> at_home);

  // Some change has yet to be committed and answered.
  bool saving() const;

  // The network reads no more of a message than `request_bytes` and `upload_bytes` allow.
  const HostLimits& most() const;
  // For the metrics: the network has turned away a connection or a message.
  void count_refusal(Limit limit);

  // Prometheus's text format, to be served as "text/plain; version=0.0.4; charset=utf-8".
  std::string metrics();
  // None if all is well; otherwise why the last commit failed, in SQLite's words, which hold no data.
  std::optional<std::string> trouble() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace starshell
