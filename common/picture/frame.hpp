// Where a board lies on the page: its places, its cells, and the grid, coordinates and scale that go with them.
#pragma once

#include <vector>

#include "common/wire.hpp"
#include "picture/pen.hpp"
#include "picture/room.hpp"

namespace starshell::picture {

class Frame {
 public:
  // The board and its coordinates begin at `top`. One that is over the limits is cut off at them.
  Frame(const wire::Board& board, double top);

  bool is_table() const { return kind_ == wire::Board::TABLE; }
  bool is_hexes() const { return kind_ == wire::Board::HEXES; }
  const Box& box() const { return box_; }
  // The length on the page of a millimetre, or from one cell's middle to the next.
  double scale() const { return scale_; }
  bool holds(Point place) const;

  // A place on a table, or a cell's middle. One far off the board is brought nearer.
  Spot spot(Point place) const;
  std::vector<Spot> corners(Point cell) const;
  // The part of a cell that counters may cover.
  Box inside(Point cell) const;

  void draw_ground(Pen& pen) const;
  void draw_grid(Pen& pen) const;
  // Round the edges, with the scale below. Gives the foot of it all.
  double draw_coordinates(Pen& pen) const;
  // Each cell's name, where there is room for it.
  void name_cells(Pen& pen, Room& room) const;

 private:
  std::vector<Point> cells() const;
  // Between one numbered line, column or row and the next.
  int step() const;
  void draw_scale(Pen& pen, double y) const;

  wire::Board::Kind kind_;
  Unit unit_;
  int width_ = 1;
  int height_ = 1;
  double scale_ = 1;
  Box box_;
};

}  // namespace starshell::picture
