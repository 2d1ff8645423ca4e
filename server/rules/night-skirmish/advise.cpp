// The `easy` computer player. Whether and where a marker moves never depends on what it hides, so its moves give
// nothing away.
#include "engine/random.hpp"
#include "night/actions.hpp"
#include "night/contests.hpp"
#include "night/paths.hpp"
#include "night/routes.hpp"
#include "night/tactics.hpp"

namespace starshell::night {
namespace {

using Advice = std::optional<std::string>;

// Chances in 100 that make a shot worth taking.
constexpr int worth_a_shot = 10;
constexpr int worth_being_seen = 25;
constexpr int better_than_a_charge = 45;

constexpr Length near_the_enemy{300};
constexpr Length picket_line{320};  // from an objective that friends are holding
constexpr int garrison = 3;         // markers that are enough to hold one

class Commander {
 public:
  Commander(const Outlook& outlook, const Opponent& opponent, Random& random)
      : outlook_(outlook),
        opponent_(opponent),
        night_(outlook.night()),
        random_(random),
        turns_left_(outlook.turns_left()) {}

  std::string next_order() {
    if (auto order = carcass()) return *order;
    for (const auto* piece : outlook_.friends()) {
      if (auto order = piece->ready && piece->details.figure != nullptr ? attack(*piece) : Advice{}) return *order;
    }
    for (const auto* piece : outlook_.friends()) {
      if (auto order = piece->ready ? manoeuvre(*piece) : Advice{}) return *order;
    }
    return "end";
  }

 private:
  // Advice has no memory, so a choice that must hold for a whole turn is drawn from what cannot change within it.
  Random whim(const Shown& piece) const {
    return Random(std::uint64_t{outlook_.progress().go} << 48 ^ static_cast<std::uint64_t>(piece.at->x) << 32 ^
                  static_cast<std::uint64_t>(piece.at->y) << 16 ^ static_cast<std::uint64_t>(piece.details.number));
  }

  const Objective* objective_held_by(const Shown& piece) const {
    const auto& all = outlook_.setting().objectives;
    const auto found =
        std::ranges::find_if(all, [&](const Objective& place) { return within(*piece.at, place.at, place.radius); });
    return found == all.end() ? nullptr : &*found;
  }

  static int count_within(std::span<const Shown* const> pieces, Point point, Length radius) {
    return static_cast<int>(
        std::ranges::count_if(pieces, [&](const Shown* piece) { return within(*piece->at, point, radius); }));
  }

  // At the thickest crowd of enemy markers that friends could shoot at and would not be lit with.
  Advice carcass() const {
    if (!opponent_.may("carcass") || !fire_carcass(outlook_, {})) return {};
    const Shown* best = nullptr;
    int most = turns_left_ > 2 ? 2 : 0;
    for (const auto* enemy : outlook_.enemies()) {
      if (enemy->details.spotted || count_within(outlook_.friends(), *enemy->at, night_.carcass_radius * 2) > 0 ||
          count_within(outlook_.friends(), *enemy->at, near_the_enemy) == 0) {
        continue;
      }
      if (const int crowd = count_within(outlook_.enemies(), *enemy->at, night_.carcass_radius * 2); crowd > most) {
        best = enemy;
        most = crowd;
      }
    }
    return best == nullptr ? Advice{} : "carcass at " + outlook_.text(*best->at);
  }

  // What the piece would add to its die in a melee, less what the enemy would.
  int edge_over(const Shown& piece, const Shown& enemy) const {
    const auto worth = [&](const Details& man) {
      return aptitude_for(Trial::melee, night_, man) + (man.spotted ? 0 : night_.surprise_bonus) -
             (man.wound == Wound::heavy ? night_.wounded_melee_penalty : 0);
    };
    return worth(piece.details) + (enemy.details.spotted ? night_.charge_bonus : 0) - worth(enemy.details);
  }

