// The true table while an order is resolved: who sees whom, how pieces get from place to place, and their losses. A
// body's key here is its place in the state.
#pragma once

#include "mass/state.hpp"

namespace starshell::mass {

class Battle {
 public:
  Battle(const Setting& its_setting, State& its_state, Referee& its_referee)
      : setting(its_setting), state(its_state), referee(its_referee) {}

  const Setting& setting;
  const Conditions& rules = setting.rules;
  State& state;
  Referee& referee;

  Piece& operator[](std::size_t key) { return state.pieces[key]; }
  Body body(std::size_t key) const;
  Battlefield field() const;
  Battlefield field_known_to(SideId side) const;
  Audience shown(std::size_t key) const { return state.contacts.shown(piece_at(key)); }
  std::string names(std::span<const Body> own) const;

  // Brings up to date who is fighting and what each side sees, and tells it what it has found and lost.
  void look_around();
  // Shows a piece to its enemy until he next looks around.
  void glimpse(std::size_t key);

  enum class Gait { march, evade, charge, forced };

  // Takes units together to where they were sent. The unseen may bar the way, and coming into sight halts a march or
  // an evasion. A forced move has been planned from the truth, and characters who touch the units go with them.
  void move(std::span<const Body> to, Gait gait, std::string_view verb);

  // A character sees, and is seen, only where he starts and ends.
  void ride(std::size_t key, Point to);

  // Puts to flight each character whom an enemy unit has reached.
  void scatter_characters();

  // Removes a stand for each full count of hits, and says how many.
  int wound(std::size_t key, int hits);
  // Destroys a unit that has no stands left, or is to lose the rest.
  void destroy(std::size_t key, std::string_view why);
  void take_off(std::size_t key);
  // Takes off a phantom, and says whether it was one.
  bool dispel(std::size_t key);

 private:
  using Path = std::vector<Body>;  // from where it stands

  struct Halt {
    std::size_t reached = 0;  // strides
    std::size_t rest = 0;     // the stride at which they stop, which is earlier if there was no room
    bool sighted = false;
  };

  void show(SideId side, std::span<const Sighting> sightings);
  void look_around_from(const Body& mover, const Battlefield& others);
  Halt where_they_halt(std::span<const Path> paths, Gait gait) const;
  void walk(const Path& path, const Halt& halt, std::string_view verb, bool forced);
  void put_to_flight(std::size_t character);
  void lose_character(std::size_t key, std::string_view why);
  void remove_stand(std::size_t key);
  std::vector<std::size_t> riders_of(std::size_t unit) const;
};

// Shots or a bolt, thrown now.
void pelt(Battle& battle, std::size_t by, const Attack& attack, bool bolt);
// The end of the shooting: those who were hit are driven back.
void drive_back(Battle& battle);
// This turn's rounds of the combat that a unit is in.
void fight(Battle& battle, std::size_t unit);

}  // namespace starshell::mass
