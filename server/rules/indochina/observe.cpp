// From the truth to what one viewer may know. Every secret that a viewer gets is copied here and nowhere else.
#include "indochina/state.hpp"

namespace starshell::indochina {
namespace {

bool privy(const State& state, Viewer viewer, SideId side) {
  return Audience::only(side).includes(viewer) || state.progress.result;
}

Grade grade_for(const State& state, Viewer viewer, const Piece& piece) {
  const Stand& stand = piece.stand;
  if (piece.gone || (stand.phantom && !Audience::only(enemy_of(stand.side)).includes(viewer))) return Grade::unseen;
  if (privy(state, viewer, stand.side)) return Grade::open;
  return stand.hidden || state.progress.deploying() ? Grade::unseen : Grade::identified;
}

Stand as_seen(const Setting& setting, const Stand& stand, const Contact& contact) {
  if (contact.grade == Grade::open) return stand;
  return {.side = stand.side,
          .label = letter_label(contact.letter),
          .type = stand.type,
          .quality = stand.quality,
          .morale = stand.morale,
          .facing = has_front(setting, stand) ? stand.facing : 0,
          .hugging = stand.hugging,
          .no_fire = stand.no_fire,
          .spider_hole = stand.spider_hole,
          .bazooka = stand.bazooka,
          .underground = stand.underground,
          .immobilised = stand.immobilised,
          .track_hits = stand.track_hits};
}

// From a section that he has entered, the enemy knows the way to the next but not whether it has a mouth.
std::optional<Section> as_found(const Scene& scene, const Section& section) {
  const bool next_door =
      std::ranges::any_of(section.next, [&](const std::string& name) { return scene.section(name)->entered; });
  if (!section.found && !next_door) return std::nullopt;
  Section known{
      .side = section.side, .name = section.name, .at = section.at, .found = section.found, .entered = section.entered};
  if (section.found) {
    known.mouth = section.mouth;
    known.blocked = section.blocked;
  }
  if (section.entered) known.next = section.next;
  return known;
}

Scene scene_for(const State& state, Viewer viewer) {
  const Scene& truth = state.scene;
  Scene scene{.clouds = truth.clouds,
              .wrecks = truth.wrecks,
              .flares = truth.flares,
              .vanished = truth.vanished,
              .combed = truth.combed,
              .night = truth.night,
              .wind = truth.wind};
  for (const auto& hazard : truth.hazards) {
    if (hazard.found || privy(state, viewer, *hazard.side)) scene.hazards.push_back(hazard);
  }
  for (const auto& section : truth.sections) {
    auto known = privy(state, viewer, section.side) ? section : as_found(truth, section);
    if (known) scene.sections.push_back(std::move(*known));
  }
  for (const auto& fire : truth.planned) {
    if (privy(state, viewer, fire.side)) scene.planned.push_back(fire);
  }
  if (state.progress.deploying() && state.progress.awaits(viewer)) scene.zone = side_of(viewer);
  return scene;
}

Situation situation_for(const State& state, Viewer viewer) {
  Situation situation{.initiative = state.initiative,
                      .asking = state.question.has_value(),
                      .night = state.scene.night,
                      .wind = state.scene.wind};
  for (const SideId side : {attacker, defender}) {
    const Tally& tally = state.tallies.at(index(side));
    situation.tallies.at(index(side)) =
        privy(state, viewer, side) ? tally : Tally{.lost = tally.lost, .exits = tally.exits};
  }
  if (privy(state, viewer, state.initiative)) situation.orders_given = state.orders;
  if (!state.question || viewer != viewer_of(enemy_of(state.initiative))) return situation;
  std::uint32_t bit = 1;
  for (const auto& trail : state.question->trails) {
    const Contact& contact = state.contacts[viewer][trail.piece];
    if (contact.shown() && !trail.caught && !trail.seen.empty())
      situation.passages.push_back({contact.id, trail.seen, bit});
    bit *= 2;
  }
  return situation;
}

}  // namespace

void bring_contacts_up_to_date(State& state) {
  std::vector<Sighting> sightings;
  for (auto& contacts : state.contacts.viewers) {
    sightings.clear();
    for (const auto& piece : state.pieces) {
      const Grade grade = grade_for(state, contacts.viewer, piece);
      // No mark is left: taking it away again would say which stand had come back.
      if (grade == Grade::unseen) {
        contacts.forget(state.id_of(piece));
      } else if (grade == Grade::open) {
        contacts.see(state.id_of(piece), grade, piece.at.value_or(Point{}));
      } else {
        sightings.push_back({state.id_of(piece), grade, *piece.at, static_cast<int>(piece.stand.type)});
      }
    }
    contacts.update(sightings, state.progress.turn);
  }
}

Known observe(const Setup& setup, const State& state, Viewer viewer) {
  const Progress& progress = state.progress;
  const auto look = [&](PieceId id, const Contact& contact, bool /*is_mark*/) {
    const Piece& piece = state[id];
    const bool to_act =
        progress.deploying() ? !piece.at && piece.stand.aboard.empty() : !(state.question && piece.stand.no_fire);
    return Shown{.at = piece.at,
                 .ready = contact.grade == Grade::open && progress.awaits(viewer_of(piece.stand.side)) && to_act,
                 .details = as_seen(setup.setting, piece.stand, contact)};
  };
  return {viewer, progress, seen_through<Stand>(state.contacts[viewer], look), scene_for(state, viewer),
          situation_for(state, viewer)};
}

std::string name_of(const Setup& setup, const State& state, PieceId piece, const Contact& contact) {
  const Stand& stand = state[piece].stand;
  return setup.setting.type_of(stand).name + " " +
         (contact.grade == Grade::open ? stand.label : letter_label(contact.letter));
}

void check(const Setup& setup, const State& state) {
  const Setting& setting = setup.setting;
  ensure(state.progress.result.has_value() == state.progress.awaited.empty(), "nobody is awaited in a running game");
  ensure(!state.question || state.progress.awaits(viewer_of(enemy_of(state.initiative))),
         "a question is put to nobody");
  for (const auto& contacts : state.contacts.viewers)
    ensure(contacts.by_piece.size() == state.pieces.size(), "contacts do not fit the pieces");
  for (const auto& piece : state.pieces) {
    const Stand& stand = piece.stand;
    ensure(index(stand.side) < 2 && stand.type < setting.rules.types.size(), "a stand is not in the tables");
    for (const auto& contacts : state.contacts.viewers) {
      ensure(contacts[state.id_of(piece)].grade == grade_for(state, contacts.viewer, piece),
             "a viewer is shown other than it has found out");
    }
    if (piece.gone) continue;
    ensure(stand.morale != Morale::killed, "a dead stand is on the table");
    ensure(!piece.at || setting.table.holds(*piece.at), "a stand is off the table");
    ensure(stand.underground == (state.scene.section(stand.section) != nullptr), "a stand is in no tunnel");
    if (stand.aboard.empty()) {
      ensure(piece.at || state.progress.turn == 0, "a stand is nowhere");
    } else {
      const auto carries = [&](const Piece& other) { return !other.gone && other.stand.label == stand.aboard; };
      ensure(!piece.at && stand.hidden && std::ranges::any_of(state.pieces, carries), "a passenger has no vehicle");
    }
  }
}

}  // namespace starshell::indochina
