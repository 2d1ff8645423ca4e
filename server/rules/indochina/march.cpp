#include "indochina/march.hpp"

#include <algorithm>

namespace starshell::indochina {
namespace {

struct Goal {
  Point at;
  Length near_enough;
};

// Keeps the nearest of the goals that it is offered.
struct Nearest {
  Point from;
  std::optional<Goal> goal;

  void offer(Point at, Length near_enough) {
    if (!goal || distance_squared(from, at) < distance_squared(from, goal->at)) goal = {at, near_enough};
  }
};

bool has_role(const Outlook& outlook, const Stands& stands, bool (Type::*role)() const) {
  return std::ranges::any_of(stands, [&](const Shown* piece) { return (outlook.type_of(*piece).*role)(); });
}

// Softskins make for the exit. Armour goes ahead of them, stops to fight, and leaves last.
std::optional<Goal> convoy_goal(const Outlook& outlook, const Shown& vehicle, const Objective& exit) {
  const auto escorted = [&](const Shown* other) {
    const Type& type = outlook.type_of(*other);
    return type.vehicle() && !type.armoured() && !other->details.immobilised;
  };
  if (!outlook.type_of(vehicle).armoured()) return Goal{exit.at, {}};
  if (outlook.enemy_in_sight(*vehicle.at) || std::ranges::none_of(outlook.friends, escorted)) return std::nullopt;
  return Goal{exit.at, exit.radius + outlook.rules.base * 12};
}

void offer_tunnels(const Outlook& outlook, const Stands& group, Nearest& nearest) {
  const bool engineers =
      std::ranges::any_of(group, [&](const Shown* piece) { return outlook.type_of(*piece).engineers; });
  for (const auto& section : outlook.scene.sections) {
    if (engineers && section.open()) nearest.offer(section.at, {});
  }
  if (nearest.goal) return;
  for (const auto& feature : outlook.table.features) {
    const auto could_search = [&](const Shown* piece) {
      const Role role = outlook.type_of(*piece).role;
      return (role == Role::squad || role == Role::dog_team) &&
             std::ranges::count(piece->details.searched, outlook.table.index_of(feature)) == 0;
    };
    if (!worth_searching(outlook, feature) || std::ranges::none_of(group, could_search)) continue;
    nearest.offer(feature.holds(nearest.from) ? nearest.from : feature.middle, {});
  }
}

std::optional<Goal> goal_of(const Outlook& outlook, const Stands& group) {
  const Shown& first = *group.front();
  const Tables& rules = outlook.rules;
  const auto& objectives = outlook.setting.objectives;
  const auto exit = std::ranges::find_if(objectives, &Objective::exit);
  const bool attacking = outlook.side == attacker;
  const bool vehicle = outlook.type_of(first).vehicle();
  if (vehicle && attacking && exit != objectives.end()) return convoy_goal(outlook, first, *exit);

  Nearest nearest{*first.at};
  if (!has_role(outlook, group, &Type::fights) || (group.size() == 1 && !vehicle && attacking)) {
    // A straggler rejoins its leader, and a leader his men.
    for (const auto* other : outlook.friends) {
      const bool rallying_point =
          outlook.type_of(first).leads() ? outlook.type_of(*other).fights() : outlook.type_of(*other).leads();
      if (rallying_point && on_surface(*other) && other->details.platoon == first.details.platoon)
        nearest.offer(*other->at, rules.base * 2);
    }
    if (nearest.goal) return attacking ? nearest.goal : std::nullopt;
  }
  const Progress& progress = outlook.known.progress;
  if (attacking && !vehicle && hunts_tunnels(outlook) && progress.turn < progress.turns)
    offer_tunnels(outlook, group, nearest);
  if (nearest.goal) return nearest.goal;
  for (const auto& objective : objectives) {
    const auto inside = [&](const Shown* piece) {
      return on_surface(*piece) && outlook.type_of(*piece).fights() &&
             within(*piece->at, objective.at, objective.radius);
    };
    const bool theirs = std::ranges::any_of(outlook.enemies, inside);
    const bool ours = std::ranges::any_of(
        outlook.friends, [&](const Shown* piece) { return inside(piece) && std::ranges::count(group, piece) == 0; });
    if (!objective.exit && (attacking ? theirs || !ours : theirs && !ours))
      nearest.offer(objective.at, attacking ? Length{objective.radius.mm / 2} : objective.radius - rules.base);
  }
  if (nearest.goal || !attacking) return nearest.goal;
  for (const auto* enemy : outlook.enemies) nearest.offer(*enemy->at, rules.base * 4);
  if (!nearest.goal && exit != objectives.end()) nearest.offer(exit->at, rules.base * 8);
  return nearest.goal;
}

// Straight on, to either side, and into the cover that lies most nearly on the way.
std::vector<Point> ways_towards(const Outlook& outlook, const Shown& guide, const Goal& goal) {
  const Point from = *guide.at;
  const Length left = distance(from, goal.at);
  const bool vehicle = outlook.type_of(guide).vehicle();
  const Length bound = std::min(left, outlook.rules.base * (vehicle ? 8 : 12));
  std::vector<Point> ways{bound == left ? goal.at : outlook.table.nearest_on(point_along({from, goal.at}, bound))};
  std::vector<std::pair<int, Point>> cover;
  for (const auto& feature : outlook.table.features) {
    if (vehicle || !feature.gives_cover() || feature.holds(from) || distance(feature.middle, goal.at) >= left) continue;
    cover.emplace_back(2 * distance(from, feature.middle).mm + distance(feature.middle, goal.at).mm, feature.middle);
  }
  std::ranges::sort(cover);
  for (std::size_t i = 0; i < std::min<std::size_t>(cover.size(), 2); ++i) ways.push_back(cover[i].second);
  for (const int turn : {20, -20, 45, -45, 70, -70}) {
    ways.push_back(outlook.table.nearest_on(from + along(bearing_of(goal.at - from) + turn, {bound.mm * 2 / 3})));
  }
  return ways;
}

bool meets_mines(const Outlook& outlook, const Move& move) {
  return std::ranges::any_of(outlook.scene.hazards, [&](const Hazard& hazard) {
    return hazard.kind == Hazard::Kind::mines && hazard.threatens(outlook.side) &&
           std::ranges::any_of(move.legs, [&](const Leg& leg) {
             return contains(hazard.outline, leg.to) && !contains(hazard.outline, *outlook[leg.piece].at);
           });
  });
}

}  // namespace

bool hunts_tunnels(const Outlook& outlook) {
  return !outlook.setting[outlook.side].viet_minh &&
         outlook.rules.blocked_mouth_points + outlook.rules.open_mouth_points > 0;
}

// Huts, and wherever the enemy has vanished.
bool worth_searching(const Outlook& outlook, const Feature& feature) {
  const std::size_t which = outlook.table.index_of(feature);
  const bool likely = feature.land == Land::building || std::ranges::count(outlook.scene.vanished, which) > 0;
  return likely && std::ranges::count(outlook.scene.combed, which) == 0;
}

int safety_of(const Outlook& outlook, const Move& move) {
  const Shown& piece = outlook[move.legs.front().piece];
  const auto points = exposed_points(outlook, move.purpose == Purpose::retreat, *piece.at, move.legs.front().to,
                                     outlook.rules.base * 2);
  int safety = 1000;
  for (const auto* enemy : outlook.enemies)
    safety = safety * (1000 - chance_to_suppress(first_reaction(outlook, *enemy, piece.details, points))) / 1000;
  return move.legs.size() > 1 ? safety * safety / 1000 : safety;
}

Stands marching_with(const Outlook& outlook, const Shown& piece) {
  const auto marches = [&](const Shown* one) {
    const Stand& stand = one->details;
    const bool stays =
        outlook.type(stand).role == Role::gun || stand.spider_hole || stand.morale != Morale::fit || !on_surface(*one);
    return !stays && outlook.type(stand).armoured() == outlook.type_of(piece).armoured() && may_move(outlook, *one);
  };
  if (!marches(&piece)) return {};
  auto group = outlook.group_of(piece);
  std::erase_if(group, [&](const Shown* one) { return !marches(one); });
  return one_group(outlook, group, false) ? group : Stands{&piece};
}

std::optional<March> next_march(const Outlook& outlook, const Stands& group) {
  const auto goal = goal_of(outlook, group);
  if (!goal) return std::nullopt;
  const Shown& guide = *std::ranges::min(group, {}, [&](const Shown* piece) {
    return std::pair(!outlook.type_of(*piece).leads(), distance_squared(*piece->at, goal->at));
  });
  const Length left = distance(*guide.at, goal->at);
  if (left <= goal->near_enough + outlook.rules.half_base()) return std::nullopt;

  std::optional<March> best;
  int tried = 0;
  for (const Point to : ways_towards(outlook, guide, *goal)) {
    if (best && ++tried > 2) break;
    const auto move = plan_move(outlook, group, to, false);
    if (!move || meets_mines(outlook, *move)) continue;
    const auto leg = std::ranges::find(move->legs, guide.id, &Leg::piece);
    if (leg == move->legs.end() || distance(leg->to, goal->at) + Length{10} > left) continue;
    const bool covered = outlook.cover_of({guide.details, leg->to}, false) != Cover::open;
    const int safety = safety_of(outlook, *move);
    // Time presses on an attacker, who takes more risks as it runs out.
    const Progress& progress = outlook.known.progress;
    const int urgency = 300 * progress.turn / progress.turns + (outlook.scene.night ? 200 : 0);
    const int worth =
        (safety == 1000 ? safe_march : std::min(100 + safety / 4 + urgency, safe_march - 100)) + (covered ? 60 : 0);
    if (!best || worth > best->worth) best = March{to, leg->to, worth};
  }
  return best;
}

}  // namespace starshell::indochina
