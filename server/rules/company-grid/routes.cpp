#include "company/routes.hpp"

#include <set>

#include "common/text.hpp"
#include "geometry/squares.hpp"

namespace starshell::company {
namespace {

enum class Bar { none, closed, enemy, other_platoon, full };

Bar bar_at(const Outlook& outlook, const Bases& bases, Point square) {
  const Platoon* platoon = bases.front()->details.secrets->platoon;
  if (platoon->tanks && outlook.setting().cover(square) == Cover::closed) return Bar::closed;
  if (outlook.enemy_at(square) != nullptr) return Bar::enemy;
  auto together = std::ssize(bases);
  if (const Stack* there = outlook.friend_at(square)) {
    if (there->platoon != platoon) return Bar::other_platoon;
    together += std::ssize(there->bases) - std::ranges::count(bases, square, &Shown::at);
  }
  return together > outlook.tables().stacking ? Bar::full : Bar::none;
}

}  // namespace

OrRefusal<void> may_enter(const Outlook& outlook, const Bases& bases, Point square) {
  const std::string name = cell_name(square);
  switch (bar_at(outlook, bases, square)) {
    case Bar::closed: return refuse("{} is closed ground, which tanks never enter.", name);
    case Bar::enemy: return refuse("The enemy holds {0}. From a square beside it, \"assault {0}\" may take it.", name);
    case Bar::other_platoon:
      return refuse("{1} belongs to {0}, and a square holds one platoon only.",
                    outlook.friend_at(square)->platoon->name, name);
    case Bar::full:
      return refuse("{} would hold more than {}. Send fewer, by their numbers.", name,
                    count_of(outlook.tables().stacking, "base"));
    case Bar::none: break;
  }
  return {};
}

Routes::Routes(const Outlook& outlook, const Bases& bases, Point from, int most_points)
    : board_(outlook.setting().board), cost_(board_.size()), previous_(board_.size()) {
  cost_[board_.index(from)] = 0;
  for (std::set<std::pair<int, Point>> frontier{{0, from}}; !frontier.empty();) {
    const auto [so_far, at] = frontier.extract(frontier.begin()).value();
    if (so_far != cost(at)) continue;
    reached_.push_back(at);
    for (const Point step : square_steps) {
      const Point next = at + step;
      const int total = so_far + outlook.setting().cost_of_step(at, next);
      if (total > most_points || !board_.holds(next) || cost(next).value_or(total + 1) <= total) continue;
      if (bar_at(outlook, bases, next) != Bar::none) continue;
      cost_[board_.index(next)] = total;
      previous_[board_.index(next)] = at;
      frontier.emplace(total, next);
    }
  }
}

std::vector<Point> Routes::path(Point square) const {
  std::vector<Point> squares;
  for (; square != reached_.front(); square = previous_[board_.index(square)]) squares.push_back(square);
  std::ranges::reverse(squares);
  return squares;
}

}  // namespace starshell::company
