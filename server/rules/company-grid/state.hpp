// The truth of a company's battle, and the functions that may see it.
#pragma once

#include "company/orders.hpp"
#include "engine/match.hpp"
#include "engine/referee.hpp"
#include "engine/ruling.hpp"

namespace starshell::company {

struct Base {
  std::optional<Point> at;  // none before it is deployed and after it is lost
  bool lost = false;
  bool leads = false;
  bool pinned = false;
  bool spent = false;
  bool acting = false;
  int shaken = 0;   // bases lost beside it since its last turn began
  int arrival = 0;  // orders like bases in a square by something that an onlooker could have seen
  Reacting reacting = Reacting::always;
  bool tried_return_fire = false;
  bool tried_opportunity_fire = false;
  bool excused = false;  // taken off by the umpire, and no loss
};
BOOST_DESCRIBE_STRUCT(Base, (),
                      (at, lost, leads, pinned, spent, acting, shaken, arrival, reacting, tried_return_fire,
                       tried_opportunity_fire, excused))

// A square where a viewer hears troops, or last saw some. It stands for no base in particular, so it cannot tell how
// many there are or which.
struct Trace {
  Viewer viewer{};
  ContactId id{};
  SideId side{};
  Point at;
  std::optional<int> last_seen;
  bool phantom = false;  // the umpire's
};
BOOST_DESCRIBE_STRUCT(Trace, (), (viewer, id, side, at, last_seen, phantom))

struct State {
  Progress progress;
  AllContacts contacts;
  Sky sky;
  std::vector<Base> bases;
  std::vector<Trace> traces;
  std::vector<int> barrages;  // left to each side
  int countdown = 0;
  int arrivals = 0;
  // The rest is cleared when a side's turn ends.
  bool artillery_phase = false;
  std::optional<Motivation> motivation;
  std::vector<Point> fired;     // sorted
  std::vector<Point> revealed;  // sorted: given away to the enemy, who may have no sight of them

  Base& operator[](PieceId base) { return bases[index(base)]; }
  const Base& operator[](PieceId base) const { return bases[index(base)]; }
};
BOOST_DESCRIBE_STRUCT(State, (),
                      (progress, contacts, sky, bases, traces, barrages, countdown, arrivals, artillery_phase,
                       motivation, fired, revealed))

inline const Platoon& platoon_of(const Setup& setup, PieceId base) {
  return setup.platoons[setup.bases[index(base)].platoon];
}

// What the engine's Rules concept asks for.
void begin_game(const Setup& setup, State& state, Referee& referee, const GameOptions& options);
void resolve(const Setup& setup, State& state, Referee& referee, SideId side, const Order& order);
void withdraw(const Setup& setup, State& state, Referee& referee, SideId side);
void settle(const Setup& setup, State& state, Referee& referee);
void check(const Setup& setup, const State& state);
Known observe(const Setup& setup, const State& state, Viewer viewer);
std::string name_of(const Setup& setup, const State& state, PieceId base, const Contact& contact);

// And those for the umpire.
std::vector<std::string> purposes_of(const Setting& setting);
OrRefusal<std::optional<Setup>> amended(const Setup& setup, const Ruling& ruling);
OrRefusal<void> edit(const Setup& setup, State& state, Referee& referee, const Ruling& ruling);
bool is_harmless(const Setting& setting, const Known& known, const Order& order);

}  // namespace starshell::company
