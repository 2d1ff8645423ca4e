// What a viewer knows, in the words of the wire; and the rule set put together.
#include "indochina/rules.hpp"

#include "common/text.hpp"
#include "engine/rule_set.hpp"
#include "geometry/light.hpp"
#include "indochina/state.hpp"

namespace starshell::indochina {
namespace {

using Drawn = wire::Feature;

Drawn& draw(Features& out, Drawn::Look look, std::string_view kind, Point at, const std::string& note = "") {
  Drawn& feature = *out.Add();
  feature.set_look(look);
  feature.set_kind(std::string(kind));
  feature.set_note(note);
  to_wire(at, feature.mutable_at());
  return feature;
}

void shape(Drawn& feature, std::span<const Point> points, Drawn::Shape form = Drawn::POLYGON) {
  feature.set_shape(form);
  to_wire(points, feature.mutable_points());
}

void circle(Drawn& feature, Length radius) {
  feature.set_shape(Drawn::CIRCLE);
  feature.set_radius(static_cast<std::uint32_t>(radius.mm));
}

std::string effects_of(const Feature& feature) {
  std::vector<std::string> effects;
  if (feature.gives_cover()) effects.emplace_back(feature.land == Land::bunker ? "only 6s hit" : "cover");
  if (feature.blocks_sight()) effects.emplace_back("blocks sight");
  if (feature.bars_vehicles()) effects.emplace_back("no vehicles");
  return listing(effects, "and");
}

void describe_tunnels(const Scene& scene, Features& out) {
  for (const auto& section : scene.sections) {
    for (const auto& name : section.next) {
      const Section* next = scene.section(name);
      if (next->next.empty() || name > section.name)
        shape(draw(out, Drawn::BURROW, "tunnel", section.at), std::array{section.at, next->at}, Drawn::LINE);
    }
  }
  for (const auto& section : scene.sections) {
    const std::string_view kind = section.blocked ? "blocked mouth" : section.mouth ? "tunnel mouth" : "tunnel";
    draw(out, Drawn::BURROW, kind, section.at,
         section.entered ? "entered"
         : section.found ? "found"
                         : "")
        .set_name(section.name);
  }
}

void describe_kit(const Setting& setting, const Stand& stand, wire::Piece& out) {
  const Type& type = setting.type_of(stand);
  auto* stats = out.mutable_stats();
  if (!stand.name.empty()) add_stat(stats, "type", type.name);
  add_stat(stats, "quality", std::string(in_words(stand.quality)));
  if (type.has_small_arms()) add_stat(stats, "dice", std::to_string(type.dice));
  if (type.weapon) add_stat(stats, "weapon", setting.rules.weapons[*type.weapon].name);
  if (type.armoured()) add_stat(stats, "armour", fmt::format("{}/{}/{}", type.front, type.side, type.turret));
  if (stand.platoon.empty()) return;
  if (type.role == Role::observer) {
    add_stat(stats, "missions", fmt::format("{} {}", stand.missions, setting.rules.batteries[stand.battery].name));
    for (const Point at : stand.registered) add_stat(stats, "registered", to_text(at));
  }
  if (stand.satchels > 0) add_stat(stats, "satchels", std::to_string(stand.satchels));
  if (setting.rules.night && type.leads()) add_stat(stats, "flares", std::to_string(stand.flares));
  if (type.has_small_arms() || type.weapon) add_stat(stats, "orders", watch_in_words(setting, stand.watch));
}

void add_area(const Battlefield& field, Point from, Drawn::Look look, std::string_view kind, Features& out,
              const std::function<bool(Point)>& holds) {
  const Point far_corner = field.table.far_corner;
  const auto edge = outline({from, distance({}, far_corner), {}}, Ground(far_corner, {}), {},
                            [&](Point to) { return field.table.holds(to) && holds(to); });
  shape(draw(out, look, kind, from), edge);
}

}  // namespace

void describe_board(const Setting& setting, wire::Board& out) {
  constexpr std::array looks{Drawn::WOOD,  Drawn::WOOD,  Drawn::BUILDING, Drawn::BUILDING, Drawn::HILL,
                             Drawn::FIELD, Drawn::ROUGH, Drawn::ROUGH,    Drawn::WATER,    Drawn::ROAD};
  out.set_width(static_cast<std::uint32_t>(setting.table.far_corner.x));
  out.set_height(static_cast<std::uint32_t>(setting.table.far_corner.y));
  for (const auto& feature : setting.table.features) {
    if (feature.outline.empty()) continue;
    const auto land = static_cast<std::size_t>(feature.land);
    Drawn& drawn =
        draw(*out.mutable_terrain(), looks.at(land), land_words.at(land), feature.middle, effects_of(feature));
    drawn.set_name(feature.name);
    shape(drawn, feature.outline);
  }
  for (const auto& [name, at, radius, points, exit] : setting.objectives) {
    Drawn& drawn = draw(*out.mutable_terrain(), Drawn::OBJECTIVE, exit ? "exit" : "objective", at,
                        count_of(points, "point") + (exit ? " a softskin" : ""));
    drawn.set_name(name);
    circle(drawn, radius);
  }
}

void describe_piece(const Setting& setting, const Stand& stand, wire::Piece& out) {
  const Type& type = setting.type_of(stand);
  out.set_side(static_cast<std::uint32_t>(stand.side));
  out.set_label(stand.label);
  out.set_name(stand.name.empty() ? capitalised(type.name) : stand.name);
  out.set_group(stand.platoon);
  out.set_symbol(type.vehicle()                                             ? wire::Piece::VEHICLE
                 : stand.hidden && stand.aboard.empty()                     ? wire::Piece::REAL_MARKER
                 : type.role == Role::gun || type.role == Role::machine_gun ? wire::Piece::GUN
                                                                            : wire::Piece::FIGURE);
  if (has_front(setting, stand)) {
    out.set_facing(static_cast<std::uint32_t>(stand.facing));
    out.mutable_footprint()->set_width(static_cast<std::uint32_t>(setting.rules.base.mm));
    out.mutable_footprint()->set_depth(static_cast<std::uint32_t>(setting.rules.base.mm));
  }
  for (const auto& [applies, badge] : {std::pair{stand.morale == Morale::pinned, "pinned"},
                                       {stand.morale == Morale::suppressed, "suppressed"},
                                       {stand.hidden && stand.aboard.empty(), "hidden"},
                                       {stand.hugging, "hugging"},
                                       {stand.no_fire, "no fire"},
                                       {stand.stuck, "hung up"},
                                       {stand.immobilised, "immobilised"},
                                       {stand.spider_hole, "spider hole"},
                                       {stand.bazooka, "bazooka"},
                                       {stand.ladders && type.on_foot(), "ladders"},
                                       {stand.underground, "in tunnel"},
                                       {stand.fired_main, "gun fired"},
                                       {stand.phantom, "phantom"},
                                       {stand.moved && (setting.rules.night || type.vehicle()), "moved"}}) {
    if (applies) out.add_badges(badge);
  }
  if (stand.track_hits > 0) out.add_badges(count_of(stand.track_hits, "track hit"));
  if (!stand.aboard.empty()) out.add_badges("in vehicle " + stand.aboard);
  if (!stand.section.empty()) add_stat(out.mutable_stats(), "section", stand.section);
  describe_kit(setting, stand, out);
}

// Each kind is numbered from its own thousand, so that a change in one does not renumber the rest.
void describe_scene(const Setting& setting, const Scene& scene, Features& out) {
  std::uint32_t thousand = 0;
  int numbered = 0;
  const auto number_them = [&] {
    for (std::uint32_t id = 1000 * thousand++; numbered < out.size(); ++numbered) out[numbered].set_id(++id);
  };
  if (scene.zone)
    shape(draw(out, Drawn::ZONE, "your zone", middle_of(setting[*scene.zone].zone)), setting[*scene.zone].zone);
  number_them();
  for (const auto& hazard : scene.hazards) {
    shape(draw(out, hazard.kind == Hazard::Kind::wire ? Drawn::WIRE : Drawn::HAZARD,
               hazard_words.at(static_cast<std::size_t>(hazard.kind)), middle_of(hazard.outline),
               hazard.found ? "" : "concealed"),
          hazard.outline);
  }
  number_them();
  describe_tunnels(scene, out);
  number_them();
  for (const auto& planned : scene.planned)
    draw(out, Drawn::MARK, "planned fire", planned.at, setting.time_of(planned.turn));
  for (const auto& wreck : scene.wrecks)
    draw(out, Drawn::MARK, "wreck", wreck.at, setting.rules.types[wreck.type].name);
  for (const auto which : scene.vanished) {
    if (const Feature& ground = setting.table.features[which]; !ground.outline.empty())
      draw(out, Drawn::MARK, "enemy vanished", ground.middle, ground.name);
  }
  for (const auto which : scene.combed) {
    if (const Feature& ground = setting.table.features[which]; !ground.outline.empty())
      draw(out, Drawn::MARK, "searched", ground.outline.front(), ground.name);
  }
  number_them();
  for (const auto& cloud : scene.clouds)
    shape(draw(out, Drawn::SMOKE, "smoke", cloud.box.middle(), cloud.side ? setting[*cloud.side].name : ""),
          cloud.box.corners());
  for (const Point at : scene.flares)
    circle(draw(out, Drawn::LIGHT, "flare", at), setting.rules.base * setting.rules.flare_light);
  number_them();
}

void describe_status(const Setting& setting, Viewer viewer, const Progress& progress, const Situation& situation,
                     wire::Status& out) {
  auto* conditions = out.mutable_conditions();
  add_stat(conditions, situation.night ? "night" : "day",
           fmt::format("{}, until {}", setting.time_of(progress.turn), setting.time_of(progress.turns + 1)));
  if (progress.turn > 0) add_stat(conditions, "wind", "to the " + std::string(quarter_name(situation.wind)));
  for (const SideId side : {attacker, defender}) {
    auto& stats = *out.add_sides();
    stats.set_side(static_cast<std::uint32_t>(side));
    const Tally& theirs = situation[enemy_of(side)];
    add_stat(stats.mutable_stats(), "points so far",
             std::to_string(theirs.lost + theirs.lost_unseen + situation[side].exits));
    add_stat(stats.mutable_stats(), "edge", std::string(quarter_name(setting[side].edge)));
    if (situation[side].asks) add_stat(stats.mutable_stats(), "reactions", "ask");
    if (progress.turn > 0 && side == situation.initiative && situation.orders_given) {
      add_stat(stats.mutable_stats(), "orders left",
               std::to_string(setting.rules.most_orders - *situation.orders_given));
    }
  }
  if (!progress.awaits(viewer)) return;
  out.set_prompt(progress.deploying() ? "Deploy your stands: \"deploy auto\" does it all."
                 : situation.asking ? "The enemy has moved. Fire at him with \"react\", or let him go on with \"end\"."
                                    : "You have the initiative, and keep it until something fails. \"end\" passes it.");
}

void describe_areas(const Setting& setting, const Known& known, std::optional<ContactId> piece, Features& out) {
  const Outlook outlook(setting, known);
  for (const auto* own : outlook.friends) {
    if (!on_surface(*own) || own->id != piece.value_or(own->id)) continue;
    const Point from = *own->at;
    const bool arc = piece && (own->details.spider_hole || outlook.type_of(*own).arc < 360);
    add_area(outlook, from, Drawn::SIGHT, arc ? "field of fire" : "sight", out,
             [&](Point to) { return (!arc || outlook.covers(posted(*own), to)) && outlook.sees(from, to); });
    if (!piece || known.progress.deploying() || !may_move(outlook, *own)) continue;
    add_area(outlook, from, Drawn::REACH, "one move", out, [&](Point to) { return reaches(outlook, *own, to); });
  }
}

struct Indochina {
  using Setup = indochina::Setup;
  using State = indochina::State;
  using Known = indochina::Known;
  using Order = indochina::Order;
};

std::shared_ptr<const Opening> open(const Field& scenario, const Field& tables, const Heading& heading) {
  return std::make_shared<const OpeningOf<Indochina>>(read_setup(scenario, tables, heading));
}

}  // namespace starshell::indochina
