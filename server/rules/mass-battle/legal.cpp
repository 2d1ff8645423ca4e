// Which orders the rules allow, judged from what a side knows.
#include <tuple>

#include "common/text.hpp"
#include "mass/orders.hpp"

namespace starshell::mass {
namespace {

constexpr int lowest_roll = 2;

std::string subject(const Outlook& outlook, const Body& body) { return capitalised(outlook.name(body)); }

OrRefusal<void> not_past(const Outlook& outlook, Phase phase, std::string_view what) {
  if (outlook.phase <= phase) return {};
  constexpr std::array begun{"", "a character has moved", "shooting has begun", "combat has begun"};
  return refuse("It is too late {} this turn: {}. A turn goes orders, characters, shooting, combat.", what,
                begun.at(static_cast<std::size_t>(outlook.phase)));
}

OrRefusal<void> is_brigade(const Outlook& outlook, std::span<const Body> units) {
  if (std::ssize(units) > outlook.rules.brigade)
    return refuse("One order can go to {} at most.", count_of(outlook.rules.brigade, "touching unit"));
  std::vector<Body> joined{units.front()};
  for (std::size_t next = 0; next < joined.size(); ++next) {
    for (const auto& unit : units) {
      if (!has_key(joined, unit.key) && within(unit.shape, joined[next].shape, touching_gap)) joined.push_back(unit);
    }
  }
  if (joined.size() == units.size()) return {};
  std::ranges::sort(joined, {}, &Body::key);
  return refuse("The units of a brigade must touch, to within {}. Order {} apart from the rest.", to_text(touching_gap),
                outlook.labels(joined));
}

// Of each kind, the worst that any of the units has.
Modifiers hindrances(const Outlook& outlook, std::span<const Body> units) {
  const Battlefield& field = outlook.field;
  int earlier = 0, enemy = 0, terrain = 0, losses = 0;
  for (const auto& unit : units) {
    earlier = std::max(earlier, outlook.duty(unit).orders);
    if (!field.units_near(enemy_of(outlook.side), unit.shape, outlook.rules.enemy_near).empty()) enemy = 1;
    if (field.land.dense(unit.at())) terrain = 1;
    losses = std::max(losses, field.troops(unit).stands - unit.look.stands);
  }
  return {{"distance", 0},
          {"earlier orders", -earlier},
          {"enemy near", -enemy},
          {"dense terrain", -terrain},
          {"stands lost", -losses}};
}

OrRefusal<Command> command_from(const Outlook& outlook, const Body& character, std::span<const Body> units,
                                Modifiers penalties) {
  const Rank rank = *character.look.rank;
  const Office& office = outlook.rules.office(rank);
  if (outlook.duty(character).silenced)
    return refuse("{} has failed an order, and gives no more this turn.", subject(outlook, character));
  Length farthest;
  for (const auto& unit : units) farthest = std::max(farthest, distance(character.shape, unit.shape));
  if (farthest > office.reach) {
    return refuse("{} can give orders up to {} away, and this is {}.", subject(outlook, character),
                  to_text(office.reach), to_text(farthest));
  }
  penalties.front().value = -bands_beyond_first(farthest, outlook.rules.in(outlook.field.sky.weather).band);
  return Command{character.key, rank, office.command, std::move(penalties)};
}

std::string_view in_words(Bar bar) {
  switch (bar) {
    case Bar::edge: return "the edge of the table is in the way";
    case Bar::wood: return "only foot may enter a wood";
    case Bar::comrade: return "another unit of yours is in the way";
    case Bar::enemy: return "the enemy is in the way";
    default: return "it is too far";
  }
}

tl::unexpected<Refusal> cannot_march(const Outlook& outlook, std::span<const Body> units, const Course& course,
                                     Bar bar) {
  const Length pace = pace_of(outlook.field, units);
  const Length way = distance(middle_of(units), course.to);
  std::string why = fmt::format("{} cannot go there: {}.", capitalised(outlook.names(units)), in_words(bar));
  if (bar == Bar::pace) {
    why = way > pace ? fmt::format("{} can go {}, and that is {}.", capitalised(outlook.names(units)), to_text(pace),
                                   to_text(way))
                     : fmt::format("That wheel would take a unit farther than its pace, {}.", to_text(pace));
  }
  const Arrival part = follow_part_way(outlook.field, units, course);
  if (part.bar != Bar::none) return refuse("{} Try another direction or facing.", why);
  return refuse("{} \"move {} toward {}\" would get as far as {}.", why, outlook.labels(units), to_text(course.to),
                to_text(middle_of(part.units)));
}

tl::unexpected<Refusal> cannot_charge(const Outlook& outlook, std::span<const Charger> chargers, const Body& target,
                                      Bar bar) {
  const auto& [unit, pace] = *std::ranges::min_element(
      chargers, {}, [&](const Charger& one) { return distance(one.unit.shape, target.shape); });
  const Length gap = distance(unit.shape, target.shape);
  const std::string instead =
      fmt::format("\"move {} toward {}\" goes nearer.", outlook.label(unit), outlook.label(target));
  if (bar != Bar::pace)
    return refuse("There is no way to the nearest face of {}: {}.", outlook.name(target), in_words(bar));
  if (gap > pace) {
    return refuse("{} can charge {}, and {} is {} away. {}", subject(outlook, unit), to_text(pace),
                  outlook.label(target), to_text(gap), instead);
  }
  return refuse("{} cannot see {}, {} away, and a unit must see what it charges. {}", subject(outlook, unit),
                outlook.label(target), to_text(gap), instead);
}

}  // namespace

OrRefusal<void> may_move(const Outlook& outlook, const Body& unit) {
  if (auto in_time = not_past(outlook, Phase::command, "to move units"); !in_time) return in_time;
  if (unit.look.fighting) return refuse("{} cannot move while in combat.", subject(outlook, unit));
  if (unit.look.confused) return refuse("{} cannot move while confused.", subject(outlook, unit));
  if (outlook.duty(unit).finished) return refuse("{} can move no more this turn.", subject(outlook, unit));
  return {};
}

OrRefusal<void> may_ride(const Outlook& outlook, const Body& character) {
  if (outlook.duty(character).finished) return refuse("{} has moved this turn.", subject(outlook, character));
  return not_past(outlook, Phase::characters, "to move characters");
}

OrRefusal<void> may_cast(const Outlook& outlook, const Body& character) {
  if (character.look.rank != Rank::wizard) return refuse("Only a wizard can cast a spell.");
  if (outlook.duty(character).shot) return refuse("{} has tried a spell this turn.", subject(outlook, character));
  return not_past(outlook, Phase::shooting, "for a spell");
}

OrRefusal<void> may_fight(const Outlook& outlook, const Body& unit) {
  if (!unit.look.fighting) return refuse("{} must touch an enemy to fight. Charge first.", subject(outlook, unit));
  if (outlook.duty(unit).fought) return refuse("That combat has been fought for this turn.");
  return {};
}

Bodies provoking(const Outlook& outlook, const Body& unit) {
  const Duty& duty = outlook.duty(unit);
  const bool free = outlook.phase == Phase::command && duty.orders == 0 && !duty.finished && !unit.look.fighting &&
                    !unit.look.confused;
  return free ? outlook.field.nearest_seen(unit, outlook.rules.initiative) : Bodies{};
}

OrRefusal<Bodies> marks_for(const Outlook& outlook, const Body& unit) {
  if (auto in_time = not_past(outlook, Phase::shooting, "to shoot"); !in_time) return refuse(in_time);
  if (unit.look.rank || outlook.field.troops(unit).shots == 0)
    return refuse("{} cannot shoot.", subject(outlook, unit));
  if (unit.look.fighting) return refuse("{} cannot shoot while in combat.", subject(outlook, unit));
  if (outlook.duty(unit).shot) return refuse("{} can shoot only once a turn.", subject(outlook, unit));
  const Length range = outlook.field.troops(unit).range;
  Bodies nearest = outlook.field.nearest_seen(unit, range);
  if (!nearest.empty()) return nearest;
  return refuse("{} can see no enemy unit within {}.", subject(outlook, unit),
                to_text(std::min(range, outlook.rules.in(outlook.field.sky.weather).sight)));
}

OrRefusal<Command> command_for(const Outlook& outlook, std::span<const Body> units, const Body* commander) {
  for (const auto& unit : units) {
    if (auto free = may_move(outlook, unit); !free) return refuse(free);
    if (outlook.duty(unit).orders >= outlook.rules.most_orders)
      return refuse("{} can take only {} a turn.", subject(outlook, unit),
                    count_of(outlook.rules.most_orders, "order"));
  }
  if (outlook.known.situation.orders_over)
    return refuse(
        "Your general has failed an order, so there are no more this turn. Move characters, shoot or \"end\".");
  if (auto brigade = is_brigade(outlook, units); !brigade) return refuse(brigade);

  const Modifiers penalties = hindrances(outlook, units);
  OrRefusal<Command> best =
      command_from(outlook, commander != nullptr ? *commander : *outlook.characters.front(), units, penalties);
  for (const Body* character : commander != nullptr ? Bodies{} : outlook.characters) {
    // The general's failure ends all orders, so he is spared unless he is better by two.
    auto command = command_from(outlook, *character, units, penalties);
    const auto merit = [](const Command& one) {
      const bool junior = one.rank != Rank::general;
      return std::tuple(one.needs() >= lowest_roll, one.needs() + (junior ? 1 : 0), junior);
    };
    if (command && (!best || merit(*command) > merit(*best))) best = std::move(command);
  }
  if (!best || best->needs() >= lowest_roll) return best;
  return refuse("That order cannot get through: {} would need {}. Bring a character nearer.",
                outlook.name(outlook.field[best->commander]), best->reckoning());
}

Course course_to(std::span<const Body> units, Point place) {
  const bool turns = units.size() == 1 && place != units.front().at();
  return {place, turns ? std::optional(bearing_of(place - units.front().at())) : std::nullopt, {}};
}

OrRefusal<March> plan_march(const Outlook& outlook, std::span<const Body> units, const Course& course, bool part_way,
                            const Body* commander) {
  auto command = command_for(outlook, units, commander);
  if (!command) return refuse(command);
  Arrival arrival = (part_way ? follow_part_way : follow)(outlook.field, units, course);
  if (arrival.bar != Bar::none) return cannot_march(outlook, units, course, arrival.bar);
  const auto unchanged = [](const Body& a, const Body& b) { return a.at() == b.at() && a.look == b.look; };
  if (std::ranges::equal(units, arrival.units, unchanged)) return refuse("That order would change nothing.");
  return March{{units.begin(), units.end()}, std::move(arrival.units), std::move(*command), {}};
}

OrRefusal<March> plan_charge(const Outlook& outlook, std::span<const Body> units, const Body& target,
                             const Body* commander) {
  std::vector<Charger> chargers;
  for (const auto& unit : units) {
    if (auto free = may_move(outlook, unit); !free) return refuse(free);
    const Length left = outlook.duty(unit).pace_left;
    if (left > Length{}) chargers.push_back({unit, left});
    if (has_key(provoking(outlook, unit), target.key)) chargers.push_back({unit, outlook.field.pace(unit)});
  }
  March charge{{units.begin(), units.end()}, {}, {}, target.key};
  if (commander == nullptr && chargers.size() == units.size())
    charge.to = charge_home(outlook.field, chargers, target).units;
  if (!charge.to.empty()) return charge;

  chargers.clear();
  for (const auto& unit : units) chargers.push_back({unit, outlook.field.pace(unit)});
  Arrival arrival = charge_home(outlook.field, chargers, target);
  if (arrival.bar != Bar::none) return cannot_charge(outlook, chargers, target, arrival.bar);
  auto command = command_for(outlook, units, commander);
  if (!command) return refuse(command);
  charge.to = std::move(arrival.units);
  charge.command = std::move(*command);
  return charge;
}

OrRefusal<March> plan_evasion(const Outlook& outlook, const Body& unit, Length how_far) {
  if (auto free = may_move(outlook, unit); !free) return refuse(free);
  const Bodies threats = provoking(outlook, unit);
  if (threats.empty()) {
    return refuse(
        "A unit evades only if it has had no order and sees an enemy within {}. \"move {} back\" is an order.",
        to_text(outlook.rules.initiative), outlook.label(unit));
  }
  Arrival arrival = go_straight(outlook.field, {&unit, 1}, away_from(threats.front()->shape, unit.shape), how_far);
  if (arrival.bar != Bar::none) return refuse("{} cannot evade: {}.", subject(outlook, unit), in_words(arrival.bar));
  return March{{unit}, std::move(arrival.units), {}, {}, true};
}

OrRefusal<Ride> plan_ride(const Outlook& outlook, const Body& character, Point to, bool part_way) {
  if (auto free = may_ride(outlook, character); !free) return refuse(free);
  const Battlefield& field = outlook.field;
  const Conditions& rules = outlook.rules;
  const auto allowed = [&](Point place) {
    const Rectangle there(place);
    return field.land.holds(there) && within(character.at(), place, rules.character_pace) &&
           !field.units_near(outlook.side, there, rules.character_tether).empty() &&
           (field.units_near(enemy_of(outlook.side), there, touching_gap).empty() ||
            !field.units_near(outlook.side, there, touching_gap).empty());
  };
  if (to == character.at()) return refuse("{} is there already.", subject(outlook, character));
  if (allowed(to)) return Ride{character.moved_to(to)};
  for (Length gone = std::min(distance(character.at(), to), rules.character_pace); part_way && gone.mm > 0;
       gone = gone - stride) {
    const Point place = point_along({character.at(), to}, gone);
    if (allowed(place)) return Ride{character.moved_to(place)};
  }
  return refuse("{} may move {}, and must end within {} of a unit of yours and clear of the enemy.{}",
                subject(outlook, character), to_text(rules.character_pace), to_text(rules.character_tether),
                part_way ? "" : " \"toward\" in place of \"to\" goes as far as he may.");
}

OrRefusal<Cast> plan_bolt(const Outlook& outlook, const Body& wizard, const Body& target) {
  if (auto free = may_cast(outlook, wizard); !free) return refuse(free);
  if (!within(wizard.shape, target.shape, outlook.rules.spell_range) ||
      !outlook.field.sees(wizard.shape, target.shape)) {
    return refuse("A bolt needs a target that the wizard himself sees within {}; {} is {} away.",
                  to_text(outlook.rules.spell_range), outlook.label(target),
                  to_text(distance(wizard.shape, target.shape)));
  }
  return Cast{wizard.key, bolt_at(outlook.field, target)};
}

OrRefusal<Cast> plan_light(const Outlook& outlook, const Body& wizard, Point at) {
  if (auto free = may_cast(outlook, wizard); !free) return refuse(free);
  if (!within(wizard.at(), at, outlook.rules.spell_range)) {
    return refuse("A spell reaches {}, and that is {} away.", to_text(outlook.rules.spell_range),
                  to_text(distance(wizard.at(), at)));
  }
  return Cast{wizard.key, at};
}

Battlefield after_charging(const Battlefield& field, const March& charge) {
  auto chargers = charge.to;
  for (auto& unit : chargers) unit.look.charging = true;
  return after_moving(field, chargers);
}

std::string idle_order(const Setting& /*setting*/, const Known& known) {
  return known.progress.deploying() ? "deploy auto" : "end";
}

// Any move may bring an enemy into sight.
bool is_harmless(const Setting& /*setting*/, const Known& /*known*/, const Order& order) {
  return std::holds_alternative<SetStance>(order.what);
}

}  // namespace starshell::mass
