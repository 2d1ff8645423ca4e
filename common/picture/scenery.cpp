#include "picture/scenery.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>

#include "picture/looks.hpp"

namespace starshell::picture {
namespace {

using Feature = wire::Feature;

constexpr std::size_t most_features = 1000;
constexpr int most_points = 20'000;
constexpr double most_boards_covered = 40;
constexpr double most_line_length = 100'000;
constexpr int most_names = 100;

double run_length(std::span<const Spot> spots) {
  double total = 0;
  for (std::size_t i = 1; i < spots.size(); ++i) total += length(spots[i] - spots[i - 1]);
  return total;
}

// The sides of the cells that no other of them shares.
void trace_border(Pen& pen, const Frame& frame, const std::vector<Point>& cells) {
  std::map<Point, std::vector<std::array<Spot, 2>>> sides;
  for (const Point cell : cells) {
    const auto corners = frame.corners(cell);
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const std::array ends{corners[i], corners[(i + 1) % corners.size()]};
      // Sides' middles lie on a lattice, whose places are whole numbers in these units.
      const Spot key = ((ends[0] + ends[1]) * 0.5 - frame.spot({0, 0})) * (4 / frame.scale());
      const double down = frame.is_hexes() ? key.y / std::sqrt(3.0) : key.y;
      sides[{static_cast<int>(std::lround(key.x)), static_cast<int>(std::lround(down))}].push_back(ends);
    }
  }
  for (const auto& [key, sharing] : sides) {
    if (sharing.size() == 1) pen.line(sharing.front());
  }
}

// Joins each cell to its neighbours, and across a corner only where there is no way round by a side.
void join_cells(Pen& pen, const Frame& frame, const Look& look, const std::vector<Point>& cells) {
  const std::set<Point> all(cells.begin(), cells.end());
  std::set<Point> joined;
  for (const Point cell : cells) {
    for (const Point step : {Point{1, 0}, Point{0, 1}, Point{1, 1}, Point{-1, 1}}) {
      const std::array ends{frame.spot(cell), frame.spot(cell + step)};
      const bool by_side = length(ends[1] - ends[0]) < frame.scale() * 1.01;
      const bool by_corner =
          !frame.is_hexes() && !all.contains(cell + Point{step.x, 0}) && !all.contains(cell + Point{0, step.y});
      if (!all.contains(cell + step) || !(by_side || by_corner)) continue;
      draw_run(pen, look, ends);
      joined.insert({cell, cell + step});
    }
    const Spot half{frame.scale() * 0.4, 0};
    if (!joined.contains(cell)) draw_run(pen, look, std::array{frame.spot(cell) - half, frame.spot(cell) + half});
  }
}

}  // namespace

Scenery::Scenery(const wire::View& view, const Frame& frame) : frame_(frame) {
  int points = 0;
  double boards = 0;
  double lines = 0;
  // If something must be left out, it is not what has changed.
  for (const auto* list : {&view.features(), &view.board().terrain()}) {
    for (const auto& feature : *list) {
      if (features_.size() == most_features || points + feature.points_size() > most_points) {
        whole_ = false;
        continue;
      }
      const Box extent = extent_of(feature);
      const double covered = std::min(1.0, extent.width / page_width) * std::min(1.0, extent.height / page_width);
      const double run = is_cells(feature)
                             ? frame.scale() * feature.points_size() * (look_of(feature).is_linear() ? 3 : 0)
                             : run_length(spots_of(feature)) + 3 * extent.width;
      if (boards + covered > most_boards_covered || lines + run > most_line_length) {
        whole_ = false;
        continue;
      }
      points += feature.points_size();
      boards += covered;
      lines += run;
      features_.push_back(&feature);
    }
  }
  std::ranges::stable_sort(features_, {}, [](const Feature* feature) { return &look_of(*feature); });
}

bool Scenery::is_cells(const Feature& feature) const { return !frame_.is_table() && feature.shape() == Feature::CELLS; }

