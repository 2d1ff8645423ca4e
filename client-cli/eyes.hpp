// Looking at a game without giving an order, through the seat's own eyes or, for the umpire, those of another seat.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "client/line.hpp"
#include "client/sitting.hpp"

namespace starshell::cli {

class Eyes {
 public:
  using Ask = std::function<wire::Response(const wire::Request&)>;

  Eyes(const Seat& seat, Ask ask) : seat_(seat), ask_(std::move(ask)) {}

  // Good until the next `borrow` or `refresh`.
  const wire::View& view() const { return borrowed_ ? *borrowed_ : seat_.view(); }
  bool borrowed() const { return borrowed_.has_value(); }

  // Takes the named seat's view; the umpire's gives it back. Throws Stop if the server refuses.
  void borrow(std::string_view seat);
  // Brings a borrowed view up to date. True if it had to ask.
  bool refresh();

  // Every update that the seat being looked through has had.
  std::vector<wire::Update> history() const;
  // The answer to a local command that reads the view and changes nothing; none for any other.
  std::optional<OrRefusal<Page>> page_for(const Phrase& phrase) const;

 private:
  wire::Offers offers() const;

  const Seat& seat_;
  Ask ask_;
  std::optional<wire::View> borrowed_;
  std::string whose_;        // as it was typed
  std::uint64_t as_of_ = 0;  // the seat's own sequence number when it was fetched
};

// Whether the line is a local command rather than an order for the server.
bool is_local(const wire::View& view, std::string_view line);

// Runs a local command for `starshell order` and prints its answer. False if it is "quit".
OrRefusal<bool> print_local(Sitting& sitting, Eyes& eyes, std::string_view line);

// Prints the news since its last turn, and goes on until the game wants something of the seat, or is over.
void await_turn(Sitting& sitting);

}  // namespace starshell::cli
