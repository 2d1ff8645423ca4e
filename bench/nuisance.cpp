#include "bench/nuisance.hpp"

namespace starshell::bench {
namespace {

using namespace std::chrono_literals;

constexpr int requests_in_flight = 60;

wire::Request seat_in_a_new_game(Loop& loop, Venue& venue) {
  wire::Request join;
  auto request = venue.new_game();
  Caller host(venue.dial, "/");
  host.ask(request, [&](wire::Response& response) { join = venue.claim(response.created(), 0); });
  loop.run_until([&] { return join.has_join(); });
  join.set_protocol(protocol_version);
  join.set_tag(1);
  return join;
}

// Every 50 ms it asks for the rules page, whose copies fill the socket and then the server's queue. When it has been
// dropped it starts again.
class Staller {
 public:
  Staller(Loop& loop, Venue& venue) : loop_(&loop), venue_(&venue), join_(seat_in_a_new_game(loop, venue)) {
    ask_again();
  }

 private:
  void ask_again() {
    if (!line_) {
      line_ = venue_->dial(
          "/", {[this](std::string_view) { line_->stop_reading(); }, [this](const std::string&) { line_.reset(); }});
      line_->send(join_.SerializeAsString());
    }
    wire::Request request;
    request.set_tag(2);
    request.mutable_rules();
    for (int copies = 0; copies < 5; ++copies) line_->send(request.SerializeAsString());
    loop_->at(Clock::now() + 50ms, [this] { ask_again(); });
  }

  Loop* loop_;
  Venue* venue_;
  wire::Request join_;
  std::shared_ptr<Line> line_;
};

class Flooder {
 public:
  Flooder(Loop& loop, Venue& venue) : venue_(&venue), join_(seat_in_a_new_game(loop, venue)) { connect(); }

  Nuisances::Flood flood;

 private:
  void connect() {
    line_ = venue_->dial(
        "/", {[this](std::string_view message) { hear(message); }, [this](const std::string&) { connect(); }});
    line_->send(join_.SerializeAsString());
    for (int sent = 1; sent < requests_in_flight; ++sent) ask();
  }

  void hear(std::string_view message) {
    wire::Response response;
    if (!response.ParseFromArray(message.data(), static_cast<int>(message.size())) || response.tag() == 0) return;
    ++flood.answered;
    if (response.has_failure()) ++flood.refused;
    ask();
  }

  void ask() {
    wire::Request request;
    request.set_tag(++tag_);
    if (tag_ % 3 == 0) {
      request.mutable_order()->set_id(venue_->random_bytes(16));
      request.mutable_order()->set_text("say Are we there yet?");
    } else if (tag_ % 3 == 1) {
      request.set_odds("sneak all by 5,0");
    } else {
      request.mutable_offers();
    }
    line_->send(request.SerializeAsString());
  }

  Venue* venue_;
  wire::Request join_;
  std::shared_ptr<Line> line_;
  std::uint32_t tag_ = 1;
};

}  // namespace

Nuisances::Nuisances(std::uint16_t port, const Venue& venue)
    : flood_(std::async(std::launch::async, [this, port, host_key = venue.host_key, turns = venue.turns] {
        Loop loop;
        Venue own{loop.dial(port), host_key, turns};
        Staller staller(loop, own);
        Flooder flooder(loop, own);
        while (!stopping_) loop.run_for(20ms);
        return flooder.flood;
      })) {}

Nuisances::Flood Nuisances::stop() {
  stopping_ = true;
  return flood_.get();
}

}  // namespace starshell::bench
