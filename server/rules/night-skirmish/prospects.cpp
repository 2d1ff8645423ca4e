#include "night/prospects.hpp"

#include <utility>

#include "night/weights.hpp"

namespace starshell::night {
namespace {

constexpr std::size_t most_neighbours = 10;
constexpr Length neighbourhood{700};
constexpr Length good_range{300};
constexpr int most_supporters = 4;

bool is_barred(const Outlook& outlook, Point from, const Route& route) {
  if (outlook.ground().door_count() == 0) return false;
  for (const Point next : route.points) {
    if (outlook.ground().barrier({std::exchange(from, next), next}, outlook.scene().open) != nullptr) return true;
  }
  return false;
}

}  // namespace

int worth_of_unmasking(const Outlook& outlook, const Suspect& suspect, const Shown* busy) {
  const Conditions& night = outlook.night();
  int follow_up = 0;
  for (const auto* own : outlook.friends()) {
    if (own == busy || !own->ready || own->details.figure == nullptr) continue;
    if (!own->details.spotted && within(*own->at, suspect.at, reach_of_a_charge(night, own->details)) &&
        outlook.ground().obstacle({*own->at, suspect.at}, outlook.scene().open) == nullptr) {
      return weight::unmasking + weight::pounce;
    }
    if (follow_up == 0 && own->details.secrets->loaded && within(*own->at, suspect.at, good_range) &&
        outlook.sight(*own->at, suspect.at)) {
      follow_up = weight::volley;
    }
  }
  return weight::unmasking + follow_up;
}

Prospects::Prospects(const Outlook& outlook, std::span<const Suspect> suspects, const Shown& piece, Aim aim)
    : outlook_(outlook),
      night_(outlook.night()),
      piece_(piece),
      aim_(std::move(aim)),
      real_(piece.details.figure != nullptr),
      turns_left_(outlook.turns_left()),
      stakes_(outlook, suspects),
      last_turn_(stakes_.last_turn()),
      last_word_(last_turn_ && !outlook.progress().after(outlook.side())),
      own_harm_(stakes_.harm_to_own(piece.details)),
      remaining_(aim_.remaining(outlook.setting(), *piece.at)),
      route_(outlook.setting().routes->descend(outlook.setting(), *aim_.slope, *piece.at)) {
  const Point here = *piece.at;
  men_on_aim_ = men_near(suspects, aim_.at, aim_.radius);
  opposed_ = men_near(suspects, aim_.at, aim_.radius + night_.spot_radius) >= 100;
  if (remaining_ > Length{} && is_barred(outlook, here, route_))
    door_delay_ = {night_.reach(night_.top_pace).mm * weight::door / 10};
  for (const auto& suspect : suspects) {
    if (within(suspect.at, here, neighbourhood)) neighbours_.push_back({suspect});
  }
  std::ranges::sort(neighbours_, {}, [&](const Neighbour& enemy) {
    return std::pair(distance_squared(enemy.at, here), enemy.piece->id);
  });
  neighbours_.resize(std::min(neighbours_.size(), most_neighbours));
  for (auto& enemy : neighbours_) size_up(enemy);
  const auto& lamps = outlook.setting().lamps;
  for (std::size_t i = 0; i < lamps.size(); ++i) {
    const Pool& pool = lamps[i].pool;
    if (outlook.scene().burning[i] && within(pool.at, here, pool.radius + night_.reach(Pace::at_the_double)))
      lamps_.push_back(pool);
  }
  // A false marker keeps by the nearest leader, as a man would.
  for (const auto* own : outlook.friends()) {
    if (!own->details.leads || (real_ && own->details.secrets->section != piece.details.secrets->section)) continue;
    if (leader_ == nullptr || distance_squared(*own->at, here) < distance_squared(*leader_->at, here)) leader_ = own;
  }
}

void Prospects::size_up(Neighbour& enemy) const {
  if (real_ && !enemy.spotted()) enemy.unmasking = worth_of_unmasking(outlook_, enemy, &piece_);
  const Length to_go = std::min(distance(enemy.at, aim_.at) - aim_.radius, night_.reach(night_.top_pace));
  enemy.bound_for = to_go > Length{} ? point_along({enemy.at, aim_.at}, to_go) : enemy.at;
  int distraction = 0;
  enemy.screen.fill({max_coordinate});
  for (const auto* own : outlook_.friends()) {
    if (own == &piece_ || !within(*own->at, enemy.at, neighbourhood)) continue;
    const Length range = distance(*own->at, enemy.at);
    const bool man = own->details.figure != nullptr;
    if (man && range <= good_range) distraction += own->details.spotted ? weight::shared_danger : weight::company;
    if (own->details.spotted) {
      enemy.pinned = enemy.pinned || outlook_.in_contact(*own->at, enemy.at);
      if (real_ && range <= good_range && outlook_.sight(*own->at, enemy.at))
        enemy.other_threat = std::max(enemy.other_threat, threat_from(enemy, own->details, *own->at, range, false));
      if (range <= (enemy.prey ? distance(*enemy.prey, enemy.at) : reach_of_a_charge(night_, enemy.piece->details)))
        enemy.prey = own->at;
      continue;
    }
    if (man) enemy.nearest_man = std::min(enemy.nearest_man, range);
    enemy.screen.back() = std::min(enemy.screen.back(), range);
    std::ranges::sort(enemy.screen);
  }
  enemy.attention = 10'000 / (100 + distraction);
}

int Prospects::harm_to(const Suspect& enemy) const {
  if (turns_left_ > 2 || !within(enemy.at, aim_.at, aim_.radius)) return stakes_.harm_to(enemy.piece->details, 0);
  // His death clears the ground only if he is alone on it.
  const int others = std::max(men_on_aim_ - enemy.real, 0);
  return stakes_.harm_to(enemy.piece->details, std::min(aim_.points, 10) * weight::clearing * 200 / (200 + others));
}

// Quicker than the true figure, and good for a man who is still a marker too.
int Prospects::rough_chance_to_hit(const Details& shooter, Length range, bool lit, bool cover) const {
  const Weapon& weapon =
      shooter.figure != nullptr ? outlook_.weapon(*shooter.figure) : outlook_.setting().tables.weapons.front();
  const auto band = std::ranges::find_if(weapon.bands, [&](const Weapon::Band& one) { return range <= one.range; });
  if (band == weapon.bands.end()) return 0;
  return std::clamp(band->chance + aptitude_for(Trial::shoot, night_, shooter) - (lit ? 0 : night_.shooting_penalty) -
                        (cover ? night_.cover_penalty : 0) -
                        (shooter.wound == Wound::heavy ? night_.wounded_shooting_penalty : 0),
                    night_.lowest_chance, night_.highest_chance);
}

// The better of his shot and his charge, at a spotted man in his line of sight.
int Prospects::threat_from(const Neighbour& enemy, const Details& victim, Point place, Length range, bool lit) const {
  const int harm = &victim == &piece_.details ? own_harm_ : stakes_.harm_of_a_hit(victim.wound, 0);
  const Details& he = enemy.piece->details;
  const bool cover = range <= good_range && outlook_.has_cover(place, enemy.at);
  const int shot =
      rough_chance_to_hit(he, range, lit, cover) * (he.spotted ? weight::still_loaded : 100) * harm / 10'000;
  const Length reach = reach_of_a_charge(night_, he);
  if (range > reach || outlook_.ground().obstacle({enemy.at, place}, outlook_.scene().open) != nullptr ||
      outlook_.cost(std::array{enemy.at, place}) > reach + night_.contact) {
    return shot;
  }
  const int edge = prowess(night_, he) - prowess(night_, victim) + (he.spotted ? 0 : night_.surprise_bonus) +
                   (range > night_.contact ? night_.charge_bonus : 0);
  return std::max(shot, gain_from_melee(edge, harm, stakes_.harm_of_a_hit(he.wound, 0)));
}

// He strikes only once, so another target matters little if he has as good a one already, or has his hands full.
int Prospects::added_threat(const Neighbour& enemy, Point place, Length range, bool lit) const {
  int threat = threat_from(enemy, piece_.details, place, range, lit);
  threat -= std::min(threat, enemy.other_threat) * weight::overlap / 100;
  if (enemy.pinned && range > night_.contact) threat = threat * weight::pinned / 100;
  return threat * enemy.real * enemy.attention / 10'000;
}

Prospects::Exposure Prospects::exposure_at(Point place) const {
  Exposure exposure;
  const bool lit = outlook_.under_carcass(place) ||
                   std::ranges::any_of(lamps_, [&](const Pool& pool) { return outlook_.shines(pool, place); });
  const Length walk = night_.reach(night_.top_pace) + night_.spot_radius;
  const Length own_reach = reach_of_a_charge(night_, piece_.details);
  const int skill = aptitude_for(Trial::spot, night_, piece_.details);
  int stumbled_on = 0;
  const bool loaded = !real_ || piece_.details.secrets->loaded;
  for (const auto& enemy : neighbours_) {
    const Length range = distance(enemy.at, place);
    const bool sight = outlook_.sight(enemy.at, place);
    int found =
        range > walk ? 0 : (enemy.spotted() ? weight::found_by_figure : weight::found_by_marker) / (sight ? 1 : 3);
    if (sight) {
      found = either(found, chance_to_spot(night_, range, 0) * weight::attention / 100);
      if (enemy.bound_for != enemy.at && within(place, Segment{enemy.at, enemy.bound_for}, night_.spot_radius))
        stumbled_on = either(stumbled_on, weight::found_in_passing * enemy.real / 100);
      if (enemy.prey && within(place, Segment{enemy.at, *enemy.prey}, night_.spot_radius))
        stumbled_on = either(stumbled_on, weight::found_in_a_rush * enemy.real / 100);
      if (real_) exposure.harm += added_threat(enemy, place, range, lit);
      exposure.watched = exposure.watched || (enemy.spotted() && range <= night_.glimpse_range);
      if (!enemy.spotted()) {
        const int look = chance_to_spot(night_, range, skill) * enemy.real * (100 - enemy.evading) / 10'000;
        exposure.vantage = std::max(exposure.vantage, look * weight::vantage / 100);
      } else if (real_ && range <= own_reach) {
        const int edge = prowess(night_, piece_.details) - prowess(night_, enemy.piece->details) + night_.charge_bonus;
        exposure.blow =
            std::max(exposure.blow, gain_from_melee(edge, harm_to(enemy), own_harm_) * weight::pursuit / 100);
      }
      const int prey = enemy.real * (enemy.spotted() ? 100 : weight::unproved_prey) / 100;
      const int nearness = range <= own_reach ? 100 : std::max(60 - (range - own_reach).mm * 60 / weight::scent, 0);
      exposure.ambush = std::max(exposure.ambush, weight::ambush * prey * nearness / 10'000);
      if (!real_ && range < enemy.nearest_man && enemy.nearest_man < neighbourhood && &enemy == neighbours_.data())
        exposure.screening = weight::screening;
      if (loaded) {
        const int chance = rough_chance_to_hit(piece_.details, range, false, false);
        exposure.blow = std::max(exposure.blow, chance * own_harm_ / 100 * prey * weight::field_of_fire / 10'000);
      }
    }
    const auto nearer = static_cast<int>(std::ranges::lower_bound(enemy.screen, range) - enemy.screen.begin());
    exposure.found = either(exposure.found, found * enemy.real / (100 + nearer * weight::screen));
  }
  exposure.found = either(exposure.found, stumbled_on);
  if (lit) exposure.found = either(exposure.found, weight::seen_in_light);
  // He can be killed only once.
  exposure.harm = exposure.harm * 1500 / (1500 + exposure.harm) * weight::caution / 100;
  return exposure;
}

int Prospects::cost_of_distance(Length remaining) const {
  if (last_turn_) return 0;
  const int pace = night_.reach(piece_.details.wound == Wound::heavy ? Pace::slow_march : night_.top_pace).mm;
  const auto beyond = [&](int tenths_of_a_turn, int at_least) {
    return std::max(remaining.mm - std::max(tenths_of_a_turn * pace * 85 / 1000, at_least), 0);
  };
  int cost = std::max(remaining.mm - weight::picket, 0) * weight::drift;
  if (aim_.points == 0) {
    // With nothing to hold, only kills win, so a side that is not ahead must go and get them.
    if (!stakes_.ahead_on_kills())
      cost += beyond(std::min(turns_left_ * 10 - 2 * weight::reserve, 20), 0) * weight::hurry;
  } else if (remaining_.mm <= pace * (turns_left_ + 3)) {
    const int reserve = weight::reserve + (real_ ? 0 : weight::false_lead);
    const int urge = beyond(turns_left_ * 10 - reserve, opposed_ ? weight::stand_off : 0) * weight::hurry +
                     beyond(turns_left_ * 10 - weight::margin, 0) * weight::haste;
    const int share = !real_ || aim_.first                   ? 100
                      : piece_.details.wound == Wound::heavy ? weight::lame
                                                             : weight::followers;
    cost += urge / 100 * share;
  }
  return cost / 100;
}

int Prospects::worth_of_getting_nearer(Length by) const {
  return cost_of_distance(remaining_ + door_delay_) -
         cost_of_distance(std::max(remaining_ - by, Length{}) + door_delay_);
}

int Prospects::worth_of_opening_the_door() const {
  return cost_of_distance(remaining_ + door_delay_) - cost_of_distance(remaining_);
}

// What it costs to be so near friends that one Spot or carcass finds all, or so far that neither help nor orders reach.
int Prospects::company_at(Point place, int found) const {
  const int crowding = weight::crowding + weight::bunching * found / 100;
  int cost = 0;
  int supporters = 0;
  for (const auto* own : outlook_.friends()) {
    if (own == &piece_) continue;
    const int men = (real_ ? 1 : 0) + (own->details.figure != nullptr ? 1 : 0);
    if (own->details.figure != nullptr && within(*own->at, place, reach_of_a_charge(night_, own->details)))
      ++supporters;
    const bool close = within(*own->at, place, night_.spot_radius);
    if (!piece_.details.spotted && !own->details.spotted) {
      if (close) cost += men == 2 ? crowding : crowding / 3;
      // A crowd of false markers is welcome to the enemy's shells.
      if (within(*own->at, place, night_.carcass_radius * 2)) cost += weight::shell_bait * (men == 0 ? -1 : men);
    } else if (close && men == 2 && piece_.details.spotted != own->details.spotted) {
      cost += weight::drawing_fire;
    }
    if (within(*own->at, place, night_.command_reach())) continue;
    if (own == leader_) cost += real_ ? weight::straying : weight::straying / 2;
    if (leader_ == &piece_ && own->details.secrets->section == piece_.details.secrets->section)
      cost += weight::straying * 3 / 10;
  }
  return cost - std::min(supporters, most_supporters) * weight::support;
}

int Prospects::holding_at(Point place) const {
  if (!real_ || turns_left_ > 0) return 0;
  int worth = 0;
  for (const auto& objective : outlook_.setting().objectives) {
    if (!within(place, objective.at, objective.radius)) continue;
    const int men = 1 + static_cast<int>(std::ranges::count_if(outlook_.friends(), [&](const Shown* own) {
                      return own != &piece_ && own->details.figure != nullptr && !own->details.secrets->evading &&
                             within(*own->at, objective.at, objective.radius);
                    }));
    worth += last_word_ && men > 1 ? 0 : std::min(objective.points, 20) * weight::holding / (men * men * men);
  }
  return worth;
}

Prospect Prospects::at(Point place) const {
  const int holding = holding_at(place);
  if (last_word_) return {holding, holding, 0};
  const Exposure exposure = exposure_at(place);
  const Length remaining = place == *piece_.at ? remaining_ : aim_.remaining(outlook_.setting(), place);
  int ground = -cost_of_distance(remaining > Length{} ? remaining + door_delay_ : remaining) -
               company_at(place, exposure.found) + (last_turn_ ? 0 : exposure.vantage);
  if (!neighbours_.empty() && outlook_.hiding_place(place)) {
    ground += weight::shelter;
    if (!exposure.watched && turns_left_ > 2) ground += piece_.details.spotted ? weight::going_to_ground : weight::lair;
  }
  const int blow = last_turn_ ? 0 : exposure.blow;
  // A false marker that is taken off has gained no ground.
  const int spotted = real_ ? blow - exposure.harm : std::min(-cost_of_distance(remaining_ + door_delay_) - ground, 0);
  const int secrecy = (real_ ? weight::concealment : weight::decoy) * (turns_left_ <= 1 ? weight::waning : 100) / 100;
  const int hidden = last_turn_ ? 0 : secrecy + std::max(exposure.ambush, blow) + exposure.screening;
  return {ground + holding + spotted, ground + holding + blend(exposure.found, spotted, hidden),
          ground + blend(exposure.found * weight::found_evading / 100, spotted, hidden)};
}

}  // namespace starshell::night
