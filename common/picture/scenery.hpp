// Draws a view's features, in any look and shape, and names them.
#pragma once

#include <vector>

#include "picture/frame.hpp"

namespace starshell::picture {

class Scenery {
 public:
  Scenery(const wire::View& view, const Frame& frame);

  // Those that are drawn, from the ground up. There is a limit to their number, their points and their area.
  const std::vector<const wire::Feature*>& features() const { return features_; }
  bool is_whole() const { return whole_; }

  void draw(Pen& pen);
  // Emblems, walls and doors keep names off, but a counter may stand on one.
  void claim_room(Room& room) const;
  void write_names(Pen& pen, Room& room) const;

 private:
  std::vector<Spot> spots_of(const wire::Feature& feature) const;
  std::vector<Point> cells_of(const wire::Feature& feature) const;
  Box extent_of(const wire::Feature& feature) const;
  Spot middle_of(const wire::Feature& feature) const;
  bool is_cells(const wire::Feature& feature) const;
  void trace(Pen& pen, const wire::Feature& feature) const;
  void draw_area(Pen& pen, const wire::Feature& feature);
  void draw_line(Pen& pen, const wire::Feature& feature) const;
  void draw_emblems(Pen& pen, const wire::Feature& feature);

  const Frame& frame_;
  std::vector<const wire::Feature*> features_;
  bool whole_ = true;
  std::vector<Box> emblems_;
  std::size_t motifs_left_ = 6000;
};

}  // namespace starshell::picture
