// The figures in force on one kind of night. scenarios/tables/night-skirmish.toml explains each.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/place.hpp"

namespace starshell {
class Field;
}

namespace starshell::night {

enum class Night { full_moon, half_moon, no_moon, light_fog, thick_fog };
inline constexpr std::size_t kinds_of_night = 5;

enum class Pace { slow_march, march, at_the_double };
enum class Reloading { normal, one_more_turn, impossible };

struct Weapon {
  struct Band {
    Length range;
    int chance = 0;
  };
  std::string name;
  std::array<Band, 3> bands{};  // short, medium, long
  int reload = 1;
};

struct LightKind {
  std::string name;
  Length radius;
};

// The rolls that a man makes himself.
enum class Trial { spot, hide, sneak, command, shoot, melee };

// A skill or a quality, which is what it adds to those rolls.
struct Trait {
  std::string name;
  std::array<std::optional<int>, 6> adds{};
  int level = 0;  // of a skill, how many times it counts; of a quality, 1 for a veteran and -1 for a green man

  const std::optional<int>& on(Trial trial) const { return adds[static_cast<std::size_t>(trial)]; }
};

struct Conditions {
  Night night = Night::half_moon;
  int marker_factor = 1000;  // thousandths
  Length spot_radius;
  int spot_factor = 0;
  int command_cut = 0;
  int shooting_penalty = 0;
  Length glimpse_range;
  Pace top_pace = Pace::march;
  Reloading reloading = Reloading::normal;

  Length contact;
  Length wood_depth;
  Length hedge_cost;
  int slow_going = 1;
  std::array<Length, 3> paces{};
  int last_seen_turns = 0;

  Length spot_band{1};
  int hide_target = 0;
  int sneak_target = 0;
  int wounded_evade_penalty = 0;

  Length command_radius;
  int command_target = 0;
  int quality_die = 0;

  Length carcass_radius;
  int carcass_target = 0;
  int carcass_scatter_dice = 1;
  int carcass_penalty = 0;

  int quality_shooting = 0;
  int cover_penalty = 0;
  int wounded_shooting_penalty = 0;
  int lowest_chance = 0;
  int highest_chance = 0;

  int light_wound = 0;
  int heavy_wound = 0;
  int charge_bonus = 0;
  int surprise_bonus = 0;
  int wounded_melee_penalty = 0;

  int kill_points = 0;

  bool fog() const { return night >= Night::light_fog; }
  Length reach(Pace pace) const { return paces[static_cast<std::size_t>(pace)]; }
  Length command_reach() const { return {command_radius.mm * (100 - command_cut) / 100}; }
  int markers_for(int figures) const { return (figures * marker_factor + 999) / 1000; }
};

// Everything that the tables file gives, after a scenario's overrides.
struct Tables {
  std::array<Conditions, kinds_of_night> nights;
  std::vector<Weapon> weapons;
  std::vector<LightKind> lights;
  std::vector<Trait> skills{{"listen and observe", {1}}, {"evade", {std::nullopt, 1, 1}}};
  std::vector<Trait> qualities{{"green", {}, -1}, {"regular"}, {"veteran", {}, 1}};
  int full_moon_roll = 0;
  int half_moon_roll = 0;

  const Trait& regular() const { return qualities[1]; }
  const Conditions& on(Night night) const { return nights[static_cast<std::size_t>(night)]; }
};

// Both are a file's [conditions].
Tables read_tables(const Field& defaults, const Field& overrides);

std::string_view in_words(Night night);  // "half moon"
std::string_view in_words(Pace pace);    // "slow march"
std::string_view in_words(Reloading reloading);

}  // namespace starshell::night
