// From the truth to what one viewer may know. Every secret that a viewer gets is copied here and nowhere else.
#include "night/state.hpp"

namespace starshell::night {
namespace {

// What any contact gives, and with `is_mark` only what cannot have changed since the piece was lost.
void show_outward(const Setup& setup, const State& state, const Piece& piece, const Contact& contact, bool is_mark,
                  Details& details) {
  details.side = piece.side;
  if (setup.setting.blind && contact.grade != Grade::open) {
    details.letter = contact.letter;
  } else {
    details.number = piece.number;
  }
  if (contact.grade < Grade::identified || !piece.real()) return;
  details.figure = &figure_of(setup, piece).likeness;
  details.spotted = is_mark || piece.spotted;
  if (!is_mark) {
    details.wound = piece.wound;
    details.leads = piece.leads && !setup.setting.manual;
    if (piece.badges) details.badges = {state.badges[*piece.badges]};
    if (const int men = figure_of(setup, piece).men; men > 1) details.men = men - piece.men_lost;
  }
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

// Who is in command hangs on where the leader is.
std::optional<Touched> with_followers(const Setup& setup, const State& state, Viewer viewer, const Touched& touched) {
  const auto follows = [&](const Piece& piece, PieceId id) {
    const Piece& leader = state[id];
    return leader.leads && piece.real() && piece.side == leader.side &&
           figure_of(setup, piece).section == figure_of(setup, leader).section;
  };
  const auto leads_for_viewer = [&](PieceId id) {
    return state[id].leads && (Audience::only(state[id].side).includes(viewer) || state.progress.result);
  };
  if (std::ranges::none_of(touched.pieces, leads_for_viewer)) return std::nullopt;
  Touched more{.everything = false};
  for (const auto& piece : state.pieces) {
    const PieceId id = state.id_of(piece);
    if (touched.includes(id) ||
        std::ranges::any_of(touched.pieces, [&](PieceId other) { return follows(piece, other); }))
      more.pieces.push_back(id);
  }
  return more;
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
  situation.tallies.reserve(state.sides.size());
  for (std::size_t i = 0; i < state.sides.size(); ++i) {
    const SideId side = side_at(i);
    const SideState& own = state[side];
    if (Audience::only(side).includes(viewer) || state.progress.result) {
      const int figures = strength_of(setup, state, side);
      const bool all_acted = !setup.setting.free && all_have_acted(state, side);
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

bool all_have_acted(const State& state, SideId side) {
  // From the end, since pieces tend to be moved in order.
  return std::none_of(state.pieces.rbegin(), state.pieces.rend(), [&](const Piece& piece) {
    return piece.side == side && !piece.acted && !piece.gone && !piece.phantom_for;
  });
}

std::vector<Shown> observe_pieces(const Setup& setup, const State& state, Viewer viewer, const Touched& touched) {
  const Contacts& contacts = state.contacts[viewer];
  const auto more = with_followers(setup, state, viewer, touched);
  const Touched& chosen = more ? *more : touched;
  const bool needs_leaders = chosen.everything || std::ranges::any_of(chosen.pieces, [&](PieceId id) {
                               return contacts[id].grade == Grade::open && state[id].real();
                             });
  std::vector<const Piece*> leaders;
  for (const auto& piece : needs_leaders ? std::span(state.pieces) : std::span<const Piece>{}) {
    if (piece.leads && piece.at) leaders.push_back(&piece);
  }
  Audience awaited = Audience::umpire_alone();
  for (const auto side : state.progress.awaited) awaited = awaited | Audience::only(side);
  const bool deploying = state.progress.deploying();
  const auto notes = is_side(viewer) ? std::span(state[side_of(viewer)].notes) : std::span<const Note>{};
  const auto look = [&](PieceId id, const Contact& contact, bool is_mark) {
    const Piece& piece = state[id];
    Shown shown{.at = piece.at};
    show_outward(setup, state, piece, contact, is_mark, shown.details);
    if (contact.grade == Grade::open) {
      shown.details.secrets = secrets_of(setup, state, piece, leaders);
      shown.ready =
          awaited.includes(viewer_of(piece.side)) && (deploying ? !piece.at : setup.setting.free || !piece.acted);
    }
    for (const auto& note : notes) {
      if (note.piece == contact.id) shown.details.note = note.text;
    }
    return shown;
  };
  return seen_through<Details>(contacts, look, chosen);
}

Known observe_but_pieces(const Setup& setup, const State& state, Viewer viewer) {
  Known known{viewer, state.progress, {}, {state.scene, {}}, situation_of(setup, state, viewer)};
  if (state.progress.deploying() && state.progress.awaits(viewer)) known.scene.zone = side_of(viewer);
  return known;
}

Known observe(const Setup& setup, const State& state, Viewer viewer) {
  Known known = observe_but_pieces(setup, state, viewer);
  known.pieces = observe_pieces(setup, state, viewer, {});
  return known;
}

std::string name_of(const Setup& setup, const State& state, PieceId piece, const Contact& contact) {
  Details details;
  show_outward(setup, state, state[piece], contact, true, details);
  if (contact.grade == Grade::open) details.secrets.emplace();
  return name_of(details);
}

}  // namespace starshell::night
