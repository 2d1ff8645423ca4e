// One table's two players, who play drills over their own lines and check both views after every order.
#pragma once

#include <optional>
#include <vector>

#include "bench/drill.hpp"
#include "bench/line.hpp"
#include "starshell/v1/session.pb.h"

namespace starshell::bench {

// What all the bouts on one server share.
struct Venue {
  Dial dial;
  std::string host_key;
  int turns = 0;
  std::string scenario = Drill::scenario(turns);
  // Order ids and keys are random, as a real client's are, so that they scatter over the database's index.
  std::mt19937_64 random;

  std::string random_bytes(std::size_t size);
  wire::Request new_game() const;
  wire::Request claim(const wire::Created& game, int seat);
};

struct Tally {
  std::vector<float> waits_ms;  // from an order until the opponent has its update
  std::uint64_t orders = 0;
  std::uint64_t games_opened = 0;
  std::uint64_t turned_over = 0;
  std::uint64_t pieces = 0;  // on the table, summed over the orders
  // These two are added to when a bout leaves its game.
  std::uint64_t bytes_to_open = 0;
  std::uint64_t bytes_of_play = 0;
};

// A line with one request at a time on it, and the view of its seat. A failure or a break is thrown.
class Caller {
 public:
  using Answered = std::function<void(wire::Response&)>;

  Caller(const Dial& dial, const std::string& path, Then on_news = {});
  Caller(const Caller&) = delete;
  Caller& operator=(const Caller&) = delete;
  ~Caller() { line_->close(); }

  // `answered` may destroy the caller. So may `on_news`.
  void ask(wire::Request& request, Answered answered);

  const wire::View& view() const { return view_; }
  Line& line() { return *line_; }

 private:
  void hear(std::string_view message);

  std::shared_ptr<Line> line_;
  Then on_news_;
  Answered answered_;
  std::uint32_t tag_ = 0;
  wire::View view_;
};

class Bout {
 public:
  Bout(Venue& venue, Tally& tally) : venue_(&venue), tally_(&tally) {}

  // Leaves any game that it is in, starts another and takes both seats.
  void open(Then then);
  // The opponent's wait is counted from `due`. A game that this order ends is replaced before `then`.
  void give_order(Clock::time_point due, Then then);
  void leave();
  // Takes the same seats on new lines, and checks that the game is as it was left.
  void rejoin(Then then);

 private:
  void take_seat(std::size_t side);
  void seated();
  void finish_order_if_all_have_heard();

  Venue* venue_;
  Tally* tally_;
  std::optional<Drill> drill_;
  std::array<std::optional<Caller>, 2> players_;
  std::array<wire::Request, 2> joins_;
  std::uint64_t bytes_when_seated_ = 0;
  Then then_;

  // The order in flight.
  wire::Request order_;
  std::size_t opponent_ = 0;
  std::uint64_t opponents_sequence_ = 0;
  std::optional<bool> opponent_is_owed_news_;  // known once it is answered
  Clock::time_point due_;
  bool in_flight_ = false;
};

}  // namespace starshell::bench
