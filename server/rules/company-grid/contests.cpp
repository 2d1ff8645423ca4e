#include "company/contests.hpp"

#include <algorithm>
#include <map>

#include "geometry/squares.hpp"

namespace starshell::company {
namespace {

int unsaved(Dice& dice, const Tables& tables, Audience audience, int hits, Cover cover) {
  return hits - dice.hits({{"save", audience, 6, hits}, tables[cover].save});
}

Harm shoot_at_tanks(Dice& dice, const Tables& tables, Audience firing, std::span<const Profile> firers,
                    const Target& target) {
  std::map<int, int, std::greater<>> dice_by_gun;
  for (const auto& firer : firers) dice_by_gun[firer.gun] += tables.armour_dice;
  Harm harm;
  for (const auto& [gun, count] : dice_by_gun) {
    const int hits = dice.hits({{"shoot", firing, 6, count}, tables.hit_armour});
    harm.hits += hits;
    for (int hit = 0; hit < hits && harm.killed < target.bases; ++hit) {
      if (dice.opposed({{"penetrate", firing}, {{"gun", gun}}, {{"armour", target.armour}}}) == Winner::attacker) {
        ++harm.killed;
      }
    }
  }
  return harm;
}

}  // namespace

int motivation_score(const Tables& tables, bool tanks, std::optional<int> from_command) {
  if (tanks) return tables.motivate_tank;
  if (from_command && *from_command <= 1) return tables.motivate_beside;
  return from_command && *from_command <= tables.command_range ? tables.motivate_near : tables.motivate_far;
}

int motivate(Dice& dice, const Tables& tables, SideId side, const Motivating& square) {
  if (!dice.test({{"motivate", Audience::only(side)}, square.needs})) return 0;
  const int bonus = (static_cast<int>(square.quality) - static_cast<int>(Quality::average)) * tables.quality_points;
  return std::max(1, dice.sum({{"points", Audience::only(side)}, {{std::string(in_words(square.quality)), bonus}}}));
}

bool can_shoot(const Tables& tables, const Profile& firer, int range, const Target& target) {
  return !is_mortar(firer.kind) && range <= tables[firer.kind].range && (target.armour == 0 || firer.gun > 0);
}

Harm shoot(Dice& dice, const Tables& tables, SideId side, std::span<const Profile> firers, int range,
           const Target& target) {
  const Audience firing = Audience::only(side);
  if (target.armour > 0) return shoot_at_tanks(dice, tables, firing, firers, target);
  int bullets = 0;
  int flames = 0;
  for (const auto& firer : firers) (firer.kind == Kind::flamethrower ? flames : bullets) += tables[firer.kind].dice;
  const int needs = range == 1 ? tables.hit_adjacent : tables.hit;
  const int burnt = dice.hits({{"flame", firing, 6, flames}, needs});
  const int hits = dice.hits({{"shoot", firing, 6, bullets}, needs});
  return {burnt + hits, std::min(target.bases, burnt + unsaved(dice, tables, both_sides, hits, target.cover))};
}

Harm bombard(Dice& dice, const Tables& tables, SideId side, Kind mortar, const Target& target) {
  const int hits = dice.hits({{"mortar", Audience::only(side), 6, tables[mortar].dice}, tables.shell_hit});
  return {hits, std::min(target.bases, unsaved(dice, tables, both_sides, hits, target.cover))};
}

bool round_arrives(Dice& dice, const Tables& tables, SideId side, Round round) {
  return dice.test({{in_words(round), Audience::only(side)}, tables.round_arrives});
}

bool flare_lights(Dice& dice, const Tables& tables, SideId side) {
  return dice.test({{"flare", Audience::only(side)}, tables.flare_lights});
}

Barrage lay_barrage(Dice& dice, const Setting& setting, SideId side, Point aim) {
  const Point back = setting.side(side).rearward;
  const std::array<std::pair<std::string_view, Point>, 4> drifts{
      {{"short", back}, {"over", Point{} - back}, {"left", {-back.y, back.x}}, {"right", {back.y, -back.x}}}};
  DiceTable table{{"drift", Audience::only(side)}};
  for (int face = 1; face < setting.tables.barrage_on_target; ++face) {
    table.rows.push_back({face, std::string(drifts.at(table.rows.size()).first)});
  }
  table.rows.push_back({6, "on target"});

  Barrage barrage;
  if (const auto row = dice.table(table); row + 1 < table.rows.size()) {
    barrage.drift = drifts.at(row).first;
    aim = aim + drifts.at(row).second;
  }
  for (const Point step : {Point{}, square_steps[0], square_steps[1], square_steps[2], square_steps[3]}) {
    if (setting.board.holds(aim + step) && dice.test({{"barrage", Audience::only(side)}, setting.tables.barrage_hit})) {
      barrage.hit.push_back(aim + step);
    }
  }
  std::ranges::sort(barrage.hit);
  return barrage;
}

Harm shell(Dice& dice, const Tables& tables, SideId owner, const Target& target) {
  if (target.armour > 0) return {};
  const int hits = dice.hits({{"shell", Audience::only(owner), 6, target.bases}, tables.shell_hit});
  return {hits, unsaved(dice, tables, Audience::only(owner), hits, target.cover)};
}

Melee assault(Dice& dice, const Tables& tables, int attackers, const Target& target) {
  const int each = target.cover == Cover::closed ? tables.assault_dice_closed : tables.assault_dice;
  const int inflicted = dice.hits({{"assault", both_sides, 6, attackers * each}, tables.assault_kill});
  const int suffered = dice.hits({{"defend", both_sides, 6, target.bases * tables.assault_dice}, tables.assault_kill});
  Melee melee{std::min(inflicted, target.bases), std::min(suffered, attackers)};
  melee.won = melee.attackers_killed < attackers &&
              (melee.defenders_killed > melee.attackers_killed || melee.defenders_killed == target.bases);
  return melee;
}

int count_down(Dice& dice) { return dice.sum({{"countdown", Audience::everyone()}}); }

}  // namespace starshell::company
