// Where a move would go, from what the mover's side knows.
#include <algorithm>

#include "common/text.hpp"
#include "indochina/orders.hpp"

namespace starshell::indochina {
namespace {

std::string subject(const Outlook& outlook, const Shown& piece) { return capitalised(outlook.name_of(piece)); }

struct Stop {
  Point at;
  const Feature* barred_by = nullptr;  // one that a vehicle cannot enter
};

// A move ends in the first new feature, or known obstacle, that it enters.
Stop stop_of(const Battlefield& field, const Posted& mover, Point to) {
  const Segment line{mover.at, to};
  const bool vehicle = field.type(mover.stand).vehicle();
  struct Entry {
    Stretch stretch;
    const Feature* feature;
  };
  std::vector<Entry> entries;
  for (const auto& feature : field.table.features) {
    if (feature.land == Land::road || !feature.box.may_meet(line) || feature.holds(mover.at)) continue;
    if (const auto stretch = first_stretch(line, feature.outline)) entries.push_back({*stretch, &feature});
  }
  for (const auto& hazard : field.scene.hazards) {
    const bool matters =
        hazard.found && hazard.threatens(mover.stand.side) && (!vehicle || hazard.kind == Hazard::Kind::mines);
    if (!matters || !box_round(hazard.outline).may_meet(line) || contains(hazard.outline, mover.at)) continue;
    if (const auto stretch = first_stretch(line, hazard.outline)) entries.push_back({*stretch, nullptr});
  }
  if (entries.empty()) return {to};
  std::ranges::stable_sort(entries, {}, [](const Entry& entry) { return entry.stretch.from; });
  auto [inside, feature] = entries.front();
  if (vehicle && feature != nullptr && feature->bars_vehicles()) return {mover.at, feature};
  if (entries.size() > 1 && entries[1].stretch.from > inside.from)
    inside.to = std::min(inside.to, entries[1].stretch.from);
  if (inside.to >= fine_length(line) - 1000) return {to};
  // Far enough in for a platoon to gather round.
  const auto depth = std::min<Micrometres>((inside.to - inside.from) / 2, Micrometres{field.rules.base.mm} * 1500);
  return {point_along(line, {static_cast<int>((inside.from + depth + 500) / 1000)})};
}

// What is wrong with the line itself. `but` is an enemy that it is meant to reach.
OrRefusal<void> check_line(const Outlook& outlook, const Shown& piece, Point to, const Shown* but) {
  const Point from = *piece.at;
  const Segment line{from, to};
  for (const auto& cloud : outlook.scene.clouds) {
    if (cloud.side == enemy_of(outlook.side) && !cloud.box.holds(from) && cloud.box.meets(line)) {
      return refuse("{} may not enter the enemy's smoke at {}.", subject(outlook, piece), to_text(cloud.box.middle()));
    }
  }
  for (const auto* enemy : outlook.enemies) {
    const bool closes = dot(to - from, *enemy->at - from) > 0;
    if (but == nullptr && closes && within(*enemy->at, line, outlook.rules.base - Length{2})) {
      return refuse("{} would run into {}. Go round, or \"charge {} with {}\".", subject(outlook, piece),
                    outlook.name_of(*enemy), enemy->details.label, piece.details.label);
    }
  }
  const int edge = outlook.setting[outlook.side].edge;
  if (piece.details.morale == Morale::suppressed &&
      outlook.table.from_edge(to, edge) >= outlook.table.from_edge(from, edge)) {
    return refuse("{} is suppressed, and may move only towards your own edge, the {}.", subject(outlook, piece),
                  quarter_name(edge));
  }
  return {};
}

OrRefusal<Point> end_of_leg(const Outlook& outlook, const Shown& piece, Point to, const Shown* but = nullptr) {
  const Stop stop = stop_of(outlook, posted(piece), to);
  if (stop.barred_by != nullptr)
    return refuse("{} cannot drive into {}. Go round it.", subject(outlook, piece), stop.barred_by->name);
  return check_line(outlook, piece, stop.at, but).map([&] { return stop.at; });
}

// A move that has to get all the way.
OrRefusal<Leg> leg_right_to(const Outlook& outlook, const Shown& piece, Point to, const Shown* but) {
  if (auto able = may_move(outlook, piece); !able) return refuse(able);
  const auto end = end_of_leg(outlook, piece, to, but);
  if (!end) return refuse(end);
  if (*end == to) return Leg{piece.id, to};
  const Feature* ground = outlook.table.feature_at(*end);
  const bool new_ground = ground != nullptr && !ground->holds(*piece.at);
  return refuse("{} would have to stop in {}. Move there first: \"move {} to {}\".", subject(outlook, piece),
                new_ground ? ground->name : "the obstacle", piece.details.label, to_text(*end));
}

// Base to base with what is at `to`.
Point contact_with(const Outlook& outlook, Point from, Point to) {
  return within(from, to, outlook.rules.base) ? from : point_along({to, from}, outlook.rules.base);
}

std::vector<Point> places_of_others(const Outlook& outlook, const Stands& but) {
  std::vector<Point> taken;
  for (const auto* other : outlook.friends) {
    if (on_surface(*other) && std::ranges::count(but, other) == 0) taken.push_back(*other->at);
  }
  return taken;
}

// The leader, or else the one nearest, makes for the place and the others gather round him. Vehicles keep station.
OrRefusal<std::vector<Leg>> legs_towards(const Outlook& outlook, const Stands& stands, Point to) {
  const Shown* guide = std::ranges::min(stands, {}, [&](const Shown* piece) {
    return std::pair(!outlook.type_of(*piece).leads(), distance_squared(*piece->at, to));
  });
  const auto goal = end_of_leg(outlook, *guide, to);
  if (!goal) return refuse(goal);
  const bool column = outlook.type_of(*guide).vehicle() && stands.size() > 1;
  const auto round = column ? std::vector<Point>() : outlook.places_round(*goal);
  auto taken = places_of_others(outlook, stands);
  std::vector<Leg> legs;
  const auto add = [&](const Shown& piece) -> OrRefusal<void> {
    auto end = end_of_leg(outlook, piece, column ? outlook.table.nearest_on(*piece.at + (*goal - *guide->at)) : *goal);
    for (auto place = round.begin(); place != round.end() && !(end && outlook.is_free(*end, taken)); ++place) {
      if (!outlook.is_free(*place, taken)) continue;
      if (const auto other = end_of_leg(outlook, piece, *place); other && (!end || outlook.is_free(*other, taken)))
        end = other;
    }
    if (!end) return refuse(end);
    taken.push_back(*end);
    legs.push_back({piece.id, *end});
    return {};
  };
  if (auto added = add(*guide); !added) return refuse(added);
  for (const auto* piece : stands) {
    if (auto added = piece == guide ? OrRefusal<void>() : add(*piece); !added) return refuse(added);
  }
  // A leader follows his men.
  if (outlook.type_of(*guide).leads()) std::ranges::rotate(legs, legs.begin() + 1);
  return legs;
}

OrRefusal<void> check_retreat(const Outlook& outlook, const Shown& piece, Point to) {
  const Feature* ground = outlook.table.feature_at(*piece.at);
  const bool in_smoke = outlook.in_smoke(*piece.at);
  if (ground == nullptr && !in_smoke)
    return refuse("{} is in the open. A retreat starts in a feature or in smoke.", subject(outlook, piece));
  if (in_smoke ? outlook.in_smoke(to) : ground->holds(to)) {
    return refuse("A retreat must take {} out of {}.", outlook.name_of(piece), in_smoke ? "the smoke" : ground->name);
  }
  const int edge = outlook.setting[outlook.side].edge;
  if (outlook.table.from_edge(to, edge) < outlook.table.from_edge(*piece.at, edge)) return {};
  return refuse("A retreat must bring {} nearer your own edge, the {}.", outlook.name_of(piece), quarter_name(edge));
}

}  // namespace

bool reaches(const Outlook& outlook, const Shown& piece, Point to, const Shown* charged) {
  return end_of_leg(outlook, piece, to, charged) == to;
}

OrRefusal<void> may_move(const Outlook& outlook, const Shown& piece) {
  const Stand& stand = piece.details;
  const bool vehicle = outlook.type(stand).vehicle();
  const auto cannot = [&](std::string_view why) { return refuse("{} {}.", subject(outlook, piece), why); };
  if (!vehicle) {
    if (auto able = may_act(outlook, piece); !able) return able;
  }
  if (stand.morale == Morale::pinned)
    return cannot(fmt::format("is pinned, and must rally before it can move: \"rally {}\"", stand.label));
  if (stand.immobilised) return cannot("is immobilised");
  if (stand.stuck)
    return cannot(vehicle ? "is held by its damaged tracks for this initiative" : "is hung up for this initiative");
  if (vehicle && stand.fired_main) return cannot("has fired its main gun, and must stay still for this initiative");
  if (outlook.scene.night && stand.moved) return cannot("has moved, and at night a stand moves once an initiative");
  return {};
}

OrRefusal<Move> plan_move(const Outlook& outlook, const Stands& stands, Point to, bool retreat) {
  for (const auto* piece : stands) {
    if (auto able = may_move(outlook, *piece); !able) return refuse(able);
  }
  if (auto group = one_group(outlook, stands, false); !group) return refuse(group);
  auto legs = legs_towards(outlook, stands, to);
  if (!legs) return refuse(legs);
  std::erase_if(*legs, [&](const Leg& leg) { return leg.to == *outlook[leg.piece].at; });
  if (legs->empty()) return refuse("{} is there already.", subject(outlook, *stands.front()));
  for (const auto& leg : *legs) {
    if (auto legal = retreat ? check_retreat(outlook, outlook[leg.piece], leg.to) : OrRefusal<void>(); !legal)
      return refuse(legal);
  }
  return Move{retreat ? Purpose::retreat : Purpose::move, std::move(*legs)};
}

OrRefusal<Move> plan_charge(const Outlook& outlook, const Stands& stands, const Shown& target) {
  Move move{Purpose::charge, {}, target.id};
  std::vector<Point> taken;
  auto in_turn = stands;
  std::ranges::stable_partition(in_turn, [&](const Shown* piece) { return outlook.type_of(*piece).fights(); });
  for (const auto* piece : in_turn) {
    if (auto able = may_act(outlook, *piece); !able) return refuse(able);
    const Type& type = outlook.type_of(*piece);
    if (!type.on_foot() && (!type.armoured() || stands.size() > 1)) {
      return refuse("{} cannot charge: only troops on foot can, or an armoured vehicle by itself.",
                    subject(outlook, *piece));
    }
    // The line must be open as far as the target itself, even if contact is made outside its feature.
    auto leg = leg_right_to(outlook, *piece, *target.at, &target);
    if (!leg) return refuse(leg);
    leg->to = contact_with(outlook, *piece->at, *target.at);
    if (type.on_foot() && !outlook.is_free(leg->to, taken)) {
      taken.push_back(*target.at);
      const Point beside = outlook.free_place(leg->to, taken);
      if (end_of_leg(outlook, *piece, beside, &target) == beside) leg->to = beside;
    }
    taken.push_back(leg->to);
    move.legs.push_back(*leg);
  }
  if (std::ranges::none_of(stands, [&](const Shown* piece) { return outlook.type_of(*piece).fights(); })) {
    return refuse("{} cannot charge without a squad.", subject(outlook, *stands.front()));
  }
  return one_group(outlook, stands, false).map([&] { return std::move(move); });
}

OrRefusal<Move> plan_satchel(const Outlook& outlook, const Shown& piece, const Shown& target) {
  if (auto able = may_act(outlook, piece); !able) return refuse(able);
  if (piece.details.satchels == 0) return refuse("{} has no satchel charge.", subject(outlook, piece));
  const Feature* ground = outlook.table.feature_at(*target.at);
  const bool structure = ground != nullptr && ground->structure();
  if (!structure && !outlook.type_of(target).vehicle()) {
    return refuse("A satchel charge is for a vehicle, or a stand in a building or bunker.");
  }
  Point to = contact_with(outlook, *piece.at, *target.at);
  if (structure && !ground->holds(*piece.at)) {
    const Segment line{*piece.at, *target.at};
    const auto inside = first_stretch(line, ground->outline);
    const Length outside = Length{inside ? static_cast<int>(inside->from / 1000) : 0} - outlook.rules.half_base();
    if (inside) to = outside.mm <= 0 ? *piece.at : point_along(line, outside);
  }
  if (to == *piece.at) return Move{Purpose::satchel, {{piece.id, to}}, target.id};
  return leg_right_to(outlook, piece, to, &target).map([&](Leg leg) {
    return Move{Purpose::satchel, {leg}, target.id};
  });
}

OrRefusal<Move> plan_block(const Outlook& outlook, const Shown& piece, const Section& section) {
  if (!outlook.type_of(piece).engineers) return refuse("Only engineers can block a tunnel.");
  if (section.side == outlook.side || !section.open())
    return refuse("{} is not an open mouth of the enemy's.", section.name);
  return leg_right_to(outlook, piece, section.at, nullptr).map([&](Leg leg) {
    return Move{Purpose::block, {leg}, {}, section.name};
  });
}

OrRefusal<Move> plan_mount(const Outlook& outlook, const Stands& stands, const Shown& vehicle) {
  const Type& carrier = outlook.type_of(vehicle);
  const int seats = carrier.vehicle() ? carrier.seats - static_cast<int>(outlook.passengers_of(vehicle).size()) : 0;
  if (seats < std::ssize(stands))
    return refuse("{} has room for {}.", subject(outlook, vehicle), seats <= 0 ? "nobody" : count_of(seats, "stand"));
  if (auto able = may_act(outlook, vehicle); !able) return refuse(able);
  Move move{Purpose::mount, {}, vehicle.id};
  for (const auto* piece : stands) {
    if (auto able = may_move(outlook, *piece); !able) return refuse(able);
    if (!outlook.type_of(*piece).on_foot()) return refuse("{} cannot ride in a vehicle.", subject(outlook, *piece));
    const auto leg = leg_right_to(outlook, *piece, contact_with(outlook, *piece->at, *vehicle.at), nullptr);
    if (!leg) return refuse(leg);
    move.legs.push_back(*leg);
  }
  return one_group(outlook, stands, false).map([&] { return std::move(move); });
}

OrRefusal<Order> plan_dismount(const Outlook& outlook, const Stands& stands) {
  for (const auto* piece : stands) {
    if (piece->details.aboard.empty()) return refuse("{} is not in a vehicle.", subject(outlook, *piece));
    if (piece->details.aboard != stands.front()->details.aboard) return refuse("Empty one vehicle at a time.");
  }
  const Shown& vehicle = *outlook.own(stands.front()->details.aboard);
  Bail bail{vehicle.id};
  Move move{Purpose::dismount, {}, vehicle.id};
  auto taken = places_of_others(outlook, {});
  for (const auto* enemy : outlook.enemies) taken.push_back(*enemy->at);
  for (const auto* piece : stands) {
    bail.pieces.push_back(piece->id);
    taken.push_back(outlook.free_place(*vehicle.at, taken));
    move.legs.push_back({piece->id, taken.back()});
    if (outlook.scene.night && piece->details.moved && vehicle.details.morale == Morale::fit) {
      return refuse("{} has moved, and at night a stand moves once an initiative.", subject(outlook, *piece));
    }
  }
  return vehicle.details.morale == Morale::suppressed ? Order(bail) : Order(move);
}

OrRefusal<Deploy> plan_deployment(const Outlook& outlook, const Stands& stands, Point at) {
  const Polygon& zone = outlook.setting[outlook.side].zone;
  if (!contains(zone, at)) return refuse("{} is outside your zone. Try {}.", to_text(at), to_text(middle_of(zone)));
  auto taken = places_of_others(outlook, stands);
  const auto round = outlook.places_round(at);
  auto in_turn = stands;
  std::ranges::stable_partition(in_turn, [&](const Shown* piece) { return outlook.type_of(*piece).leads(); });
  Deploy deploy;
  for (const auto* piece : in_turn) {
    const auto place = std::ranges::find_if(round, [&](Point one) {
      const Feature* ground = outlook.table.feature_at(one);
      const bool barred = outlook.type_of(*piece).vehicle() && ground != nullptr && ground->bars_vehicles();
      return !barred && contains(zone, one) && outlook.is_free(one, taken);
    });
    if (place == round.end()) return refuse("There is no room for {} near {}.", outlook.name_of(*piece), to_text(at));
    taken.push_back(*place);
    deploy.placings.push_back({piece->id, *place});
  }
  return deploy;
}

}  // namespace starshell::indochina