std::vector<Point> Scenery::cells_of(const Feature& feature) const {
  std::set<Point> cells;
  for (const auto& cell : feature.points()) {
    if (frame_.holds(from_wire(cell))) cells.insert(from_wire(cell));
  }
  return {cells.begin(), cells.end()};
}

std::vector<Spot> Scenery::spots_of(const Feature& feature) const {
  std::vector<Spot> spots;
  if (feature.shape() == Feature::CIRCLE) {
    const double radius = std::min(feature.radius() * frame_.scale(), 3 * page_width);
    for (int degrees = 0; degrees < 360; degrees += 5) {
      spots.push_back(frame_.spot(from_wire(feature.at())) + heading(degrees) * radius);
    }
  } else if (feature.shape() != Feature::SPOT) {
    for (const auto& point : feature.points()) spots.push_back(frame_.spot(from_wire(point)));
  }
  if (spots.empty() && feature.has_at()) spots.push_back(frame_.spot(from_wire(feature.at())));
  return spots;
}

Box Scenery::extent_of(const Feature& feature) const {
  const auto spots = spots_of(feature);
  if (spots.empty()) return {};
  const auto [left, right] = std::ranges::minmax(spots, {}, &Spot::x);
  const auto [top, bottom] = std::ranges::minmax(spots, {}, &Spot::y);
  return {{(left.x + right.x) / 2, (top.y + bottom.y) / 2}, right.x - left.x, bottom.y - top.y};
}

Spot Scenery::middle_of(const Feature& feature) const {
  return feature.has_at() ? frame_.spot(from_wire(feature.at())) : extent_of(feature).middle;
}

void Scenery::trace(Pen& pen, const Feature& feature) const {
  if (!is_cells(feature)) {
    pen.polygon(spots_of(feature));
    return;
  }
  for (const Point cell : cells_of(feature)) pen.polygon(frame_.corners(cell));
}

void Scenery::draw_area(Pen& pen, const Feature& feature) {
  const Look& look = look_of(feature);
  trace(pen, feature);
  pen.paint(look.fill, is_cells(feature) ? Stroke{} : look.edge);
  std::vector<Spot> motifs;
  double radius = 8;
  if (is_cells(feature)) {
    trace_border(pen, frame_, cells_of(feature));
    pen.stroke(look.edge);
    // Towards the corners, where a counter leaves them showing.
    radius = std::min(10.0, frame_.scale() * 0.11);
    for (const Point cell : cells_of(feature)) {
      for (const Spot offset :
           {Spot{0.3, -0.2}, Spot{-0.3, -0.05}, Spot{0, 0.05}, Spot{0.28, 0.24}, Spot{-0.18, 0.32}}) {
        motifs.push_back(frame_.spot(cell) + offset * frame_.scale());
      }
    }
  } else {
    constexpr double gap = 26;
    const Box reach{extent_of(feature).middle, extent_of(feature).width + gap, extent_of(feature).height + gap};
    for (int row = 0; row * gap < frame_.box().height + gap; ++row) {
      for (int column = 0; column * gap < frame_.box().width + gap; ++column) {
        const Spot at{frame_.box().left() + (column + (row % 2) * 0.5) * gap, frame_.box().top() + row * gap};
        if (reach.holds({at})) motifs.push_back(at);
      }
    }
  }
  if (look.pattern == Motif::none || motifs.size() > motifs_left_) return;
  motifs_left_ -= motifs.size();
  trace(pen, feature);
  pen.confine();
  draw_motifs(pen, look.pattern, look.detail, motifs, radius);
  pen.release();
}

void Scenery::draw_line(Pen& pen, const Feature& feature) const {
  const Look& look = look_of(feature);
  if (is_cells(feature)) {
    join_cells(pen, frame_, look, cells_of(feature));
    return;
  }
  auto spots = spots_of(feature);
  if (feature.shape() != Feature::LINE) spots.push_back(spots.front());
  draw_run(pen, look, spots);
}

