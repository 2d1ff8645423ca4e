// "deploy auto": a sensible square for each group, chosen by secret dice so that the enemy cannot work it out.
#include <map>

#include "company/battle.hpp"
#include "geometry/squares.hpp"

namespace starshell::company {
namespace {

// Squares this much worse than the best are as likely to be chosen.
constexpr int latitude = 2;

int merit(const Battle& battle, const Troops& group, Point square) {
  const Setting& setting = battle.setting;
  const std::size_t platoon = battle.setup.bases[index(group.front())].platoon;
  const auto profiles = battle.profiles(group);
  const bool battery = std::ranges::count(profiles, Kind::medium_mortar, &Profile::kind) > 0;
  const SideId side = battle.owner(group.front());

  int score = side == defender && setting.cover(square) != Cover::open ? 2 : 0;
  if (battery) {
    const Point back = setting.side(side).rearward;
    score += 2 * (square.x * back.x + square.y * back.y);
  } else if (setting.is_objective(square)) {
    score += 12;
  } else if (!setting.objectives.empty()) {
    const Point goal = setting.objectives[platoon % setting.objectives.size()].at;
    const Point back = setting.side(side).rearward;
    score -= squares_apart(square, goal) + std::abs(square.x - goal.x) / 2 + std::abs(square.y - goal.y) / 2;
    score -= 2 * ((square.x - goal.x) * back.x + (square.y - goal.y) * back.y > 0 ? squares_apart(square, goal) : 0);
  }
  for (const auto leader :
       battle.all([&](PieceId base) { return battle.state[base].leads && battle.state[base].at; })) {
    if (battle.setup.bases[index(leader)].platoon == platoon)
      score -= 4 * squares_apart(square, *battle.state[leader].at);
  }
  return score;
}

bool place(Battle& battle, const Troops& group) {
  const Platoon& platoon = platoon_of(battle.setup, group.front());
  std::vector<std::pair<int, Point>> squares;
  for (const Point square : battle.setting.side(platoon.side).zone) {
    if (battle.holder(square) || (platoon.tanks && battle.setting.cover(square) == Cover::closed)) continue;
    squares.emplace_back(merit(battle, group, square), square);
  }
  if (squares.empty()) return false;
  const int best = std::ranges::max(squares).first;
  std::erase_if(squares, [&](const auto& square) { return square.first < best - latitude; });
  battle.put(group, squares[battle.referee.pick(Audience::only(platoon.side), squares.size())].second);
  return true;
}

// Tanks go first, since fewer squares will take them.
bool place_waiting(Battle& battle, SideId side) {
  std::map<std::pair<bool, std::size_t>, Troops> groups;
  for (const auto base : battle.all([&](PieceId id) { return battle.owner(id) == side && !battle.state[id].at; })) {
    groups[{!platoon_of(battle.setup, base).tanks, battle.setup.bases[index(base)].group}].push_back(base);
  }
  return std::ranges::all_of(groups, [&](const auto& group) { return place(battle, group.second); });
}

}  // namespace

void deploy_rest(Battle& battle, SideId side) {
  if (place_waiting(battle, side)) return;
  battle.referee.tell(Audience::only(side), News::event, "No square was left for the rest, so all are placed afresh.");
  for (const auto base : battle.all([&](PieceId id) { return battle.owner(id) == side; })) {
    battle.state[base].at = battle.setup.bases[index(base)].at;
  }
  ensure(place_waiting(battle, side), "a zone has no room for its side");
}

}  // namespace starshell::company
