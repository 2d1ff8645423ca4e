// What a viewer knows, in the words of the wire; and the rule set put together.
#include "mass/rules.hpp"

#include "common/text.hpp"
#include "engine/rule_set.hpp"
#include "mass/state.hpp"
#include "mass/wording.hpp"

namespace starshell::mass {
namespace {

constexpr int degrees_between_rays = 5;

wire::Feature& add_feature(Features& out, wire::Feature::Look look, std::string_view kind, Point at) {
  wire::Feature& feature = *out.Add();
  feature.set_look(look);
  feature.set_kind(std::string(kind));
  to_wire(at, feature.mutable_at());
  return feature;
}

void set_outline(wire::Feature& feature, const Polygon& outline) {
  feature.set_shape(wire::Feature::POLYGON);
  to_wire(outline, feature.mutable_points());
}

void set_radius(wire::Feature& feature, Length radius) {
  feature.set_shape(wire::Feature::CIRCLE);
  feature.set_radius(static_cast<std::uint32_t>(radius.mm));
}

// For drawing: how far it sees along each ray from its middle, leaving lights aside.
Polygon edge_of_sight(const Outlook& outlook, const Body& body) {
  const Sky unlit{outlook.field.sky.weather, {}};
  const Battlefield field(outlook.setting, unlit);
  const Length farthest =
      std::min(outlook.rules.in(unlit.weather).sight, distance({}, field.land.far_corner())) + body.shape.radius();
  Polygon edge;
  for (int bearing = 0; bearing < 360; bearing += degrees_between_rays) {
    int seen = 0;
    for (int hidden = farthest.mm + 1; hidden - seen > 2;) {
      const int guess = (seen + hidden) / 2;
      const Rectangle there(body.at() + along(bearing, {guess}));
      (field.land.holds(there) && field.sees(body.shape, there) ? seen : hidden) = guess;
    }
    edge.push_back(body.at() + along(bearing, {seen}));
  }
  return edge;
}

std::string reach_in_words(Length reach) { return reach == unlimited ? "unlimited" : to_text(reach); }

void describe_unit(const Conditions& rules, const Look& look, wire::Piece& out) {
  const Troops& troops = rules.troops[look.troops];
  const Rectangle shape = look.shape({});
  if (troops.arm == Arm::guns) out.set_symbol(wire::Piece::GUN);
  out.mutable_footprint()->set_width(static_cast<std::uint32_t>(shape.width().mm));
  out.mutable_footprint()->set_depth(static_cast<std::uint32_t>(shape.depth().mm));
  out.set_facing(static_cast<std::uint32_t>(look.facing));
  auto* stats = out.mutable_stats();
  add_stat(stats, "stands", fmt::format("{} of {}", look.stands, troops.stands));
  add_stat(stats, "pace", fmt::format("{} ({})", to_text(rules.pace(troops.arm)), in_words(troops.arm)));
  add_stat(stats, "attacks", std::to_string(troops.attacks));
  if (troops.shots > 0) add_stat(stats, "shots", fmt::format("{} to {}", troops.shots, to_text(troops.range)));
  add_stat(stats, "hits", std::to_string(troops.hits));
  add_stat(stats, "save", troops.save == 0 ? "none" : fmt::format("{}+", troops.save));
  if (look.stands < troops.stands) out.add_badges(count_of(troops.stands - look.stands, "stand") + " lost");
  if (look.column) out.add_badges("column");
  if (look.confused) out.add_badges("confused");
  if (look.fighting) out.add_badges(look.charging ? "charging" : look.pursuing ? "pursuing" : "in combat");
}

void describe_papers(const Details& piece, wire::Piece& out) {
  const auto& [number, name, brigade, stance, duty, phantom] = *piece.papers;
  out.set_group(brigade);
  if (phantom) out.add_badges("phantom");
  if (piece.look.unit()) add_stat(out.mutable_stats(), "stance", std::string(in_words(stance)));
  if (duty.silenced) out.add_badges("no more orders");
  if (duty.shot) out.add_badges(piece.look.rank ? "spell tried" : "has shot");
  if (piece.look.fighting) return;
  if (duty.finished) {
    out.add_badges("moved");
  } else if (duty.pace_left > Length{}) {
    out.add_badges("may charge " + to_text(duty.pace_left));
  } else if (duty.orders > 0) {
    out.add_badges(count_of(duty.orders, "order"));
  }
}

std::string_view prompt_for(const Progress& progress, const Situation& situation) {
  if (progress.deploying()) return "Deploy your army: \"deploy auto\" does it all.";
  switch (situation.phase) {
    case Phase::command:
      return situation.orders_over ? "No more orders. Use any initiative, move characters, shoot; then \"end\"."
                                   : "Your turn. Order units; then move characters, shoot, and \"end\".";
    case Phase::characters: return "Orders are over. Move characters, shoot; then \"end\".";
    case Phase::shooting: return "Shoot and cast spells; then \"end\" fights the combats.";
    default: return "\"end\" fights any other combats, and closes your turn.";
  }
}

}  // namespace

void describe_board(const Setting& setting, wire::Board& out) {
  constexpr std::array looks{wire::Feature::WOOD, wire::Feature::BUILDING, wire::Feature::HILL};
  constexpr std::array notes{"foot only; blocks sight; foot are defended", "blocks sight; foot are defended",
                             "foot are defended"};
  out.set_width(static_cast<std::uint32_t>(setting.land.far_corner().x));
  out.set_height(static_cast<std::uint32_t>(setting.land.far_corner().y));
  for (const auto& landmark : setting.land.landmarks()) {
    const auto cover = static_cast<std::size_t>(landmark.cover);
    auto& feature =
        add_feature(*out.mutable_terrain(), looks.at(cover), in_words(landmark.cover), landmark.bounds.centre());
    feature.set_name(landmark.name);
    feature.set_note(notes.at(cover));
    set_outline(feature, landmark.outline);
  }
}

void describe_piece(const Setting& setting, const Details& piece, wire::Piece& out) {
  out.set_side(static_cast<std::uint32_t>(piece.look.side));
  out.set_label(label_of(piece));
  out.set_name(title_of(setting.rules, piece));
  out.set_symbol(wire::Piece::FIGURE);
  if (piece.look.rank) {
    const Office& office = setting.rules.office(*piece.look.rank);
    add_stat(out.mutable_stats(), "command", std::to_string(office.command));
    add_stat(out.mutable_stats(), "reach", reach_in_words(office.reach));
  } else {
    describe_unit(setting.rules, piece.look, out);
  }
  if (piece.stung > 0) out.add_badges(count_of(piece.stung, "hit"));
  if (piece.papers) describe_papers(piece, out);
}

void describe_scene(const Setting& setting, const Scene& scene, Features& out) {
  std::uint32_t id = 1;
  if (scene.zone) {
    auto& zone = *out.Add();
    zone.set_id(id);
    zone.set_look(wire::Feature::ZONE);
    zone.set_kind("your zone");
    set_outline(zone, setting[*scene.zone].zone);
  }
  for (const auto& light : scene.sky.lights) {
    auto& feature = add_feature(out, wire::Feature::LIGHT, light.caster ? "wizard's light" : "light", light.at);
    feature.set_id(++id);
    set_radius(feature, setting.rules.light_radius);
  }
}

void describe_areas(const Setting& setting, const Known& known, std::optional<ContactId> piece, Features& out) {
  const Outlook outlook(setting, known);
  for (const auto* list : {&outlook.units, &outlook.characters}) {
    for (const Body* body : *list) {
      if (piece && outlook[*body].id != *piece) continue;
      set_outline(add_feature(out, wire::Feature::SIGHT, "sight", body->at()), edge_of_sight(outlook, *body));
      const bool moves = body->look.rank ? may_ride(outlook, *body).has_value() : may_move(outlook, *body).has_value();
      if (piece && moves && !known.progress.deploying())
        set_radius(add_feature(out, wire::Feature::REACH, "move", body->at()), outlook.field.pace(*body));
    }
  }
}

void describe_status(const Setting& setting, Viewer viewer, const Progress& progress, const Situation& situation,
                     wire::Status& out) {
  const Visibility& visibility = setting.rules.in(situation.weather);
  add_stat(out.mutable_conditions(), "conditions", in_words(situation.weather));
  add_stat(out.mutable_conditions(), "sight", reach_in_words(visibility.sight));
  add_stat(out.mutable_conditions(), "command band", to_text(visibility.band));
  if (situation.changes < setting.changes.size()) {
    const auto& [turn, weather, roll] = setting.changes[situation.changes];
    add_stat(out.mutable_conditions(), "to come",
             roll ? fmt::format("{} on {}+ from turn {}", in_words(weather), *roll, turn)
                  : fmt::format("{} on turn {}", in_words(weather), turn));
  }
  for (std::size_t side = 0; side < situation.tallies.size(); ++side) {
    const auto& [points, lost, own] = situation.tallies.at(side);
    auto& entry = *out.add_sides();
    entry.set_side(static_cast<std::uint32_t>(side));
    add_stat(entry.mutable_stats(), "points", std::to_string(points));
    add_stat(entry.mutable_stats(), "units lost", std::to_string(lost));
    if (own) add_stat(entry.mutable_stats(), "withdraws at", std::to_string((own->units + 1) / 2));
  }
  if (progress.awaits(viewer)) out.set_prompt(std::string(prompt_for(progress, situation)));
}

struct MassBattle {
  using Setup = mass::Setup;
  using State = mass::State;
  using Known = mass::Known;
  using Order = mass::Order;
};

std::shared_ptr<const Opening> open(const Field& scenario, const Field& tables, const Heading& heading) {
  return std::make_shared<const OpeningOf<MassBattle>>(read_setup(scenario, tables, heading));
}

}  // namespace starshell::mass
