#include "night/clues.hpp"

namespace starshell::night {
namespace {

bool keeps_clues(const Setup& setup, const State& state) {
  return !setup.setting.blind && !state.progress.deploying() && !state.progress.result;
}

void note_once(std::vector<int>& numbers, int number) {
  if (std::ranges::count(numbers, number) == 0) numbers.push_back(number);
}

// Visits each enemy that the side is shown which, if it were real, would spot a marker at the place.
template <class Visit>
void for_each_onlooker(const Table& table, const State& state, SideId side, Point place, Visit visit) {
  const bool lit = table.lit(place);
  const Length radius = table.night().spot_radius;
  const Contacts& contacts = state.contacts[viewer_of(side)];
  for (std::size_t i = 0; i < contacts.by_piece.size(); ++i) {
    const Contact& contact = contacts.by_piece[i];
    if ((lit || within(contact.at, place, radius)) && state.pieces[i].side != side && contact.shown() &&
        table.sight(contact.at, place)) {
      visit(state.pieces[i].number, contact.grade);
    }
  }
}

}  // namespace

void note_turning_over(const Setup& setup, State& state, PieceId piece) {
  if (!keeps_clues(setup, state)) return;
  const Piece& marker = state[piece];
  for (const auto side : state.progress.playing) {
    if (side != marker.side && !marker.real() && state.contacts[viewer_of(side)][piece].shown())
      ++state[side].clues.false_markers_found;
  }
  const Table table(setup.setting, state.scene);
  if (!state.contacts[viewer_of(marker.side)][piece].shown() || table.under_carcass(*marker.at)) return;
  Clues& clues = state[marker.side].clues;
  std::vector<int> onlookers;
  bool explained = false;
  for_each_onlooker(table, state, marker.side, *marker.at, [&](int number, Grade grade) {
    explained = explained || grade != Grade::present;
    if (std::ranges::count(clues.proved_false, number) == 0) onlookers.push_back(number);
  });
  if (!explained && onlookers.size() == 1) note_once(clues.thought_real, onlookers.front());
}

void note_what_went_unseen(const Setup& setup, State& state, const Touched& touched) {
  if (!keeps_clues(setup, state)) return;
  const Table table(setup.setting, state.scene);
  touched.for_each(state.pieces.size(), [&](PieceId id) {
    const Piece& marker = state[id];
    if (!marker.at || marker.spotted || marker.evading() || !state.contacts[viewer_of(marker.side)][id].shown()) return;
    for_each_onlooker(table, state, marker.side, *marker.at,
                      [&](int number, Grade /*grade*/) { note_once(state[marker.side].clues.proved_false, number); });
  });
}

void note_hiding(State& state, SideId hider, int number) {
  for (const auto side : state.progress.playing) {
    if (side != hider) note_once(state[side].clues.thought_real, number);
  }
}

}  // namespace starshell::night
