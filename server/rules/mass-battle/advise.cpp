// The computer player. It keeps its brigades together and its characters close, charges when it expects to win the
// first round, and hunts for the enemy where it last saw him.
#include <cstdlib>

#include "mass/orders.hpp"

namespace starshell::mass {
namespace {

// In thirty-sixths of a hit.
constexpr int worth_a_charge = 0;
constexpr int worth_a_charge_for_bowmen = 54;
constexpr int least_roll_worth_trying = 4;
constexpr Length worth_a_move{40};
constexpr Length behind_the_line{35};
constexpr Length short_of_the_edge{70};

using Brigade = std::vector<Body>;

struct Idea {
  std::string order;
  int merit = 0;
};

class Captain {
 public:
  Captain(const Outlook& outlook, Random& random) : outlook_(outlook), field_(outlook.field), random_(random) {}

  std::string next_order() {
    using Step = std::string (Captain::*)();
    for (const Step step : {&Captain::set_stances, &Captain::use_initiative, &Captain::give_an_order,
                            &Captain::move_a_character, &Captain::try_a_spell, &Captain::shoot_and_fight}) {
      if (std::string order = (this->*step)(); !order.empty()) return order;
    }
    return "end";
  }

 private:
  bool shoots(const Body& unit) const { return field_.troops(unit).shots > 0; }

  std::string set_stances() {
    for (const Body* unit : outlook_.units) {
      const Stance wanted = field_.is(Arm::flyers, *unit) || (shoots(*unit) && field_.is(Arm::horse, *unit))
                                ? Stance::fall_back
                            : shoots(*unit) ? Stance::stand
                                            : Stance::pursue;
      if (outlook_.papers(*unit).stance != wanted)
        return fmt::format("stance {} {}", outlook_.label(*unit), in_words(wanted));
    }
    return "";
  }

  // What a charge adds to the expected result of the combat that it starts or joins.
  int gain_from(const March& charge) const {
    const Battlefield after = after_charging(field_, charge);
    const Body& target = field_[*charge.target];
    const int before = target.look.fighting ? melee_around(field_, target).expected_lead(outlook_.side) : 0;
    return melee_around(after, target).expected_lead(outlook_.side) - before;
  }

  void weigh_charges(const Brigade& units, bool free, Idea& best) const {
    for (const Body* enemy : outlook_.enemies) {
      const auto can = [&](const Body& unit) {
        const Length reach =
            free ? std::max(outlook_.rules.initiative, outlook_.duty(unit).pace_left) : field_.pace(unit);
        return within(unit.shape, enemy->shape, reach) && field_.sees(unit.shape, enemy->shape);
      };
      if (std::ranges::none_of(units, can)) continue;
      const auto charge = plan_charge(outlook_, units, *enemy);
      if (!charge || charge->command.has_value() == free) continue;
      const int gain = gain_from(*charge);
      if (gain < (std::ranges::all_of(
                      units, [&](const Body& unit) { return shoots(unit); })
                      ? worth_a_charge_for_bowmen
                      : worth_a_charge)) {
        continue;
      }
      const int merit = 1 + gain / 4 + (free ? 0 : 30 + 10 * charge->command->needs());
      if (merit > best.merit && (free || charge->command->needs() >= least_roll_worth_trying))
        best = {fmt::format("charge {} with {}", outlook_.label(*enemy), outlook_.labels(units)), merit};
    }
  }

  // Touching units of one arm that are free to move, and have had as many orders as each other.
  std::vector<Brigade> brigades() const {
    std::vector<Brigade> all;
    for (const Body* unit : outlook_.units) {
      if (unit->look.fighting || unit->look.confused || outlook_.duty(*unit).finished) continue;
      const auto takes_it = [&](const Brigade& brigade) {
        const Body& first = brigade.front();
        return std::ssize(brigade) < outlook_.rules.brigade && field_.troops(first).arm == field_.troops(*unit).arm &&
               outlook_.duty(first).orders == outlook_.duty(*unit).orders &&
               holds_its_ground(first) == holds_its_ground(*unit) &&
               std::ranges::any_of(
                   brigade, [&](const Body& one) { return within(one.shape, unit->shape, touching_gap); });
      };
      auto brigade = std::ranges::find_if(all, takes_it);
      if (brigade == all.end()) brigade = all.emplace(brigade);
      brigade->push_back(*unit);
    }
    return all;
  }

