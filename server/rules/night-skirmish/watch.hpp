// Who sees whom: turning markers over, and keeping every viewer's contacts up to date.
#pragma once

#include "night/state.hpp"

namespace starshell::night {

struct Spotting {
  PieceId piece{};
  Audience spotters;  // told of it even if they are not shown the piece
  bool moving = false;
};

// The enemies that a piece could spot, or be spotted by in the dark, anywhere along a path. It holds while only that
// piece moves.
struct Vicinity {
  struct Marker {
    PieceId piece{};
    bool lit = false;
    SightHint hint;
  };
  struct Glimpsable {
    PieceId piece{};
    bool stands_out = false;
    bool in_sight = false;  // from the last stride
    SightHint hint;
  };
  std::vector<Glimpsable> enemies;  // in a blind game, for a figure
  std::vector<PieceId> figures;
  std::vector<Marker> markers;
  bool quiet = false;  // nothing can come of any stride but that the piece has moved
};

class Watch {
 public:
  Watch(const Setup& setup, State& state, Referee& referee)
      : setup_(setup), state_(state), referee_(referee), table_(setup.setting, state.scene) {}

  // Applies every trigger that holds, and brings all contacts up to date. Pieces that are not touched must have been
  // looked at already, just as they stand.
  void look_everywhere(const Touched& touched);

  Vicinity vicinity(PieceId mover, std::span<const Point> path) const;

  // The same for one stride of a walk, when nothing else has changed. True if the mover has found a real enemy figure.
  bool step(PieceId mover, Point at, Vicinity& near);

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
  bool finds(const Piece& figure, const Piece& marker, bool marker_lit, SightHint* hint = nullptr) const;
  Audience spotters_of(const Piece& marker, const std::vector<PieceId>* figures_near = nullptr) const;
  bool stands_out(const Piece& piece) const;
  bool glimpses(Point eye, const Piece& enemy, bool enemy_stands_out, SightHint* hint = nullptr) const;
  bool in_view(SideId side, const Piece& enemy) const;
  Sighting sighting(Viewer viewer, const Piece& piece) const;
  ContactChanges show(Contacts& contacts, std::span<const Sighting> sightings);
  ContactChanges show_all(Contacts& contacts, const Touched& touched);
  Touched with_markers_exposed(const Touched& touched) const;
  Touched may_look_different(const Piece& figure, Vicinity& near, std::span<const Spotting> spottings) const;
  Touched with_enemies_in_doubt(const Contacts& contacts, const Touched& touched) const;

  const Setup& setup_;
  State& state_;
  Referee& referee_;
  Table table_;
};

}  // namespace starshell::night
