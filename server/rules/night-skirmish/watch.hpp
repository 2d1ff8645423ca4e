// Who sees whom: turning markers over, and keeping every viewer's contacts up to date.
#pragma once

#include "night/state.hpp"

namespace starshell::night {

struct Spotting {
  PieceId piece{};
  Audience spotters;  // told of it even if they are not shown the piece
  bool moving = false;
};

class Watch {
 public:
  Watch(const Setup& setup, State& state, Referee& referee)
      : setup_(setup), state_(state), referee_(referee), table_(setup.setting, state.scene) {}

  // Applies every trigger that holds, and brings all contacts up to date.
  void look_everywhere();

  // The same for one stride of a walk, when nothing else has changed. True if the mover has found a real enemy figure.
  bool step(PieceId mover, Point at);

  // All at once. A false marker leaves the table; a real one becomes its figure.
  void turn_over(std::vector<Spotting> spottings);

  // Shows one piece as it now appears, after its evasion or place has changed.
  void glimpse(PieceId piece);

  // A spotted figure becomes an evading marker, which others cannot tell from a new one.
  void conceal(PieceId piece, int number);

  void take_off(PieceId piece);

 private:
  std::string introduction(const Piece& piece) const;
  void stop_evading(std::span<const Spotting> spottings);
  bool finds(const Piece& figure, const Piece& marker, bool marker_lit) const;
  Audience spotters_of(const Piece& marker) const;
  bool in_view(SideId side, const Piece& enemy) const;
  Sighting sighting(Viewer viewer, const Piece& piece) const;
  ContactChanges show(Contacts& contacts, std::span<const Sighting> sightings);
  ContactChanges show_all(Contacts& contacts);

  const Setup& setup_;
  State& state_;
  Referee& referee_;
  Table table_;
};

}  // namespace starshell::night
