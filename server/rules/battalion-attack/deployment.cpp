// Before the first turn: the map, the counters, and where the defence stands.
#include "battalion/state.hpp"

namespace starshell::battalion {
namespace {

// Above every label of the attacker's.
constexpr int first_marker = 71;

// The faces are in the game's record like any others, but a report of each would bury the briefing.
Map dice_the_map(const Setting& setting, Referee& referee) {
  const Conditions& rules = setting.rules;
  Map map;
  for (const Point hex : setting.board.cells()) {
    int total = 0;
    for (int die = 0; die < 2; ++die) total += 1 + static_cast<int>(referee.pick(Audience::everyone(), 6));
    map.add(hex, total <= rules.ridge_up_to ? Terrain::ridge
                 : total >= rules.wood_from ? Terrain::wood
                 : total >= rules.farm_from ? Terrain::farm
                                            : Terrain::open);
  }
  return map;
}

Piece* piece_in(State& state, Point hex) {
  const auto found = std::ranges::find(state.pieces, hex, &Piece::at);
  return found == state.pieces.end() ? nullptr : &*found;
}

// The hexes are chosen for their cover and their view, and only then are the pieces dealt among them. So neither the
// hexes nor the dice that are drawn depend on which piece is which.
void deploy_the_rest(const Setting& setting, State& state, Referee& referee) {
  const Audience owner = Audience::only(defender);
  std::vector<Piece*> waiting;
  for (auto& piece : state.pieces) {
    if (piece.counter.side == defender && !piece.at) waiting.push_back(&piece);
  }
  std::vector<std::pair<int, Point>> places;
  for (const Point hex : setting.zone()) {
    if (piece_in(state, hex) != nullptr) continue;
    int merit = static_cast<int>(referee.pick(owner, 12)) + (state.map[hex] != Terrain::open ? 8 : 0);
    for (int x = 0; x < setting.board.columns; ++x)
      merit += state.map.sees(hex, {x, setting.rules.deployment_rows}) ? 1 : 0;
    places.emplace_back(merit, hex);
  }
  std::ranges::sort(places, std::greater{});
  places.resize(waiting.size());
  referee.shuffle(owner, places);
  for (std::size_t i = 0; i < waiting.size(); ++i) waiting[i]->at = places[i].second;
}

}  // namespace

void muster(const Setup& setup, State& state, Referee& referee, bool shuffle) {
  state.map = setup.setting.map ? *setup.setting.map : dice_the_map(setup.setting, referee);
  for (const auto& force : setup.forces) state.tallies.push_back({.track = force.track});

  std::vector<int> platoons(setup.setting[attacker].companies.size());
  for (const auto& [kind, company, at] : setup.forces.front().pieces) {
    const auto label = kind == Kind::machine_gun ? "MG" : fmt::format("{}{}", company + 1, ++platoons[company]);
    state.pieces.push_back({{.side = attacker, .label = label, .kind = kind, .company = company}, at});
  }

  // In order of place first, so that the numbers do not depend on the order in which the file lists its pieces.
  auto markers = setup.forces.back().pieces;
  std::ranges::stable_sort(markers, {}, &Listed::at);
  if (setup.setting.rules.hidden) referee.shuffle(Audience::only(defender), markers);
  auto contents = markers;
  if (shuffle) referee.shuffle(Audience::only(defender), contents);
  for (std::size_t i = 0; i < markers.size(); ++i) {
    state.pieces.push_back({{.side = defender,
                             .label = std::to_string(first_marker + i),
                             .hidden = setup.setting.rules.hidden,
                             .kind = contents[i].kind,
                             .company = contents[i].company},
                            markers[i].at});
  }
  state.contacts.resize(state.pieces.size());
}

void deploy(const Setting& setting, State& state, Referee& referee, const Deploy& order) {
  for (const auto& [id, to] : order.placings) {
    Piece& piece = state.pieces[index(state.contacts[viewer_of(defender)].piece_with(id))];
    if (Piece* other = piece_in(state, to)) other->at = piece.at;
    piece.at = to;
    referee.tell(Audience::only(defender), News::move, "{} takes post in {}.", {state.id_of(piece), cell_name(to)});
  }
  if (!order.the_rest) return;
  deploy_the_rest(setting, state, referee);
  referee.tell(Audience::only(defender), News::move, "Every piece is at its post.");
}

}  // namespace starshell::battalion
