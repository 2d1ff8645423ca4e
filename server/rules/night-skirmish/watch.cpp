#include "night/watch.hpp"

#include <tuple>

#include "night/clues.hpp"

namespace starshell::night {
namespace {

bool is_marker(const Piece& piece) { return piece.at && !piece.spotted; }
bool is_figure(const Piece& piece) { return piece.at && piece.real(); }

Audience may_know_of(const Piece& piece) {
  return piece.phantom_for ? Audience::only(*piece.phantom_for) : Audience::everyone();
}

}  // namespace

// A touch finds anything. The spot radius and light find what is not evading.
bool Watch::finds(const Piece& figure, const Piece& marker, bool marker_lit) const {
  if (table_.in_contact(*figure.at, *marker.at)) return true;
  return !marker.evading() && (marker_lit || within(*figure.at, *marker.at, table_.night().spot_radius)) &&
         table_.sight(*figure.at, *marker.at);
}

Audience Watch::spotters_of(const Piece& marker) const {
  Audience spotters = Audience::umpire_alone();
  for (const auto& carcass : state_.scene.carcasses) {
    if (table_.shines(table_.pool_of(carcass), *marker.at)) spotters = spotters | Audience::only(carcass.side);
  }
  const bool lit = table_.lit(*marker.at);
  for (const auto& figure : state_.pieces) {
    if (figure.side != marker.side && is_figure(figure) && finds(figure, marker, lit)) {
      spotters = spotters | Audience::only(figure.side);
    }
  }
  return spotters;
}

bool Watch::in_view(SideId side, const Piece& enemy) const {
  if (enemy.evading()) return false;
  const bool has_shot = enemy.shot_in_turn > 0 && enemy.shot_in_turn >= state_.progress.turn - 1;
  const bool stands_out = has_shot || table_.lit(*enemy.at);
  return std::ranges::any_of(state_.pieces, [&](const Piece& figure) {
    if (figure.side != side || !is_figure(figure)) return false;
    const bool near = within(*figure.at, *enemy.at, table_.night().glimpse_range);
    return ((stands_out || near) && table_.sight(*figure.at, *enemy.at)) || table_.in_contact(*figure.at, *enemy.at);
  });
}

Sighting Watch::sighting(Viewer viewer, const Piece& piece) const {
  const bool blind = setup_.setting.blind;
  Sighting seen{state_.id_of(piece), Grade::unseen, piece.at.value_or(Point{}),
                blind ? static_cast<int>(piece.side) : piece.number};
  if (piece.gone || !may_know_of(piece).includes(viewer)) return seen;
  if (Audience::only(piece.side).includes(viewer) || state_.progress.result) {
    seen.grade = Grade::open;
  } else if (!state_.progress.deploying() && (!blind || (is_side(viewer) && in_view(side_of(viewer), piece)))) {
    seen.grade = piece.spotted ? Grade::identified : Grade::present;
  }
  return seen;
}

ContactChanges Watch::show(Contacts& contacts, std::span<const Sighting> sightings) {
  auto changes = contacts.update(sightings, state_.progress.turn);
  const bool has_left = is_side(contacts.viewer) && !state_.progress.plays(side_of(contacts.viewer));
  if (!setup_.setting.blind || state_.progress.result || has_left) return changes;
  const Audience viewer = Audience::only(contacts.viewer).without(Audience::umpire_alone());
  for (const auto& mark : contacts.marks) {
    if (std::ranges::count(changes.lost, mark.piece) == 0 || contacts[mark.piece].id != mark.contact.id) continue;
    referee_.tell(viewer, News::sighting, "{} is lost from sight at {}.",
                  {name_of(setup_, state_, mark.piece, mark.contact), table_.text(mark.contact.at)});
  }
  for (const auto piece : changes.found) {
    if (contacts[piece].grade == Grade::open) continue;
    referee_.tell(viewer, News::sighting, "{} is glimpsed at {}.", {piece, table_.text(contacts[piece].at)});
  }
  return changes;
}

ContactChanges Watch::show_all(Contacts& contacts) {
  std::vector<Sighting> sightings;
  sightings.reserve(state_.pieces.size());
  for (const auto& piece : state_.pieces) sightings.push_back(sighting(contacts.viewer, piece));
  return show(contacts, sightings);
}

void Watch::glimpse(PieceId piece) {
  for (auto& contacts : state_.contacts.viewers) show(contacts, std::array{sighting(contacts.viewer, state_[piece])});
}

// A marker that is about to be turned over comes into view like any other, or the report of it would say that it had
// been evading.
void Watch::stop_evading(std::span<const Spotting> spottings) {
  for (const auto& spotting : spottings) state_[spotting.piece].evasion = Evasion::none;
}

void Watch::look_everywhere() {
  std::vector<Spotting> spottings;
  for (const auto& piece : state_.pieces) {
    if (state_.progress.deploying() || state_.progress.result || !is_marker(piece)) continue;
    const Audience spotters = spotters_of(piece);
    if (spotters != Audience::umpire_alone()) spottings.push_back({state_.id_of(piece), spotters});
  }
  stop_evading(spottings);
  for (auto& contacts : state_.contacts.viewers) {
    if (state_.progress.result) contacts.marks.clear();
    show_all(contacts);
  }
  turn_over(std::move(spottings));
  note_what_went_unseen(setup_, state_);
}

bool Watch::step(PieceId mover, Point at) {
  Piece& piece = state_[mover];
  piece.at = at;

  bool found_a_figure = false;
  std::vector<Spotting> spottings;
  if (is_marker(piece)) {
    const Audience spotters = spotters_of(piece);
    if (spotters != Audience::umpire_alone()) spottings.push_back({mover, spotters, true});
  }
  for (const auto& marker : piece.real() ? std::span(state_.pieces) : std::span<Piece>{}) {
    if (marker.side == piece.side || !is_marker(marker) || !finds(piece, marker, table_.lit(*marker.at))) continue;
    spottings.push_back({state_.id_of(marker), Audience::only(piece.side)});
    found_a_figure = found_a_figure || marker.real();
  }
  stop_evading(spottings);
  glimpse(mover);
  if (piece.real() && setup_.setting.blind) {
    const auto changes = show_all(state_.contacts[viewer_of(piece.side)]);
    found_a_figure =
        found_a_figure || std::ranges::any_of(changes.found, [&](PieceId other) { return state_[other].spotted; });
  }
  turn_over(std::move(spottings));
  return found_a_figure;
}

// "Odo, veteran, with a rifle", or "Baker section, 8 men, regular, with rifles".
std::string Watch::introduction(const Piece& piece) const {
  const Figure& figure = figure_of(setup_, piece);
  const int men = figure.men - piece.men_lost;
  const std::string& weapon = table_.weapon(figure.likeness).name;
  return fmt::format("{}, {}{}{}", figure.likeness.name,
                     figure.men > 1 ? fmt::format("{} {}, ", men, men == 1 ? "man" : "men") : "",
                     figure.likeness.quality.name,
                     weapon.empty() ? "" : fmt::format(", with {}{}", setup_.setting.manual ? "" : "a ", weapon));
}

void Watch::turn_over(std::vector<Spotting> spottings) {
  std::ranges::stable_sort(spottings, {}, [&](const Spotting& spotting) {
    return std::tuple(*state_[spotting.piece].at, state_[spotting.piece].side);
  });
  for (const auto& [id, spotters, moving] : spottings) {
    Piece& piece = state_[id];
    piece.evasion = Evasion::none;
    glimpse(id);
    Audience told = spotters & may_know_of(piece);
    for (auto& contacts : state_.contacts.viewers) {
      if (sighting(contacts.viewer, piece).grade != Grade::unseen) told = told | Audience::only(contacts.viewer);
      if (told.includes(contacts.viewer) && !contacts[id].shown()) contacts.see(id, Grade::present, *piece.at);
    }

    note_turning_over(setup_, state_, id);

    // No cause is given: it could say which enemy marker is real, or that this one was evading.
    const Audience owner = Audience::only(piece.side) & may_know_of(piece);
    const std::string where = table_.text(*piece.at) + (moving ? " on the way" : "");
    for (const auto side : state_.progress.playing) {
      SideState& its = state_[side];
      if (owner.includes(viewer_of(side))) {
        its.lost_a_false_marker = its.lost_a_false_marker || !piece.real();
      } else if (told.includes(viewer_of(side))) {
        (piece.real() ? its.found_a_figure : its.found_a_false_marker) = true;
      }
    }
    if (!piece.real()) {
      referee_.tell(owner, News::sighting, "{} is spotted at {} and leaves the table.", {id, where});
      referee_.tell(told.without(owner), News::sighting, "{} is spotted at {}: it is false.", {id, where});
      take_off(id);
      continue;
    }
    referee_.tell(owner, News::sighting, "{} is spotted at {}.", {id, where});
    referee_.tell(told.without(owner), News::sighting, "{} is spotted at {}: it is {}.",
                  {id, where, introduction(piece)});
    piece.spotted = true;
    for (auto& contacts : state_.contacts.viewers) {
      if (contacts[id].grade == Grade::present) contacts.see(id, Grade::identified, *piece.at);
    }
    glimpse(id);
  }
}

void Watch::conceal(PieceId id, int number) {
  Piece& piece = state_[id];
  piece.evasion = Evasion::hiding;
  if (setup_.setting.blind) {
    piece.spotted = false;
    glimpse(id);
  } else {
    referee_.tell(Audience::everyone().without(Audience::only(piece.side)), News::sighting,
                  "{} is lost in the dark. Marker {} stands at {}.", {id, number, table_.text(*piece.at)});
    piece.spotted = false;
    note_hiding(state_, piece.side, number);
    for (auto& contacts : state_.contacts.viewers) {
      if (contacts[id].grade != Grade::open) contacts.forget(id);
    }
  }
  piece.number = number;
}

void Watch::take_off(PieceId piece) {
  state_[piece].gone = true;
  state_[piece].at.reset();
  state_.contacts.forget(piece);
}

}  // namespace starshell::night
