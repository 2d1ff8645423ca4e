#include "night/conditions.hpp"

#include <algorithm>

#include "common/text.hpp"
#include "scenario/field.hpp"

namespace starshell::night {
namespace {

constexpr Length longest{20'000};
constexpr Length longest_pace{2'000};
constexpr std::size_t most_kinds = 100;

void read_figures(const Field& table, bool scenario_alone, Conditions& night) {
  const auto from = [&](std::string_view key) { return scenario_alone ? table[key].unless_underlaid() : table[key]; };
  const auto length = [&](std::string_view key, Length& figure, Length shortest = {}, Length most = longest) {
    override_with(figure, from(key).length(shortest, most));
  };
  const auto whole = [&](std::string_view key, int& figure, int lowest = 0, int highest = 100) {
    override_with(figure, from(key).whole(lowest, highest));
  };
  override_with(night.marker_factor, from("marker_factor").thousandths(1, 5));
  length("spot_radius", night.spot_radius);
  whole("spot_factor", night.spot_factor);
  whole("command_cut", night.command_cut);
  whole("shooting_penalty", night.shooting_penalty);
  length("glimpse_range", night.glimpse_range);
  override_with(night.top_pace, from("top_pace").one_of<Pace>({"slow march", "march", "double"}));
  override_with(night.reloading, from("reloading").one_of<Reloading>({"normal", "one more turn", "impossible"}));

  length("contact", night.contact, {10}, {100});
  length("wood_depth", night.wood_depth);
  length("hedge_cost", night.hedge_cost);
  whole("slow_going", night.slow_going, 1, 10);
  length("slow_march", night.paces[0], {10}, longest_pace);
  length("march", night.paces[1], {10}, longest_pace);
  length("double", night.paces[2], {10}, longest_pace);
  whole("last_seen_turns", night.last_seen_turns);

  length("spot_band", night.spot_band, {10});
  whole("hide_target", night.hide_target);
  whole("sneak_target", night.sneak_target);
  whole("wounded_evade_penalty", night.wounded_evade_penalty);

  length("command_radius", night.command_radius);
  whole("command_target", night.command_target);
  whole("quality_die", night.quality_die);

  length("carcass_radius", night.carcass_radius);
  whole("carcass_target", night.carcass_target);
  whole("carcass_scatter_dice", night.carcass_scatter_dice, 1, 10);
  whole("carcass_penalty", night.carcass_penalty);

  whole("quality_shooting", night.quality_shooting);
  whole("cover_penalty", night.cover_penalty);
  whole("wounded_shooting_penalty", night.wounded_shooting_penalty);
  whole("lowest_chance", night.lowest_chance);
  whole("highest_chance", night.highest_chance);

  whole("light_wound", night.light_wound, 0, 10);
  whole("heavy_wound", night.heavy_wound, 0, 10);
  whole("charge_bonus", night.charge_bonus);
  whole("surprise_bonus", night.surprise_bonus);
  whole("wounded_melee_penalty", night.wounded_melee_penalty);
  whole("kill_points", night.kill_points);
}

// Figures that disagree may be in different tables, and files. The first in the scenario's own is blamed.
Field culprit(const Field& from, const Field& one_night, std::initializer_list<std::string_view> keys) {
  std::optional<Field> first;
  for (const auto key : keys) {
    const Field given = one_night[key] ? one_night[key] : from[key];
    if (given && (!first || given.line() < first->line())) first = given;
  }
  return first.value_or(from);
}

void check_figures(const Field& from, const Field& one_night, const Conditions& night) {
  if (!std::ranges::is_sorted(night.paces)) {
    const Field pace = culprit(from, one_night, {"slow_march", "march", "double"});
    pace.mistake("slow_march, march and double must each be no less than the last; they are {}, {} and {}.",
                 to_text(night.paces[0], pace.unit()), to_text(night.paces[1], pace.unit()),
                 to_text(night.paces[2], pace.unit()));
  }
  if (night.lowest_chance > night.highest_chance)
    culprit(from, one_night, {"lowest_chance", "highest_chance"}).mistake("lowest_chance is above highest_chance.");
  if (night.light_wound > night.heavy_wound)
    culprit(from, one_night, {"light_wound", "heavy_wound"}).mistake("light_wound is above heavy_wound.");
}

// The entry of that name, added if it is new.
template <class Kind>
Kind& entry_for(const Field& field, std::vector<Kind>& kinds) {
  const auto found =
      std::ranges::find(kinds, fold_key(field.name()), [](const Kind& kind) { return fold_key(kind.name); });
  if (found != kinds.end()) return *found;
  if (fold(field.name()).empty() || field.name().size() > 60) field.mistake("A name is 1 to 60 characters long.");
  return kinds.emplace_back(Kind{.name = field.name()});
}

void read_weapon(const Field& from, Weapon& weapon) {
  const bool is_new = weapon.bands[0].range == Length{};
  auto band = weapon.bands.begin();
  for (const auto* key : {"short", "medium", "long"}) {
    const Field given = is_new ? from[key].required() : from[key];
    if (const auto parts = given.items(most_kinds); parts.size() == 2) {
      override_with(band->range, parts[0].length({1}, longest));
      override_with(band->chance, parts[1].whole(0, 100));
    } else if (given.is_list()) {
      given.mistake("A band is [range, chance], such as [15, 60].");
    }
    ++band;
  }
  override_with(weapon.reload, from["reload"].whole(1, 10));
  if (from.sound() && !std::ranges::is_sorted(weapon.bands, {}, &Weapon::Band::range)) {
    from.mistake("The short, medium and long ranges of {} must each be no less than the last.", quote(weapon.name));
  }
}

void read_traits(const Field& from, std::vector<Trait>& traits) {
  for (const auto& entry : from.entries(most_kinds)) {
    Trait& trait = entry_for(entry, traits);
    std::ranges::replace(trait.name, '_', ' ');
    auto adds = trait.adds.begin();
    for (const auto* roll : {"spot", "hide", "sneak", "command", "shoot", "melee"})
      override_with(*adds++, entry[roll].whole(-100, 100));
  }
}

void read_layer(const Field& from, Tables& tables) {
  constexpr std::array<std::string_view, kinds_of_night> keys{"full-moon", "half-moon", "no-moon", "light-fog",
                                                              "thick-fog"};
  for (std::size_t i = 0; i < kinds_of_night; ++i) {
    Conditions& night = tables.nights[i];
    night.night = static_cast<Night>(i);
    // The second pass lets a scenario's figure for all nights beat the house rules' for one.
    for (const bool scenario_alone : {false, true}) {
      read_figures(from, scenario_alone, night);
      if (night.fog()) read_figures(from[keys[i - 3]], scenario_alone, night);
      read_figures(from[keys[i]], scenario_alone, night);
    }
    check_figures(from, from[night.fog() && !from[keys[i]] ? keys[i - 3] : keys[i]], night);
  }
  for (const auto& weapon : from["weapons"].entries(most_kinds)) read_weapon(weapon, entry_for(weapon, tables.weapons));
  read_traits(from["skills"], tables.skills);
  read_traits(from["qualities"], tables.qualities);
  for (const auto& light : from["light_radius"].entries(most_kinds)) {
    override_with(entry_for(light, tables.lights).radius, light.length({1}, longest));
  }
  override_with(tables.full_moon_roll, from["full_moon_roll"].whole(0, 10));
  override_with(tables.half_moon_roll, from["half_moon_roll"].whole(0, 10));
  if (tables.full_moon_roll > tables.half_moon_roll)
    culprit(from, from, {"full_moon_roll", "half_moon_roll"}).mistake("full_moon_roll is above half_moon_roll.");
}

}  // namespace

Tables read_tables(const Field& defaults, const Field& overrides) {
  Tables tables;
  read_layer(defaults, tables);
  read_layer(overrides, tables);
  return tables;
}

std::string_view in_words(Night night) {
  constexpr std::array<std::string_view, kinds_of_night> words{"full moon", "half moon", "no moon", "light fog",
                                                               "thick fog"};
  return words.at(static_cast<std::size_t>(night));
}

std::string_view in_words(Pace pace) {
  constexpr std::array<std::string_view, 3> words{"slow march", "march", "double"};
  return words.at(static_cast<std::size_t>(pace));
}

std::string_view in_words(Reloading reloading) {
  constexpr std::array<std::string_view, 3> words{"normal", "one more turn", "impossible"};
  return words.at(static_cast<std::size_t>(reloading));
}

}  // namespace starshell::night
