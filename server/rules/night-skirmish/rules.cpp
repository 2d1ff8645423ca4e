// What a viewer knows, in the words of the wire; and the rule set put together.
#include "night/rules.hpp"

#include "common/text.hpp"
#include "engine/rule_set.hpp"
#include "night/contests.hpp"
#include "night/paths.hpp"
#include "night/state.hpp"

namespace starshell::night {
namespace {

wire::Feature::Look look_of(TerrainKind kind) {
  constexpr std::array looks{wire::Feature::WALL, wire::Feature::DOOR,  wire::Feature::WINDOW, wire::Feature::HEDGE,
                             wire::Feature::WOOD, wire::Feature::ROUGH, wire::Feature::WATER};
  return looks.at(static_cast<std::size_t>(kind));
}

void describe_terrain(const Terrain& terrain, wire::Feature& out) {
  out.set_look(look_of(terrain.kind));
  out.set_kind(std::string(word_for(terrain.kind)));
  out.set_name(terrain.name);
  out.set_shape(is_line(terrain.kind) ? wire::Feature::LINE : wire::Feature::POLYGON);
  to_wire(terrain.points, out.mutable_points());
  to_wire(middle_of(terrain), out.mutable_at());
}

void describe_light(const Table& table, const Pool& pool, bool burning, wire::Feature& out) {
  to_wire(pool.at, out.mutable_at());
  out.set_look(burning ? wire::Feature::LIGHT : wire::Feature::UNLIT);
  if (!burning) return;
  out.set_shape(wire::Feature::POLYGON);
  out.set_radius(static_cast<std::uint32_t>(pool.radius.mm));
  to_wire(outline(pool, table.ground(), table.scene().open, table.night().wood_depth), out.mutable_points());
}

void describe_secrets(const Details& piece, wire::Piece& out) {
  const Secrets& own = *piece.secrets;
  if (own.phantom) out.add_badges("phantom");
  if (own.evading) out.add_badges(own.hiding ? "hiding" : "sneaking");
  if (piece.figure == nullptr) return;
  out.set_group(*own.section);
  if (!own.loaded) out.add_badges(own.reloading > 0 ? "reloading" : "unloaded");
  if (!own.in_command) out.add_badges("out of command");
  for (const auto& skill : *own.skills) add_stat(out.mutable_stats(), skill.name, std::to_string(skill.level));
}

// The ground within a radius of a piece, as far as each straight line from it stays where `holds`.
void add_area(const Table& table, const Pool& around, wire::Feature::Look look, std::string_view kind, Features& out,
              const std::function<bool(Point)>& holds) {
  wire::Feature& area = *out.Add();
  area.set_look(look);
  area.set_kind(std::string(kind));
  area.set_shape(wire::Feature::POLYGON);
  to_wire(around.at, area.mutable_at());
  area.set_radius(static_cast<std::uint32_t>(around.radius.mm));
  to_wire(outline(around, table.ground(), table.scene().open, holds), area.mutable_points());
}

void add_sight(const Table& table, Point from, Length range, std::string_view kind, Features& out) {
  add_area(table, {from, range, {}}, wire::Feature::SIGHT, kind, out, [&](Point to) { return table.sight(from, to); });
}

void add_reach(const Outlook& outlook, const Shown& piece, Features& out) {
  const Point from = *piece.at;
  for (auto pace = static_cast<int>(top_pace(outlook, piece, false)); pace >= 0; --pace) {
    const Length reach = outlook.night().reach(static_cast<Pace>(pace));
    add_area(outlook, {from, reach, {}}, wire::Feature::REACH, in_words(static_cast<Pace>(pace)), out, [&](Point to) {
      const Ground& ground = outlook.ground();
      return ground.on_table(to) && ground.obstacle({from, to}, outlook.scene().open) == nullptr &&
             outlook.cost(std::array{from, to}) <= reach;
    });
  }
}

}  // namespace

void describe_board(const Setting& setting, wire::Board& out) {
  out.set_width(static_cast<std::uint32_t>(setting.ground.far_corner().x));
  out.set_height(static_cast<std::uint32_t>(setting.ground.far_corner().y));
  if (setting.unit == Unit::inch) out.set_unit(wire::Board::INCHES);
  for (const auto& terrain : setting.ground.terrain()) {
    if (terrain.kind != TerrainKind::door && !terrain.points.empty()) describe_terrain(terrain, *out.add_terrain());
  }
  for (const auto& objective : setting.objectives) {
    auto& feature = *out.add_terrain();
    feature.set_look(wire::Feature::OBJECTIVE);
    feature.set_kind("objective");
    feature.set_name(objective.name);
    feature.set_shape(wire::Feature::CIRCLE);
    to_wire(objective.at, feature.mutable_at());
    feature.set_radius(static_cast<std::uint32_t>(objective.radius.mm));
    feature.set_note(count_of(objective.points, "point"));
  }
}

void describe_piece(const Setting& setting, const Details& piece, wire::Piece& out) {
  out.set_side(static_cast<std::uint32_t>(piece.side));
  out.set_label(label_of(piece));
  if (piece.figure == nullptr) {
    out.set_symbol(piece.secrets ? wire::Piece::FALSE_MARKER : wire::Piece::MARKER);
  } else {
    out.set_symbol(piece.spotted ? wire::Piece::FIGURE : wire::Piece::REAL_MARKER);
    out.set_name(piece.figure->name);
    if (piece.men > 0) out.add_badges(fmt::format("{} {}", piece.men, piece.men == 1 ? "man" : "men"));
    const std::string& weapon = setting.tables.weapons[piece.figure->weapon].name;
    if (!weapon.empty()) add_stat(out.mutable_stats(), "weapon", weapon);
    add_stat(out.mutable_stats(), "quality", piece.figure->quality.name);
    if (piece.leads) out.add_badges("leader");
    if (piece.wound != Wound::none) out.add_badges(piece.wound == Wound::light ? "light wound" : "heavy wound");
  }
  if (piece.secrets) describe_secrets(piece, out);
  for (const auto& badge : piece.badges) out.add_badges(badge);
  if (!piece.note.empty()) add_stat(out.mutable_stats(), "note", std::string(piece.note));
}

void describe_scene(const Setting& setting, const KnownScene& known, Features& out) {
  const Table table(setting, known.scene);
  std::uint32_t id = 0;
  const auto add = [&](std::uint32_t with_id, std::string kind, const std::string& name) -> wire::Feature& {
    auto& feature = *out.Add();
    feature.set_id(with_id);
    feature.set_kind(std::move(kind));
    feature.set_name(name);
    return feature;
  };
  for (std::size_t door = 0; door < setting.ground.door_count(); ++door) {
    ++id;
    if (setting.ground.door(door).points.empty()) continue;  // the umpire has cleared it
    auto& feature = add(id, "door", "");
    describe_terrain(setting.ground.door(door), feature);
    if (known.scene.open[door]) feature.set_look(wire::Feature::OPEN_DOOR);
    feature.set_note(known.scene.open[door] ? "open" : "closed");
  }
  for (std::size_t i = 0; i < setting.lamps.size(); ++i) {
    const Lamp& lamp = setting.lamps[i];
    describe_light(table, lamp.pool, known.scene.burning[i], add(++id, lamp.kind, lamp.name));
  }
  ++id;
  if (known.zone) {
    auto& zone = add(id, "your zone", "");
    zone.set_look(wire::Feature::ZONE);
    zone.set_shape(wire::Feature::POLYGON);
    to_wire(setting.side(*known.zone).zone, zone.mutable_points());
  }
  for (const auto& carcass : known.scene.carcasses) {
    const auto own_id =
        id + static_cast<std::uint32_t>(static_cast<std::size_t>(carcass.turn) * max_sides + index(carcass.side));
    describe_light(table, table.pool_of(carcass), true, add(own_id, "carcass", ""));
  }
}

// A false marker has no eyes.
void describe_areas(const Setting& setting, const Known& known, std::optional<ContactId> piece, Features& out) {
  const Outlook outlook(setting, known);
  for (const auto* own : outlook.friends()) {
    if (!own->at || own->id != piece.value_or(own->id)) continue;
    if (own->details.figure != nullptr) {
      if (setting.blind) add_sight(outlook, *own->at, outlook.night().glimpse_range, "glimpse range", out);
      if (piece || !setting.blind) add_sight(outlook, *own->at, outlook.night().spot_radius, "spot radius", out);
    }
    if (piece && !setting.free && outlook.may_act(*own) && !known.progress.deploying()) add_reach(outlook, *own, out);
  }
}

void describe_status(const Setting& setting, Viewer viewer, const Progress& progress, const Situation& situation,
                     wire::Status& out) {
  const Conditions& night = setting.tables.on(situation.night);
  auto* conditions = out.mutable_conditions();
  add_stat(conditions, "night", std::string(in_words(night.night)));
  if (!setting.free)
    add_stat(conditions, "top pace",
             fmt::format("{}, {}", in_words(night.top_pace), setting.text(night.reach(night.top_pace))));
  add_stat(conditions, "spot radius", setting.text(night.spot_radius));
  if (!setting.manual) add_stat(conditions, "command radius", setting.text(night.command_reach()));
  if (setting.blind) add_stat(conditions, "blind, glimpse range", setting.text(night.glimpse_range));
  if (!setting.manual) add_stat(conditions, "reloading", std::string(in_words(night.reloading)));
  if (const auto [earliest, latest] = situation.may_end; latest > 0) {
    add_stat(conditions, "last turn",
             situation.last_turn > 0 ? fmt::format("{}, in secret", situation.last_turn)
                                     : fmt::format("secret, {} to {}", earliest, latest));
  }
  if (situation.next_event) add_stat(conditions, "next event", fmt::format("turn {}", *situation.next_event));
  if (situation.proposal) add_stat(conditions, "proposed winner", setting.side(situation.proposal->winner).name);

  for (const auto& tally : situation.tallies) {
    auto& side = *out.add_sides();
    side.set_side(static_cast<std::uint32_t>(tally.side));
    add_stat(side.mutable_stats(), "kills", std::to_string(tally.kills));
    if (!tally.own) continue;
    add_stat(side.mutable_stats(), "lost", fmt::format("{} of {}", tally.own->lost, tally.own->figures));
    if (tally.own->carcass > 0) add_stat(side.mutable_stats(), "carcass", std::to_string(tally.own->carcass));
  }
  if (!progress.awaits(viewer)) return;
  const bool all_acted = std::ranges::find(situation.tallies, side_of(viewer), &Tally::side)->own->all_acted;
  out.set_prompt(progress.deploying() ? "Deploy your markers: \"deploy auto\" does it all."
                 : setting.free       ? "Your go. Do what your rules allow; \"end\" hands over."
                 : all_acted          ? "Every piece has acted. \"end\" closes your turn."
                                      : "Your turn. Each piece may act once; \"end\" when you are done.");
}

std::string idle_order(const Setting& /*setting*/, const Known& known) {
  return known.progress.deploying() ? "deploy auto" : "end";
}

std::string why_unplayable(const Setting& setting) {
  if (!setting.own_rules()) return {};
  return fmt::format("The computer cannot play a game with {}: it does not know the rules that you play by.",
                     setting.manual ? "combat = \"manual\"" : "sequence = \"free\"");
}

struct NightSkirmish {
  using Setup = night::Setup;
  using State = night::State;
  using Known = night::Known;
  using Order = night::Order;
  static constexpr bool sparing = true;
};

static_assert(Sparing<NightSkirmish>);

std::shared_ptr<const Opening> open(const Field& scenario, const Field& tables, const Heading& heading) {
  return std::make_shared<const OpeningOf<NightSkirmish>>(read_setup(scenario, tables, heading));
}

}  // namespace starshell::night
