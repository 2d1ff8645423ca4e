// What a viewer knows, in the words of the wire; and the rule set put together.
#include "company/rules.hpp"

#include "common/text.hpp"
#include "company/routes.hpp"
#include "company/state.hpp"
#include "engine/cells_to_wire.hpp"
#include "engine/rule_set.hpp"

namespace starshell::company {
namespace {

std::vector<Point> squares_under(const std::vector<Cloud>& clouds) {
  std::vector<Point> squares;
  for (const auto& cloud : clouds) add_once(squares, cloud.at);
  return squares;
}

void describe_secrets(const Secrets& own, wire::Piece& out) {
  out.set_group(own.platoon->name);
  if (own.acting) out.add_badges("acting");
  if (own.shaken > 0) out.add_badges("shaken");
  if (own.platoon->quality != Quality::average) out.add_badges(std::string(in_words(own.platoon->quality)));
  if (own.reacting != Reacting::always) out.add_badges(std::string(in_words(own.reacting)));
}

std::string prompt(const Situation& situation) {
  const auto& waiting = situation.waiting;
  const std::string next =
      waiting.empty() ? "\"end\" your turn" : fmt::format("motivate {}, or \"end\"", in_words(waiting));
  if (const auto& motivation = situation.motivation) {
    return fmt::format("{} has {} to spend. Then {}.", cell_name(motivation->at),
                       motivation->points > 0 ? count_of(motivation->points, "point") : "a mortar's turn", next);
  }
  return situation.artillery_phase ? fmt::format("Call artillery now if you want it; then {}.", next)
                                   : capitalised(next + ".");
}

}  // namespace

void describe_board(const Setting& setting, wire::Board& out) {
  to_wire(setting.board, wire::Board::SQUARES, out);
  const auto add = [&](Terrain terrain, wire::Feature::Look look, std::string_view kind) {
    auto squares = setting.board.cells();
    std::erase_if(squares, [&](Point square) { return setting.terrain[setting.board.index(square)] != terrain; });
    add_cells(*out.mutable_terrain(), {0, look, kind}, squares);
  };
  add(Terrain::rough, wire::Feature::ROUGH, "rough (partial)");
  add(Terrain::wood, wire::Feature::WOOD, "wood (closed)");
  add(Terrain::building, wire::Feature::BUILDING, "building (closed)");
  for (const auto& [name, at] : setting.objectives) {
    add_cells(*out.mutable_terrain(),
              {0, wire::Feature::OBJECTIVE, "objective", count_of(setting.tables.objective_points, "point")},
              std::array{at});
    out.mutable_terrain()->rbegin()->set_name(name);
  }
}

void describe_piece(const Setting& /*setting*/, const Details& piece, wire::Piece& out) {
  out.set_side(static_cast<std::uint32_t>(piece.side));
  out.set_label(piece.label);
  if (!piece.profile) return;
  const auto& [kind, gun, armour] = *piece.profile;
  out.set_symbol(kind == Kind::tank  ? wire::Piece::VEHICLE
                 : kind == Kind::gun ? wire::Piece::GUN
                                     : wire::Piece::FIGURE);
  out.set_name(std::string(in_words(kind)));
  if (is_tank_or_gun(kind)) add_stat(out.mutable_stats(), "gun", std::to_string(gun));
  if (armour > 0) add_stat(out.mutable_stats(), "armour", std::to_string(armour));
  if (piece.leads && kind != Kind::command) out.add_badges("in command");
  if (piece.pinned) out.add_badges("pinned");
  if (piece.secrets) describe_secrets(*piece.secrets, out);
}

void describe_scene(const Setting& setting, const Scene& scene, Features& out) {
  if (scene.zone) add_cells(out, {1, wire::Feature::ZONE, "your zone"}, setting.side(*scene.zone).zone);
  add_cells(out, {2, wire::Feature::SMOKE, "smoke"}, squares_under(scene.sky.smoke));
  add_cells(out, {3, wire::Feature::LIGHT, "lit"}, squares_under(scene.sky.lights));
  add_cells(out, {4, wire::Feature::LIGHT, "lit by flames"}, scene.sky.flames);
  add_cells(out, {5, wire::Feature::FLASH, "fire marker"}, scene.sky.fire_markers);
}

void describe_areas(const Setting& setting, const Known& known, std::optional<ContactId> piece, Features& out) {
  const Outlook outlook(setting, known);
  const Shown* const base = piece ? &piece_with(known.pieces, *piece) : nullptr;
  if (base != nullptr && !base->at) return;
  auto seen = setting.board.cells();
  std::erase_if(seen, [&](Point square) {
    return base != nullptr ? !outlook.sight().sees(*base->at, square) : !outlook.observed(square);
  });
  add_cells(out, {0, wire::Feature::SIGHT, "in sight"}, seen);
  if (base == nullptr || std::ranges::count(outlook.acting(), base) == 0) return;
  const Routes routes(outlook, {base}, *base->at, outlook.motivation()->points);
  add_cells(out, {0, wire::Feature::REACH, "move"}, std::span(routes.reached()).subspan(1));
}

void describe_status(const Setting& setting, Viewer viewer, const Progress& progress, const Situation& situation,
                     wire::Status& out) {
  auto* conditions = out.mutable_conditions();
  if (setting.night == Night::day) {
    add_stat(conditions, "light", "day");
  } else {
    add_stat(conditions, "night rules", std::string(in_words(setting.night)));
    add_stat(conditions, "visual range", std::to_string(situation.visual_range));
  }
  add_stat(conditions, "countdown", std::to_string(situation.countdown));
  for (const auto& tally : situation.tallies) {
    auto& side = *out.add_sides();
    side.set_side(static_cast<std::uint32_t>(tally.side));
    add_stat(side.mutable_stats(), "lost", fmt::format("{} of {}", tally.lost, tally.bases));
    if (tally.barrages > 0) add_stat(side.mutable_stats(), "barrages", std::to_string(tally.barrages));
  }
  if (!progress.awaits(viewer)) return;
  out.set_prompt(progress.deploying() ? "Deploy your bases: \"deploy auto\" does it all." : prompt(situation));
}

std::string idle_order(const Setting& /*setting*/, const Known& known) {
  return known.progress.deploying() ? "deploy auto" : "end";
}

struct CompanyGrid {
  using Setup = company::Setup;
  using State = company::State;
  using Known = company::Known;
  using Order = company::Order;
};

std::shared_ptr<const Opening> open(const Field& scenario, const Field& tables, const Heading& heading) {
  return std::make_shared<const OpeningOf<CompanyGrid>>(read_setup(scenario, tables, heading));
}

}  // namespace starshell::company
