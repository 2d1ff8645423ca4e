#include "picture/frame.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "common/cells.hpp"

namespace starshell::picture {
namespace {

constexpr int most_cells_across = 100;
constexpr double side_margin = 50;
constexpr double tallest_board = 1300;
constexpr double widest_cell = 150;
constexpr double hex_height = 2 / std::numbers::sqrt3;  // point to point, of one that is 1 across the flats
constexpr double hex_rise = 0.75 * hex_height;          // from row to row
constexpr Type coordinate_type{21, ink::quiet};

// The least of 1, 2, 5, 10, 20... that is no smaller.
int round_step(double least) {
  for (int power = 1;; power *= 10) {
    for (const int times : {1, 2, 5}) {
      if (power * times >= least) return power * times;
    }
  }
}

}  // namespace

Frame::Frame(const wire::Board& board, double top) : kind_(board.kind()), unit_(unit_of(board)) {
  const unsigned least = is_table() ? 10 : 1;
  const unsigned most = is_table() ? max_coordinate : most_cells_across;
  width_ = static_cast<int>(std::clamp(board.width(), least, most));
  height_ = static_cast<int>(std::clamp(board.height(), least, most));
  const double across = width_ + (is_hexes() && height_ > 1 ? 0.5 : 0);
  const double down = is_hexes() ? (height_ - 1) * hex_rise + hex_height : height_;
  scale_ = std::min({(page_width - 2 * side_margin) / across, tallest_board / down, widest_cell});
  box_ = {{page_width / 2, top + 34 + down * scale_ / 2}, across * scale_, down * scale_};
}

bool Frame::holds(Point place) const {
  const int edge = is_table() ? 1 : 0;
  return CellBoard{width_ + edge, height_ + edge}.holds(place);
}

Spot Frame::spot(Point place) const {
  Spot offset{static_cast<double>(place.x), static_cast<double>(place.y)};
  if (is_hexes()) {
    offset = {offset.x + (place.y % 2 != 0 ? 1 : 0.5), offset.y * hex_rise + hex_height / 2};
  } else if (!is_table()) {
    offset = offset + Spot{0.5, 0.5};
  }
  return {std::clamp(box_.left() + offset.x * scale_, -2 * page_width, 3 * page_width),
          std::clamp(box_.top() + offset.y * scale_, -2 * page_width, 3 * page_width)};
}

std::vector<Spot> Frame::corners(Point cell) const {
  const int count = is_hexes() ? 6 : 4;
  const double radius = scale_ * (is_hexes() ? hex_height : std::numbers::sqrt2) / 2;
  std::vector<Spot> around;
  around.reserve(static_cast<std::size_t>(count));
  for (int i = 0; i < count; ++i) around.push_back(spot(cell) + heading(is_hexes() ? 60 * i : 45 + 90 * i) * radius);
  return around;
}

Box Frame::inside(Point cell) const {
  return {spot(cell), scale_ * (is_hexes() ? 0.84 : 0.88), scale_ * (is_hexes() ? 0.76 : 0.88)};
}

std::vector<Point> Frame::cells() const { return CellBoard{width_, height_}.cells(); }

int Frame::step() const {
  const int unit = millimetres_in(unit_);
  return is_table() ? round_step(48 / scale_ / unit) * unit : round_step(32 / scale_);
}

void Frame::draw_ground(Pen& pen) const {
  if (is_hexes()) {
    for (const Point cell : cells()) pen.polygon(corners(cell));
  } else {
    pen.box(box_);
  }
  pen.paint(ink::ground);
}

void Frame::draw_grid(Pen& pen) const {
  if (is_hexes()) {
    for (const Point cell : cells()) pen.polygon(corners(cell));
  } else {
    const int gap = is_table() ? step() : 1;
    for (int x = gap; x < width_; x += gap) {
      pen.line({box_.left() + x * scale_, box_.top()}, {box_.left() + x * scale_, box_.bottom()});
    }
    for (int y = gap; y < height_; y += gap) {
      pen.line({box_.left(), box_.top() + y * scale_}, {box_.right(), box_.top() + y * scale_});
    }
  }
  pen.stroke({ink::bright.faded(is_table() ? 0.14 : 0.25), 1.2});
  if (!is_hexes()) pen.box(box_).stroke({ink::quiet, 2});
}

double Frame::draw_coordinates(Pen& pen) const {
  // A table's numbers grow to five digits, and must still fit its margin.
  Type type = coordinate_type;
  if (is_table() && std::max(width_, height_) >= 10'000) type.size = 13;
  for (int x = 0; holds({x, 0}); x += step()) {
    std::string name = is_table() ? std::to_string(x / millimetres_in(unit_)) : cell_name({x, 0});
    if (!is_table()) name.pop_back();
    pen.write(name, type, {spot({x, 0}).x, box_.top() - 19});
    pen.write(name, type, {spot({x, height_ - 1}).x, box_.bottom() + 19});
  }
  for (int y = 0; holds({0, y}); y += step()) {
    const std::string name = std::to_string(is_table() ? y / millimetres_in(unit_) : y + 1);
    pen.write_from(name, type, {box_.left() - 7 - pen.width_of(name, type), spot({0, y}).y});
    pen.write_from(name, type, {box_.right() + 7, spot({0, y}).y});
  }
  if (!is_table()) return box_.bottom() + 38;
  draw_scale(pen, box_.bottom() + 56);
  return box_.bottom() + 74;
}

void Frame::draw_scale(Pen& pen, double y) const {
  const double stretch = step() * scale_;
  const int stretches = stretch > 100 ? 1 : 2;
  for (int half = 0; half < 2 * stretches; ++half) {
    pen.box({{side_margin + stretch * (half + 0.5) / 2, y}, stretch / 2, 9})
        .paint(half % 2 == 0 ? ink::bright : ink::dark, {ink::bright, 1.2});
  }
  pen.write_from(to_text(Length{stretches * step()}, unit_), {21}, {side_margin + stretches * stretch + 10, y});
  const std::string hint = fmt::format("A place is {} across,down: {}", unit_ == Unit::inch ? "inches" : "cm",
                                       to_text(Point{3 * step(), 2 * step()}, unit_));
  pen.write_from(hint, coordinate_type, {page_width - side_margin - pen.width_of(hint, coordinate_type), y});
}

void Frame::name_cells(Pen& pen, Room& room) const {
  if (is_table() || scale_ < 36) return;
  const Type type{std::clamp(scale_ * 0.2, 10.0, 17.0), ink::bright.faded(0.6)};
  for (const Point cell : cells()) {
    const std::string name = cell_name(cell);
    Box place{spot(cell), pen.width_of(name, type), type.size * 0.75};
    place.middle = place.middle + (is_hexes() ? Spot{0, -0.39 * scale_}
                                              : Spot{(place.width - scale_) / 2 + 3, (place.height - scale_) / 2 + 4});
    if (room.take_if_free(place)) pen.write(name, type, place.middle);
  }
}

}  // namespace starshell::picture
