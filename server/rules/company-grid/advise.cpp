// The computer player. It keeps no memory, and weighs each order from what its side knows now.
#include "company/orders.hpp"
#include "company/routes.hpp"
#include "geometry/squares.hpp"

namespace starshell::company {
namespace {

// Worth is counted in hundredths of an enemy base killed.
constexpr int one_base = 100;

// The best of some orders, if any is worth more than nothing.
struct Best {
  std::string order;
  int worth = 0;

  void consider(int its_worth, std::string its_order) {
    if (its_worth <= worth) return;
    worth = its_worth;
    order = std::move(its_order);
  }
};

int faces_reaching(int score) { return 7 - score; }
int blocks_apart(Point a, Point b) { return std::abs(a.x - b.x) + std::abs(a.y - b.y); }

class Commander {
 public:
  Commander(const Outlook& outlook, Random& random)
      : outlook_(outlook), setting_(outlook.setting()), tables_(outlook.tables()), random_(random) {}

  std::string next_order() {
    Best best;
    if (outlook_.known().situation.artillery_phase) weigh_artillery(best);
    if (outlook_.motivation()) {
      weigh_mortars(best);
      if (best.order.empty()) weigh_actions(best);
    }
    if (best.order.empty()) weigh_motivations(best);
    return best.order.empty() ? "end" : best.order;
  }

 private:
  Point here() const { return outlook_.motivation()->at; }
  bool night() const { return setting_.night != Night::day; }

  int kills_from(int dice, int needs, const Target& target) const {
    return dice * faces_reaching(needs) * (tables_[target.cover].save - 1) * one_base / 36;
  }

  int firepower(const Bases& bases, Point from, const Target& target) const {
    const int range = squares_apart(from, target.at);
    const int needs = range == 1 ? tables_.hit_adjacent : tables_.hit;
    int worth = 0;
    for (const auto* base : bases) {
      const Profile& firer = *base->details.profile;
      if (!can_shoot(tables_, firer, range, target)) continue;
      const int dice = tables_[firer.kind].dice;
      if (target.armour > 0) {
        worth += (5 + 2 * (firer.gun - target.armour)) * faces_reaching(tables_.hit_armour) * tables_.tank_points *
                 one_base / 72;
      } else {
        worth += firer.kind == Kind::flamethrower ? dice * faces_reaching(needs) * one_base / 6
                                                  : kills_from(dice, needs, target);
      }
    }
    return std::min(worth, target.bases * one_base * (target.armour > 0 ? tables_.tank_points : 1));
  }

  // Dark squares where the enemy is heard, was last seen, or is likely to be: on the objectives, or before them.
  std::vector<Point> suspects() const {
    std::vector<Point> squares = outlook_.last_seen();
    for (const auto& enemy : outlook_.enemies()) squares.push_back(enemy.at);
    if (setting_.night == Night::simple) {
      const Point ahead = Point{} - setting_.side(outlook_.side()).rearward;
      for (const auto& [name, at] : setting_.objectives) {
        squares.push_back(outlook_.friend_at(at) == nullptr ? at : at + ahead + ahead + ahead);
      }
    }
    std::erase_if(squares, [&](Point at) { return !setting_.board.holds(at) || outlook_.observed(at); });
    return squares;
  }

  // Light is worth the fire that could be brought on the square, and the mortars' too if anyone could then see it.
  int worth_of_light(Point square) const {
    if (outlook_.sky().lit(square)) return 0;
    const Target guess{square, setting_.cover(square), 4};
    int worth = 0;
    for (const auto& stack : outlook_.friends()) {
      if (outlook_.sight().clear(stack.at, square)) worth += 5 + firepower(stack.bases, stack.at, guess) / 2;
    }
    return outlook_.enemy_at(square) != nullptr ? worth : worth / 2;
  }

  // Smoke blinds a gun or machine gun that is shooting from a distance, or shows up a square against its glow.
  template <class Fire>
  void weigh_smoke(Fire fire) const {
    for (const auto& enemy : outlook_.enemies()) {
      for (const auto& stack : outlook_.friends()) {
        const int range = squares_apart(stack.at, enemy.at);
        if (range < 2 || !outlook_.sight().clear(stack.at, enemy.at)) continue;
        if (enemy.bases.empty()) {
          if (range == outlook_.sky().visual_range + 1) fire(square_behind(stack.at, enemy.at), 20);
          continue;
        }
        if (!outlook_.sight().makes_out(enemy.at, stack.at)) continue;
        SquareLine line(enemy.at, stack.at);
        line.advance();
        fire(line.at(), firepower(enemy.bases, enemy.at, outlook_.target(stack)) -
                            firepower(stack.bases, stack.at, outlook_.target(enemy)) / 2);
      }
    }
  }

