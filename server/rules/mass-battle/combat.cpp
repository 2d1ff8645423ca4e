// The rounds of a combat: blows, retreats, and what the winners do.
#include <cstdlib>
#include <iterator>
#include <map>

#include "common/text.hpp"
#include "mass/battle.hpp"

namespace starshell::mass {
namespace {

// Friends who are not fighting are pushed along. Empty if anything else is in the way.
std::vector<Body> retreat_of(const Battlefield& field, const Body& unit, int bearing, int centimetres) {
  struct Pushed {
    const Body* body;
    int since;  // the centimetre after which it began to move
  };
  std::vector<Pushed> pushed{{&unit, 0}};
  std::vector<Body> now;
  for (int gone = 1; gone <= centimetres; ++gone) {
    now.clear();
    for (std::size_t i = 0; i < pushed.size(); ++i) {
      const auto [body, since] = pushed[i];
      const Body there = body->moved_to(body->at() + along(bearing, {gone * 10}) - along(bearing, {since * 10}));
      if (!field.land.holds(there.shape) || (!field.is(Arm::foot, there) && field.land.wood_under(there.shape)))
        return {};
      for (const auto& other : field.bodies) {
        if (other.look.rank ||
            std::ranges::count(pushed, other.key, [](const Pushed& one) { return one.body->key; }) > 0 ||
            !overlap(there.shape, other.shape, slack * 2)) {
          continue;
        }
        if (other.look.side != unit.look.side || !field.foes_of(other).empty()) return {};
        pushed.push_back({&other, gone - 1});
      }
      now.push_back(there);
    }
  }
  return now;
}

class Round {
 public:
  Round(Battle& battle, std::size_t unit, SideId attacker)
      : battle_(battle), before_(battle.field()), melee_(melee_around(before_, before_[unit])), attacker_(attacker) {}
  Round(const Round&) = delete;
  Round& operator=(const Round&) = delete;

  // Returns all who took part.
  std::vector<std::size_t> fight() {
    const SideId defender = enemy_of(attacker_);
    const int attack = strike(attacker_);
    const int defence = strike(defender);
    announce(attack, defence);
    std::vector<std::size_t> keys;
    for (const SideId side : {defender, attacker_}) {
      for (const Body* unit : melee_[side].units) {
        keys.push_back(unit->key);
        battle_[unit->key].look.charging = battle_[unit->key].look.pursuing = false;
        battle_.wound(unit->key, hits_[unit->key]);
      }
    }
    if (attack != defence) {
      const SideId winner = attack > defence ? attacker_ : defender;
      retreat(enemy_of(winner), std::abs(attack - defence));
      for (const Body* unit : left_of(winner)) follow_up(*unit);
    }
    battle_.scatter_characters();
    battle_.look_around();
    return keys;
  }

 private:
  int strike(SideId side) {
    int score = melee_[side].support;
    for (const auto& [by, attack] : melee_[side].blows) {
      const int hits = unsaved_hits(battle_.referee.dice(), "attack", attack);
      battle_.referee.tell_with_rolls(both_sides(), News::combat, "{}{} strike {}: {}.",
                                      {piece_at(by), manner_of(before_[by]), piece_at(attack.target),
                                       hits == 0 ? "no hits" : count_of(hits, "hit")});
      hits_[attack.target] += hits;
      score += hits;
    }
    return score;
  }

  std::string manner_of(const Body& unit) const {
    std::vector<std::string> words;
    if (unit.look.charging) words.emplace_back("charging");
    if (unit.look.pursuing) words.emplace_back("pursuing");
    if (struck_in_flank_or_rear(before_, unit)) words.emplace_back("taken in flank or rear");
    if (unit.look.confused) words.emplace_back("confused");
    return words.empty() ? "" : ", " + listing(words, "and") + ",";
  }

  void announce(int attack, int defence) const {
    const SideId winner = attack >= defence ? attacker_ : enemy_of(attacker_);
    const int ours = melee_[winner].support;
    const int theirs = melee_[enemy_of(winner)].support;
    battle_.referee.tell(
        both_sides(), News::combat, "{}, {} to {}{}.",
        {attack == defence ? "The round is drawn" : "The round goes to " + battle_.setting[winner].name,
         std::max(attack, defence), std::min(attack, defence),
         ours + theirs > 0 ? fmt::format(", counting support of {} to {}", ours, theirs) : ""});
  }