  bool holds_its_ground(const Body& unit) const {
    return shoots(unit) && !field_.nearest_seen(unit, field_.troops(unit).range).empty();
  }

  std::string use_initiative() {
    if (outlook_.phase != Phase::command) return "";
    brigades_ = brigades();
    Idea best;
    for (const auto& brigade : brigades_) {
      if (brigade.size() > 1) weigh_charges(brigade, true, best);
      for (const auto& unit : brigade) weigh_charges({unit}, true, best);
    }
    if (best.merit > 0) return best.order;
    for (const Body* unit : outlook_.units) {
      const bool flighty = field_.is(Arm::flyers, *unit) || (shoots(*unit) && !field_.is(Arm::guns, *unit));
      const Bodies threats = flighty && !field_.defended(*unit) ? provoking(outlook_, *unit) : Bodies{};
      if (threats.empty() || shoots(*threats.front()) || threats.front()->look.fighting) continue;
      // Those who shoot go no farther than leaves them a shot.
      const Length keep = std::min(field_.troops(*unit).range, outlook_.rules.in(field_.sky.weather).sight);
      const Length how_far =
          shoots(*unit) ? keep - stride - distance(unit->shape, threats.front()->shape) : Length{200};
      if (how_far >= worth_a_move && plan_evasion(outlook_, *unit, how_far))
        return fmt::format("evade {} for {}", outlook_.label(*unit), to_text(how_far));
    }
    return "";
  }

  // The nearest enemy in sight, or else the nearest fresh mark, or else wherever he has not been looked for.
  Point goal_from(Point from) const {
    std::optional<Point> goal;
    std::int64_t least = 0;
    for (const auto& piece : outlook_.known.pieces) {
      if (piece.details.papers || piece.details.look.rank) continue;
      if (piece.last_seen && field_.side_sees(outlook_.side, Rectangle(*piece.at)) && within(from, *piece.at, {80}))
        continue;
      const std::int64_t cost = distance_squared(from, *piece.at) * (piece.last_seen ? 3 : 1);
      if (goal && cost >= least) continue;
      goal = *piece.at;
      least = cost;
    }
    if (goal) return *goal;
    const Point corner = outlook_.setting.land.far_corner();
    const Rectangle table({corner.x / 2, corner.y / 2}, outlook_.setting[outlook_.side].facing);
    const Point here = table.to_local(from);
    const int depth = std::abs(table.to_local({}).y);
    // An army that has not moved is along its own edge, and in the dark is found only by going all the way.
    const int far_line = -(depth - short_of_the_edge.mm);
    if (here.y > far_line + short_of_the_edge.mm) return table.to_table({here.x / 2, far_line});
    return table.to_table({here.x > 0 ? here.x - depth : here.x + depth, far_line});
  }