  void weigh_artillery(Best& best) const {
    // Barrages are kept for a good target until time runs short.
    const bool plenty = outlook_.barrages() * 7 >= outlook_.known().situation.countdown;
    const int reserve = plenty ? 0 : 50;
    const auto under_barrage = [&](const std::vector<Stack>& stacks, Point aim) {
      int worth = 0;
      for (const auto& stack : stacks) {
        const Target target = outlook_.target(stack);
        const int apart = blocks_apart(stack.at, aim);
        if (apart > 2 || target.armour > 0) continue;
        worth += kills_from(stack.bases.empty() ? 4 : target.bases, tables_.shell_hit, target) *
                 (apart == 0 ? 6 : 4 - apart) / 9;
      }
      return worth;
    };
    for (const auto& enemy : outlook_.enemies()) {
      if (!outlook_.observed(enemy.at)) continue;
      const int worth = under_barrage(outlook_.enemies(), enemy.at) - 2 * under_barrage(outlook_.friends(), enemy.at);
      best.consider(worth - reserve, indirect_fire("artillery", Round::he, enemy.at));
    }
    if (!night()) return;
    const auto dark = suspects();
    for (const Point aim : dark) {
      int worth = 0;
      for (const Point square : dark) worth += blocks_apart(square, aim) <= 1 ? worth_of_light(square) / 2 : 0;
      for (const auto& stack : outlook_.friends()) worth -= blocks_apart(stack.at, aim) <= 2 ? 25 : 0;
      best.consider(worth - reserve - 20, indirect_fire("artillery", Round::starshell, aim));
    }
  }

  void weigh_mortars(Best& best) const {
    const auto tube = std::ranges::find_if(outlook_.acting(), is_mortar, kind_of);
    if (tube == outlook_.acting().end() || outlook_.motivation()->moved) return;
    // A light mortar that fires is left behind, so it does not hold up an advance for a poor target.
    const int reluctance = kind_of(*tube) == Kind::light_mortar && goal() != here() ? 25 : 0;
    const auto fire = [&](Round round, Point at, int worth) {
      if (worth - reluctance > best.worth && setting_.board.holds(at) && order_mortar(outlook_, {}, round, at)) {
        best.consider(worth - reluctance, indirect_fire("mortar", round, at));
      }
    };
    for (const auto& enemy : outlook_.enemies()) {
      const Target target = outlook_.target(enemy);
      fire(Round::he, enemy.at, kills_from(tables_[kind_of(*tube)].dice, tables_.shell_hit, target) + target.bases);
    }
    for (const Point square : suspects()) fire(Round::starshell, square, worth_of_light(square) * 2 / 3);
    weigh_smoke([&](Point at, int worth) { fire(Round::smoke, at, outlook_.sky().smoky(at) ? 0 : worth * 2 / 3); });
  }

  // The square that the acting bases should make for.
  Point goal() const {
    const Bases& acting = outlook_.acting();
    const bool holding = setting_.is_objective(here()) && outlook_.friend_at(here())->bases.size() == acting.size();
    if (holding || std::ranges::count(acting, Kind::medium_mortar, kind_of) > 0) return here();
    std::vector<Point> prizes;
    for (const auto& [name, at] : setting_.objectives) {
      const bool ours = outlook_.friend_at(at) != nullptr;
      const bool in_reach = outlook_.side() == attacker || squares_apart(here(), at) <= 3;
      if (!ours && in_reach) prizes.push_back(at);
    }
    if (setting_.objectives.empty() && outlook_.side() == attacker) {
      for (const auto& enemy : outlook_.enemies()) prizes.push_back(enemy.at);
      if (prizes.empty()) prizes = outlook_.last_seen();
      if (prizes.empty()) prizes = setting_.side(defender).zone;
    }
    return prizes.empty() ? here() : std::ranges::min(prizes, {}, [&](Point at) { return blocks_apart(here(), at); });
  }

