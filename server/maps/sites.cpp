// Finds the part of a plan that is meant to be played on, and in it two zones far apart with an objective between.
#include <algorithm>

#include "maps/plan.hpp"

namespace starshell {
namespace {

constexpr int finest_cell = 10;
constexpr int most_cells_along = 300;
constexpr int not_reached = -1;

// The table as a grid of cells, joined where a man could step from one to the next.
class Floor {
 public:
  explicit Floor(const Plan& plan)
      : size_(std::max(finest_cell, std::max(plan.far_corner.x, plan.far_corner.y) / most_cells_along)),
        columns_(std::max(plan.far_corner.x / size_, 1)),
        rows_(std::max(plan.far_corner.y / size_, 1)),
        steps_(static_cast<std::size_t>(columns_) * static_cast<std::size_t>(rows_)) {
    const Ground ground(plan.far_corner, plan.terrain);
    const Doors open(ground.door_count(), true);
    for (std::size_t cell = 0; cell < cells(); ++cell) {
      for (const Point onward : {Point{1, 0}, Point{0, 1}}) {
        const auto next = cell_of(place(cell) + onward);
        if (!next || ground.obstacle({centre(cell), centre(*next)}, open) != nullptr) continue;
        steps_[cell].push_back(*next);
        steps_[*next].push_back(cell);
      }
    }
  }

  std::size_t cells() const { return steps_.size(); }
  int cell_size() const { return size_; }
  Point place(std::size_t cell) const { return {static_cast<int>(cell) % columns_, static_cast<int>(cell) / columns_}; }
  // A little off the middle, since walls tend to lie on round numbers.
  Point centre(std::size_t cell) const {
    return {place(cell).x * size_ + size_ / 2 + 1, place(cell).y * size_ + size_ / 2 + 1};
  }
  std::optional<std::size_t> cell_of(Point place) const {
    if (place.x < 0 || place.y < 0 || place.x >= columns_ || place.y >= rows_) return std::nullopt;
    return place.y * columns_ + place.x;
  }

  // Writes the steps to each cell that is not yet reached, and returns those cells, nearest first.
  std::vector<std::size_t> spread(std::size_t from, std::vector<int>& steps) const {
    std::vector<std::size_t> reached{from};
    steps[from] = 0;
    for (std::size_t i = 0; i < reached.size(); ++i) {
      for (const auto next : steps_[reached[i]]) {
        if (steps[next] != not_reached) continue;
        steps[next] = steps[reached[i]] + 1;
        reached.push_back(next);
      }
    }
    return reached;
  }

  std::vector<int> steps_from(std::size_t cell) const {
    std::vector<int> steps(cells(), not_reached);
    spread(cell, steps);
    return steps;
  }

  // For each cell, the side of the largest square with no wall in it of which that is the bottom right corner.
  std::vector<int> clear_squares() const {
    std::vector<int> sides(cells(), 1);
    for (std::size_t cell = 0; cell < cells(); ++cell) {
      const auto corner = cell_of(place(cell) - Point{1, 1});
      if (!corner) continue;
      const std::size_t left = cell - 1;
      const std::size_t above = *corner + 1;
      if (joined(cell, left) && joined(cell, above) && joined(*corner, left) && joined(*corner, above))
        sides[cell] = 1 + std::min({sides[left], sides[above], sides[*corner]});
    }
    return sides;
  }

 private:
  bool joined(std::size_t a, std::size_t b) const { return std::ranges::count(steps_[a], b) > 0; }

  int size_;
  int columns_;
  int rows_;
  std::vector<std::vector<std::size_t>> steps_;
};

// The rock round a dungeon is larger than its rooms, but has none of its doors or lights. So these count first, among
// the connected parts that are of any size.
std::vector<std::size_t> playing_area(const Floor& floor, const Plan& plan) {
  std::vector<int> furniture(floor.cells());
  const auto furnish = [&](Point at) {
    if (const auto cell = floor.cell_of({at.x / floor.cell_size(), at.y / floor.cell_size()})) ++furniture[*cell];
  };
  for (const auto& light : plan.lights) furnish(light.at);
  for (const auto& terrain : plan.terrain) {
    const Point ends = terrain.points.front() + terrain.points.back();
    if (terrain.kind == TerrainKind::door) furnish({ends.x / 2, ends.y / 2});
  }
  std::vector<int> steps(floor.cells(), not_reached);
  std::vector<std::size_t> best;
  std::pair<int, std::size_t> most;
  for (std::size_t cell = 0; cell < floor.cells(); ++cell) {
    if (steps[cell] != not_reached) continue;
    auto part = floor.spread(cell, steps);
    std::pair worth{0, part.size()};
    if (part.size() * 20 >= floor.cells()) {
      for (const auto within_it : part) worth.first += furniture[within_it];
    }
    if (worth <= most) continue;
    most = worth;
    best = std::move(part);
  }
  return best;
}

// For zones of `side` cells. Each is known here by its bottom right cell.
std::optional<Sites> sites_with(const Floor& floor, std::span<const std::size_t> area, const std::vector<int>& clear,
                                int side) {
  std::vector<std::size_t> corners;
  std::ranges::copy_if(area, std::back_inserter(corners), [&](std::size_t cell) { return clear[cell] >= side; });
  if (corners.empty()) return std::nullopt;
  const auto back_from = [&](std::size_t corner, int cells) {
    return *floor.cell_of(floor.place(corner) - Point{cells, cells});
  };
  const auto middle = [&](std::size_t corner) { return back_from(corner, side / 2); };
  const auto farthest_from = [&](std::size_t corner) {
    const auto steps = floor.steps_from(middle(corner));
    return std::ranges::max(corners, {}, [&](std::size_t other) { return steps[middle(other)]; });
  };
  const std::size_t defence = farthest_from(corners.front());
  const std::size_t attack = farthest_from(defence);
  const Point apart = floor.place(attack) - floor.place(defence);
  if (std::max(std::abs(apart.x), std::abs(apart.y)) < side * 3 / 2) return std::nullopt;

  // As far from one as from the other, with room round it, and as near to the middle of it all as that allows.
  const auto from_attack = floor.steps_from(middle(attack));
  const auto from_defence = floor.steps_from(middle(defence));
  const Point ends = floor.centre(middle(attack)) + floor.centre(middle(defence));
  const auto drawback = [&](std::size_t corner) {
    const std::size_t cell = back_from(corner, std::min(clear[corner], side) / 2);
    return std::pair(std::max(from_attack[cell], from_defence[cell]) + 2 * (side - std::min(clear[corner], side)),
                     distance_squared(floor.centre(cell), {ends.x / 2, ends.y / 2}));
  };
  const std::size_t chosen = std::ranges::min(area, {}, drawback);
  const std::size_t objective = back_from(chosen, std::min(clear[chosen], side) / 2);
  const auto zone = [&](std::size_t corner) {
    return Sites::Zone{floor.centre(back_from(corner, side - 1)), floor.centre(corner)};
  };
  return Sites{zone(attack), zone(defence), floor.centre(objective), {from_attack[objective] * floor.cell_size()}};
}

}  // namespace

std::optional<Sites> choose_sites(const Plan& plan, Length zone_side) {
  const Floor floor(plan);
  const auto area = playing_area(floor, plan);
  const auto clear = floor.clear_squares();
  for (int side = std::max(zone_side.mm / floor.cell_size(), 1) + 1; side >= 2; --side) {
    if (const auto sites = sites_with(floor, area, clear, side)) return sites;
  }
  return std::nullopt;
}

}  // namespace starshell
