#include "indochina/known.hpp"

#include <algorithm>

#include "common/text.hpp"

namespace starshell::indochina {

const Section* Scene::section(std::string_view name) const {
  const auto found = std::ranges::find(sections, name, &Section::name);
  return found == sections.end() ? nullptr : &*found;
}

std::string watch_in_words(const Setting& setting, const Watch& watch) {
  switch (watch.when) {
    case Watch::When::within: return "fire within " + count_of(watch.which, "base");
    case Watch::When::feature:
      return "fire only at " + setting.table.features[static_cast<std::size_t>(watch.which)].name;
    case Watch::When::hold: return "hold fire";
    default: return "fire at will";
  }
}

bool has_front(const Setting& setting, const Stand& stand) {
  return stand.spider_hole || setting.type_of(stand).vehicle() || setting.type_of(stand).arc < 360;
}

std::string Battlefield::name(const Stand& stand) const { return type(stand).name + " " + stand.label; }

bool Battlefield::in_smoke(Point at) const {
  return std::ranges::any_of(scene.clouds, [&](const Cloud& cloud) { return cloud.box.holds(at); });
}

bool Battlefield::sees(Point from, Point to) const {
  if (in_smoke(from)) return in_smoke(to) && rules.within_bases(from, to, 1) && table.clear_between(from, to);
  const bool veiled = std::ranges::any_of(scene.clouds, [&](const Cloud& cloud) {
    return cloud.box.holds(to) ? cloud.box.grown({-rules.half_base().mm}).holds(to) : cloud.box.meets({from, to});
  });
  return !veiled && table.clear_between(from, to);
}

bool Battlefield::sees(Point from, const Feature& feature) const {
  return sees(from, feature.middle) ||
         std::ranges::any_of(feature.outline, [&](Point corner) { return sees(from, corner); });
}

bool Battlefield::covers(const Posted& firer, Point to) const {
  constexpr int spider_hole_arc = 45;
  return in_arc(firer.at, firer.stand.facing, firer.stand.spider_hole ? spider_hole_arc : type(firer.stand).arc, to);
}

bool Battlefield::screens_retreat(Point from, Point at) const {
  const Feature* left = table.feature_at(from);
  return (left != nullptr && left->holds(at)) || (in_smoke(from) && in_smoke(at));
}

bool Battlefield::lit(Point at) const {
  return !scene.night || std::ranges::any_of(scene.flares, [&](Point flare) {
    return within(flare, at, rules.base * rules.flare_light);
  });
}

Cover Battlefield::cover_of(const Posted& target, bool from_artillery) const {
  const Feature* ground = table.feature_at(target.at);
  if (target.stand.spider_hole || (ground != nullptr && ground->land == Land::bunker)) return Cover::bunker;
  const Cover terrain = ground != nullptr && ground->gives_cover() ? Cover::cover : Cover::open;
  const Type& kind = type(target.stand);
  if (!kind.vehicle()) return terrain;
  // Each class of vehicle is one step worse off under artillery.
  return std::max(terrain, static_cast<Cover>(std::max(static_cast<int>(kind.body) - (from_artillery ? 1 : 0), 0)));
}

Box Battlefield::sheaf(SideId side, std::size_t battery, Point at, bool smoke) const {
  const int half_length = rules.base.mm * rules.batteries[battery].sheaf / 2;
  const int half_width = rules.base.mm * rules.sheaf_width / 2;
  const bool runs_east = smoke ? scene.wind % 2 == 1 : setting[side].edge % 2 == 0;
  const Point half = runs_east ? Point{half_length, half_width} : Point{half_width, half_length};
  return {at - half, at + half};
}

std::vector<Point> Battlefield::places_round(Point at) const {
  static const std::vector<Point> steps = [] {
    std::vector<Point> all;
    for (int y = -2; y <= 2; ++y) {
      for (int x = -2; x <= 2; ++x) all.push_back({x, y});
    }
    std::ranges::stable_sort(all, {}, [](Point step) { return dot(step, step); });
    return all;
  }();
  const Feature* ground = table.feature_at(at);
  std::vector<Point> inside;
  std::vector<Point> outside;
  for (const Point step : steps) {
    const Point place = at + Point{step.x * rules.base.mm, step.y * rules.base.mm};
    if (table.holds(place)) (table.feature_at(place) == ground ? inside : outside).push_back(place);
  }
  inside.insert(inside.end(), outside.begin(), outside.end());
  return inside;
}

bool Battlefield::is_free(Point at, std::span<const Point> taken) const {
  return std::ranges::none_of(taken, [&](Point other) { return within(at, other, rules.base - Length{2}); });
}

Point Battlefield::free_place(Point near, std::span<const Point> taken) const {
  near = table.nearest_on(near);
  const auto places = places_round(near);
  const auto found = std::ranges::find_if(places, [&](Point place) { return is_free(place, taken); });
  return found == places.end() ? near : *found;
}

Outlook::Outlook(const Setting& its_setting, const Known& its_knowledge)
    : Battlefield{its_setting, its_knowledge.scene}, known(its_knowledge), side(side_of(known.viewer)) {
  for (const auto& piece : known.pieces) {
    if (piece.details.side == side) {
      friends.push_back(&piece);
    } else if (on_surface(piece)) {
      enemies.push_back(&piece);
    }
  }
}

const Shown* Outlook::own(std::string_view label) const {
  const auto found = std::ranges::find_if(friends, [&](const Shown* piece) { return piece->details.label == label; });
  return found == friends.end() ? nullptr : *found;
}

std::vector<const Shown*> Outlook::passengers_of(const Shown& vehicle) const {
  auto aboard = friends;
  std::erase_if(aboard, [&](const Shown* piece) { return piece->details.aboard != vehicle.details.label; });
  return aboard;
}

const Shown* Outlook::leader_beside(const Shown& piece) const {
  if (!on_surface(piece) || type_of(piece).vehicle()) return nullptr;
  const auto found = std::ranges::find_if(friends, [&](const Shown* other) {
    return type_of(*other).leads() && on_surface(*other) && other->details.morale < Morale::suppressed &&
           rules.within_bases(*other->at, *piece.at, 1) && other->details.platoon == piece.details.platoon;
  });
  return found == friends.end() ? nullptr : *found;
}

std::vector<const Shown*> Outlook::group_of(const Shown& piece) const {
  std::vector<const Shown*> group{&piece};
  const auto joins = [&](const Shown* other, const Shown& beside) {
    return on_surface(*other) && type_of(*other).vehicle() == type_of(piece).vehicle() &&
           rules.within_bases(*other->at, *beside.at, 1) && other->details.platoon == piece.details.platoon &&
           std::ranges::count(group, other) == 0;
  };
  if (const Shown* leader = leader_beside(piece)) {
    for (const auto* other : friends) {
      if (joins(other, *leader)) group.push_back(other);
    }
  }
  // A column of vehicles needs no leader.
  for (std::size_t i = 0; type_of(piece).vehicle() && on_surface(piece) && i < group.size(); ++i) {
    for (const auto* other : friends) {
      if (joins(other, *group[i])) group.push_back(other);
    }
  }
  std::ranges::sort(group, {}, &Shown::id);
  return group;
}

bool Outlook::enemy_in_sight(Point from) const {
  return std::ranges::any_of(enemies, [&](const Shown* enemy) { return sees(from, *enemy->at); });
}

}  // namespace starshell::indochina
