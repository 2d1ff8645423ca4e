// The figures of the rules: weather, characters and troops.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "scenario/field.hpp"

namespace starshell::mass {

// Farther than any two places on a table.
inline constexpr Length unlimited{30'000};

// In order of their four levels of visibility.
enum class Weather : std::uint8_t {
  daylight,
  twilight,
  light_rain,
  snowfall,
  night,
  heavy_rain,
  thick_snowfall,
  torrential_rain,
  blizzard
};

std::span<const std::string> weather_names();
inline const std::string& in_words(Weather weather) { return weather_names()[static_cast<std::size_t>(weather)]; }
std::optional<Weather> read_weather(const Field& field);

struct Visibility {
  Length sight;
  Length band{1};
};

enum class Arm : std::uint8_t { foot, horse, guns, flyers };
enum class Rank : std::uint8_t { general, hero, wizard };

std::string_view in_words(Arm arm);
std::string_view in_words(Rank rank);

// Attacks, shots, hits and points are for each stand.
struct Troops {
  std::string name;
  std::string plural;  // for reports, if the name will not do
  Arm arm = Arm::foot;
  int stands = 3;
  int attacks = 0;
  int shots = 0;
  Length range;
  int hits = 1;
  int save = 0;  // 0 for none
  int points = 0;
};

struct Office {
  int command = 0;
  Length reach;
  int points = 0;
};

struct Conditions {
  Weather weather = Weather::daylight;  // at the start
  Length wood_depth, initiative, enemy_near;
  int most_orders = 0, brigade = 0;
  Length character_pace, character_tether, character_flight;
  int to_hit = 0, to_hit_defended = 0;
  int spell_roll = 0, bolt_dice = 0;
  Length spell_range, light_radius;
  int rounds = 0;
  Length fall_back;
  std::array<Visibility, 4> visibility;
  std::array<Length, 4> paces;
  std::array<Office, 3> offices;
  std::vector<Troops> troops;

  const Visibility& in(Weather now) const;
  Length pace(Arm arm) const { return paces.at(static_cast<std::size_t>(arm)); }
  const Office& office(Rank rank) const { return offices.at(static_cast<std::size_t>(rank)); }
  std::vector<std::string> troop_names() const;
};

// Called with the tables, and then with the scenario's own [conditions].
void read_conditions(const Field& given, Conditions& rules);

}  // namespace starshell::mass
