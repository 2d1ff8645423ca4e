// From the truth to what one viewer may know. Every secret that a viewer gets is copied here and nowhere else.
#include "battalion/state.hpp"

namespace starshell::battalion {
namespace {

bool privy(const State& state, Viewer viewer, SideId side) {
  return Audience::only(side).includes(viewer) || state.progress.result;
}

Grade grade_for(const State& state, Viewer viewer, const Piece& piece) {
  if (piece.gone || (piece.phantom && !Audience::only(attacker).includes(viewer))) return Grade::unseen;
  if (privy(state, viewer, piece.counter.side)) return Grade::open;
  if (piece.counter.side == defender && state.progress.deploying()) return Grade::unseen;
  return piece.counter.hidden ? Grade::present : Grade::identified;
}

Counter as_seen(const Counter& counter, const Contact& contact) {
  return contact.grade >= Grade::identified ? counter
                                            : Counter{counter.side, counter.label, counter.hidden, counter.hit};
}

}  // namespace

void bring_contacts_up_to_date(State& state) {
  for (auto& contacts : state.contacts.viewers) {
    // Ids follow the order of the pieces, which is that of their labels.
    for (const auto& piece : state.pieces) {
      const Grade grade = grade_for(state, contacts.viewer, piece);
      if (grade == Grade::unseen) {
        contacts.forget(state.id_of(piece));
      } else {
        contacts.see(state.id_of(piece), grade, piece.at.value_or(Point{}));
      }
    }
  }
}

Situation situation_of(const Setting& setting, const State& state, Viewer viewer) {
  Situation situation{state.tallies};
  if (setting.rules.hidden && !privy(state, viewer, defender)) {
    Tally& tally = situation.tallies.back();
    tally.track.reset();
    tally.added = 0;
    tally.lost -= std::exchange(tally.lost_unseen, 0);
  }
  for (const auto& [counter, at, gone, phantom] : state.pieces) {
    if (counter.side == attacker && at && at->y == 0) ++situation.in_far_row;
  }
  return situation;
}

Known observe(const Setup& setup, const State& state, Viewer viewer) {
  const Progress& progress = state.progress;
  const auto look = [&](PieceId id, const Contact& contact, bool /*is_mark*/) {
    const auto& [counter, at, gone, phantom] = state.pieces[index(id)];
    const bool to_act = progress.awaits(viewer_of(counter.side)) && (progress.deploying() ? !at : !counter.spent);
    return Shown{.at = at, .ready = contact.grade == Grade::open && to_act, .details = as_seen(counter, contact)};
  };
  return {viewer,
          progress,
          seen_through<Counter>(state.contacts[viewer], look),
          {state.map, progress.deploying() && progress.awaits(viewer)},
          situation_of(setup.setting, state, viewer)};
}

std::string name_of(const Setup& /*setup*/, const State& state, PieceId piece, const Contact& contact) {
  return name_of(as_seen(state.pieces[index(piece)].counter, contact));
}

void check(const Setup& setup, const State& state) {
  const Setting& setting = setup.setting;
  ensure(state.tallies.size() == 2 && state.map.cover.size() == state.map.kinds.size(), "the state is malformed");
  ensure(state.progress.result.has_value() == state.progress.awaited.empty(), "nobody is awaited in a running game");
  std::vector<bool> held(setting.board.size());
  std::array platoons{state.tallies[0].lost, state.tallies[1].lost};
  for (const auto& piece : state.pieces) {
    const auto& [counter, at, gone, phantom] = piece;
    ensure(index(counter.side) < 2 && counter.company < setting[counter.side].companies.size(),
           "a piece has no company");
    ensure(gone || counter.platoon() || counter.hidden, "a false marker lies face up");
    ensure(!at || (!gone && setting.board.holds(*at) && !held[setting.board.index(*at)]),
           "a piece stands where none can");
    if (at) held[setting.board.index(*at)] = true;
    if (!gone && counter.platoon()) ++platoons.at(index(counter.side));
    for (const auto& contacts : state.contacts.viewers) {
      ensure(contacts.by_piece.size() == state.pieces.size() &&
                 contacts[state.id_of(piece)].grade == grade_for(state, contacts.viewer, piece),
             "a viewer is shown other than it has found out");
    }
  }
  for (const SideId side : {attacker, defender}) {
    const auto& track = state.tallies[index(side)].track;
    ensure(track >= 0 && track < setting.rules.loss_track, "a loss track has run over");
    ensure(platoons.at(index(side)) == setting[side].platoons + state.tallies[index(side)].added,
           "a platoon is neither in play nor lost");
  }
}

}  // namespace starshell::battalion
