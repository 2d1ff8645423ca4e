// What the `hard` computer player expects of a walk, a blow or a Spot.
#include <utility>

#include "night/actions.hpp"
#include "night/prospects.hpp"
#include "night/weights.hpp"

namespace starshell::night {

int Prospects::chance_of_light(Segment leg, bool carcass) const {
  const auto crosses = [&](const Pool& pool) {
    return within(pool.at, leg, pool.radius) &&
           std::ranges::any_of(strides_along(leg, stride), [&](Point point) { return outlook_.shines(pool, point); });
  };
  if (!carcass) return std::ranges::any_of(lamps_, crosses) ? weight::seen_in_light : 0;
  const auto burns = [&](const Carcass& shell) { return crosses(outlook_.pool_of(shell)); };
  return std::ranges::any_of(outlook_.scene().carcasses, burns) ? 100 : 0;
}

// What it is worth to have come so far, whatever the enemy does.
int Prospects::ground_at(Point place) const {
  const Length remaining = aim_.remaining(outlook_.setting(), place);
  return holding_at(place) - cost_of_distance(remaining > Length{} ? remaining + door_delay_ : remaining);
}

Point Prospects::halt_for(const Suspect& marker, std::span<const Point> path) const {
  for (std::size_t end = 1; end < path.size(); ++end) {
    for (const Point at : strides_along({path[end - 1], path[end]}, stride * 2)) {
      if (within(at, marker.at, night_.spot_radius) && outlook_.sight(at, marker.at)) return at;
    }
  }
  return path.back();
}

Encounter Prospects::along(std::span<const Point> path, bool charging) const {
  Encounter met;
  int halted = 0;  // the chance that an earlier marker was real
  for (const auto& enemy : neighbours_) {
    bool near = false;
    bool touches = false;
    for (std::size_t end = 1; end < path.size(); ++end) {
      const Segment leg{path[end - 1], path[end]};
      if (!within(enemy.at, leg, night_.spot_radius)) continue;
      if (!outlook_.sight(enemy.at, leg.to) && !outlook_.sight(enemy.at, nearest_point(leg, enemy.at))) continue;
      near = true;
      touches = touches || within(enemy.at, leg, night_.contact);
    }
    if (!near) continue;
    met.found = either(met.found, enemy.real);
    if (touches) met.found_evading = either(met.found_evading, enemy.real);
    if (enemy.spotted()) continue;
    if (!real_) {
      met.gain += weight::probing * std::min(enemy.real, 100 - enemy.real) / 50 * (100 - halted) / 100;
      halted = either(halted, enemy.real);
      continue;
    }
    const int turned_over = touches ? 100 : 100 - enemy.evading;
    met.gain += blend(enemy.real, enemy.unmasking, weight::unmasking_false) * turned_over * (100 - halted) / 10'000;
    if (charging) continue;  // nothing that he finds stops him
    if (enemy.evading < 100 && turns_left_ <= weight::endgame) {
      const int lost = ground_at(path.back()) - ground_at(halt_for(enemy, path));
      met.shortfall += lost * enemy.real / 100 * (100 - enemy.evading) / 100 * (100 - halted) / 100;
    }
    halted = either(halted, enemy.real * turned_over / 100);
  }
  for (std::size_t end = 1; end < path.size() && !piece_.details.spotted; ++end) {
    const Segment leg{path[end - 1], path[end]};
    met.found_evading = either(met.found_evading, chance_of_light(leg, true));
    met.found = either(std::max(met.found, met.found_evading), chance_of_light(leg, false));
  }
  const int share = charging                 ? weight::charge_flushing
                    : piece_.details.spotted ? weight::open_flushing
                                             : weight::flushing;
  met.gain = met.gain * share / (last_word_ ? 200 : 100);
  return met;
}

int Prospects::shot_at(const Suspect& enemy) const {
  return chance_to_hit(outlook_, piece_, *enemy.piece) * harm_to(enemy) / 100;
}

int Prospects::melee_with(const Suspect& enemy, bool charging) const {
  int edge = prowess(night_, piece_.details) - prowess(night_, enemy.piece->details);
  if (charging) {
    edge += (piece_.details.spotted ? 0 : night_.surprise_bonus) +
            (enemy.spotted() ? night_.charge_bonus : -night_.surprise_bonus);
  }
  const int at_risk = own_harm_ * weight::melee_risk / 100 + holding_at(*piece_.at) / 4;
  return gain_from_melee(edge, harm_to(enemy), at_risk) * enemy.real / 100;
}

std::pair<int, Point> Prospects::charge_at(const Neighbour& target, Point to) const {
  const Segment run{*piece_.at, to};
  std::vector<const Neighbour*> in_the_way;
  for (const auto& other : neighbours_) {
    if (&other != &target && other.shown() && within(other.at, run, night_.contact)) in_the_way.push_back(&other);
  }
  int gain = 0;
  int unchecked = 100;  // the chance that he has got so far
  for (const Point at : in_the_way.empty() ? std::vector<Point>{} : strides_along({run.from, target.at}, stride)) {
    if (at == to || within(at, target.at, night_.contact)) break;
    for (auto& other : in_the_way) {
      if (other == nullptr || !outlook_.in_contact(at, other->at)) continue;
      gain += melee_with(*other, true) * unchecked / 100;
      if (other->spotted()) return {gain, at};
      unchecked = unchecked * (100 - std::exchange(other, nullptr)->real) / 100;
    }
  }
  return {gain + melee_with(target, true) * unchecked / 100, to};
}

int Prospects::spotting(const Neighbour& marker) const {
  int if_real = real_ ? marker.unmasking : weight::unmasking;
  for (const auto& other : neighbours_) {
    if (&other == &marker || other.spotted() || !within(other.at, marker.at, night_.spot_radius)) continue;
    if_real += blend(other.real, weight::unmasking, weight::unmasking_false) * (100 - other.evading) / 100;
  }
  const int chance =
      chance_to_spot(night_, distance(*piece_.at, marker.at), aptitude_for(Trial::spot, night_, piece_.details));
  return blend(marker.real, if_real, weight::unmasking_false) * chance * (100 - marker.evading) / 10'000 *
         weight::spotting / 100;
}

}  // namespace starshell::night
