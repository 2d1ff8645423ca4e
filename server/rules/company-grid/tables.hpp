// The figures of the game, which scenarios/tables/company-grid.toml explains, and the words for what they describe.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace starshell {
class Field;
}

namespace starshell::company {

enum class Night : std::uint8_t { advanced, simple, day };
enum class Cover : std::uint8_t { open, partial, closed };
enum class Quality : std::uint8_t { raw, average, veteran };
enum class Round : std::uint8_t { he, smoke, starshell };

// Casualties are taken from the end of this list first.
enum class Kind : std::uint8_t {
  command,
  tank,
  gun,
  medium_mortar,
  light_mortar,
  flamethrower,
  mmg,
  sniper,
  lmg,
  rifle
};
inline constexpr std::size_t kinds_of_base = 10;

constexpr bool is_mortar(Kind kind) { return kind == Kind::light_mortar || kind == Kind::medium_mortar; }
constexpr bool is_tank_or_gun(Kind kind) { return kind == Kind::tank || kind == Kind::gun; }

// What anyone who sees a base can tell of it.
struct Profile {
  Kind kind = Kind::rifle;
  int gun = 0;  // 0 if it cannot shoot at tanks
  int armour = 0;

  bool operator==(const Profile&) const = default;
};

struct Arms {
  int dice = 0;
  int range = 0;
  int gun = 0;
  int armour = 0;
};

struct Going {
  int leave = 0;
  int save = 0;
};

struct Nation {
  std::string name;
  std::vector<Round> light_mortar{Round::he, Round::smoke, Round::starshell};
  std::vector<Round> medium_mortar = light_mortar;
};

struct Tables {
  int stacking = 0, last_seen_turns = 0;
  int motivate_beside = 0, motivate_near = 0, motivate_far = 0, motivate_tank = 0, command_range = 0;
  int quality_points = 0, diagonal_cost = 0, shoot_cost = 0, assault_cost = 0;
  int hit = 0, hit_adjacent = 0, hit_armour = 0, armour_dice = 0;
  int react = 0, opportunity_range = 0, gun_opportunity_range = 0;
  int assault_dice = 0, assault_dice_closed = 0, assault_kill = 0;
  int shell_hit = 0, round_arrives = 0, barrage_on_target = 0, barrage_hit = 0, burn_out = 0;
  int morale = 0, platoon_morale = 0;
  int countdown = 0, objective_points = 0, base_points = 0, tank_points = 0;
  int flare_cost = 0, flare_range = 0, flare_lights = 0, silhouette = 0, gun_flash_visual_range = 0;
  std::array<int, 6> advanced_visual_ranges{};
  std::array<int, 6> simple_visual_ranges{};
  std::array<Going, 3> cover;
  std::array<Arms, kinds_of_base> bases;
  std::vector<Nation> nations;

  const Going& operator[](Cover of) const { return cover[static_cast<std::size_t>(of)]; }
  const Arms& operator[](Kind of) const { return bases[static_cast<std::size_t>(of)]; }

  int opportunity_range_of(Kind kind) const { return is_tank_or_gun(kind) ? gun_opportunity_range : opportunity_range; }
  int points_for(Kind kind) const { return kind == Kind::tank ? tank_points : base_points; }
};

inline constexpr int longest_range = 26;
inline constexpr int heaviest_gun = 4;

Tables read_tables(const Field& defaults, const Field& overrides);

std::string_view in_words(Night night);
std::string_view in_words(Cover cover);
std::string_view in_words(Quality quality);
std::string_view in_words(Round round);
std::string_view in_words(Kind kind);
// "a command base, an LMG and 3 rifle bases".
std::string in_words(std::span<const Profile> bases);

}  // namespace starshell::company
