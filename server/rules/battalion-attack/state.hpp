// The truth of a battle, and the functions that may see it.
#pragma once

#include "battalion/orders.hpp"
#include "engine/match.hpp"
#include "engine/referee.hpp"
#include "engine/ruling.hpp"

namespace starshell::battalion {

struct Piece {
  Counter counter;
  std::optional<Point> at;  // none before it is deployed or enters, and after it has gone
  bool gone = false;
  bool phantom = false;  // the umpire's: a marker that only the attacker is shown
};
BOOST_DESCRIBE_STRUCT(Piece, (), (counter, at, gone, phantom))

struct State {
  Progress progress;
  AllContacts contacts;
  Map map;
  std::vector<Piece> pieces;   // by side and label, so their order says nothing of what they hide
  std::vector<Tally> tallies;  // by side

  Tally& operator[](SideId side) { return tallies[index(side)]; }
  PieceId id_of(const Piece& piece) const { return piece_at(static_cast<std::size_t>(&piece - pieces.data())); }
};
BOOST_DESCRIBE_STRUCT(State, (), (progress, contacts, map, pieces, tallies))

// Gives every viewer the contacts that the state allows it.
void bring_contacts_up_to_date(State& state);

// The umpire's is the whole truth.
Situation situation_of(const Setting& setting, const State& state, Viewer viewer);

// Turns a marker face up by the umpire's ruling.
void turn_over(const Setting& setting, State& state, Referee& referee, Piece& piece);

// Makes the map and both forces.
void muster(const Setup& setup, State& state, Referee& referee, bool shuffle);
void deploy(const Setting& setting, State& state, Referee& referee, const Deploy& order);

// What the engine's Rules concept asks for.
void begin_game(const Setup& setup, State& state, Referee& referee, const GameOptions& options);
void resolve(const Setup& setup, State& state, Referee& referee, SideId side, const Order& order);
void withdraw(const Setup& setup, State& state, Referee& referee, SideId side);
void settle(const Setup& setup, State& state, Referee& referee);
void check(const Setup& setup, const State& state);
Known observe(const Setup& setup, const State& state, Viewer viewer);
std::string name_of(const Setup& setup, const State& state, PieceId piece, const Contact& contact);

// And those for the umpire.
std::vector<std::string> purposes_of(const Setting& setting);
OrRefusal<std::optional<Setup>> amended(const Setup& setup, const Ruling& ruling);
OrRefusal<void> edit(const Setup& setup, State& state, Referee& referee, const Ruling& ruling);
bool is_harmless(const Setting& setting, const Known& known, const Order& order);

}  // namespace starshell::battalion
