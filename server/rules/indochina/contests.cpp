#include "indochina/contests.hpp"

#include <algorithm>

#include "common/text.hpp"

namespace starshell::indochina {
namespace {

int one_if(bool holds) { return holds ? 1 : 0; }
int bonus_of(Quality quality) { return static_cast<int>(quality) - 1; }

Shot barred(Shot::Bar bar) { return {.bar = bar}; }

// What cover and ground-hugging do to a handful of dice.
void shelter(const Tables& rules, Cover cover, bool hugging, Shot& shot) {
  shot.needs = cover == Cover::bunker ? rules.bunker_hit : rules.hit;
  shot.sheltered = cover != Cover::open;
  shot.hugged = hugging && !shot.sheltered;
}

void count_dice(Shot& shot) {
  shot.dice = shot.usual_dice + one_if(shot.ambush) + one_if(shot.bazooka && !shot.bazooka_die) -
              one_if(shot.sheltered || shot.hugged) - one_if(shot.dark) - one_if(shot.on_the_move);
  shot.dice = std::max(shot.dice, 0);
  if (shot.dice == 0 && !shot.bazooka_die) shot.bar = Shot::Bar::no_dice;
}

Shot aim_at_men(const Battlefield& field, const Posted& firer, const Posted& target, Shot shot) {
  Cover cover = field.cover_of(target, false);
  if (cover == Cover::impervious) return barred(Shot::Bar::impervious);
  if (field.in_smoke(firer.at)) cover = std::max(cover, Cover::cover);
  shelter(field.rules, cover, target.stand.hugging, shot);
  const Type& type = field.type(firer.stand);
  if (type.role == Role::sniper) shot.sheltered = shot.hugged = false;
  shot.ambush = firer.stand.hidden;
  shot.dark = cover == Cover::open && !field.lit(target.at);
  shot.on_the_move = type.vehicle() && firer.stand.moved;
  shot.bazooka = firer.stand.bazooka && cover != Cover::open;
  shot.bazooka_die = shot.bazooka && cover == Cover::bunker;
  count_dice(shot);
  return shot;
}

Shot aim_at_armour(const Battlefield& field, const Posted& firer, const Posted& target, const Weapon& weapon) {
  constexpr int frontal_arc = 90;
  const Tables& rules = field.rules;
  const Type& victim = field.type(target.stand);
  const Feature* ground = field.table.feature_at(target.at);
  const bool covered = !victim.vehicle() || field.in_smoke(firer.at) || (ground != nullptr && ground->gives_cover());
  const bool from_front = in_arc(target.at, target.stand.facing, frontal_arc, firer.at);
  Shot shot{.arm = Shot::Arm::anti_tank,
            .main = weapon.main,
            .needs = covered ? rules.gun_hit_in_cover : rules.gun_hit,
            .usual_dice = weapon.shots,
            .dark = !covered && !field.lit(target.at),
            .on_the_move = field.type(firer.stand).vehicle() && firer.stand.moved,
            .weapon = &weapon,
            .at_bunker = !victim.vehicle(),
            .from_side = !from_front && !in_arc(target.at, target.stand.facing + 180, frontal_arc, firer.at),
            .hull_down = ground != nullptr && (ground->land == Land::hill || ground->land == Land::entrenchment) &&
                         !ground->holds(firer.at),
            .hull = !victim.vehicle() ? rules.bunker_armour
                    : from_front      ? victim.front
                                      : victim.side,
            .turret = victim.turret};
  shot.dice = shot.usual_dice - one_if(shot.on_the_move);
  if (shot.dice == 0) shot.bar = Shot::Bar::no_dice;
  return shot;
}

Morale effect_of(int hits) { return static_cast<Morale>(std::min(hits, 3)); }

// One hit of a gun: where it strikes, whether it goes through, and whether it then kills.
void roll_gun_hit(Dice& dice, const Tables& rules, const Shot& shot, Audience audience, Damage& damage) {
  int armour = shot.hull;
  if (!shot.at_bunker) {
    const auto place =
        dice.table({{"location", audience}, {{shot.from_side ? 2 : 1, "tracks"}, {4, "hull"}, {6, "turret"}}, {}});
    if (place == 0) {
      damage.track_hits += one_if(!shot.hull_down);
      return;
    }
    if (place == 2) armour = shot.turret;
  }
  const int margin =
      dice.sum({{"penetration", audience}, {{shot.weapon->name, shot.weapon->penetration}, {"armour", -armour}}});
  if (margin < 0) return;
  const bool kills = rules.printed_kill_roll ? dice.test({{"kill", audience}, margin + 1, {}})
                                             : dice.test({{"kill", audience}, rules.kill, {{"margin", margin}}});
  damage.effect = kills || damage.effect == Morale::suppressed ? Morale::killed : Morale::suppressed;
}

void add_men(const Battlefield& field, std::span<const Posted> stands, Modifiers& modifiers) {
  int squads = 0;
  bool leader = false;
  Quality best = Quality::green;
  for (const auto& one : stands) {
    const Type& type = field.type(one.stand);
    leader = leader || (type.leads() && one.stand.morale < Morale::suppressed);
    if (!type.fights()) continue;
    ++squads;
    best = std::max(best, one.stand.quality);
  }
  if (squads == 0) best = stands.front().stand.quality;
  modifiers.insert(modifiers.end(), {{std::string(in_words(best)), bonus_of(best)},
                                     {"extra squads", std::max(squads - 1, 0)},
                                     {"leader", one_if(leader && squads > 0)},
                                     {"no squad", squads == 0 ? field.rules.unarmed_combat : 0}});
}

// In close country, or set upon from it, a vehicle has no advantage.
bool stalked(const Battlefield& field, Point vehicle, std::span<const Posted> enemies) {
  const auto close = [&](Point at) {
    const Feature* ground = field.table.feature_at(at);
    return ground != nullptr && ground->close_country() &&
           within(vehicle, ground->outline, field.rules.base * field.rules.vehicle_stalked + field.rules.half_base());
  };
  return close(vehicle) || std::ranges::any_of(enemies, [&](const Posted& enemy) { return close(enemy.at); });
}

}  // namespace

std::string Shot::in_words() const {
  const std::string count = dice == 1 ? "1 die" : fmt::format("{} dice", dice);
  if (arm == Arm::anti_tank) {
    return fmt::format("{}, {} on {}+{}", weapon->name, count, needs - weapon->accuracy + one_if(dark),
                       at_bunker   ? ""
                       : hull_down ? ", hull down"
                       : from_side ? ", at its side"
                                   : ", at its front or rear");
  }
  std::string why;
  for (const auto& [applies, words] : {std::pair{ambush, ", +1 ambush"},
                                       {bazooka && !bazooka_die, ", +1 bazooka"},
                                       {sheltered, ", -1 cover"},
                                       {hugged, ", -1 hugging"},
                                       {dark, ", -1 night"},
                                       {on_the_move, ", -1 moved"}}) {
    if (applies) why += words;
  }
  return fmt::format("{}{} on {}+{}{}",
                     arm == Arm::shell       ? "main gun, "
                     : arm == Arm::flechette ? "flechette, "
                                             : "",
                     count, needs, why.empty() ? "" : fmt::format(" ({}{})", usual_dice, why),
                     bazooka_die ? " and the bazooka's die" : "");
}

Shot aim(const Battlefield& field, const Posted& firer, const Posted& target, Manner manner) {
  using enum Shot::Bar;
  const Tables& rules = field.rules;
  const Type& type = field.type(firer.stand);
  const Type& victim = field.type(target.stand);
  const Weapon* weapon = type.weapon ? &rules.weapons[*type.weapon] : nullptr;
  if (weapon == nullptr && firer.stand.bazooka && victim.armoured()) weapon = &rules.weapons[rules.bazooka];
  if (manner == Manner::small_arms) weapon = nullptr;
  if (weapon == nullptr && !type.has_small_arms()) return barred(unarmed);
  if (firer.stand.morale >= Morale::suppressed) return barred(suppressed);
  if (!field.sees(firer.at, target.at)) return barred(out_of_sight);
  if (!field.covers(firer, target.at)) return barred(out_of_arc);

  if (weapon != nullptr && weapon->main) {
    const Shot::Bar bar = firer.stand.fired_main ? main_spent : type.vehicle() && firer.stand.moved ? moved : none;
    if (bar != none && (!type.has_small_arms() || field.cover_of(target, false) == Cover::impervious))
      return barred(bar);
    if (bar != none) weapon = nullptr;
  }
  if (weapon != nullptr && (victim.vehicle() || (weapon->main && field.cover_of(target, false) == Cover::bunker))) {
    return aim_at_armour(field, firer, target, *weapon);
  }
  if (weapon != nullptr && weapon->flechette && manner == Manner::reactive && rules.year > rules.flechette_after &&
      rules.within_bases(firer.at, target.at, rules.flechette_range)) {
    return aim_at_men(field, firer, target,
                      {.arm = Shot::Arm::flechette, .main = true, .usual_dice = rules.flechette_dice});
  }
  if (weapon != nullptr && weapon->dice > type.dice) {
    return aim_at_men(field, firer, target,
                      {.arm = Shot::Arm::shell, .main = weapon->main, .usual_dice = weapon->dice});
  }
  return type.has_small_arms() ? aim_at_men(field, firer, target, {.usual_dice = type.dice}) : barred(unarmed);
}

Shot blast(const Battlefield& field, int dice, const Posted& target, Cover cover) {
  Shot shot{.usual_dice = dice};
  shelter(field.rules, cover, target.stand.hugging, shot);
  count_dice(shot);
  return shot;
}

Damage roll_shot(Dice& dice, const Tables& rules, const Shot& shot, std::string_view purpose, Audience audience) {
  if (shot.arm != Shot::Arm::anti_tank) {
    int hits = dice.hits({{purpose, audience, 6, shot.dice}, shot.needs, {}});
    if (shot.bazooka_die) hits += dice.hits({{"bazooka", audience}, rules.hit, {}});
    return {hits > 0, effect_of(hits)};
  }
  const int hits = dice.hits({{"anti-tank", audience, 6, shot.dice},
                              shot.needs,
                              {{"accuracy", shot.weapon->accuracy}, {"night", -one_if(shot.dark)}}});
  Damage damage{hits > 0};
  for (int hit = 0; hit < hits && damage.effect != Morale::killed; ++hit)
    roll_gun_hit(dice, rules, shot, audience, damage);
  return damage;
}

Morale after(Morale before, Morale effect, const Type& type) {
  if (effect == Morale::pinned && type.vehicle()) return before;
  return before == Morale::suppressed && effect == Morale::suppressed ? Morale::killed : std::max(before, effect);
}

int satchel_dice(Dice& dice, const Tables& rules, bool fired_at, Audience audience) {
  return std::min(dice.sum({{"satchel", audience}, {{"not fired at", fired_at ? 0 : rules.satchel_unseen}}}), 6);
}

Shot satchel_blast(const Battlefield& field, int dice, const Posted& target) {
  if (field.type(target.stand).vehicle()) return blast(field, dice, target, field.cover_of(target, true));
  return {.dice = dice, .needs = field.rules.hit, .usual_dice = dice};
}

Combat close_combat(const Battlefield& field, std::span<const Posted> attackers, std::span<const Posted> defenders) {
  const Tables& rules = field.rules;
  const Posted& target = defenders.front();
  Combat combat;
  add_men(field, attackers, combat.attacker);
  add_men(field, defenders, combat.defender);
  if (target.stand.morale == Morale::suppressed) {
    combat.attacker.push_back({"against suppressed", rules.against_suppressed});
  } else if (target.stand.hugging) {
    combat.attacker.push_back({"against ground-hugging", rules.against_hugging});
  }
  if (field.type(target.stand).vehicle()) {
    if (field.in_smoke(target.at)) combat.attacker.push_back({"against a vehicle in smoke", rules.vehicle_in_smoke});
    if (!stalked(field, target.at, attackers)) combat.defender.push_back({"vehicle", rules.vehicle_combat});
  }
  if (field.type(attackers.front().stand).vehicle() && !stalked(field, target.at, {})) {
    combat.attacker.push_back({"vehicle", rules.vehicle_combat});
  }
  return combat;
}

Combat tunnel_combat(const Battlefield& field, const Stand& attacking, const Stand& defending) {
  const auto below = [&](const Stand& stand) {
    const Quality quality = field.setting[stand.side].viet_minh ? Quality::veteran : Quality::green;
    return Modifiers{{std::string(in_words(quality)) + " below ground", bonus_of(quality)},
                     {"no squad", field.type(stand).fights() ? 0 : field.rules.unarmed_combat}};
  };
  Combat combat{below(attacking), below(defending)};
  if (defending.morale == Morale::suppressed)
    combat.attacker.push_back({"against suppressed", field.rules.against_suppressed});
  return combat;
}

bool stands_by(const Battlefield& field, const Posted& other, const Posted& target) {
  return other.stand.side == target.stand.side && !field.type(other.stand).vehicle() &&
         !field.type(target.stand).vehicle() && other.stand.morale < Morale::suppressed &&
         field.rules.within_bases(other.at, target.at, 1) &&
         field.table.feature_at(other.at) == field.table.feature_at(target.at);
}

// The throw is its own side's, since the leader may be hidden.
Test rally_test(const Tables& rules, const Stand& stand, Morale from, bool leader, bool enemy_in_sight) {
  return {{"rally", Audience::only(stand.side)},
          rules.rally - bonus_of(stand.quality) + (from == Morale::suppressed ? rules.suppressed_rally : 0),
          {{"leader", one_if(leader)}, {"no enemy in sight", one_if(!enemy_in_sight)}}};
}

Test wire_test(const Tables& rules, const Stand& stand, Audience audience) {
  return {{"wire", audience}, rules.wire, {{"ladders", stand.ladders ? rules.ladders : 0}}};
}

Test search_test(const Battlefield& field, const Stand& searcher, const Feature& feature) {
  const Tables& rules = field.rules;
  const bool seen = std::ranges::count(field.scene.vanished, field.table.index_of(feature)) > 0;
  return {{"search", Audience::everyone()},
          field.type(searcher).role == Role::dog_team ? rules.dog_search : rules.search - bonus_of(searcher.quality),
          {{"enemy vanished here", seen ? rules.search_seen : 0},
           {"large", -one_if(feature.land != Land::building && feature.room >= rules.search_large)}}};
}

}  // namespace starshell::indochina
