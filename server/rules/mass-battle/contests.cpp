#include "mass/contests.hpp"

#include <fmt/core.h>

#include <cstdlib>
#include <map>

namespace starshell::mass {
namespace {

// The enemy that a stand strikes: of those that it touches, the one whose middle is nearest.
const Body* opponent_of(const Rectangle& stand, const Bodies& foes) {
  const Body* best = nullptr;
  const auto away = [&](const Body* foe) { return distance_squared(stand.centre(), foe->at()); };
  for (const Body* foe : foes) {
    if (within(stand, foe->shape, contact_gap) && (best == nullptr || away(foe) < away(best))) best = foe;
  }
  return best;
}

int attacks_of_stand(const Battlefield& field, const Body& unit, const Body& foe, bool flanked) {
  const bool in_the_open = !field.land.dense(foe.at()) && !field.defended(foe);
  const bool impetus = (unit.look.charging && in_the_open) || unit.look.pursuing;
  return std::max(field.troops(unit).attacks + (impetus ? 1 : 0) - (flanked ? 1 : 0) - (unit.look.confused ? 1 : 0), 0);
}

// By its side or rear, and by more than a corner.
bool supports(const Rectangle& stand, const Rectangle& fighter) {
  if (!within(stand, fighter, touching_gap)) return false;
  const auto beyond = [&](Face face) { return clearance(fighter, face, stand).mm >= -contact_gap.mm; };
  const bool beside = beyond(Face::left) || beyond(Face::right);
  return !beyond(Face::front) && beside != beyond(Face::rear);
}

int support_for(const Battlefield& field, SideId side, std::span<const Rectangle> fighting_foot) {
  int support = 0;
  for (const auto& unit : field.bodies) {
    if (unit.look.side != side || !field.is(Arm::foot, unit)) continue;
    for (int number = 0; number < unit.look.stands; ++number) {
      const Rectangle stand = unit.look.stand(unit.shape, number);
      if (std::ranges::any_of(fighting_foot, [&](const Rectangle& fighter) { return supports(stand, fighter); }) &&
          field.units_near(enemy_of(side), stand, contact_gap).empty()) {
        ++support;
      }
    }
  }
  return support;
}

void reckon_blows(const Battlefield& field, SideId side, Melee::Party& party) {
  std::vector<Rectangle> fighting_foot;
  for (const Body* unit : party.units) {
    const Bodies foes = field.foes_of(*unit);
    const bool flanked = struck_in_flank_or_rear(field, *unit);
    for (int number = 0; number < unit->look.stands; ++number) {
      const Rectangle stand = unit->look.stand(unit->shape, number);
      const Body* foe = opponent_of(stand, foes);
      if (foe == nullptr) continue;
      if (field.is(Arm::foot, *unit)) fighting_foot.push_back(stand);
      auto blow = std::ranges::find_if(
          party.blows, [&](const Blow& known) { return known.by == unit->key && known.attack.target == foe->key; });
      if (blow == party.blows.end()) blow = party.blows.insert(blow, {unit->key, attack_on(field, *foe, 0, true)});
      blow->attack.dice += attacks_of_stand(field, *unit, *foe, flanked);
    }
  }
  party.support = support_for(field, side, fighting_foot);
}

}  // namespace

std::string Command::reckoning() const {
  std::string text = fmt::format("{} or less (command {}", needs(), value);
  for (const auto& penalty : penalties) {
    if (penalty.value != 0) text += fmt::format(", {} {}", penalty.value, penalty.name);
  }
  return text + ")";
}

std::string_view in_words(Answer answer) {
  return std::array{"obeyed", "fails", "blunder: falls back", "blunder: halts", "blunder: rushes forward"}.at(
      static_cast<std::size_t>(answer));
}

Answer give_order(Dice& dice, const Command& command, Audience audience) {
  DiceTable roll{{"order", audience, 6, 2}, {{command.needs(), "obeyed"}, {11, "fails"}}, {}};
  if (command.rank != Rank::general) roll.rows.push_back({12, "blunder"});
  const auto row = dice.table(std::move(roll));
  if (row < 2) return static_cast<Answer>(row);
  return static_cast<Answer>(
      row + dice.table({{"blunder", audience}, {{3, "falls back"}, {5, "halts"}, {6, "rushes forward"}}, {}}));
}

bool cast_spell(Dice& dice, const Conditions& rules, Audience audience) {
  return dice.test({{"spell", audience}, rules.spell_roll, {}});
}

std::string Attack::in_words() const {
  return fmt::format("{} {} at {}+, {}", dice, dice == 1 ? "die" : "dice", to_hit,
                     save == 0 ? "no save" : fmt::format("saved on {}+", save));
}

Attack attack_on(const Battlefield& field, const Body& target, int dice, bool allows_saves) {
  return {target.key, dice, field.defended(target) ? field.rules.to_hit_defended : field.rules.to_hit,
          allows_saves ? field.troops(target).save : 0};
}

Attack shots_of(const Battlefield& field, const Body& unit, const Body& target) {
  return attack_on(field, target, field.troops(unit).shots * unit.look.stands, !field.is(Arm::guns, unit));
}

int unsaved_hits(Dice& dice, std::string_view purpose, const Attack& attack) {
  const int hits = dice.hits({{purpose, both_sides(), 6, attack.dice}, attack.to_hit, {}});
  return attack.save == 0 ? hits : hits - dice.hits({{"save", both_sides(), 6, hits}, attack.save, {}});
}

int unsaved_hits_in_all(Dice& dice, std::span<const Attack> attacks) {
  std::map<int, int> dice_by_chance;
  for (const auto& attack : attacks) dice_by_chance[attack.chance()] += attack.dice;
  int total = 0;
  for (const auto& [chance, count] : dice_by_chance)
    total += dice.hits({{"", both_sides(), 36, count}, 37 - chance, {}});
  return total;
}

std::vector<Attack> Melee::Party::attacks() const {
  std::vector<Attack> all;
  all.reserve(blows.size());
  for (const auto& blow : blows) all.push_back(blow.attack);
  return all;
}

bool Melee::holds(std::size_t key) const {
  return std::ranges::any_of(parties, [&](const Party& party) { return has_key(party.units, key); });
}

int Melee::expected_lead(SideId side) const {
  const auto score = [](const Party& party) {
    int total = 36 * party.support;
    for (const auto& blow : party.blows) total += blow.attack.dice * blow.attack.chance();
    return total;
  };
  return score((*this)[side]) - score((*this)[enemy_of(side)]);
}

bool struck_in_flank_or_rear(const Battlefield& field, const Body& unit) {
  return std::ranges::any_of(field.foes_of(unit), [&](const Body* foe) {
    return face_toward(unit.shape, foe->shape, contact_gap) != Face::front &&
           face_toward(foe->shape, unit.shape, contact_gap) == Face::front;
  });
}

Melee melee_around(const Battlefield& field, const Body& unit) {
  Bodies joined{&field[unit.key]};
  for (std::size_t next = 0; next < joined.size(); ++next) {
    for (const Body* foe : field.foes_of(*joined[next])) {
      if (!has_key(joined, foe->key)) joined.push_back(foe);
    }
  }
  Melee melee;
  for (const auto& body : field.bodies) {
    if (has_key(joined, body.key)) melee.parties.at(index(body.look.side)).units.push_back(&body);
  }
  for (std::size_t side = 0; side < melee.parties.size(); ++side)
    reckon_blows(field, side_at(side), melee.parties.at(side));
  return melee;
}

}  // namespace starshell::mass
