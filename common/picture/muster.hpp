// Sets a view's pieces out on the board, so that no counter covers another.
#pragma once

#include <vector>

#include "picture/frame.hpp"

namespace starshell::picture {

class Muster {
 public:
  // Takes the room that the pieces need.
  Muster(Pen& pen, const wire::View& view, const Frame& frame, Room& room);

  // Those that are on the board, up to a limit.
  const std::vector<const wire::Piece*>& pieces() const { return pieces_; }
  // How many on the board have found no room for a label.
  int unlabelled() const { return unlabelled_; }
  // Some counter stands aside from its piece's place.
  bool has_pins() const { return !pins_.empty(); }

  void draw(Pen& pen) const;
  static void draw_pin(Pen& pen, Spot place, Spot counter, Ink colour);

 private:
  struct Placed {
    const wire::Piece* piece = nullptr;
    Box box;
  };
  struct Pin {
    const wire::Piece* piece = nullptr;
    Spot counter;
  };
  struct Surplus {
    int count = 0;
    Box box;
  };

  Spot spot_of(const wire::Piece& piece) const { return frame_.spot(from_wire(piece.at())); }
  std::vector<Spot> corners_of(const wire::Piece& piece) const;
  void stack_in_cells(Room& room);
  // Gives those that are too small to bear their labels.
  std::vector<const wire::Piece*> lay_footprints(Pen& pen, Room& room);
  void spread_on_table(Pen& pen, Room& room);

  const wire::View& view_;
  const Frame& frame_;
  std::vector<const wire::Piece*> pieces_;
  std::vector<Placed> counters_;
  std::vector<Placed> inscriptions_;  // labels written on footprints
  std::vector<Pin> pins_;
  std::vector<Surplus> surpluses_;  // what a cell has no room to show
  int unlabelled_ = 0;
};

}  // namespace starshell::picture
