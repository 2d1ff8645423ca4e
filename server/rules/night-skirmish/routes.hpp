// The computer player's way across a table: round walls and water, through doors, and out of the light.
#pragma once

#include <map>
#include <memory>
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
  struct Link {
    int cell = 0;
    int cost = 0;
  };
  // For each cell of the table: the cost from there to a goal, and the next cell on the way.
  using Slope = std::vector<Link>;

  explicit Routes(std::size_t objectives) : most_remembered_(objectives + 4) {}

  Route to_objective(const Setting& setting, Point from, std::size_t objective) const;
  Route to_place(const Setting& setting, Point from, Point goal) const;

  std::shared_ptr<const Slope> slope_to(const Setting& setting, Point goal) const;
  Route descend(const Setting& setting, const Slope& slope, Point from) const;
  // Finer than a route's length, so that two places in one cell can be compared. Nothing if there is no way.
  std::optional<Length> cost_from(const Setting& setting, const Slope& slope, Point from) const;

 private:
  struct Grid {
    int cell_size = 0;
    int columns = 0;
    int rows = 0;
    Doors all_open;
    std::vector<std::vector<Link>> links;

    Point centre(int cell) const;
    std::vector<int> cells_around(Point point, int reach) const;
  };

  const Grid& grid(const Setting& setting) const;
  Slope survey_slope(const Setting& setting, Point goal) const;

  mutable std::once_flag surveyed_;
  mutable Grid grid_;
  std::size_t most_remembered_;
  mutable std::mutex mutex_;  // guards the slopes
  mutable std::map<Point, std::shared_ptr<const Slope>> slopes_;
};

}  // namespace starshell::night
