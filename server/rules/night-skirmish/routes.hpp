// The computer player's way across a table: round walls and water, through doors, and out of the light.
#pragma once

#include <deque>
#include <mutex>

#include "night/setup.hpp"

namespace starshell::night {

struct Route {
  std::vector<Point> points;  // the first part of the way, a grid cell apart; none if there is no way
  Length length;              // of all of it
};

// Works from the setting alone. It surveys the table when first asked, since most games have no computer player.
class Routes {
 public:
  explicit Routes(std::size_t objectives) : to_objective_(objectives) {}

  Route to_objective(const Setting& setting, Point from, std::size_t objective) const;
  Route to_place(const Setting& setting, Point from, Point goal) const;

 private:
  struct Link {
    int cell = 0;
    int cost = 0;
  };
  struct Grid {
    int cell_size = 0;
    int columns = 0;
    int rows = 0;
    Doors all_open;
    std::vector<std::vector<Link>> links;

    Point centre(int cell) const;
    std::vector<int> cells_around(Point point, int reach) const;
  };
  // For each cell: the cost from there to a goal, and the next cell on the way.
  using Slope = std::vector<Link>;
  struct Remembered {
    std::once_flag once;
    Slope slope;
  };

  const Grid& grid(const Setting& setting) const;
  Slope slope_to(const Setting& setting, Point goal) const;
  Route descend(const Setting& setting, const Slope& slope, Point from) const;

  mutable std::once_flag surveyed_;
  mutable Grid grid_;
  mutable std::deque<Remembered> to_objective_;
};

}  // namespace starshell::night
