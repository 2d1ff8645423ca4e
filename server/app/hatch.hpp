// The socket beside the database through which the upkeep commands reach a running server. Only the database's owner
// and root can use it.
#pragma once

#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <thread>

#include "app/chores.hpp"
#include "host/host.hpp"

namespace starshell {

// One end of a connection, which carries whole messages.
class HatchLine {
 public:
  // None if no server is listening.
  static OrRefusal<std::optional<HatchLine>> to_server_of(const std::string& database);

  explicit HatchLine(int socket, std::stop_token stop = {}) : socket_(socket), stop_(std::move(stop)) {}
  HatchLine(HatchLine&& other) noexcept;
  HatchLine& operator=(HatchLine&&) = delete;
  ~HatchLine();

  int socket() const { return socket_; }
  ChoreDone ask(const Chore& chore) const;

  // These give up if the other end has gone, or when asked to stop.
  bool await(short events) const;
  bool send(std::string_view message) const;
  std::optional<std::string> receive() const;

 private:
  bool fill(std::string& bytes) const;

  int socket_;
  std::stop_token stop_;
};

// Serves one command at a time, on a thread of its own. If the socket cannot be made, it logs that and does nothing.
// It must be destroyed on the home thread, once that runs no more tasks.
class Hatch {
 public:
  Hatch(Host& host, Store& store, const std::string& database, const Threads& threads);
  Hatch(const Hatch&) = delete;
  Hatch& operator=(const Hatch&) = delete;
  ~Hatch();

 private:
  void take_calls(const std::stop_token& stop);
  void converse(const HatchLine& line, const std::stop_token& stop);

  Host* host_;
  Store* store_;
  std::string path_;
  std::function<void(Task)> home_;
  int listener_ = -1;
  std::jthread thread_;
};

}  // namespace starshell
