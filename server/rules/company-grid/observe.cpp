// From the truth to what one viewer may know of it; and what must hold of the truth.
#include <map>

#include "company/state.hpp"

namespace starshell::company {
namespace {

Details details_of(const Setup& setup, const State& state, PieceId id, const Contact& contact) {
  const Enlisted& enlisted = setup.bases[index(id)];
  const Base& base = state[id];
  const Platoon& platoon = platoon_of(setup, id);
  const bool open = contact.grade == Grade::open;
  Details details{platoon.side, open ? std::to_string(enlisted.number) : letter_label(contact.letter), enlisted.profile,
                  base.leads, base.pinned};
  if (open) {
    details.secrets = {&platoon, enlisted.at.has_value(), base.acting, base.shaken, base.reacting};
  }
  return details;
}

Situation situation_of(const Setup& setup, const State& state, Viewer viewer) {
  Situation situation{state.sky.visual_range, state.countdown};
  for (const auto side : {attacker, defender}) {
    if (!Audience::only(side).includes(viewer) && !state.progress.result) continue;
    const bool its_turn = state.progress.awaits(viewer_of(side)) && !state.progress.deploying();
    Tally tally{side, 0, 0, state.barrages[index(side)]};
    for (std::size_t i = 0; i < state.bases.size(); ++i) {
      const Base& base = state.bases[i];
      if (platoon_of(setup, piece_at(i)).side != side || base.excused) continue;
      ++tally.bases;
      if (base.lost) ++tally.lost;
      if (its_turn && base.at && !base.spent && !base.pinned) add_once(situation.waiting, *base.at);
    }
    situation.tallies.push_back(tally);
    if (!its_turn) continue;
    situation.motivation = state.motivation;
    situation.artillery_phase = state.artillery_phase;
  }
  return situation;
}

}  // namespace

Known observe(const Setup& setup, const State& state, Viewer viewer) {
  const Progress& progress = state.progress;
  const auto look = [&](PieceId id, const Contact& contact, bool /*is_mark*/) {
    const Base& base = state[id];
    Shown shown{.at = base.at, .details = details_of(setup, state, id, contact)};
    shown.ready = contact.grade == Grade::open && progress.awaits(viewer_of(shown.details.side)) &&
                  (progress.deploying() ? !base.at : base.acting || (!base.spent && !base.pinned));
    return shown;
  };
  Known known{viewer,
              progress,
              seen_through<Details>(state.contacts[viewer], look),
              {state.sky, {}},
              situation_of(setup, state, viewer)};
  std::erase_if(known.scene.sky.fire_markers,
                [&](Point square) { return std::ranges::count(known.pieces, square, &Shown::at) == 0; });
  for (const auto& trace : state.traces) {
    if (trace.viewer != viewer) continue;
    known.pieces.insert(std::ranges::upper_bound(known.pieces, trace.id, {}, &Shown::id),
                        {trace.id, trace.at, false, trace.last_seen, {trace.side, cell_name(trace.at)}});
  }
  if (progress.deploying() && progress.awaits(viewer)) known.scene.zone = side_of(viewer);
  return known;
}

std::string name_of(const Setup& setup, const State& state, PieceId base, const Contact& contact) {
  return (contact.grade == Grade::open ? "" : "enemy ") + name_of(details_of(setup, state, base, contact));
}

void check(const Setup& setup, const State& state) {
  const Setting& setting = setup.setting;
  ensure(state.bases.size() == setup.bases.size() && state.barrages.size() == setup.barrages.size(),
         "the state does not fit its scenario");
  ensure(state.progress.result.has_value() == state.progress.awaited.empty(), "nobody is awaited in a running game");
  ensure(!state.motivation || state.motivation->points >= 0, "a square has spent points that it did not have");
  std::map<Point, std::pair<const Platoon*, int>> squares;
  for (std::size_t i = 0; i < state.bases.size(); ++i) {
    const Base& base = state.bases[i];
    const Platoon& platoon = platoon_of(setup, piece_at(i));
    ensure(base.lost ? !base.at : base.at || state.progress.turn == 0, "a base is neither on the board nor lost");
    ensure(!base.acting || (state.motivation && base.at == state.motivation->at), "a base acts outside its square");
    for (const auto& contacts : state.contacts.viewers) {
      ensure(contacts.by_piece.size() == state.bases.size(), "contacts do not fit the bases");
      const bool privy = Audience::only(platoon.side).includes(contacts.viewer) || state.progress.result;
      const bool may_see = is_side(contacts.viewer) && !state.progress.deploying();
      const Grade most = base.lost ? Grade::unseen : privy ? Grade::open : may_see ? Grade::identified : Grade::unseen;
      ensure(contacts[piece_at(i)].grade <= most, "a viewer is shown more than it may know");
    }
    if (!base.at) continue;
    ensure(setting.board.holds(*base.at) && !(platoon.tanks && setting.cover(*base.at) == Cover::closed),
           "a base stands where it cannot");
    auto& [holder, bases] = squares.try_emplace(*base.at, &platoon, 0).first->second;
    ensure(holder == &platoon && ++bases <= setting.tables.stacking, "a square holds too much");
  }
}

}  // namespace starshell::company
