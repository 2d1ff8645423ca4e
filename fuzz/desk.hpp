// A real host on a real database, on one thread, with a clock and randomness that are the same every time.
#pragma once

#include <deque>
#include <list>

#include "host/host.hpp"
#include "starshell/v1/session.pb.h"
#include "store/store.hpp"

namespace starshell::fuzz {

inline constexpr const char* desk_key = "host key";

// A file of that name in a folder that lasts as long as the process.
std::string scratch_file(const std::string& name);

// It notes what no request should lead to: a malformed message, or word of a fault in the server.
class Caller final : public Connection {
 public:
  void send(std::string response) override;
  void close() override { closed = true; }
  std::string address() const override { return "192.0.2.7"; }

  std::vector<wire::Response> answers;
  std::string fault;
  bool closed = false;
};

class Desk {
 public:
  // `database` is the bytes of one to start from. `era` keeps its file and random numbers apart from other desks'.
  explicit Desk(const std::string& database = "", int era = 0);

  Caller& connect();
  // Runs every task that is waiting, and throws if a caller has noted a fault.
  void settle();
  bool settled() const { return tasks_.empty(); }
  wire::Response ask(Caller& caller, wire::Request request);
  // Closes the database, and gives its bytes.
  std::string shut() &&;

  Host& host() { return *host_; }

  std::int64_t now = 1'000'000'000;

 private:
  std::string path_;
  std::list<Caller> callers_;
  std::unique_ptr<Store> store_;
  std::unique_ptr<Host> host_;
  std::deque<Task> tasks_;
  int draws_ = 0;
};

wire::Request joining(const wire::Created& game, int seat);
wire::Request ordering(std::string_view text, std::size_t number);

}  // namespace starshell::fuzz
