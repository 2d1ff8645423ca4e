#include "night/actions.hpp"

#include "common/text.hpp"
#include "night/paths.hpp"

namespace starshell::night {
namespace {

std::string who(const Shown& piece) { return capitalised(name_of(piece)); }

OrRefusal<void> is_real(const Shown& piece, std::string_view verb) {
  if (piece.details.figure != nullptr) return {};
  return refuse("{} cannot {}. It may move, sneak, hide, and work doors and lights.", who(piece), verb);
}

OrRefusal<void> out_of_sight(const Outlook& outlook, const Shown& piece, std::string_view verb) {
  const auto* watcher = outlook.watcher_of(*piece.at);
  if (watcher == nullptr) return {};
  return refuse("{} cannot {} in sight of {}. Get behind something, or more than {} away.", who(piece), verb,
                name_of(*watcher), outlook.text(outlook.night().glimpse_range));
}

OrRefusal<void> has_sight(const Outlook& outlook, const Shown& piece, const Shown& target) {
  if (outlook.sight(*piece.at, *target.at)) return {};
  const bool walled = !outlook.ground().sight(*piece.at, *target.at, outlook.scene().open, {max_coordinate});
  return refuse("{} has no line of sight to {}: {}.", who(piece), name_of(target),
                walled ? "a wall or closed door is in the way"
                       : fmt::format("more than {} of wood is in the way", outlook.text(outlook.night().wood_depth)));
}

OrRefusal<void> is_spotted(const Shown& piece, const Shown& target) {
  if (target.details.spotted) return {};
  return refuse("{} has not been spotted. Try \"spot {} with {}\", or charge it.", who(target), label_of(target),
                label_of(piece));
}

OrRefusal<void> may_stand(const Outlook& outlook, Point at) {
  const Polygon& zone = outlook.setting().side(outlook.side()).zone;
  if (!contains(zone, at)) {
    std::vector<std::string> corners;
    for (const auto corner : zone) corners.push_back(outlook.text(corner));
    if (corners.size() > 8) return refuse("{} is outside your zone, which the map shows.", outlook.text(at));
    return refuse("{} is outside your zone, whose corners are {}.", outlook.text(at), listing(corners, "and"));
  }
  if (const auto* obstacle = outlook.ground().obstacle_at(at)) {
    return refuse("Nothing can stand at {}: that is in {}.", outlook.text(at), in_words(*obstacle));
  }
  return {};
}

}  // namespace

OrRefusal<void> may_act(const Outlook& outlook, const Shown& piece) {
  if (outlook.may_act(piece)) return {};
  std::vector<std::string> fresh;
  for (const auto* other : outlook.friends()) {
    if (other->ready) fresh.push_back(label_of(*other));
  }
  if (fresh.empty())
    return refuse("{} has acted this turn, and so has every other. \"end\" closes the turn.", who(piece));
  return refuse("{} has acted this turn. Yet to act: {}.", who(piece), listing(fresh, "and"));
}

OrRefusal<void> may_sneak(const Outlook& outlook, const Shown& piece) {
  if (piece.details.spotted) {
    return refuse("{} has been spotted, and only a marker can sneak. Hiding would make it one again.", who(piece));
  }
  if (piece.details.secrets->evading) return {};
  return out_of_sight(outlook, piece, "start sneaking");
}

OrRefusal<Order> spot(const Outlook& outlook, const Shown& piece, const Shown& target) {
  if (const auto real = is_real(piece, "spot"); !real) return refuse(real);
  if (target.details.spotted) return refuse("{} is already spotted.", who(target));
  if (const auto sight = has_sight(outlook, piece, target); !sight) return refuse(sight);
  return Spot{piece.id, target.id};
}

OrRefusal<Order> hide(const Outlook& outlook, const Shown& piece) {
  if (!outlook.hiding_place(*piece.at)) {
    return refuse("{} is in the open. To hide it must be within {} of a wall, door, window, hedge or wood.", who(piece),
                  outlook.text(outlook.night().contact));
  }
  if (const auto unseen = out_of_sight(outlook, piece, "hide"); !unseen) return refuse(unseen);
  return Hide{piece.id};
}

OrRefusal<Order> shoot(const Outlook& outlook, const Shown& piece, const Shown& target) {
  if (const auto real = is_real(piece, "shoot"); !real) return refuse(real);
  if (const auto spotted = is_spotted(piece, target); !spotted) return refuse(spotted);
  if (outlook.setting().manual) {
    return has_sight(outlook, piece, target).map([&] { return Order(Shoot{piece.id, target.id}); });
  }
  if (!piece.details.secrets->loaded)
    return refuse("{} is not loaded. Try \"reload {}\".", who(piece), label_of(piece));
  const auto* touching = outlook.enemy_touching(*piece.at);
  if (touching != nullptr && !outlook.in_contact(*piece.at, *target.at)) {
    return refuse("{} is in contact with {}, and may shoot only what it touches.", who(piece), name_of(*touching));
  }
  const Weapon& weapon = outlook.weapon(*piece.details.figure);
  if (!within(*piece.at, *target.at, weapon.bands.back().range)) {
    return refuse("A {} reaches {}; {} is {} from {}.", weapon.name, outlook.text(weapon.bands.back().range),
                  name_of(target), outlook.text(distance(*piece.at, *target.at)), name_of(piece));
  }
  if (const auto sight = has_sight(outlook, piece, target); !sight) return refuse(sight);
  return Shoot{piece.id, target.id};
}

Length charge_reach(const Outlook& outlook, const Shown& piece) {
  if (piece.details.wound == Wound::heavy) return outlook.reach(Pace::slow_march);
  return outlook.reach(top_pace(outlook, piece, false) == Pace::slow_march ? Pace::march : Pace::at_the_double);
}

OrRefusal<Order> charge(const Outlook& outlook, const Shown& piece, const Shown& target) {
  if (const auto real = is_real(piece, "charge"); !real) return refuse(real);
  if (const auto* touching = outlook.enemy_touching(*piece.at)) {
    return refuse("{} is in contact with {}, and cannot charge. Try \"fight {} with {}\".", who(piece),
                  name_of(*touching), label_of(*touching), label_of(piece));
  }
  const Segment line{*piece.at, *target.at};
  const Length reach = charge_reach(outlook, piece);
  if (!within(line.from, line.to, reach)) {
    return refuse("{} can charge {}; {} is {} away.", who(piece), outlook.text(reach), name_of(target),
                  outlook.text(distance(line.from, line.to)));
  }
  if (const auto* obstacle = outlook.ground().obstacle(line, outlook.scene().open)) {
    return refuse("A charge goes straight, and {} is between {} and {}.", in_words(*obstacle), name_of(piece),
                  name_of(target));
  }
  const auto strides = outlook.ground().strides(line, stride, outlook.scene().open);
  const auto touches = std::ranges::find_if(strides, [&](Point point) { return outlook.in_contact(point, line.to); });
  const Point end = touches == strides.end() ? line.to : *touches;
  if (const Length cost = outlook.cost(std::array{line.from, end}); cost > reach) {
    return refuse("{} can charge {}; with hedges and slow going it costs {} to reach {}.", who(piece),
                  outlook.text(reach), outlook.text(cost), name_of(target));
  }
  return Charge{piece.id, target.id, end};
}

OrRefusal<Order> fight(const Outlook& outlook, const Shown& piece, const Shown& target) {
  if (const auto real = is_real(piece, "fight"); !real) return refuse(real);
  if (!outlook.in_contact(*piece.at, *target.at)) {
    return refuse("{} is not in contact with {}. Try \"charge {} with {}\".", who(piece), name_of(target),
                  label_of(target), label_of(piece));
  }
  return Fight{piece.id, target.id};
}

OrRefusal<Order> reload(const Outlook& outlook, const Shown& piece) {
  if (const auto real = is_real(piece, "reload"); !real) return refuse(real);
  if (piece.details.secrets->loaded) return refuse("{} is already loaded.", who(piece));
  const Reloading reloading = outlook.lit(*piece.at) ? Reloading::normal : outlook.night().reloading;
  if (reloading == Reloading::impossible) {
    return refuse("With {} it is too dark to reload. {} must stand in light to do it.", in_words(outlook.night().night),
                  who(piece));
  }
  return Reload{piece.id,
                outlook.weapon(*piece.details.figure).reload + (reloading == Reloading::one_more_turn ? 1 : 0)};
}

OrRefusal<Order> work_door(const Outlook& outlook, const Shown& piece, std::size_t door, bool open) {
  const Terrain& terrain = outlook.ground().door(door);
  if (outlook.scene().open[door] == open) return refuse("{} is already {}.", terrain.name, open ? "open" : "closed");
  if (!outlook.at_door(*piece.at, door)) {
    return refuse("{} must be within {} of {}, at {}, with nothing between. Try \"move {} toward {}\".", who(piece),
                  outlook.text(outlook.night().contact), terrain.name, outlook.text(middle_of(terrain)),
                  label_of(piece), terrain.name);
  }
  return WorkDoor{piece.id, door, open};
}

OrRefusal<Order> douse(const Outlook& outlook, const Shown& piece, std::size_t lamp) {
  const Lamp& light = outlook.setting().lamps[lamp];
  if (!outlook.scene().burning[lamp]) return refuse("{} is already out.", light.name);
  // A light that stands in a window can be reached from either side.
  const Point nearer = point_along({light.pool.at, *piece.at}, {2});
  if (!within(*piece.at, light.pool.at, outlook.night().contact) || !outlook.in_contact(*piece.at, nearer)) {
    return refuse("{} must be within {} of {}, at {}, with nothing between. Try \"move {} toward {}\".", who(piece),
                  outlook.text(outlook.night().contact), light.name, outlook.text(light.pool.at), label_of(piece),
                  light.name);
  }
  return Douse{piece.id, lamp};
}

OrRefusal<Order> fire_carcass(const Outlook& outlook, Point at) {
  if (outlook.night().fog()) return refuse("Carcass is of no use in fog.");
  if (outlook.tally().carcass == 0) return refuse("You have no rounds of carcass left.");
  if (outlook.tally().carcass_fired) return refuse("You may fire one carcass a turn, and have done so.");
  if (!outlook.ground().on_table(at)) {
    return refuse("{} is off the table, which runs from 0,0 to {}.", outlook.text(at),
                  outlook.text(outlook.ground().far_corner()));
  }
  return FireCarcass{at};
}

OrRefusal<Order> deploy(const Outlook& outlook, std::span<const Shown* const> pieces, Point at) {
  if (const auto stands = may_stand(outlook, at); !stands) return refuse(stands);
  const Length contact = outlook.night().contact;
  if (pieces.size() == 1) {
    if (const auto* other = friend_near(outlook, *pieces.front(), at)) {
      return refuse("{} is within {} of {}, at {}. Leave more room.", outlook.text(at), outlook.text(outlook.spacing()),
                    name_of(*other), outlook.text(*other->at));
    }
    return Deploy{{{pieces.front()->id, at}}};
  }

  auto places = places_in(outlook.setting().side(outlook.side()).zone, outlook.ground(), contact);
  for (const auto* other : outlook.friends()) {
    if (!other->at || std::ranges::count(pieces, other) > 0) continue;
    std::erase_if(places, [&](Point place) { return within(place, *other->at, contact); });
  }
  if (places.size() < pieces.size())
    return refuse("Your zone has room left for {} only.", count_of(static_cast<int>(places.size()), "marker"));
  std::ranges::stable_sort(places, {}, [&](Point place) { return distance_squared(place, at); });
  Deploy order;
  for (const auto* piece : pieces) order.places.emplace_back(piece->id, places[order.places.size()]);
  return order;
}

OrRefusal<Order> swap_contents(const Shown& first, const Shown& second) {
  for (const auto* piece : {&first, &second}) {
    if (piece->details.secrets->fixed_contents)
      return refuse("The scenario fixes what marker {} hides.", label_of(*piece));
  }
  if (first.id == second.id)
    return refuse("That is marker {} both times. Name two different markers.", label_of(first));
  return Swap{first.id, second.id};
}

OrRefusal<Order> end_turn(const Outlook& outlook) {
  std::vector<std::string> unplaced;
  for (const auto* piece : outlook.friends()) {
    if (!piece->at) unplaced.push_back(label_of(*piece));
  }
  if (unplaced.empty()) return End{};
  return refuse("Still to deploy: {}. Use \"deploy {} at X,Y\", or \"deploy auto\" for the rest.",
                listing(unplaced, "and"), unplaced.front());
}

}  // namespace starshell::night
