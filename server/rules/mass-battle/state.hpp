// The truth of a battle, and the functions that may see it.
#pragma once

#include "engine/match.hpp"
#include "engine/referee.hpp"
#include "engine/ruling.hpp"
#include "mass/orders.hpp"

namespace starshell::mass {

struct Piece {
  Look look;
  Papers papers;
  std::optional<Point> at;  // none before it is deployed, and after it has gone
  bool gone = false;
  std::uint32_t letter = 0;  // by which the enemy knows it, once he has seen it
  Look last_look;            // as he last saw it
  int stung = 0;             // unsaved hits from this turn's shooting
  int driven = 0;            // the bearing away from the first to hit it

  bool real() const { return at && !papers.phantom; }
};
BOOST_DESCRIBE_STRUCT(Piece, (), (look, papers, at, gone, letter, last_look, stung, driven))

struct Army {
  int units = 0;  // that it began with, and any that the umpire has added
  int units_lost = 0;
  int points_lost = 0;
  bool general_lost = false;
  std::uint32_t letters = 0;  // given to enemies

  bool broken() const { return general_lost || units_lost * 2 >= units; }
};
BOOST_DESCRIBE_STRUCT(Army, (), (units, units_lost, points_lost, general_lost, letters))

struct State {
  Progress progress;
  AllContacts contacts;
  Sky sky;
  std::size_t changes = 0;  // of the weather, that have happened
  std::vector<Piece> pieces;
  std::vector<Army> armies;
  Phase phase = Phase::command;
  bool orders_over = false;

  Army& operator[](SideId side) { return armies[index(side)]; }
  const Army& operator[](SideId side) const { return armies[index(side)]; }
};
BOOST_DESCRIBE_STRUCT(State, (), (progress, contacts, sky, changes, pieces, armies, phase, orders_over))

// Adds a piece, and shows it to its own side.
void enrol(const Conditions& rules, State& state, const Recruit& recruit, int number, bool phantom);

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

}  // namespace starshell::mass