  // The order that brings them nearest the goal, going round whatever is in the way.
  std::string advance(const Brigade& units, Point goal) const {
    const Point from = middle_of(units);
    const Body& first = units.front();
    const std::string labels = outlook_.labels(units);
    const int bearing = bearing_of(goal - from);
    const Length way = distance(from, goal);
    const bool alone = units.size() == 1;
    if (alone && first.look.column && way < Length{400} && plan_march(outlook_, units, {goal, bearing, false}, true))
      return fmt::format("form {} in line toward {}", labels, to_text(goal));

    const auto progress = [&](const Course& course) {
      const Arrival arrival = follow_part_way(field_, units, course);
      return arrival.bar == Bar::none ? way - distance(middle_of(arrival.units), goal) : Length{} - unlimited;
    };
    const Length stretch = std::min(way, pace_of(field_, units));
    Idea best{"", worth_a_move.mm};
    for (const int swerve : {0, 30, -30, 60, -60}) {
      const Point to = outlook_.setting.land.nearest_on_table(from + along(bearing + swerve, stretch));
      if (to == from) continue;
      const auto consider = [&](const Course& course, int handicap, auto words) {
        if (const int merit = progress(course).mm - handicap; merit > best.merit) best = {words(), merit};
      };
      const std::string place = to_text(to);
      const Course plain = course_to(units, to);
      consider(plain, 0, [&] { return fmt::format("move {} toward {}", labels, place); });
      if (!alone && std::abs(compass(bearing + swerve - first.look.facing + 180) - 180) > 25) {
        consider({to, bearing_of(to - from), {}}, -stretch.mm / 2,
                 [&] { return fmt::format("move {} toward {} facing {}", labels, place, place); });
      }
      if (alone && !first.look.column && way >= Length{400}) {
        consider({to, plain.facing, true}, 30,
                 [&] { return fmt::format("form {} in column toward {}", labels, place); });
      }
      if (best.merit > stretch.mm * 3 / 4) break;
    }
    return best.order;
  }

  // For units that have an enemy upon them and will not charge him: at least they can face him.
  std::string face_about(const Brigade& units, const Body& enemy) const {
    const Point middle = middle_of(units);
    const bool faces_him = face_toward(units.front().shape, enemy.shape, touching_gap) == Face::front;
    if (faces_him || !plan_march(outlook_, units, {middle, bearing_of(enemy.at() - middle), {}}, false)) return "";
    return fmt::format("turn {} to {}", outlook_.labels(units), to_text(enemy.at()));
  }

  void weigh_march(const Brigade& units, const Command& command, Idea& best) {
    int merit = 10 * command.needs() + 4 * static_cast<int>(units.size()) + random_.below(8);
    if (command.rank != Rank::general) merit += 15;
    if (field_.is(Arm::guns, units.front())) merit -= 25;
    if (merit <= best.merit) return;
    // Troops that outrun their commanders are soon lost.
    const bool fast = pace_of(field_, units) > outlook_.rules.pace(Arm::foot);
    if (outlook_.duty(units.front()).orders >= (fast && outlook_.enemies.empty() ? 1 : 2)) return;

    const Bodies near = field_.nearest_seen(units.front(), Length{80});
    Point goal = goal_from(middle_of(units));
    if (field_.is(Arm::flyers, units.front()) && !within(middle_of(units), goal, {400}))
      goal = point_along({middle_of(units), goal}, {400});
    std::string order = !near.empty()                     ? face_about(units, *near.front())
                        : holds_its_ground(units.front()) ? ""
                                                          : advance(units, goal);
    if (!order.empty()) best = {std::move(order), merit};
  }

  std::string give_an_order() {
    if (outlook_.phase != Phase::command || outlook_.known.situation.orders_over) return "";
    Idea best;
    for (const auto& brigade : brigades_) {
      const auto command = command_for(outlook_, brigade);
      if (!command || command->needs() < least_roll_worth_trying) continue;
      weigh_charges(brigade, false, best);
      weigh_march(brigade, *command, best);
    }
    return best.order;
  }

