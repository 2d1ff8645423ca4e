#include "night/routes.hpp"

#include <limits>
#include <queue>

namespace starshell::night {
namespace {

constexpr int smallest_cell = 20;
constexpr int most_cells_across = 120;
constexpr int unreached = std::numeric_limits<int>::max();
constexpr int light_costs_times = 4;
constexpr int door_cost = 60;
constexpr std::size_t points_ahead = 24;

}  // namespace

// A little off the middle, since walls tend to lie on round numbers.
Point Routes::Grid::centre(int cell) const {
  return {cell % columns * cell_size + cell_size / 2 + 3, cell / columns * cell_size + cell_size / 2 + 3};
}

std::vector<int> Routes::Grid::cells_around(Point point, int reach) const {
  std::vector<int> cells;
  cells.reserve(9);
  const int column = point.x / cell_size;
  const int row = point.y / cell_size;
  for (int y = std::max(row - reach, 0); y <= std::min(row + reach, rows - 1); ++y) {
    for (int x = std::max(column - reach, 0); x <= std::min(column + reach, columns - 1); ++x)
      cells.push_back(y * columns + x);
  }
  return cells;
}

const Routes::Grid& Routes::grid(const Setting& setting) const {
  std::call_once(surveyed_, [&] {
    const Ground& ground = setting.ground;
    const Conditions& night = setting.tables.on(setting.night.value_or(Night::half_moon));
    const Point corner = ground.far_corner();
    const int size = std::max(smallest_cell, std::max(corner.x, corner.y) / most_cells_across);
    grid_ = {size, std::max(corner.x / size, 1), std::max(corner.y / size, 1), Doors(ground.door_count(), true), {}};
    grid_.links.resize(static_cast<std::size_t>(grid_.columns) * static_cast<std::size_t>(grid_.rows));
    for (int cell = 0; cell < std::ssize(grid_.links); ++cell) {
      const Point from = grid_.centre(cell);
      const bool lit = std::ranges::any_of(setting.lamps, [&](const Lamp& lamp) {
        return shines_on(lamp.pool, from, ground, setting.doors, night.wood_depth);
      });
      for (const int other : grid_.cells_around(from, 1)) {
        const Segment leg{from, grid_.centre(other)};
        if (other == cell || !ground.on_table(leg.to) || ground.obstacle(leg, grid_.all_open) != nullptr) continue;
        const Going going = ground.going(leg);
        const int cost = static_cast<int>((going.length + going.slow * (night.slow_going - 1)) / 1000) +
                         going.hedges * night.hedge_cost.mm +
                         (ground.barrier(leg, setting.doors) != nullptr ? door_cost : 0);
        grid_.links[static_cast<std::size_t>(cell)].push_back({other, lit ? cost * light_costs_times : cost});
      }
    }
  });
  return grid_;
}

Routes::Slope Routes::survey_slope(const Setting& setting, Point goal) const {
  const Grid& cells = grid(setting);
  Slope slope(cells.links.size(), {-1, unreached});
  using Entry = std::pair<int, int>;  // cost, cell
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> frontier;
  const auto reach = [&](int cell, int from, int cost) {
    Link& known = slope[static_cast<std::size_t>(cell)];
    if (cost >= known.cost) return;
    known = {from, cost};
    frontier.emplace(cost, cell);
  };
  // A goal in a wall or in water is approached from any side.
  const bool standable = setting.ground.obstacle_at(goal) == nullptr;
  for (const int cell : cells.cells_around(goal, standable ? 2 : 6)) {
    if (!standable || setting.ground.obstacle({goal, cells.centre(cell)}, cells.all_open) == nullptr) {
      reach(cell, -1, 2 * distance(goal, cells.centre(cell)).mm);
    }
  }
  while (!frontier.empty()) {
    const auto [cost, cell] = frontier.top();
    frontier.pop();
    if (cost > slope[static_cast<std::size_t>(cell)].cost) continue;
    for (const auto& link : cells.links[static_cast<std::size_t>(cell)]) reach(link.cell, cell, cost + link.cost);
  }
  return slope;
}

std::shared_ptr<const Routes::Slope> Routes::slope_to(const Setting& setting, Point goal) const {
  std::unique_lock lock(mutex_);
  if (const auto found = slopes_.find(goal); found != slopes_.end()) return found->second;
  lock.unlock();
  auto slope = std::make_shared<const Slope>(survey_slope(setting, goal));
  lock.lock();
  if (slopes_.size() >= most_remembered_) {
    std::erase_if(slopes_, [&](const auto& entry) {
      return std::ranges::count(setting.objectives, entry.first, &Objective::at) == 0;
    });
  }
  slopes_.emplace(goal, slope);
  return slope;
}

std::optional<Length> Routes::cost_from(const Setting& setting, const Slope& slope, Point from) const {
  const Grid& cells = grid(setting);
  std::array<Link, 9> starts;
  starts.fill({-1, unreached});
  auto* next = starts.data();
  for (const int cell : cells.cells_around(from, 1)) {
    const int cost = slope[static_cast<std::size_t>(cell)].cost;
    const int across = std::abs(cells.centre(cell).x - from.x);
    const int down = std::abs(cells.centre(cell).y - from.y);
    // Measured as the grid measures, in straight and diagonal steps.
    if (cost != unreached) *next++ = {cell, cost + std::max(across, down) + std::min(across, down) * 2 / 5};
  }
  for (;;) {
    Link& best = *std::ranges::min_element(starts, {}, &Link::cost);
    if (best.cost == unreached) return std::nullopt;
    const Segment step{from, cells.centre(best.cell)};
    if (setting.ground.obstacle(step, cells.all_open) == nullptr) {
      const bool through_a_door = !setting.doors.empty() && setting.ground.barrier(step, setting.doors) != nullptr;
      return Length{best.cost + (through_a_door ? door_cost : 0)};
    }
    best.cost = unreached;
  }
}

Route Routes::descend(const Setting& setting, const Slope& slope, Point from) const {
  const Grid& cells = grid(setting);
  Link best{-1, unreached};
  for (const int cell : cells.cells_around(from, 1)) {
    const int cost = slope[static_cast<std::size_t>(cell)].cost;
    if (cost < best.cost && setting.ground.obstacle({from, cells.centre(cell)}, cells.all_open) == nullptr)
      best = {cell, cost};
  }
  Route route{{}, {best.cell < 0 ? 0 : best.cost}};
  for (int cell = best.cell; cell >= 0 && route.points.size() < points_ahead;
       cell = slope[static_cast<std::size_t>(cell)].cell) {
    route.points.push_back(cells.centre(cell));
  }
  return route;
}

Route Routes::to_objective(const Setting& setting, Point from, std::size_t objective) const {
  return descend(setting, *slope_to(setting, setting.objectives[objective].at), from);
}

Route Routes::to_place(const Setting& setting, Point from, Point goal) const {
  const Grid& cells = grid(setting);
  if (setting.ground.obstacle({from, goal}, cells.all_open) != nullptr)
    return descend(setting, *slope_to(setting, goal), from);
  Route route{strides_along({from, goal}, {cells.cell_size}), distance(from, goal)};
  route.points.resize(std::min(route.points.size(), points_ahead));
  return route;
}

}  // namespace starshell::night
