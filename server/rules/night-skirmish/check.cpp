// Which pieces an order has touched, and the invariants of a state.
#include "engine/patch.hpp"
#include "night/state.hpp"

namespace starshell::night {
namespace {

void check_piece(const Setup& setup, const State& state, const Piece& piece) {
  const Ground& ground = setup.setting.ground;
  ensure(index(piece.side) < setup.forces.size() && piece.figure < std::ssize(setup.force(piece.side).figures),
         "a piece is not in the scenario");
  ensure(!piece.badges || *piece.badges < state.badges.size(), "a piece's badges are missing");
  ensure(piece.gone ? !piece.at : piece.at || state.progress.turn == 0, "a piece is neither on the table nor gone");
  ensure(piece.gone || piece.wound != Wound::killed, "a dead man is on the table");
  ensure(!piece.spotted || (piece.real() && !piece.evading()), "a spotted piece is false or evading");
  ensure(!piece.at || (ground.on_table(*piece.at) && ground.obstacle_at(*piece.at) == nullptr),
         "a piece stands where none can");
  for (const auto& contacts : state.contacts.viewers) {
    const Grade grade = contacts[state.id_of(piece)].grade;
    const bool privy = Audience::only(piece.side).includes(contacts.viewer) || state.progress.result;
    const Grade most = piece.gone      ? Grade::unseen
                       : privy         ? Grade::open
                       : piece.spotted ? Grade::identified
                                       : Grade::present;
    ensure(grade <= most, "a viewer is shown more than it has found out");
  }
}

bool shares_its_number(const State& state, const Piece& piece) {
  return !piece.gone && std::ranges::any_of(state.pieces, [&](const Piece& other) {
    return other.number == piece.number && !other.gone && &other != &piece;
  });
}

bool any_share_a_number(const State& state) {
  std::vector<int> numbers;
  numbers.reserve(state.pieces.size());
  for (const auto& piece : state.pieces) {
    if (!piece.gone) numbers.push_back(piece.number);
  }
  std::ranges::sort(numbers);
  return std::ranges::adjacent_find(numbers) != numbers.end();
}

}  // namespace

// Whatever bears on how other pieces look, or on whom they can see, touches everything. Only a leader's place is left
// for `observe_pieces` to follow up.
Touched touched_between(const State& was, const State& now) {
  const auto same_notes = [](const SideState& a, const SideState& b) { return codec::same(a.notes, b.notes); };
  if (was.pieces.size() != now.pieces.size() || was.progress != now.progress || was.scene != now.scene ||
      was.badges != now.badges || !std::ranges::equal(was.sides, now.sides, same_notes)) {
    return {};
  }
  Touched touched{.everything = false};
  touched.pieces_alone = codec::same(was.sides, now.sides) && was.timetable == now.timetable &&
                         was.last_turn == now.last_turn && was.may_end == now.may_end && was.proposal == now.proposal;
  codec::for_each_suspect(was.pieces, now.pieces, [&](std::size_t i) {
    const Piece& before = was.pieces[i];
    const Piece& after = now.pieces[i];
    touched.pieces.push_back(piece_at(i));
    touched.everything =
        touched.everything || before.side != after.side || before.figure != after.figure || before.leads != after.leads;
    touched.pieces_alone = touched.pieces_alone && before.wound == after.wound && before.men_lost == after.men_lost &&
                           all_have_acted(was, after.side) == all_have_acted(now, after.side);
  });
  if (touched.everything) return {};
  was.contacts.add_differences(now.contacts, touched.pieces);
  return touched;
}

void check(const Setup& setup, const State& state, const Touched& touched) {
  const Setting& setting = setup.setting;
  ensure(state.sides.size() == setup.forces.size() && static_cast<std::size_t>(state.scene.night) < kinds_of_night &&
             state.scene.open.size() == setting.doors.size() && state.scene.burning.size() == setting.lamps.size() &&
             state.timetable.size() == setup.events.size(),
         "the state does not fit its scenario");
  ensure(state.progress.result.has_value() == state.progress.awaited.empty(), "nobody is awaited in a running game");
  for (const auto& contacts : state.contacts.viewers) {
    ensure(contacts.by_piece.size() == state.pieces.size(), "contacts do not fit the pieces");
  }
  touched.for_each(state.pieces.size(), [&](PieceId id) { check_piece(setup, state, state[id]); });
  const auto clashes = [&](PieceId id) { return shares_its_number(state, state[id]); };
  ensure(touched.everything ? !any_share_a_number(state) : std::ranges::none_of(touched.pieces, clashes),
         "two markers have one number");
}

}  // namespace starshell::night
