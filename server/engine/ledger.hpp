// What a game keeps beside its state.
#pragma once

#include "engine/progress.hpp"
#include "engine/ruled_faces.hpp"

namespace starshell {

// An order or a ruling that changed the position.
struct Played {
  std::uint64_t number = 0;  // of its step; 0 if there has been none
  std::uint64_t before = 0;  // the step whose position it started from
  Viewer by{};
  std::string text;
  std::vector<Thrown> rolls;
  std::uint32_t first_roll = 0;  // the umpire's number for the first of them
};
BOOST_DESCRIBE_STRUCT(Played, (), (number, before, by, text, rolls, first_roll))

// The part that goes back with the position in a rewind.
struct Timeline {
  Played last;
  std::optional<Result> verdict;  // play has ended, and the umpire has yet to finish the game
};
BOOST_DESCRIBE_STRUCT(Timeline, (), (last, verdict))

struct HeldOrder {
  SideId side{};
  std::string text;
  std::vector<Thrown> rolls;  // the last is the one that is held; none if the order itself awaits approval
  std::string roll_text;
};
BOOST_DESCRIBE_STRUCT(HeldOrder, (), (side, text, rolls, roll_text))

// A request to take back an order, which every side must allow.
struct TakeBack {
  SideId side{};
  std::uint64_t order = 0;
  std::vector<SideId> allowed_by;
};
BOOST_DESCRIBE_STRUCT(TakeBack, (), (side, order, allowed_by))

struct Ledger {
  bool umpire = false;
  bool silent = false;
  DiceKeys dice;
  std::vector<std::uint64_t> sequences = std::vector<std::uint64_t>(max_viewers);
  std::vector<std::uint32_t> rolls_shown = std::vector<std::uint32_t>(max_viewers);
  std::vector<SideId> draw_offers;
  std::uint64_t steps = 0;
  Timeline timeline;
  DiceRulings rulings;
  std::vector<HeldOrder> held;  // oldest first, and one to a side
  bool paused = false;
  std::optional<TakeBack> take_back;
  bool witnessed = false;      // the umpire's viewer listens, though it cannot rule
  std::uint32_t first_go = 0;  // added to the go that seats are shown; a restore changes it

  // Whether the viewer may know of an order that is held: the enemy may not.
  bool holds_for(Viewer viewer) const {
    return std::ranges::any_of(held,
                               [&](const HeldOrder& order) { return Audience::only(order.side).includes(viewer); });
  }
};
BOOST_DESCRIBE_STRUCT(Ledger, (),
                      (umpire, silent, dice, sequences, rolls_shown, draw_offers, steps, timeline, rulings, held,
                       paused, take_back, witnessed, first_go))

}  // namespace starshell
