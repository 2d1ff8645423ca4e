// The true state while an order changes it: who is where, who sees whom, and the moving and removing of bases.
#pragma once

#include "company/state.hpp"

namespace starshell::company {

using Troops = std::vector<PieceId>;

class Battle {
 public:
  Battle(const Setup& its_setup, State& its_state, Referee& its_referee)
      : setup(its_setup), setting(its_setup.setting), tables(setting.tables), state(its_state), referee(its_referee) {}

  const Setup& setup;
  const Setting& setting;
  const Tables& tables;
  State& state;
  Referee& referee;

  Sight sight() const { return {setting, state.sky}; }
  SideId owner(PieceId base) const { return platoon_of(setup, base).side; }
  const Profile& profile(PieceId base) const { return setup.bases[index(base)].profile; }
  std::vector<Profile> profiles(const Troops& troops) const;

  // The bases that are not lost and that pass a test, in the scenario's order.
  Troops all(const std::function<bool(PieceId)>& test) const;
  // The bases in a square: its leader first, and last the one that would be the first casualty.
  Troops in(Point square) const;
  std::vector<Point> squares_of(SideId side) const;
  std::optional<SideId> holder(Point square) const;
  Target target(Point square) const;
  // Those who are shown what is in an occupied square.
  Audience watching(Point square) const { return state.contacts.shown(in(square).front()); }

  bool has_room(const Troops& troops, Point square) const;
  void put(const Troops& troops, Point square);
  void remove(const Troops& troops);
  // The casualties in a square. Snipers choose theirs.
  Troops casualties(Point square, int count, bool sniped = false) const;
  // Removes bases of one square, and shakes the rest.
  void kill(const Troops& troops);

  // Takes bases of one square along a path, with a verb such as "move". `enter` puts them in each square if it can, and
  // says whether they go on. True if they tried every square.
  bool march(const Troops& troops, std::span<const Point> path, std::string_view verb, std::string_view adverb,
             const std::function<bool(Point)>& enter);
  // The same for a step that draws no fire.
  void shift(const Troops& troops, Point square, std::string_view verb, std::string_view adverb);
  // One square towards their own edge, straight back if possible. False if there is nowhere to go.
  bool fall_back(const Troops& troops);

  // Brings every viewer's contacts up to date, and tells of what has come into sight or gone from it.
  void look();
  // Under the advanced rules, brings up to date the squares that each viewer knows to be occupied but cannot see.
  void listen();

 private:
  void tidy(Point square);
  std::vector<Point> seen_by(Viewer viewer) const;
  void report(Contacts& contacts, const ContactChanges& changes);
};

// One viewer without the umpire, for news of what that viewer alone has noticed.
inline Audience alone(Viewer viewer) { return Audience::only(viewer).without(Audience::umpire_alone()); }

// deployment.cpp: places each of a side's groups that is not yet on the board.
void deploy_rest(Battle& battle, SideId side);

// turns.cpp: ends a side's turn, or its deployment.
void close_turn(Battle& battle, SideId side);

// fire.cpp: each resolves the fire and whatever it draws in reply.
void open_fire(Battle& battle, const Troops& firers, Point at);
void fire_mortar(Battle& battle, PieceId tube, Round round, Point at);
void fire_flare(Battle& battle, SideId side, Point at);
void call_barrage(Battle& battle, SideId side, Round round, Point at);
// True if anybody fired at the square that the side's bases have just entered.
bool draw_opportunity_fire(Battle& battle, SideId moving, Point at);
void mark_as_firing(Battle& battle, Point square);

}  // namespace starshell::company
