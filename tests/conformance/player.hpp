// A random player of any rule set. It has what a client has: its view, the updates to it, its offers and advice.
#pragma once

#include "starshell/v1/session.pb.h"
#include "suite.hpp"

namespace starshell::conformance {

// Speaking, draws, resigning and taking back, which every game has and which move none on.
bool is_table_talk(std::string_view verb);

class Player {
 public:
  Player(const Match& match, Viewer seat) : seat_(seat), view_(view_of(match, seat)) {}

  Viewer seat() const { return seat_; }
  const wire::View& view() const { return view_; }
  void hear(const Step& step);

  // For a side that is awaited: the computer's advice, or something on offer. It may well be refused.
  std::string order(const Match& match, Random& random) const;

  // An order made from one offer: its example, the example with a word changed, or one of the verb's patterns.
  std::string order_from(const wire::Offer& offer, Random& random) const;

  // Any verb but table talk, whether or not it is on offer. "{}" stands in one of its slots, if it has any.
  std::string order_with_gap(Random& random) const;

 private:
  std::string from_pattern(const wire::Verb& verb, const wire::Offer& offer, bool with_gap, Random& random) const;
  std::string filling(std::string_view slot, const wire::Offer& offer, Point& near, Random& random) const;
  const wire::Piece* some_piece(bool own, Random& random) const;
  std::string place_near(Point point, Random& random) const;

  Viewer seat_;
  wire::View view_;
};

// The text with `words` for every `gap`.
std::string replaced(std::string text, std::string_view gap, std::string_view words);

}  // namespace starshell::conformance
