// What makes each order legal, judged from what the side knows.
#include "common/text.hpp"
#include "company/orders.hpp"
#include "company/routes.hpp"
#include "geometry/squares.hpp"

namespace starshell::company {
namespace {

std::string next_step(const Outlook& outlook) {
  const auto& waiting = outlook.known().situation.waiting;
  if (waiting.empty()) return "No square is left to motivate: \"end\" your turn.";
  return fmt::format("You may motivate {}, as in \"motivate {}\".", in_words(waiting), cell_name(waiting.front()));
}

// The bases named, or else all that are acting, if the motivation under way can pay for what they would do.
OrRefusal<Bases> able(const Outlook& outlook, const Bases& named, std::string_view action, int cost) {
  const auto& motivation = outlook.motivation();
  if (!motivation) return refuse("No square has action points to spend. {}", next_step(outlook));
  for (const auto* base : named) {
    if (base->details.secrets->acting) continue;
    return refuse("{} is not one of the bases now acting in {}.", capitalised(name_of(base->details)),
                  cell_name(motivation->at));
  }
  if (motivation->points < cost) {
    return refuse("{} costs {}, and {} has {} left.", action, count_of(cost, "point"), cell_name(motivation->at),
                  motivation->points);
  }
  return named.empty() ? outlook.acting() : named;
}

OrRefusal<const Stack*> enemy_in_view(const Outlook& outlook, Point from, Point at) {
  const Stack* enemy = outlook.enemy_at(at);
  if (enemy == nullptr) return refuse("You know of no enemy in {}.", cell_name(at));
  if (!outlook.sight().clear(from, at)) {
    return refuse("{} has no line of sight to {}: closed ground or smoke is in the way.", cell_name(from),
                  cell_name(at));
  }
  if (!outlook.sight().makes_out(from, at)) {
    return refuse("{} is {} from {}, and visual range is {}. Get closer, or light it.", cell_name(at),
                  count_of(squares_apart(from, at), "square"), cell_name(from), outlook.sky().visual_range);
  }
  return enemy;
}

// Starshell may be fired at any square; HE and smoke, only at one that the side sees.
OrRefusal<void> may_fall_on(const Outlook& outlook, Round round, Point at) {
  const bool day = outlook.setting().night == Night::day;
  if (round == Round::starshell && day) return refuse("There is no starshell by day. Fire HE or smoke.");
  if (round == Round::starshell || outlook.observed(at)) return {};
  return refuse("None of your squares can see {}{}.", cell_name(at),
                day ? "" : ", so only starshell may be fired at it");
}

OrRefusal<void> tube_can_fire(const Outlook& outlook, const Shown* tube, Round round, Point at) {
  const Kind kind = kind_of(tube);
  const Nation& nation = outlook.setting().side(outlook.side()).nation;
  const auto& rounds = kind == Kind::light_mortar ? nation.light_mortar : nation.medium_mortar;
  if (outlook.setting().night == Night::advanced && std::ranges::count(rounds, round) == 0) {
    return refuse("The {}s of {} have no {}.", in_words(kind), nation.name, in_words(round));
  }
  const int range = squares_apart(*tube->at, at);
  if (range <= outlook.tables()[kind].range) return {};
  return refuse("A {} reaches {}; {} is {} away.", in_words(kind), count_of(outlook.tables()[kind].range, "square"),
                cell_name(at), range);
}

}  // namespace

OrRefusal<Order> order_deployment(const Outlook& outlook, const Bases& bases, Point at) {
  for (const auto* base : bases) {
    const Secrets& secrets = *base->details.secrets;
    if (secrets.fixed) return refuse("The scenario fixes where {} begins.", name_of(base->details));
    if (secrets.platoon != bases.front()->details.secrets->platoon) {
      return refuse("Those bases are of more than one platoon, and a square holds one only.");
    }
  }
  const auto& zone = outlook.setting().side(outlook.side()).zone;
  if (std::ranges::count(zone, at) == 0) {
    return refuse("{} is outside your zone, which is shaded on the map from {} to {}.", cell_name(at),
                  cell_name(std::ranges::min(zone)), cell_name(std::ranges::max(zone)));
  }
  return may_enter(outlook, bases, at).map([&] { return Order(Deploy{ids_of(bases), at}); });
}

OrRefusal<Order> order_artillery(const Outlook& outlook, Round round, Point at) {
  if (outlook.barrages() == 0) return refuse("You have no barrage to call.");
  if (!outlook.known().situation.artillery_phase) {
    return refuse("Artillery fires once a turn, before any square is motivated. Call it first thing next turn.");
  }
  return may_fall_on(outlook, round, at).map([&] { return Order(Artillery{round, at}); });
}

OrRefusal<Order> order_motivation(const Outlook& outlook, Point at) {
  const Stack* stack = outlook.friend_at(at);
  if (stack == nullptr) return refuse("You have no bases in {}. {}", cell_name(at), next_step(outlook));
  if (stack->ready()) return Motivate{at, outlook.motivating(*stack)};
  if (const auto& motivation = outlook.motivation(); motivation && motivation->at == at) {
    return refuse("{} is motivated already, with {} to spend.", cell_name(at), count_of(motivation->points, "point"));
  }
  const bool pinned = std::ranges::all_of(stack->bases, [](const Shown* base) { return base->details.pinned; });
  return refuse("{} {}. {}", cell_name(at), pinned ? "is pinned" : "has had its turn", next_step(outlook));
}

OrRefusal<Order> order_move(const Outlook& outlook, const Bases& bases, std::span<const Point> stages) {
  const auto movers = able(outlook, bases, "", 0);
  if (!movers) return refuse(movers);
  const Motivation& motivation = *outlook.motivation();
  Move move{ids_of(*movers), {}};
  Point from = motivation.at;
  int cost = 0;
  for (const Point stage : stages) {
    if (const auto room = may_enter(outlook, *movers, stage); !room) return refuse(room);
    const Routes near(outlook, *movers, from, motivation.points);
    const Routes routes = near.cost(stage) ? near : Routes(outlook, *movers, from);
    if (!routes.cost(stage)) return refuse("There is no way through from {} to {}.", cell_name(from), cell_name(stage));
    cost += *routes.cost(stage);
    for (const Point square : routes.path(stage)) move.path.push_back(square);
    from = stage;
  }
  if (move.path.empty()) return refuse("They are in {} already.", cell_name(from));
  if (cost <= motivation.points) return move;
  auto within_reach = Routes(outlook, *movers, motivation.at, motivation.points).reached();
  within_reach.erase(within_reach.begin());
  std::ranges::stable_sort(within_reach, {}, [&](Point square) { return distance_squared(square, from); });
  within_reach.resize(std::min<std::size_t>(within_reach.size(), 3));
  return refuse("The way to {} costs {}, and {} has {} left. {}", cell_name(from), count_of(cost, "point"),
                cell_name(motivation.at), motivation.points,
                within_reach.empty() ? "That reaches no square." : "That would reach " + in_words(within_reach) + ".");
}

OrRefusal<Order> order_shot(const Outlook& outlook, const Bases& bases, Point at) {
  auto firers = able(outlook, bases, "Shooting", outlook.tables().shoot_cost);
  if (!firers) return refuse(firers);
  const Point from = outlook.motivation()->at;
  const auto enemy = enemy_in_view(outlook, from, at);
  if (!enemy) return refuse(enemy);
  const Target target = outlook.target(**enemy);
  const int range = squares_apart(from, at);
  if (std::ranges::all_of(*firers, is_mortar, kind_of))
    return refuse("Mortars fire with \"mortar {}\".", cell_name(at));
  std::erase_if(*firers,
                [&](const Shown* base) { return !can_shoot(outlook.tables(), *base->details.profile, range, target); });
  if (!firers->empty()) return Shoot{ids_of(*firers), at};
  if (target.armour > 0) return refuse("Tanks are hurt only by a gun or flamethrower within its range, or by assault.");
  return refuse("{} is {} away, beyond the range of those weapons.", cell_name(at), count_of(range, "square"));
}

OrRefusal<Order> order_assault(const Outlook& outlook, Point at) {
  const auto attackers = able(outlook, {}, "An assault", outlook.tables().assault_cost);
  if (!attackers) return refuse(attackers);
  const Point from = outlook.motivation()->at;
  if (squares_apart(from, at) != 1) return refuse("{} can assault only a square next to it.", cell_name(from));
  if (const auto enemy = enemy_in_view(outlook, from, at); !enemy) return refuse(enemy);
  if (kind_of(attackers->front()) == Kind::tank && outlook.setting().cover(at) == Cover::closed) {
    return refuse("Tanks cannot assault {}: it is closed ground. They may shoot at it.", cell_name(at));
  }
  return Assault{at};
}

OrRefusal<Order> order_mortar(const Outlook& outlook, const Bases& bases, Round round, Point at) {
  auto tubes = able(outlook, bases, "", 0);
  if (!tubes) return refuse(tubes);
  std::erase_if(*tubes, [](const Shown* base) { return !is_mortar(kind_of(base)); });
  if (tubes->empty()) return refuse("That takes a mortar that is acting and has not yet fired.");
  if (outlook.motivation()->moved)
    return refuse("A mortar needs all its points to fire, so it cannot also move or assault.");
  const auto tube = std::ranges::find_if(
      *tubes, [&](const Shown* base) { return tube_can_fire(outlook, base, round, at).has_value(); });
  if (tube == tubes->end()) return refuse(tube_can_fire(outlook, tubes->front(), round, at));
  if (const auto seen = may_fall_on(outlook, round, at); !seen) return refuse(seen);
  if (round == Round::he) {
    const Stack* enemy = outlook.enemy_at(at);
    if (enemy == nullptr) return refuse("You can see that there is no enemy in {}.", cell_name(at));
    if (outlook.target(*enemy).armour > 0) return refuse("HE does nothing to tanks. Smoke in front of them may.");
  }
  return Mortar{(*tube)->id, round, at};
}

OrRefusal<Order> order_flare(const Outlook& outlook, Point at) {
  const auto bases = able(outlook, {}, "A flare", outlook.tables().flare_cost);
  if (!bases) return refuse(bases);
  const Point from = outlook.motivation()->at;
  if (std::ranges::none_of(*bases, [](const Shown* base) { return base->details.leads; })) {
    return refuse("Only a command base has flares, and none is acting in {}.", cell_name(from));
  }
  if (squares_apart(from, at) <= outlook.tables().flare_range) return Flare{at};
  return refuse("A flare reaches {}; {} is {} away.", count_of(outlook.tables().flare_range, "square"), cell_name(at),
                squares_apart(from, at));
}

OrRefusal<Order> order_end(const Outlook& outlook) {
  const auto waiting = std::ranges::count_if(outlook.own(), [](const Shown* base) { return !base->at; });
  if (waiting == 0) return End{};
  return refuse("You have {} still to place. \"deploy auto\" places the rest.",
                count_of(static_cast<int>(waiting), "base"));
}

std::string indirect_fire(std::string_view verb, Round round, Point at) {
  return fmt::format("{} {} at {}", verb, in_words(round), cell_name(at));
}

}  // namespace starshell::company