  Advice attack(const Shown& piece) const {
    const Shown* mark = nullptr;
    int best_chance = 0;
    const Shown* prey = nullptr;
    int best_edge = 0;
    const Objective* post = objective_held_by(piece);
    const Length reach = charge_reach(outlook_, piece);
    for (const auto* enemy : outlook_.spotted_enemies()) {
      if (piece.details.secrets->loaded && opponent_.may("shoot") && shoot(outlook_, piece, *enemy)) {
        if (const int chance = chance_to_hit(outlook_, piece, *enemy); chance > best_chance) {
          mark = enemy;
          best_chance = chance;
        }
      }
      // Late in the game, nobody is drawn off an objective, and an enemy on one is worth an even fight.
      const bool on_objective = objective_held_by(*enemy) != nullptr;
      if (!within(*piece.at, *enemy->at, reach) || (post != nullptr && !on_objective && turns_left_ < 2)) continue;
      const int edge = edge_over(piece, *enemy) + (on_objective && turns_left_ < 3 ? 2 : 0);
      if (edge > best_edge && opponent_.may("charge") && charge(outlook_, piece, *enemy)) {
        prey = enemy;
        best_edge = edge;
      }
    }
    if (best_chance >= better_than_a_charge && best_edge < night_.surprise_bonus) return against("shoot", *mark, piece);
    if (const auto* enemy = outlook_.enemy_touching(*piece.at)) {
      const bool outmatched = edge_over(piece, *enemy) - night_.charge_bonus < 0;
      if (mark != nullptr && (outmatched || !opponent_.may("fight"))) return against("shoot", *mark, piece);
      return opponent_.may("fight") ? against("fight", *enemy, piece) : Advice{};
    }
    const bool worth_shooting =
        best_chance >= (piece.details.spotted || turns_left_ == 0 ? worth_a_shot : worth_being_seen);
    if (prey != nullptr && (best_edge > 1 || !worth_shooting)) return against("charge", *prey, piece);
    return worth_shooting ? against("shoot", *mark, piece) : Advice{};
  }

  // The objective that is worth most for the walk. Pieces differ a little, so that they spread over several.
  std::size_t objective_for(const Shown& piece) const {
    const auto& all = outlook_.setting().objectives;
    Random taste(static_cast<std::uint64_t>(piece.details.number));
    std::pair<int, std::size_t> best{-1, 0};
    for (std::size_t i = 0; i < all.size(); ++i) {
      const int appeal = (all[i].points + 1) * taste.between(50, 150) * 100 / (distance(*piece.at, all[i].at).mm + 300);
      best = std::max(best, {appeal, i});
    }
    return best.second;
  }

  // With no objective: the nearest enemy or mark, or else somewhere new every few turns.
  Point quarry_for(const Shown& piece) const {
    const Shown* nearest = nullptr;
    const auto remoteness = [&](const Shown& other) {
      return std::pair(other.last_seen.has_value(), distance_squared(*piece.at, *other.at));
    };
    for (const auto& other : outlook_.known().pieces) {
      if (other.details.side == outlook_.side() ||
          (other.last_seen && within(*piece.at, *other.at, night_.spot_radius)))
        continue;
      if (nearest == nullptr || remoteness(other) < remoteness(*nearest)) nearest = &other;
    }
    if (nearest != nullptr) return *nearest->at;
    Random stage(static_cast<std::uint64_t>(outlook_.progress().turn / 4));
    const Point corner = outlook_.ground().far_corner();
    return {stage.between(corner.x / 4, corner.x * 3 / 4), stage.between(corner.y / 4, corner.y * 3 / 4)};
  }