  int worth_of_assault(const Stack& enemy) const {
    const Target target = outlook_.target(enemy);
    const auto attackers = static_cast<int>(outlook_.acting().size());
    const int ours = attackers * (target.cover == Cover::closed ? tables_.assault_dice_closed : tables_.assault_dice);
    const int theirs = target.bases * tables_.assault_dice;
    const bool holding = setting_.is_objective(here());
    if (ours < theirs + (holding ? 6 : 0)) return 0;
    const int value = target.armour > 0 ? tables_.tank_points : 1;
    const int prize = (setting_.is_objective(enemy.at) ? 250 : 40) - (holding ? 250 : 0);
    return (std::min(ours, target.bases * 6) * value - theirs) * one_base / 6 + prize;
  }

  // How good a square is to stand in: near the goal, in cover, and with a target.
  int worth_of_standing(Point square, Point aim) const {
    const Bases& acting = outlook_.acting();
    int worth = square == aim ? 300 : 0;
    worth -= 20 * (squares_apart(square, aim) + blocks_apart(square, aim));
    const Target ourselves{square, setting_.cover(square), static_cast<int>(acting.size()),
                           acting.front()->details.profile->armour};
    int best_shot = 0;
    for (const auto& enemy : outlook_.enemies()) {
      if (enemy.bases.empty() || !outlook_.sight().clear(square, enemy.at)) continue;
      if (outlook_.sight().makes_out(enemy.at, square)) worth -= firepower(enemy.bases, enemy.at, ourselves) / 5;
      if (outlook_.sight().makes_out(square, enemy.at)) {
        best_shot = std::max(best_shot, firepower(acting, square, outlook_.target(enemy)));
      }
    }
    return worth + best_shot / 2;
  }

  // Each action is weighed by its worth for two points.
  void weigh_actions(Best& best) {
    const int points = outlook_.motivation()->points;
    for (const auto& enemy : outlook_.enemies()) {
      if (enemy.bases.empty()) continue;
      const int shot = firepower(outlook_.acting(), here(), outlook_.target(enemy));
      if (shot > 0 && order_shot(outlook_, {}, enemy.at)) {
        best.consider(shot + (setting_.is_objective(enemy.at) ? 15 : 0), "shoot " + cell_name(enemy.at));
      }
      if (points >= tables_.assault_cost && order_assault(outlook_, enemy.at)) {
        best.consider(worth_of_assault(enemy) / 2, "assault " + cell_name(enemy.at));
      }
    }
    if (setting_.night == Night::advanced && points >= tables_.flare_cost) {
      for (const Point square : suspects()) {
        if (order_flare(outlook_, square)) best.consider(worth_of_light(square) / 2, "flare " + cell_name(square));
      }
    }
    const Point aim = goal();
    if (aim == here()) return;
    const Routes routes(outlook_, outlook_.acting(), here(), points);
    const int staying = worth_of_standing(here(), aim);
    for (const Point square : routes.reached()) {
      const int gain = worth_of_standing(square, aim) - staying;
      if (gain <= 0) continue;
      const int haste = outlook_.side() == attacker ? 3 : 2;
      best.consider(gain * haste / std::max(2, *routes.cost(square)) + gain / 8 + random_.below(8),
                    "move to " + cell_name(square));
    }
  }

  // The surest squares go first, since a failure stops a whole platoon. Of those, mortars light the way, and then the
  // foremost make room.
  void weigh_motivations(Best& best) const {
    const Point back = setting_.side(outlook_.side()).rearward;
    for (const auto& stack : outlook_.friends()) {
      if (!stack.ready()) continue;
      const bool battery = std::ranges::count(stack.bases, Kind::medium_mortar, kind_of) > 0;
      best.consider(1000 + (battery ? 50 : 0) - 100 * outlook_.motivating(stack).needs - stack.at.x * back.x -
                        stack.at.y * back.y,
                    "motivate " + cell_name(stack.at));
    }
  }

  const Outlook& outlook_;
  const Setting& setting_;
  const Tables& tables_;
  Random& random_;
};

}  // namespace

std::string advise(const Setting& setting, const Known& known, Random& random) {
  if (known.progress.deploying()) return "deploy auto";
  const Outlook outlook(setting, known);
  return Commander(outlook, random).next_order();
}

}  // namespace starshell::company
