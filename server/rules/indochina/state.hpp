// The truth of a battle, and the functions that may see it.
#pragma once

#include "engine/match.hpp"
#include "engine/referee.hpp"
#include "engine/ruling.hpp"
#include "indochina/orders.hpp"

namespace starshell::indochina {

struct Piece {
  Stand stand;
  std::optional<Point> at;  // none before it is deployed, in a vehicle, and after it has gone
  bool gone = false;
  Point shot_from;  // the fire that last suppressed it

  bool in_play() const { return !gone && !stand.phantom; }
  bool on_surface() const { return at && !stand.underground && !stand.phantom; }
  Posted posted() const { return {stand, *at}; }
};
BOOST_DESCRIBE_STRUCT(Piece, (), (stand, at, gone, shot_from))

// One stand's part in a move.
struct Trail {
  PieceId piece{};
  Point from;
  Point to;
  std::vector<Point> seen;  // the points at which it can be fired at
  bool halted = false;      // short of what it set out to do
  bool caught = false;      // by reactive fire
};
BOOST_DESCRIBE_STRUCT(Trail, (), (piece, from, to, seen, halted, caught))

// A move that has been made, and what is to follow once the enemy has reacted.
struct Action {
  Purpose purpose = Purpose::move;
  std::vector<Trail> trails;
  std::optional<PieceId> target;
  std::string section;
  bool checked = false;  // a mover was suppressed or killed
};
BOOST_DESCRIBE_STRUCT(Action, (), (purpose, trails, target, section, checked))

struct State {
  Progress progress;
  AllContacts contacts;
  std::vector<Piece> pieces;
  Scene scene;
  std::vector<Tally> tallies = std::vector<Tally>(2);
  SideId initiative = attacker;
  int orders = 0;                  // in this initiative
  std::optional<Action> question;  // while the other side is asked whether to fire

  Piece& operator[](PieceId piece) { return pieces[index(piece)]; }
  const Piece& operator[](PieceId piece) const { return pieces[index(piece)]; }
  Tally& operator[](SideId side) { return tallies.at(index(side)); }
  PieceId id_of(const Piece& piece) const { return piece_at(static_cast<std::size_t>(&piece - pieces.data())); }
};
BOOST_DESCRIBE_STRUCT(State, (), (progress, contacts, pieces, scene, tallies, initiative, orders, question))

// Gives every viewer the contacts that the state allows it.
void bring_contacts_up_to_date(State& state);

// What the engine's Rules concept asks for.
void begin_game(const Setup& setup, State& state, Referee& referee, const GameOptions& options);
void resolve(const Setup& setup, State& state, Referee& referee, SideId side, const Order& order);
void withdraw(const Setup& setup, State& state, Referee& referee, SideId side);
void settle(const Setup& setup, State& state, Referee& referee);
void check(const Setup& setup, const State& state);
Known observe(const Setup& setup, const State& state, Viewer viewer);
std::string name_of(const Setup& setup, const State& state, PieceId piece, const Contact& contact);
std::vector<std::string> purposes_of(const Setting& setting);
OrRefusal<std::optional<Setup>> amended(const Setup& setup, const Ruling& ruling);
OrRefusal<void> edit(const Setup& setup, State& state, Referee& referee, const Ruling& ruling);

}  // namespace starshell::indochina