void Scenery::draw_emblems(Pen& pen, const Feature& feature) {
  const Look& look = look_of(feature);
  std::vector<Spot> spots;
  double radius = 12;
  if (is_cells(feature)) {
    if (look.emblem == Motif::none || feature.look() == Feature::LIGHT) return;
    radius = std::min(radius, frame_.scale() * 0.14);
    const double side = feature.look() == Feature::OBJECTIVE ? 1 : -1;
    const Spot corner = frame_.is_hexes() ? Spot{0.34 * side, -0.14} : Spot{0.35, -0.34 * side};
    for (const Point cell : cells_of(feature)) spots.push_back(frame_.spot(cell) + corner * frame_.scale());
  } else if (feature.has_at() && look.emblem != Motif::none) {
    spots = {middle_of(feature)};
  }
  spots.resize(std::min(spots.size(), motifs_left_));
  motifs_left_ -= spots.size();
  draw_motifs(pen, look.emblem, look.detail, spots, radius);
  for (const Spot spot : spots) emblems_.push_back(Box::around(spot, radius));
}

void Scenery::draw(Pen& pen) {
  for (const auto* feature : features_) {
    const Look& look = look_of(*feature);
    const auto spots = spots_of(*feature);
    if (spots.empty()) continue;
    const bool loose = feature->shape() == Feature::CELLS ? frame_.is_table() : spots.size() == 1;
    if (loose) {
      if (look.emblem != Motif::none && feature->has_at()) continue;
      for (const Spot spot : spots) {
        pen.circle(spot, 13).paint(look.is_linear() ? look.line.ink.faded(0.6) : look.fill, look.edge);
      }
      draw_motifs(pen, look.pattern, look.detail, spots, 8);
    } else if (look.is_linear() || feature->shape() == Feature::LINE ||
               (feature->look() == Feature::ROAD && is_cells(*feature))) {
      draw_line(pen, *feature);
    } else {
      draw_area(pen, *feature);
    }
  }
  for (const auto* feature : features_) draw_emblems(pen, *feature);
}

void Scenery::claim_room(Room& room) const {
  for (const Box& emblem : emblems_) room.take(emblem);
  int claims_left = 1500;
  for (const auto* feature : features_) {
    if (!look_of(*feature).is_linear() || is_cells(*feature)) continue;
    const auto spots = spots_of(*feature);
    for (std::size_t i = 1; i < spots.size(); ++i) {
      const Spot step = spots[i] - spots[i - 1];
      const int count = 1 + static_cast<int>(length(step) / 14);
      for (int k = 0; k < count && claims_left > 0; ++k, --claims_left) {
        room.take(Box::around(spots[i - 1] + step * ((k + 0.5) / count), 7));
      }
    }
  }
}

void Scenery::write_names(Pen& pen, Room& room) const {
  int names = 0;
  // From the top down, so that objectives have the first choice of place.
  for (auto next = features_.rbegin(); next != features_.rend() && names < most_names; ++next) {
    const Feature& feature = **next;
    if (feature.name().empty() || spots_of(feature).empty()) continue;
    ++names;
    const Look& look = look_of(feature);
    const Type type{17, look.emblem == Motif::none ? ink::bright : look.detail};
    const std::string name = pen.cut_to(feature.name(), type, 220);
    const Spot at = middle_of(feature);
    // At the foot of a cell, to be clear of its counters.
    const Spot wanted = at + Spot{0, is_cells(feature) ? frame_.scale() * 0.37 : 0};
    const auto plate = room.take_nearest({wanted, pen.width_of(name, type) + 10, 23, 4}, 170);
    if (!plate) continue;
    const Spot nearest{std::clamp(at.x, plate->left(), plate->right()),
                       std::clamp(at.y, plate->top(), plate->bottom())};
    const double close = look.emblem == Motif::none && !is_cells(feature) ? 4 : 16;
    if (length(nearest - wanted) > close) pen.line(at, nearest).stroke({type.ink, 1.4});
    pen.box(*plate).paint(ink::dark.faded(0.62));
    pen.write(name, type, plate->middle);
  }
}

}  // namespace starshell::picture