  Advice manoeuvre(const Shown& piece) {
    const Setting& setting = outlook_.setting();
    const Objective* goal = nullptr;
    Route route;
    if (setting.objectives.empty()) {
      route = setting.routes->to_place(setting, *piece.at, quarry_for(piece));
    } else {
      const std::size_t objective = objective_for(piece);
      goal = &setting.objectives[objective];
      if (within(*piece.at, goal->at, goal->radius)) return stand(piece);
      route = setting.routes->to_objective(setting, *piece.at, objective);
    }

    // Two turns are kept in hand for a door and a fight.
    const auto time_for = [&](Pace pace, int more) {
      return goal == nullptr || route.length.mm / night_.reach(pace).mm + 2 + more <= turns_left_;
    };
    const bool unhurried = time_for(top_pace(outlook_, piece, false), 1);
    const bool enemy_near = count_within(outlook_.enemies(), *piece.at, near_the_enemy) > 0;
    if (unhurried) {
      const bool on_picket = goal != nullptr && within(*piece.at, goal->at, picket_line) &&
                             count_within(outlook_.friends(), goal->at, goal->radius) >= garrison &&
                             count_within(outlook_.enemies(), goal->at, goal->radius) == 0;
      const bool reloads = piece.details.spotted && can_reload(piece);
      if (on_picket || reloads || (enemy_near && whim(piece).percent(25))) return stand(piece);
    }
    const bool sneaks =
        enemy_near && time_for(Pace::slow_march, 0) && opponent_.may("sneak") && may_sneak(outlook_, piece);
    if (auto order = sneaks || opponent_.may("move") ? advance(piece, route, sneaks) : Advice{}) return order;
    return stand(piece);
  }

  bool can_reload(const Shown& piece) const {
    return piece.details.figure != nullptr && !piece.details.secrets->loaded && opponent_.may("reload") &&
           reload(outlook_, piece);
  }

  // Something useful to do without moving. None of it shows unless it finds the enemy.
  Advice stand(const Shown& piece) {
    const Secrets& own = *piece.details.secrets;
    if (turns_left_ == 0 && own.hiding && opponent_.may("move") && objective_held_by(piece) != nullptr) {
      if (auto order = stir(piece)) return order;
    }
    if (can_reload(piece)) return "reload " + label_of(piece);
    // Hiding changes how a marker moves afterwards, so real and false must be equally given to it.
    const bool inclined = whim(piece).next() >> 63 == 0 && opponent_.may("hide");
    if (inclined && !own.hiding && turns_left_ > 1 && outlook_.hiding_place(*piece.at) && hide(outlook_, piece)) {
      return "hide " + label_of(piece);
    }
    if (piece.details.figure != nullptr && opponent_.may("spot")) {
      const Shown* nearest = nullptr;
      for (const auto* enemy : outlook_.enemies()) {
        if (enemy->details.spotted) continue;
        if (nearest != nullptr && distance_squared(*piece.at, *enemy->at) >= distance_squared(*piece.at, *nearest->at))
          continue;
        const Test test = spot_test(night_, piece.details, distance(*piece.at, *enemy->at));
        if (test.target - total_of(test.modifiers) < 10 && outlook_.sight(*piece.at, *enemy->at)) nearest = enemy;
      }
      if (nearest != nullptr) return against("spot", *nearest, piece);
    }
    return {};
  }

  // A hiding figure holds nothing, so it must move at the last.
  Advice stir(const Shown& piece) const {
    const Objective& post = *objective_held_by(piece);
    for (int bearing = 0; bearing < 360; bearing += 45) {
      const Point to = point_along({*piece.at, *piece.at + heading(bearing)}, {10});
      if (within(to, post.at, post.radius) && !snag_on(outlook_, piece, std::array{*piece.at, to}, Pace::slow_march)) {
        return fmt::format("move {} to {}", label_of(piece), outlook_.text(to));
      }
    }
    return {};
  }

  bool crosses_light(Segment leg) const {
    return std::ranges::any_of(strides_along(leg, {20}), [&](Point at) { return outlook_.lit(at); });
  }