  // Behind the unit from which he would do most to make the army's next orders easy.
  std::optional<Point> post_for(const Body& character) const {
    const Length band = outlook_.rules.in(field_.sky.weather).band;
    const auto needs = [&](const Body& commander, Point from, const Body& unit) {
      const Office& office = outlook_.rules.office(*commander.look.rank);
      const Length range = std::max(distance(from, unit.at()) - Length{40}, Length{});
      return range > office.reach ? 0 : std::max(office.command - bands_beyond_first(range, band), 0);
    };
    std::vector<int> covered(outlook_.units.size());
    for (std::size_t i = 0; i < covered.size(); ++i) {
      for (const Body* other : outlook_.characters) {
        if (other->key < character.key)
          covered[i] = std::max(covered[i], needs(*other, other->at(), *outlook_.units[i]) - 2);
      }
    }
    std::optional<Point> best;
    int most = -1;
    for (const Body* unit : outlook_.units) {
      const Point place = outlook_.setting.land.nearest_on_table(
          unit->shape.to_table({0, (unit->shape.depth().mm / 2) + behind_the_line.mm}));
      int merit = 0;
      for (std::size_t i = 0; i < covered.size(); ++i) {
        const int gain = std::max(needs(character, place, *outlook_.units[i]) - covered[i], 0);
        merit += gain * gain * (outlook_.units[i]->look.fighting || field_.is(Arm::guns, *outlook_.units[i]) ? 1 : 2);
      }
      const auto is_there = [&](const Body* other) {
        return other->key < character.key && within(other->at(), place, behind_the_line);
      };
      if (merit <= most || !within(character.at(), place, outlook_.rules.character_pace) ||
          std::ranges::any_of(outlook_.characters, is_there)) {
        continue;
      }
      if (character.look.rank == Rank::general && field_.escort_of(character.moved_to(place)) != nullptr) merit /= 2;
      if (merit <= most) continue;
      best = place;
      most = merit;
    }
    return best;
  }

  std::string move_a_character() {
    if (outlook_.phase > Phase::characters) return "";
    for (const Body* character : outlook_.characters) {
      const auto post = outlook_.duty(*character).finished ? std::nullopt : post_for(*character);
      if (post && !within(*post, character->at(), stride) && plan_ride(outlook_, *character, *post, false))
        return fmt::format("move {} to {}", outlook_.label(*character), to_text(*post));
    }
    return "";
  }

  std::string try_a_spell() {
    for (const Body* wizard : outlook_.characters) {
      if (wizard->look.rank != Rank::wizard || !may_cast(outlook_, *wizard)) continue;
      const std::string label = outlook_.label(*wizard);
      const Body* target = nullptr;
      const auto armour = [&](const Body* unit) { return (7 - field_.troops(*unit).save) % 7; };
      for (const Body* enemy : outlook_.enemies) {
        if (plan_bolt(outlook_, *wizard, *enemy) && (target == nullptr || armour(enemy) > armour(target)))
          target = enemy;
      }
      if (target != nullptr) return fmt::format("cast bolt at {} with {}", outlook_.label(*target), label);

      // Far enough out that it shows the enemy and not his own side.
      const Point goal = goal_from(wizard->at());
      const Length reach = std::min(distance(wizard->at(), goal), outlook_.rules.spell_range - stride);
      const Point place = outlook_.setting.land.nearest_on_table(point_along({wizard->at(), goal}, reach));
      const bool dark = outlook_.rules.in(field_.sky.weather).sight < unlimited;
      if (dark && field_.units_near(outlook_.side, Rectangle(place), outlook_.rules.light_radius).empty())
        return fmt::format("cast light at {} with {}", to_text(place), label);
    }
    return "";
  }

  std::string shoot_and_fight() {
    for (const Body* unit : outlook_.units) {
      if (shoots(*unit) && marks_for(outlook_, *unit)) return "shoot all";
    }
    // The most hopeful combat first, since a pursuit may join another.
    Idea best{"", 0};
    for (const Body* unit : outlook_.units) {
      if (!unit->look.fighting || outlook_.duty(*unit).fought) continue;
      const int lead = melee_around(field_, *unit).expected_lead(outlook_.side);
      if (lead > best.merit) best = {"fight " + outlook_.label(*unit), lead};
    }
    return best.order;
  }

  const Outlook& outlook_;
  const Battlefield& field_;
  Random& random_;
  std::vector<Brigade> brigades_;
};

}  // namespace

std::string advise(const Setting& setting, const Known& known, Random& random) {
  if (known.progress.deploying()) return "deploy auto";
  const Outlook outlook(setting, known);
  return Captain(outlook, random).next_order();
}

}  // namespace starshell::mass
