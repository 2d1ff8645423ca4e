#include "company/tables.hpp"

#include <algorithm>

#include "common/text.hpp"
#include "scenario/field.hpp"

namespace starshell::company {
namespace {

constexpr std::size_t most_nations = 30;
constexpr int most_dice = 10;
constexpr int most_points = 100;
constexpr int dearest = 7;  // the most action points that a veteran square can have
constexpr int never = 7;    // a score that no die reaches

struct Figure {
  std::string_view key;
  int Tables::* value;
  int lowest;
  int highest;
};

constexpr Figure score(std::string_view key, int Tables::* value) { return {key, value, 1, never}; }
constexpr Figure range(std::string_view key, int Tables::* value) { return {key, value, 0, longest_range}; }

constexpr std::array figures{
    Figure{"stacking", &Tables::stacking, 1, 12},
    Figure{"last_seen_turns", &Tables::last_seen_turns, 0, 10},
    score("motivate_beside", &Tables::motivate_beside),
    score("motivate_near", &Tables::motivate_near),
    score("motivate_far", &Tables::motivate_far),
    score("motivate_tank", &Tables::motivate_tank),
    range("command_range", &Tables::command_range),
    Figure{"quality_points", &Tables::quality_points, 0, 3},
    Figure{"diagonal_cost", &Tables::diagonal_cost, 0, dearest},
    Figure{"shoot_cost", &Tables::shoot_cost, 1, dearest},
    Figure{"assault_cost", &Tables::assault_cost, 1, dearest},
    score("hit", &Tables::hit),
    score("hit_adjacent", &Tables::hit_adjacent),
    score("hit_armour", &Tables::hit_armour),
    Figure{"armour_dice", &Tables::armour_dice, 1, most_dice},
    score("react", &Tables::react),
    range("opportunity_range", &Tables::opportunity_range),
    range("gun_opportunity_range", &Tables::gun_opportunity_range),
    Figure{"assault_dice", &Tables::assault_dice, 1, most_dice},
    Figure{"assault_dice_closed", &Tables::assault_dice_closed, 1, most_dice},
    score("assault_kill", &Tables::assault_kill),
    score("shell_hit", &Tables::shell_hit),
    score("round_arrives", &Tables::round_arrives),
    Figure{"barrage_on_target", &Tables::barrage_on_target, 1, 5},
    score("barrage_hit", &Tables::barrage_hit),
    score("burn_out", &Tables::burn_out),
    score("morale", &Tables::morale),
    score("platoon_morale", &Tables::platoon_morale),
    Figure{"countdown", &Tables::countdown, 1, 200},
    Figure{"objective_points", &Tables::objective_points, 0, most_points},
    Figure{"base_points", &Tables::base_points, 0, most_points},
    Figure{"tank_points", &Tables::tank_points, 0, most_points},
    Figure{"flare_cost", &Tables::flare_cost, 1, dearest},
    range("flare_range", &Tables::flare_range),
    score("flare_lights", &Tables::flare_lights),
    range("silhouette", &Tables::silhouette),
    range("gun_flash_visual_range", &Tables::gun_flash_visual_range),
};

void read_visual_ranges(const Field& from, std::array<int, 6>& ranges) {
  const auto faces = from.items(ranges.size());
  if (from.is_list() && faces.size() < ranges.size()) from.mistake("Give a visual range for each of the six faces.");
  for (std::size_t i = 0; i < faces.size(); ++i) override_with(ranges.at(i), faces[i].whole(1, longest_range));
}

void read_rounds(const Field& from, std::vector<Round>& rounds) {
  if (from) rounds.clear();
  for (const auto& item : from.items(3)) {
    if (const auto round = item.one_of<Round>({"HE", "smoke", "starshell"})) rounds.push_back(*round);
  }
}

void read_nation(const Field& from, std::vector<Nation>& nations) {
  auto nation = std::ranges::find(nations, fold_key(from.name()), [](const Nation& n) { return fold_key(n.name); });
  if (nation == nations.end()) nation = nations.insert(nation, {.name = from.name()});
  if (fold(from.name()).empty() || from.name().size() > 60) from.mistake("A name is 1 to 60 characters long.");
  read_rounds(from["light_mortar"], nation->light_mortar);
  read_rounds(from["medium_mortar"], nation->medium_mortar);
}

void read_layer(const Field& from, Tables& tables) {
  for (const auto& [key, value, lowest, highest] : figures)
    override_with(tables.*value, from[key].whole(lowest, highest));
  read_visual_ranges(from["advanced_visual_ranges"], tables.advanced_visual_ranges);
  read_visual_ranges(from["simple_visual_ranges"], tables.simple_visual_ranges);
  const Field covers = from["cover"];
  for (std::size_t i = 0; i < tables.cover.size(); ++i) {
    const Field cover = covers[in_words(static_cast<Cover>(i))];
    override_with(tables.cover.at(i).leave, cover["leave"].whole(1, dearest));
    override_with(tables.cover.at(i).save, cover["save"].whole(1, never));
  }
  const Field bases = from["bases"];
  for (std::size_t i = 0; i < kinds_of_base; ++i) {
    const auto kind = static_cast<Kind>(i);
    const Field base = bases[in_words(kind)];
    Arms& arms = tables.bases.at(i);
    override_with(arms.dice, base["dice"].whole(1, most_dice));
    override_with(arms.range, base["range"].whole(1, longest_range));
    if (!is_mortar(kind)) override_with(arms.gun, base["gun"].whole(0, heaviest_gun));
    if (kind == Kind::tank) override_with(arms.armour, base["armour"].whole(1, heaviest_gun));
  }
  for (const auto& nation : from["nations"].entries(most_nations)) read_nation(nation, tables.nations);
}

template <class Enum>
std::string_view word_at(Enum value, std::initializer_list<std::string_view> words) {
  return std::data(words)[static_cast<std::size_t>(value)];
}

}  // namespace

Tables read_tables(const Field& defaults, const Field& overrides) {
  Tables tables;
  for (const Field* layer : {&defaults, &overrides}) read_layer(*layer, tables);
  return tables;
}

std::string_view in_words(Night night) { return word_at(night, {"advanced", "simple", "day"}); }
std::string_view in_words(Cover cover) { return word_at(cover, {"open", "partial", "closed"}); }
std::string_view in_words(Quality quality) { return word_at(quality, {"raw", "average", "veteran"}); }
std::string_view in_words(Round round) { return word_at(round, {"HE", "smoke", "starshell"}); }

std::string_view in_words(Kind kind) {
  return word_at(kind, {"command", "tank", "gun", "medium mortar", "light mortar", "flamethrower", "MMG", "sniper",
                        "LMG", "rifle"});
}

std::string in_words(std::span<const Profile> bases) {
  std::vector<std::string> parts;
  for (std::size_t i = 0; i < kinds_of_base; ++i) {
    const auto kind = static_cast<Kind>(i);
    const auto count = static_cast<int>(std::ranges::count(bases, kind, &Profile::kind));
    const std::string noun =
        std::string(in_words(kind)) + (kind == Kind::command || kind == Kind::rifle ? " base" : "");
    if (count == 1) parts.push_back((kind == Kind::lmg || kind == Kind::mmg ? "an " : "a ") + noun);
    if (count > 1) parts.push_back(count_of(count, noun));
  }
  return listing(parts, "and");
}

}  // namespace starshell::company
