// Where some bases of one platoon could go, and the cheapest way there, as far as their side knows.
#pragma once

#include "company/known.hpp"

namespace starshell::company {

// Whether the bases may stand in a square, together with whoever else is there.
OrRefusal<void> may_enter(const Outlook& outlook, const Bases& bases, Point square);

class Routes {
 public:
  // Squares that cost more than `most_points` to reach are left out.
  Routes(const Outlook& outlook, const Bases& bases, Point from, int most_points = 10'000);

  // In order of cost, beginning with the start.
  const std::vector<Point>& reached() const { return reached_; }
  std::optional<int> cost(Point square) const { return cost_[board_.index(square)]; }
  // Each square entered on the way to one that is reached.
  std::vector<Point> path(Point square) const;

 private:
  CellBoard board_;
  std::vector<Point> reached_;
  std::vector<std::optional<int>> cost_;
  std::vector<Point> previous_;
};

}  // namespace starshell::company
