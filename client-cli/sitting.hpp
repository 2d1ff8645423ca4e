// What every command does first: take the seat, and settle any order that an earlier run left unanswered.
#pragma once

#include <vector>

#include "client/commands.hpp"
#include "client/line.hpp"
#include "client/seat.hpp"

namespace starshell::cli {

struct Settled {
  std::string text;
  Trail before;
  Answer answer;
  bool is_sheet = false;

  Page lines() const;
};

// The link that an order made, on a line of its own; nothing if it made none.
Page link_lines(const Answer& answer);

class Sitting {
 public:
  // A visit gives up on a missing server after a short time. A stay does so only if the seat has never been joined,
  // when the link is more likely wrong than the server away.
  enum class Length { visit, stay };

  Sitting(const Options& options, Length length);

  Seat& seat() { return seat_; }
  const wire::View& view() const { return seat_.view(); }
  const Patience& patience() const { return patience_; }
  const std::vector<Settled>& settled() const { return settled_; }

  // These try again for as long as patience lasts.
  wire::Response ask(const wire::Request& request);
  Answer order(std::string_view text, std::uint32_t go, Trail before = {});
  Answer sheet(std::string text, std::uint32_t go);
  void listen(Time deadline);
  std::vector<wire::Update> whole_history();
  // All that a turn report can need.
  std::vector<wire::Update> recent_history(std::uint64_t last);
  // What has happened since the side's last turn ended, less whatever an order or this call has given already.
  std::vector<wire::Update> missed();

  // Takes in whatever has arrived. A broken connection is left for the next request to mend.
  void catch_up();

 private:
  Answer send(SavedOrder& order);

  Seat seat_;
  Patience patience_;
  std::vector<Settled> settled_;
  std::uint64_t given_ = 0;  // the last update that `missed` or an order has given
  bool caught_up_ = false;   // all since then is among the seat's news
};

Patience brief_patience(const Options& options);

// What a link is for, without claiming it.
wire::Peeked peek_at(const Options& options, const Link& link);

// A line of a file of orders without its byte order mark and outer spaces; empty if it is blank or a comment.
std::string order_in(std::string_view line);

}  // namespace starshell::cli