  // It soon burns out, so a marker waits for it while there is time.
  bool walks_into_a_carcass(const Shown& piece, std::span<const Point> path) const {
    if (piece.details.spotted || turns_left_ < 4 || outlook_.scene().carcasses.empty()) return false;
    const auto lit = [&](Point at) { return outlook_.under_carcass(at); };
    for (std::size_t end = 1; end < path.size(); ++end) {
      if (std::ranges::any_of(strides_along({path[end - 1], path[end]}, stride), lit)) return true;
    }
    return false;
  }

  // As far along the route as one move goes, opening any door that is in the way.
  Advice advance(const Shown& piece, Route route, bool sneaks) {
    const Point from = *piece.at;
    const Doors& open = outlook_.scene().open;
    const bool creeps = sneaks || (piece.details.secrets->evading && turns_left_ > 2);
    const Pace pace = top_pace(outlook_, piece, creeps);
    std::size_t reached = 0;
    std::size_t in_view = 0;  // how many points can be made for directly
    for (Point last = from; reached < route.points.size() && within(from, route.points[reached], night_.reach(pace));
         ++reached) {
      if (const auto* barrier = outlook_.ground().barrier({last, route.points[reached]}, open)) {
        for (std::size_t door = 0; door < open.size(); ++door) {
          if (&outlook_.ground().door(door) == barrier && opponent_.may("open") && outlook_.at_door(from, door)) {
            return fmt::format("open {} with {}", barrier->name, label_of(piece));
          }
        }
        // Beside the door, if the last point of the grid is too far from it.
        const Segment leg{last, route.points[reached]};
        if (const auto way = path_to_barrier(leg)) route.points[reached++] = *way;
        break;
      }
      last = route.points[reached];
      const bool direct = outlook_.ground().obstacle({from, last}, open) == nullptr &&
                          (outlook_.lit(last) || !crosses_light({from, last}));
      if (direct && in_view == reached) ++in_view;
    }

    for (auto end = reached; end > 0; --end) {
      const Point aim = route.points[end - 1];
      for (int tries = 0; tries < 4; ++tries) {
        const int spread = tries == 0 && end == reached ? 0 : 30;
        const Point to = aim + Point{random_.between(-spread, spread), random_.between(-spread, spread)};
        if (outlook_.ground().obstacle({aim, to}, open) != nullptr || (outlook_.lit(to) && !outlook_.lit(aim)))
          continue;
        std::vector path{from, to};
        if (end > in_view && in_view > 0) path.insert(path.begin() + 1, route.points[in_view - 1]);
        path.erase(std::unique(path.begin(), path.end()), path.end());
        if (snag_on(outlook_, piece, path, pace) || walks_into_a_carcass(piece, path)) continue;
        return fmt::format("{} {} to {}{}", sneaks ? "sneak" : "move", label_of(piece), outlook_.text(to),
                           path.size() > 2 ? " via " + outlook_.text(path[1]) : "");
      }
    }
    return {};
  }

  // The last stride of a leg before the barrier that it meets.
  std::optional<Point> path_to_barrier(Segment leg) const {
    std::optional<Point> last;
    for (const auto at : strides_along(leg, stride)) {
      if (outlook_.ground().barrier({leg.from, at}, outlook_.scene().open) != nullptr) break;
      last = at;
    }
    return last;
  }

  const Outlook& outlook_;
  const Opponent& opponent_;
  const Conditions& night_;
  Random& random_;
  int turns_left_;  // after this one
};

}  // namespace

std::string advise(const Setting& setting, const Known& known, Random& random, const Opponent& opponent) {
  const Outlook outlook(setting, known);
  const bool hard = opponent.level == Level::hard && !(setting.lesson && outlook.side() != side_at(0));
  if (known.progress.deploying()) return hard ? next_posting(outlook, random) : "deploy auto";
  return hard ? best_order(outlook, opponent, random) : Commander(outlook, opponent, random).next_order();
}

}  // namespace starshell::night
