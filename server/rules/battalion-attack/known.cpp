#include "battalion/known.hpp"

namespace starshell::battalion {

using hexes::Sight;

std::string name_of(const Counter& counter) {
  if (counter.kind == Kind::machine_gun)
    return counter.side == attacker ? "the machine gun" : "machine gun " + counter.label;
  return (counter.platoon() ? "platoon " : counter.kind == Kind::nothing ? "false marker " : "marker ") + counter.label;
}

int points_of(const Setting& setting, const Situation& situation, SideId side) {
  const Conditions& rules = setting.rules;
  const int removed = situation[defender].lost;
  if (side == attacker) return situation.in_far_row * rules.far_row_points + removed * rules.kill_points;
  return (setting[defender].platoons + situation[defender].added - removed) * rules.survivor_points +
         situation[attacker].lost * rules.toll_points;
}

Test Aim::test(std::string_view purpose, Audience audience) const {
  return {
      {purpose, audience},
      base,
      {{"terrain", -terrain}, {"partly obscured", -obscured}, {"friends close", -friends}, {"ranging in", -ranging}}};
}

Test assault_test(const Conditions& rules) { return {{"assault", Audience::everyone()}, rules.assault_succeeds_on}; }

Outlook::Outlook(const Setting& its_setting, const Known& its_knowledge) : setting(its_setting), known(its_knowledge) {
  for (const auto& piece : known.pieces) {
    if (piece.details.side == side) friends.push_back(&piece);
    if (piece.details.side != side && piece.at) enemies.push_back(&piece);
  }
}

const Shown* Outlook::occupant(Point hex) const {
  const auto found = std::ranges::find_if(known.pieces, [&](const Shown& piece) { return piece.at == hex; });
  return found == known.pieces.end() ? nullptr : &*found;
}

bool Outlook::seen_by_enemy(Point hex) const {
  return std::ranges::any_of(enemies, [&](const Shown* enemy) { return map.sees(*enemy->at, hex); });
}

std::vector<Point> Outlook::moves_of(const Shown& piece) const {
  std::vector<Point> moves;
  if (piece.at) std::ranges::copy(hexes::neighbours(*piece.at), std::back_inserter(moves));
  for (int x = 0; !piece.at && x < setting.board.columns; ++x) moves.push_back({x, setting.entry_row()});
  std::erase_if(moves, [&](Point hex) { return !setting.board.holds(hex) || occupant(hex) != nullptr; });
  return moves;
}

Aim Outlook::aim(const Counter& firer, Point from, Point to) const {
  const bool machine_gun = firer.kind == Kind::machine_gun;
  const int range = hexes::range(from, to);
  if (range > (machine_gun ? rules.machine_gun_range : rules.rifle_range)) return {Aim::Bar::out_of_range};
  const Sight sight = map.sight(from, to);
  if (sight == Sight::blocked) return {Aim::Bar::out_of_sight};
  // The machine gun is a company of its own, and no platoon is in another company than itself.
  const bool friend_close = std::ranges::any_of(known.pieces, [&](const Shown& other) {
    return other.details.side == firer.side && other.details.company != firer.company && other.details.platoon() &&
           other.at && hexes::range(*other.at, to) == 1;
  });
  return {.base = machine_gun ? rules.machine_gun_hits_on : range + rules.rifle_over_range,
          .terrain = map[to] != Terrain::open ? rules.terrain_penalty : 0,
          .obscured = sight == Sight::obscured ? rules.obscured_penalty : 0,
          .friends = friend_close ? rules.friend_penalty : 0};
}

Aim Outlook::aim_mortar(Point to) const {
  Sight best = Sight::blocked;
  for (const auto* piece : friends) {
    if (!piece->at || !piece->details.platoon()) continue;
    if (hexes::range(*piece->at, to) == 1) return {Aim::Bar::check_fire};
    if (!piece->details.spent) best = std::min(best, map.sight(*piece->at, to));
  }
  if (best == Sight::blocked) return {Aim::Bar::out_of_sight};
  // The defender's mortar is registered on every hex; the attacker's has had time to range in after a turn's silence.
  const bool shifting = side == attacker && tally.mortar_last_turn.value_or(to) != to;
  return {.base = rules.mortar_hits_on,
          .obscured = best == Sight::obscured ? rules.obscured_penalty : 0,
          .ranging = shifting ? rules.ranging_penalty : 0};
}

}  // namespace starshell::battalion
