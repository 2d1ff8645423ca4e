// What a viewer knows, in the words of the wire; and the rule set put together.
#include "battalion/rules.hpp"

#include "battalion/state.hpp"
#include "common/text.hpp"
#include "engine/cells_to_wire.hpp"
#include "engine/rule_set.hpp"

namespace starshell::battalion {
namespace {

std::string mortar_in_words(const Tally& tally, SideId side) {
  if (tally.mortar_this_turn) return "fired at " + cell_name(*tally.mortar_this_turn);
  return side == attacker && tally.mortar_last_turn ? "ranged on " + cell_name(*tally.mortar_last_turn) : "ready";
}

}  // namespace

void describe_board(const Setting& setting, wire::Board& out) {
  to_wire(setting.board, wire::Board::HEXES, out);
  add_cells(*out.mutable_terrain(),
            {0, wire::Feature::OBJECTIVE, "far row", count_of(setting.rules.far_row_points, "point") + " a platoon"},
            CellBoard{setting.board.columns, 1}.cells());
}

void describe_piece(const Setting& setting, const Counter& counter, wire::Piece& out) {
  out.set_side(static_cast<std::uint32_t>(counter.side));
  out.set_label(counter.label);
  if (counter.platoon()) {
    const bool gun = counter.kind == Kind::machine_gun;
    out.set_symbol(counter.hidden ? wire::Piece::REAL_MARKER : gun ? wire::Piece::GUN : wire::Piece::FIGURE);
    out.set_group(setting[counter.side].companies[counter.company]);
    out.set_name(gun ? "Machine gun" : out.group());
  } else {
    out.set_symbol(counter.kind == Kind::nothing ? wire::Piece::FALSE_MARKER : wire::Piece::MARKER);
  }
  if (counter.hit) out.add_badges("hit");
  if (counter.spent) out.add_badges("spent");
}

// A map may be diced, so it is part of the scene and not of the board.
void describe_scene(const Setting& setting, const Scene& scene, Features& out) {
  std::uint32_t id = 0;
  for (const auto& [terrain, look] : {std::pair{Terrain::ridge, wire::Feature::HILL},
                                      {Terrain::wood, wire::Feature::WOOD},
                                      {Terrain::farm, wire::Feature::BUILDING}}) {
    auto hexes = scene.map.cover;
    std::erase_if(hexes, [&, wanted = terrain](Point hex) { return scene.map[hex] != wanted; });
    add_cells(out, {++id, look, in_words(terrain), "cover; blocks sight"}, hexes);
  }
  if (scene.zone) add_cells(out, {++id, wire::Feature::ZONE, "your zone"}, setting.zone());
}

void describe_areas(const Setting& setting, const Known& known, std::optional<ContactId> piece, Features& out) {
  const Outlook outlook(setting, known);
  auto seen = setting.board.cells();
  std::erase_if(seen, [&](Point hex) {
    return std::ranges::none_of(outlook.friends, [&](const Shown* own) {
      return own->id == piece.value_or(own->id) && own->at && own->details.platoon() && outlook.map.sees(*own->at, hex);
    });
  });
  add_cells(out, {0, wire::Feature::SIGHT, "line of sight"}, seen);
  if (piece && outlook[*piece].ready && !known.progress.deploying())
    add_cells(out, {0, wire::Feature::REACH, "move"}, outlook.moves_of(outlook[*piece]));
}

void describe_status(const Setting& setting, Viewer viewer, const Progress& progress, const Situation& situation,
                     wire::Status& out) {
  const Conditions& rules = setting.rules;
  add_stat(out.mutable_conditions(), "defence", rules.hidden ? "hidden" : "in the open");
  for (const SideId side : {attacker, defender}) {
    const Tally& tally = situation[side];
    auto& entry = *out.add_sides();
    entry.set_side(static_cast<std::uint32_t>(side));
    auto* stats = entry.mutable_stats();
    // A viewer who cannot see the defender's track may not know of every platoon that he has lost.
    const char* doubt = situation[defender].track ? "" : side == attacker ? " or more" : " or less";
    add_stat(stats, "points", fmt::format("{}{}", points_of(setting, situation, side), doubt));
    add_stat(stats, tally.track ? "lost" : "seen lost",
             fmt::format("{} of {}", tally.lost, setting[side].platoons + tally.added));
    if (tally.track) add_stat(stats, "losses", fmt::format("{} of {}", *tally.track, rules.loss_track));
    if (side == attacker) add_stat(stats, "rifle shots", fmt::format("{} of {}", tally.shots, rules.ammunition_track));
    if (setting[side].mortar) add_stat(stats, "mortar", mortar_in_words(tally, side));
  }
  if (progress.awaits(viewer)) {
    out.set_prompt(progress.deploying() ? "Deploy the defence: \"deploy auto\" does it all."
                                        : "Your turn. Each fresh platoon may move, fire or assault; then \"end\".");
  }
}

std::string idle_order(const Setting& /*setting*/, const Known& known) {
  return known.progress.deploying() ? "deploy auto" : "end";
}

struct BattalionAttack {
  using Setup = battalion::Setup;
  using State = battalion::State;
  using Known = battalion::Known;
  using Order = battalion::Order;
};

std::shared_ptr<const Opening> open(const Field& scenario, const Field& tables, const Heading& heading) {
  return std::make_shared<const OpeningOf<BattalionAttack>>(read_setup(scenario, tables, heading));
}

}  // namespace starshell::battalion
