// From the truth to what one viewer may know. Every secret that a viewer gets is copied here and nowhere else.
#include "mass/state.hpp"

namespace starshell::mass {
namespace {

Details details_of(const Piece& piece, const Contact& contact, bool is_mark) {
  if (contact.grade == Grade::open) return {piece.look, 0, piece.stung, piece.papers};
  if (!is_mark) return {piece.look, piece.letter, piece.stung, {}};
  const Look& last = piece.last_look;
  return {{last.side, last.rank, last.troops, last.stands, last.column, last.facing}, piece.letter, 0, {}};
}

bool may_act(const Conditions& rules, const State& state, const Piece& piece) {
  if (!state.progress.awaits(viewer_of(piece.look.side))) return false;
  if (state.progress.deploying()) return !piece.at;
  const Duty& duty = piece.papers.duty;
  const bool shoots = piece.look.rank ? piece.look.rank == Rank::wizard : rules.troops[piece.look.troops].shots > 0;
  if (piece.look.fighting) return false;
  if (shoots && !duty.shot && state.phase == Phase::shooting) return true;
  if (piece.look.rank) return !duty.finished && state.phase <= Phase::characters;
  const bool takes_orders = !state.orders_over && duty.orders < rules.most_orders;
  return state.phase == Phase::command && !duty.finished && !piece.look.confused &&
         (takes_orders || duty.pace_left > Length{});
}

Situation situation_of(const State& state, Viewer viewer) {
  Situation situation{state.sky.weather, state.changes};
  for (const SideId side : {side_at(0), side_at(1)}) {
    Tally& tally = situation.tallies.at(index(side));
    tally = {state[enemy_of(side)].points_lost, state[side].units_lost, {}};
    if (Audience::only(side).includes(viewer) || state.progress.result) tally.own = {state[side].units};
  }
  if (state.progress.awaits(viewer)) {
    situation.phase = state.phase;
    situation.orders_over = state.orders_over;
  }
  return situation;
}

}  // namespace

Known observe(const Setup& setup, const State& state, Viewer viewer) {
  const auto look = [&](PieceId id, const Contact& contact, bool is_mark) {
    const Piece& piece = state.pieces[index(id)];
    return Shown{.at = piece.at,
                 .ready = contact.grade == Grade::open && may_act(setup.setting.rules, state, piece),
                 .details = details_of(piece, contact, is_mark)};
  };
  Known known{viewer,
              state.progress,
              seen_through<Details>(state.contacts[viewer], look),
              {state.sky, {}},
              situation_of(state, viewer)};
  if (state.progress.deploying() && state.progress.awaits(viewer)) known.scene.zone = side_of(viewer);
  return known;
}

std::string name_of(const Setup& setup, const State& state, PieceId piece, const Contact& contact) {
  return name_of(setup.setting.rules, details_of(state.pieces[index(piece)], contact, false));
}

void check(const Setup& setup, const State& state) {
  const Setting& setting = setup.setting;
  ensure(state.armies.size() == 2 && state.changes <= setting.changes.size(), "the state does not fit its scenario");
  ensure(state.progress.result.has_value() == state.progress.awaited.empty(), "nobody is awaited in a running game");
  std::array standing{state.armies[0].units_lost, state.armies[1].units_lost};
  std::vector<Rectangle> shapes;
  for (std::size_t key = 0; key < state.pieces.size(); ++key) {
    const Piece& piece = state.pieces[key];
    const Look& look = piece.look;
    ensure(index(look.side) < 2 && look.troops < setting.rules.troops.size(), "a piece is not in the scenario");
    ensure(piece.gone ? !piece.at : piece.at || state.progress.turn == 0, "a piece is neither on the table nor gone");
    for (const auto& contacts : state.contacts.viewers) {
      ensure(contacts.by_piece.size() == state.pieces.size(), "contacts do not fit the pieces");
      const bool privy = Audience::only(look.side).includes(contacts.viewer) || state.progress.result;
      const bool opposed = contacts.viewer == viewer_of(enemy_of(look.side)) && state.progress.turn > 0;
      const Grade most = piece.gone ? Grade::unseen : privy ? Grade::open : opposed ? Grade::identified : Grade::unseen;
      ensure(contacts[piece_at(key)].grade <= most, "a viewer is shown more than it has found out");
    }
    if (look.rank || piece.gone || piece.papers.phantom) continue;
    ensure(look.stands > 0 && look.stands <= setting.rules.troops[look.troops].stands, "a unit has the wrong stands");
    ++standing.at(index(look.side));
    if (!piece.at) continue;
    const Rectangle shape = look.shape(*piece.at);
    ensure(setting.land.screens().on_table(*piece.at), "a unit is off the table");
    ensure(std::ranges::none_of(shapes, [&](const Rectangle& other) { return overlap(shape, other, slack * 4); }),
           "one unit stands on another");
    shapes.push_back(shape);
  }
  ensure(standing[0] == state.armies[0].units && standing[1] == state.armies[1].units,
         "a unit is neither in play nor lost");
}

}  // namespace starshell::mass