  // As they stood when the round began.
  Bodies left_of(SideId side) const {
    Bodies units = melee_[side].units;
    std::erase_if(units, [&](const Body* unit) { return battle_[unit->key].gone; });
    return units;
  }

  // Away from the enemy who struck it hardest.
  int line_of_retreat(const Body& unit) const {
    const Body* foe = before_.foes_of(unit).front();
    int most = 0;
    for (const auto& [by, attack] : melee_[enemy_of(unit.look.side)].blows) {
      if (attack.target != unit.key || attack.dice <= most) continue;
      most = attack.dice;
      foe = &before_[by];
    }
    return away_from(foe->shape, unit.shape);
  }

  void retreat(SideId side, int margin) {
    Bodies waiting = left_of(side);
    if (waiting.empty()) return;
    const auto count = static_cast<int>(waiting.size());
    const int centimetres = (margin + count - 1) / count;
    // One that is blocked only by another loser gets its chance when that one has gone.
    const auto gets_away = [&](const Body* unit) {
      const Battlefield truth = battle_.field();
      const int bearing = line_of_retreat(*unit);
      const auto moved = retreat_of(truth, truth[unit->key], bearing, centimetres);
      if (moved.empty()) return false;
      battle_.move({moved.data(), 1}, Battle::Gait::forced, "retreat");
      if (moved.size() > 1) battle_.move(std::span(moved).subspan(1), Battle::Gait::forced, "make way");
      retreats_[unit->key] = along(bearing, {centimetres * 10});
      return true;
    };
    while (std::erase_if(waiting, gets_away) > 0) {
    }
    for (const Body* unit : waiting) battle_.destroy(unit->key, ", having no room to retreat");
  }

  void follow_up(const Body& was) {
    const Stance stance = battle_[was.key].papers.stance;
    const Battlefield truth = battle_.field();
    const Body& unit = truth[was.key];
    if (stance == Stance::stand || !truth.foes_of(unit).empty()) return;
    const Bodies foes = before_.foes_of(was);
    if (stance == Stance::fall_back) {
      const Arrival arrival =
          go_straight(truth, {&unit, 1}, away_from(foes.front()->shape, was.shape), battle_.rules.fall_back);
      if (arrival.bar == Bar::none) battle_.move(arrival.units, Battle::Gait::forced, "fall back");
      return;
    }
    for (const Body* foe : foes) {
      if (!retreats_.contains(foe->key)) continue;
      const Body& quarry = truth[foe->key];
      Arrival arrival{{unit.moved_to(unit.at() + retreats_.at(foe->key))}};
      const Body& straight_on = arrival.units.front();
      if (truth.bar_to_standing(straight_on, {}, true) != Bar::none ||
          !within(straight_on.shape, quarry.shape, contact_gap))
        arrival = make_contact(truth, unit, quarry);
      if (arrival.units.empty()) continue;
      battle_[unit.key].look.pursuing = true;
      return battle_.move(arrival.units, Battle::Gait::forced, "pursue");
    }
  }

  Battle& battle_;
  const Battlefield before_;
  const Melee melee_;
  SideId attacker_;
  std::map<std::size_t, int> hits_;
  std::map<std::size_t, Point> retreats_;
};

}  // namespace

void fight(Battle& battle, std::size_t unit) {
  const SideId side = battle[unit].look.side;
  std::vector<std::size_t> everyone;
  std::vector<std::size_t> engaged{unit};
  for (int round = 0; round < battle.rules.rounds; ++round) {
    // A combat may have come apart into several.
    std::vector<std::size_t> fought;
    for (const auto key : engaged) {
      if (battle[key].gone || !battle[key].look.fighting || std::ranges::count(fought, key) > 0) continue;
      std::ranges::copy(Round(battle, key, side).fight(), std::back_inserter(fought));
    }
    engaged = std::move(fought);
    everyone.insert(everyone.end(), engaged.begin(), engaged.end());
  }
  for (const auto key : everyone) {
    battle[key].look.hits = 0;
    battle[key].papers.duty.fought = battle[key].look.side == side;
  }
}

}  // namespace starshell::mass
