#include "night/contests.hpp"

namespace starshell::night {
namespace {

// `step` is what a veteran adds, unless the quality has a figure of its own for the roll.
Modifier for_quality(const Trait& quality, Trial trial, int step = 0) {
  return {quality.name, quality.on(trial).value_or(quality.level * step)};
}

Modifiers with_skills(const Skills* skills, Trial trial, Modifiers others, std::size_t after = 0) {
  if (skills == nullptr) return others;
  auto place = others.begin() + static_cast<std::ptrdiff_t>(after);
  for (const auto& skill : *skills) {
    if (skill.on(trial)) place = others.insert(place, {skill.name, *skill.on(trial) * skill.level}) + 1;
  }
  return others;
}

// For a roll that his side alone sees.
Modifiers for_the_man(const Details& piece, Trial trial, Modifier circumstance) {
  if (piece.figure == nullptr) return {std::move(circumstance)};
  return with_skills(piece.secrets->skills, trial,
                     {for_quality(piece.figure->quality, trial), std::move(circumstance)});
}

Modifier for_wound(Wound wound, int penalty) { return {"heavy wound", wound == Wound::heavy ? -penalty : 0}; }

// Each full or part band beyond the first.
int bands_beyond_first(Length range, Length band) { return std::max(range.mm - 1, 0) / band.mm; }

Test evasion_test(Trial trial, int target, const Conditions& night, const Details& piece) {
  return {{trial == Trial::hide ? "hide" : "sneak", Audience::only(piece.side), 10},
          target,
          for_the_man(piece, trial, for_wound(piece.wound, night.wounded_evade_penalty))};
}

TestUnder shot_test(const Table& table, const Shown& shooter, const Shown& target, Audience audience) {
  constexpr std::array band_names{"short", "medium", "long"};
  const Conditions& night = table.night();
  const Weapon& weapon = table.weapon(*shooter.details.figure);
  std::size_t band = 0;
  while (band + 1 < weapon.bands.size() && !within(*shooter.at, *target.at, weapon.bands[band].range)) ++band;
  const bool glare = table.under_carcass(*target.at) || table.under_carcass(*shooter.at);
  return {{"shoot", audience, 100},
          with_skills(shooter.details.secrets ? shooter.details.secrets->skills : nullptr, Trial::shoot,
                      {{fmt::format("{} at {} range", weapon.name, band_names[band]), weapon.bands[band].chance},
                       for_quality(shooter.details.figure->quality, Trial::shoot, night.quality_shooting),
                       {"cover", table.has_cover(*target.at, *shooter.at) ? -night.cover_penalty : 0},
                       for_wound(shooter.details.wound, night.wounded_shooting_penalty),
                       {std::string(in_words(night.night)), table.lit(*target.at) ? 0 : -night.shooting_penalty},
                       {"carcass light", glare ? -night.carcass_penalty : 0}},
                      2),
          night.lowest_chance,
          night.highest_chance};
}

// A second light wound is heavy, and any wound kills a heavily wounded man.
Wound wounded_again(Dice& dice, const Conditions& night, Audience audience, Wound was) {
  if (was == Wound::heavy) return Wound::killed;
  const auto row = dice.table(
      {{"wound", audience, 10}, {{night.light_wound, "light"}, {night.heavy_wound, "heavy"}, {10, "killed"}}});
  const auto wound = static_cast<Wound>(row + 1);
  return wound == Wound::light && was == Wound::light ? Wound::heavy : wound;
}

Modifiers melee_modifiers(const Conditions& night, const Fighter& fighter) {
  return with_skills(fighter.skills, Trial::melee,
                     {for_quality(*fighter.quality, Trial::melee, night.quality_die),
                      {"charging", fighter.charging ? night.charge_bonus : 0},
                      for_wound(fighter.wound, night.wounded_melee_penalty),
                      {"surprise", fighter.surprise ? night.surprise_bonus : 0}},
                     1);
}

}  // namespace

int aptitude_for(Trial trial, const Conditions& night, const Details& man) {
  if (man.figure == nullptr) return 0;
  const int step = trial == Trial::shoot ? night.quality_shooting : trial >= Trial::command ? night.quality_die : 0;
  return total_of(
      with_skills(man.secrets ? man.secrets->skills : nullptr, trial, {for_quality(man.figure->quality, trial, step)}));
}

Fighter fighter_from(const Setting& setting, const Details& piece) {
  return {.side = piece.side,
          .quality = piece.figure != nullptr ? &piece.figure->quality : &setting.tables.regular(),
          .wound = piece.wound,
          .skills = piece.secrets ? piece.secrets->skills : nullptr};
}

std::vector<std::string> purposes_of(const Setting& setting) {
  if (setting.manual) return {"spot", "hide", "sneak", "carcass", "scatter", "direction", "dice"};
  std::vector<std::string> purposes{"spot",  "hide",  "sneak",   "command", "shoot",
                                    "wound", "melee", "carcass", "scatter", "direction"};
  if (setting.free) purposes.emplace_back("dice");
  return purposes;
}

Audience combat_audience(const Setting& setting, SideId one, SideId other) {
  return setting.blind ? Audience::only(one) | Audience::only(other) : Audience::everyone();
}

bool obeys(Dice& dice, const Conditions& night, const Details& figure) {
  return figure.secrets->in_command ||
         dice.test({{"command", Audience::only(figure.side), 10},
                    night.command_target,
                    with_skills(figure.secrets->skills, Trial::command,
                                {for_quality(figure.figure->quality, Trial::command, night.quality_die)})});
}

Test spot_test(const Conditions& night, const Details& spotter, Length range) {
  return {{"spot", Audience::only(spotter.side), 10},
          night.spot_factor,
          for_the_man(spotter, Trial::spot, {"range", -bands_beyond_first(range, night.spot_band)})};
}

Test hide_test(const Conditions& night, const Details& piece) {
  return evasion_test(Trial::hide, night.hide_target, night, piece);
}

Test sneak_test(const Conditions& night, const Details& piece) {
  return evasion_test(Trial::sneak, night.sneak_target, night, piece);
}

int chance_to_hit(const Table& table, const Shown& shooter, const Shown& target) {
  return shot_test(table, shooter, target, Audience::only(shooter.details.side)).target();
}

std::optional<Wound> fire(Dice& dice, const Table& table, const Shown& shooter, const Shown& target) {
  const Audience audience = combat_audience(table.setting(), shooter.details.side, target.details.side);
  if (!dice.test_under(shot_test(table, shooter, target, audience))) return std::nullopt;
  return wounded_again(dice, table.night(), audience, target.details.wound);
}

MeleeOutcome melee(Dice& dice, const Table& table, const Fighter& attacker, const Fighter& defender) {
  const Conditions& night = table.night();
  const Audience audience = combat_audience(table.setting(), attacker.side, defender.side);
  const Winner winner =
      dice.opposed({{"melee", audience, 10}, melee_modifiers(night, attacker), melee_modifiers(night, defender)});
  if (winner == Winner::nobody) return {};
  return {winner, wounded_again(dice, night, audience, (winner == Winner::attacker ? defender : attacker).wound)};
}

// The others see where it lands. These rolls would tell them where it was aimed.
Point carcass_drift(Dice& dice, const Conditions& night, SideId firer) {
  const Audience audience = Audience::only(firer);
  if (dice.test({{"carcass", audience, 10}, night.carcass_target})) return {};
  const int centimetres = dice.sum({{"scatter", audience, 10, night.carcass_scatter_dice}});
  const auto direction =
      dice.table({{"direction", audience, 8},
                  {{1, "N"}, {2, "NE"}, {3, "E"}, {4, "SE"}, {5, "S"}, {6, "SW"}, {7, "W"}, {8, "NW"}}});
  return point_along({{}, heading(static_cast<int>(direction) * 45)}, {centimetres * 10});
}

Night roll_for_the_moon(Dice& dice, const Tables& tables) {
  return static_cast<Night>(
      dice.table({{"moon", Audience::everyone(), 10},
                  {{tables.full_moon_roll, "full moon"}, {tables.half_moon_roll, "half moon"}, {10, "no moon"}}}));
}

}  // namespace starshell::night
