// From the truth to what one viewer may know. Every secret that a viewer gets is copied here and nowhere else.
#include "night/state.hpp"

namespace starshell::night {
namespace {

// What any contact gives, and with `is_mark` only what cannot have changed since the piece was lost.
Details outward_details(const Setup& setup, const Piece& piece, const Contact& contact, bool is_mark) {
  Details details{.side = piece.side};
  if (setup.setting.blind && contact.grade != Grade::open) {
    details.letter = contact.letter;
  } else {
    details.number = piece.number;
  }
  if (contact.grade < Grade::identified || !piece.real()) return details;
  details.figure = &figure_of(setup, piece).likeness;
  details.spotted = is_mark || piece.spotted;
  if (!is_mark) {
    details.wound = piece.wound;
    details.leads = piece.leads && !setup.setting.manual;
    details.badges = piece.badges;
    if (const int men = figure_of(setup, piece).men; men > 1) details.men = men - piece.men_lost;
  }
  return details;
}

bool in_command(const Setup& setup, const State& state, const Piece& piece, std::span<const Piece* const> leaders) {
  if (!piece.at || state.progress.deploying() || setup.setting.manual) return true;
  const Length reach = setup.setting.tables.on(state.scene.night).command_reach();
  return std::ranges::any_of(leaders, [&](const Piece* leader) {
    return leader->side == piece.side && within(*leader->at, *piece.at, reach) &&
           figure_of(setup, *leader).section == figure_of(setup, piece).section;
  });
}

Secrets secrets_of(const Setup& setup, const State& state, const Piece& piece, std::span<const Piece* const> leaders) {
  Secrets secrets{
      .evading = piece.evading(), .hiding = piece.evasion == Evasion::hiding, .phantom = piece.phantom_for.has_value()};
  if (state.progress.deploying()) {
    secrets.fixed_place = piece.fixed_place;
    secrets.fixed_contents = piece.fixed_contents;
  }
  if (piece.real()) {
    const Figure& figure = figure_of(setup, piece);
    secrets.skills = &figure.skills;
    secrets.section = &setup.force(piece.side).sections[figure.section];
    secrets.loaded = piece.loaded;
    secrets.reloading = piece.reloading;
    secrets.in_command = in_command(setup, state, piece, leaders);
  }
  return secrets;
}

Situation situation_of(const Setup& setup, const State& state, Viewer viewer) {
  Situation situation{state.scene.night, {}, state.may_end, state.proposal};
  if (viewer == Viewer::umpire) {
    situation.last_turn = state.last_turn;
    for (std::size_t i = 0; i < setup.events.size(); ++i) {
      const int due = state.timetable[i];
      if (!setup.events[i].cue && due > 0) situation.next_event = std::min(due, situation.next_event.value_or(due));
    }
  }
  for (std::size_t i = 0; i < state.sides.size(); ++i) {
    const SideId side = side_at(i);
    const SideState& own = state[side];
    if (Audience::only(side).includes(viewer) || state.progress.result) {
      const int figures = strength_of(setup, state, side);
      const bool all_acted = !setup.setting.free && std::ranges::none_of(state.pieces, [&](const Piece& piece) {
        return piece.side == side && !piece.gone && !piece.acted && !piece.phantom_for;
      });
      situation.tallies.push_back(
          {side, own.kills,
           Tally::Own{figures, losses_of(setup, state, side), own.carcass, own.carcass_fired, all_acted}});
    } else if (!setup.setting.blind) {
      situation.tallies.push_back({side, own.kills, {}});
    }
  }
  if (is_side(viewer)) situation.clues = state[side_of(viewer)].clues;
  return situation;
}

}  // namespace

int strength_of(const Setup& setup, const State& state, SideId side) {
  int men = 0;
  for (const auto& piece : state.pieces) {
    if (piece.side == side && piece.real()) men += figure_of(setup, piece).men;
  }
  return men;
}

int losses_of(const Setup& setup, const State& state, SideId side) {
  int men = 0;
  for (const auto& piece : state.pieces) {
    if (piece.side == side) men += piece.wound == Wound::killed ? figure_of(setup, piece).men : piece.men_lost;
  }
  return men;
}

Known observe(const Setup& setup, const State& state, Viewer viewer) {
  std::vector<const Piece*> leaders;
  for (const auto& piece : state.pieces) {
    if (piece.leads && piece.at) leaders.push_back(&piece);
  }
  const auto look = [&](PieceId id, const Contact& contact, bool is_mark) {
    const Piece& piece = state[id];
    Shown shown{.at = piece.at, .details = outward_details(setup, piece, contact, is_mark)};
    if (contact.grade == Grade::open) {
      shown.details.secrets = secrets_of(setup, state, piece, leaders);
      shown.ready = state.progress.awaits(viewer_of(piece.side)) &&
                    (state.progress.deploying() ? !piece.at : setup.setting.free || !piece.acted);
    }
    for (const auto& note : is_side(viewer) ? std::span(state[side_of(viewer)].notes) : std::span<const Note>{}) {
      if (note.piece == contact.id) shown.details.note = note.text;
    }
    return shown;
  };
  Known known{viewer,
              state.progress,
              seen_through<Details>(state.contacts[viewer], look),
              {state.scene, {}},
              situation_of(setup, state, viewer)};
  if (state.progress.deploying() && state.progress.awaits(viewer)) known.scene.zone = side_of(viewer);
  return known;
}

std::string name_of(const Setup& setup, const State& state, PieceId piece, const Contact& contact) {
  Details details = outward_details(setup, state[piece], contact, true);
  if (contact.grade == Grade::open) details.secrets.emplace();
  return name_of(details);
}

void check(const Setup& setup, const State& state) {
  const Setting& setting = setup.setting;
  ensure(state.sides.size() == setup.forces.size() && static_cast<std::size_t>(state.scene.night) < kinds_of_night &&
             state.scene.open.size() == setting.doors.size() && state.scene.burning.size() == setting.lamps.size() &&
             state.timetable.size() == setup.events.size(),
         "the state does not fit its scenario");
  ensure(state.progress.result.has_value() == state.progress.awaited.empty(), "nobody is awaited in a running game");
  for (const auto& contacts : state.contacts.viewers) {
    ensure(contacts.by_piece.size() == state.pieces.size(), "contacts do not fit the pieces");
  }
  std::vector<int> numbers;
  numbers.reserve(state.pieces.size());
  for (const auto& piece : state.pieces) {
    ensure(index(piece.side) < setup.forces.size() && piece.figure < std::ssize(setup.force(piece.side).figures),
           "a piece is not in the scenario");
    ensure(piece.gone ? !piece.at : piece.at || state.progress.turn == 0, "a piece is neither on the table nor gone");
    ensure(piece.gone || piece.wound != Wound::killed, "a dead man is on the table");
    ensure(!piece.spotted || (piece.real() && !piece.evading()), "a spotted piece is false or evading");
    ensure(!piece.at || (setting.ground.on_table(*piece.at) && setting.ground.obstacle_at(*piece.at) == nullptr),
           "a piece stands where none can");
    if (!piece.gone) numbers.push_back(piece.number);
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
  std::ranges::sort(numbers);
  ensure(std::ranges::adjacent_find(numbers) == numbers.end(), "two markers have one number");
}

}  // namespace starshell::night
