#include "mass/tables.hpp"

#include <algorithm>

#include "common/text.hpp"

namespace starshell::mass {
namespace {

constexpr Length longest_figure{3'000};
constexpr std::size_t most_kinds_of_troops = 40;
constexpr std::size_t longest_troop_name = 24;

void read_reach(const Field& field, Length& reach) {
  if (!field.is_text()) return override_with(reach, field.length({20}, longest_figure));
  if (field.one_of<int>({"unlimited"})) reach = unlimited;
}

void read_troops(const Field& entry, std::vector<Troops>& all) {
  std::string name = entry.name();
  std::ranges::replace(name, '_', ' ');
  auto troops = std::ranges::find(all, fold_key(name), [](const Troops& known) { return fold_key(known.name); });
  if (troops == all.end()) {
    if (name.size() > longest_troop_name || fold(name).find_first_not_of("0123456789.,;+- ") == std::string::npos)
      entry.mistake("A kind of troops needs a name in words, of {} letters at most.", longest_troop_name);
    for (const auto* key : {"arm", "attacks", "hits", "points"}) entry[key].required();
    troops = all.insert(troops, {.name = name});
  }
  override_with(troops->plural, entry["plural"].text(longest_troop_name));
  override_with(troops->arm, entry["arm"].one_of<Arm>({"foot", "horse", "guns", "flyers"}));
  override_with(troops->stands, entry["stands"].whole(1, 3));
  override_with(troops->attacks, entry["attacks"].whole(0, 8));
  override_with(troops->shots, entry["shots"].whole(0, 6));
  override_with(troops->range, entry["range"].length({10}, longest_figure));
  override_with(troops->hits, entry["hits"].whole(1, 12));
  override_with(troops->save, entry["save"].whole(0, 6));
  override_with(troops->points, entry["points"].whole(0, 1000));
  if (troops->shots > 0 && troops->range == Length{}) entry.mistake("Troops that have \"shots\" need a \"range\".");
}

}  // namespace

std::span<const std::string> weather_names() {
  static const std::array<std::string, 9> names{"daylight",   "twilight",       "light rain",      "snowfall", "night",
                                                "heavy rain", "thick snowfall", "torrential rain", "blizzard"};
  return names;
}

std::optional<Weather> read_weather(const Field& field) {
  const auto chosen = field.choice(weather_names());
  return chosen ? std::optional(static_cast<Weather>(*chosen)) : std::nullopt;
}

std::string_view in_words(Arm arm) {
  return std::array{"foot", "horse", "guns", "flyers"}.at(static_cast<std::size_t>(arm));
}

std::string_view in_words(Rank rank) {
  return std::array{"general", "hero", "wizard"}.at(static_cast<std::size_t>(rank));
}

const Visibility& Conditions::in(Weather now) const {
  if (now >= Weather::torrential_rain) return visibility[3];
  if (now >= Weather::night) return visibility[2];
  return visibility[now >= Weather::twilight ? 1 : 0];
}

std::vector<std::string> Conditions::troop_names() const {
  std::vector<std::string> names;
  names.reserve(troops.size());
  for (const auto& kind : troops) names.push_back(kind.name);
  return names;
}

void read_conditions(const Field& given, Conditions& rules) {
  override_with(rules.weather, read_weather(given["weather"]));
  for (const auto& [key, length] : {std::pair{"wood_depth", &rules.wood_depth},
                                    {"initiative", &rules.initiative},
                                    {"enemy_near", &rules.enemy_near},
                                    {"character_pace", &rules.character_pace},
                                    {"character_tether", &rules.character_tether},
                                    {"character_flight", &rules.character_flight},
                                    {"spell_range", &rules.spell_range},
                                    {"light_radius", &rules.light_radius},
                                    {"fall_back", &rules.fall_back}}) {
    override_with(*length, given[key].length({10}, longest_figure));
  }
  for (const auto& [key, figure] : {std::pair{"most_orders", &rules.most_orders},
                                    {"brigade", &rules.brigade},
                                    {"to_hit", &rules.to_hit},
                                    {"to_hit_defended", &rules.to_hit_defended},
                                    {"spell_roll", &rules.spell_roll},
                                    {"bolt_dice", &rules.bolt_dice},
                                    {"rounds", &rules.rounds}}) {
    override_with(*figure, given[key].whole(1, 6));
  }
  constexpr std::array levels{"daylight", "twilight", "night", "blizzard"};
  for (std::size_t i = 0; i < levels.size(); ++i) {
    const Field level = given["visibility"][levels.at(i)];
    read_reach(level["sight"], rules.visibility.at(i).sight);
    override_with(rules.visibility.at(i).band, level["band"].length({10}, longest_figure));
  }
  for (std::size_t i = 0; i < rules.paces.size(); ++i)
    override_with(rules.paces.at(i), given["pace"][in_words(static_cast<Arm>(i))].length({20}, longest_figure));
  for (std::size_t i = 0; i < rules.offices.size(); ++i) {
    const Field office = given["characters"][in_words(static_cast<Rank>(i))];
    override_with(rules.offices.at(i).command, office["command"].whole(2, 11));
    read_reach(office["reach"], rules.offices.at(i).reach);
    override_with(rules.offices.at(i).points, office["points"].whole(0, 1000));
  }
  for (const auto& entry : given["troops"].entries(most_kinds_of_troops)) read_troops(entry, rules.troops);
}

}  // namespace starshell::mass
