// The truth of a night game, and the functions that may see it.
#pragma once

#include "engine/match.hpp"
#include "engine/referee.hpp"
#include "engine/ruling.hpp"
#include "night/orders.hpp"

namespace starshell::night {

enum class Evasion : std::uint8_t {
  none,
  hiding,    // until it moves
  sneaking,  // it sneaked this turn
  fading,    // it sneaked last turn, and must sneak or hide again in this one
};

struct Piece {
  SideId side{};
  int number = 0;
  int figure = -1;          // in its side's list; -1 for a false marker
  std::optional<Point> at;  // none before it is deployed and after it has left the table
  bool gone = false;
  bool spotted = false;
  bool acted = false;
  Evasion evasion = Evasion::none;
  Wound wound = Wound::none;
  bool leads = false;
  bool loaded = true;
  int reloading = 0;
  int shot_in_turn = 0;  // 0 for never
  bool fixed_place = false;
  bool fixed_contents = false;
  std::optional<SideId> phantom_for;    // the umpire's, shown to that side alone
  int men_lost = 0;                     // by a unit
  std::optional<SideId> attacked_by;    // last, where combat is manual
  std::optional<std::uint16_t> badges;  // its place in the state's, so that a piece can be copied and compared as bytes

  bool real() const { return figure >= 0; }
  bool evading() const { return evasion != Evasion::none; }
};
BOOST_DESCRIBE_STRUCT(Piece, (),
                      (side, number, figure, at, gone, spotted, acted, evasion, wound, leads, loaded, reloading,
                       shot_in_turn, fixed_place, fixed_contents, phantom_for, men_lost, attacked_by, badges))

struct Note {
  ContactId piece{};
  std::string text;
};
BOOST_DESCRIBE_STRUCT(Note, (), (piece, text))

struct SideState {
  int carcass = 0;
  bool carcass_fired = false;
  int kills = 0;
  int last_number = 0;  // the last that it drew from its block
  // What it has been told of markers being turned over.
  bool found_a_figure = false;
  bool found_a_false_marker = false;
  bool lost_a_false_marker = false;
  std::vector<Note> notes;
  Clues clues;
};
BOOST_DESCRIBE_STRUCT(SideState, (),
                      (carcass, carcass_fired, kills, last_number, found_a_figure, found_a_false_marker,
                       lost_a_false_marker, notes, clues))

struct State {
  Progress progress;
  AllContacts contacts;
  Scene scene;
  std::vector<Piece> pieces;  // by side and first number, so their order says nothing of what they hide
  std::vector<SideState> sides;
  std::vector<int> timetable;  // for each event, the turn in which it is due; 0 once it has happened
  int last_turn = 0;           // if that is a secret, and so not in `progress`
  TurnSpan may_end;            // what everyone knows of it
  bool shuffled = false;       // placed figures are dealt afresh
  std::optional<Proposal> proposal;
  std::vector<Badges> badges;

  Piece& operator[](PieceId piece) { return pieces[index(piece)]; }
  const Piece& operator[](PieceId piece) const { return pieces[index(piece)]; }
  SideState& operator[](SideId side) { return sides[index(side)]; }
  const SideState& operator[](SideId side) const { return sides[index(side)]; }

  PieceId id_of(const Piece& piece) const { return piece_at(static_cast<std::size_t>(&piece - pieces.data())); }
};
BOOST_DESCRIBE_STRUCT(State, (),
                      (progress, contacts, scene, pieces, sides, timetable, last_turn, may_end, shuffled, proposal,
                       badges))

inline const Figure& figure_of(const Setup& setup, const Piece& piece) {
  return setup.force(piece.side).figures[static_cast<std::size_t>(piece.figure)];
}

// Neither counts men who have yet to arrive.
int strength_of(const Setup& setup, const State& state, SideId side);
int losses_of(const Setup& setup, const State& state, SideId side);

bool all_have_acted(const State& state, SideId side);

// What the engine's concepts ask for.
void begin_game(const Setup& setup, State& state, Referee& referee, const GameOptions& options);
void resolve(const Setup& setup, State& state, Referee& referee, SideId side, const Order& order,
             const Known* known = nullptr);
void withdraw(const Setup& setup, State& state, Referee& referee, SideId side);
void settle(const Setup& setup, State& state, Referee& referee, const Touched& touched = {});
OrRefusal<std::optional<Setup>> amended(const Setup& setup, const Ruling& ruling);
OrRefusal<void> edit(const Setup& setup, State& state, Referee& referee, const Ruling& ruling);
Touched touched_between(const State& was, const State& now);
void check(const Setup& setup, const State& state, const Touched& touched = {});
Known observe(const Setup& setup, const State& state, Viewer viewer);
Known observe_but_pieces(const Setup& setup, const State& state, Viewer viewer);
std::vector<Shown> observe_pieces(const Setup& setup, const State& state, Viewer viewer, const Touched& touched);
std::string name_of(const Setup& setup, const State& state, PieceId piece, const Contact& contact);

}  // namespace starshell::night
