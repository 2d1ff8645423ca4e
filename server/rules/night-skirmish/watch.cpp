#include "night/watch.hpp"

#include <tuple>
#include <utility>

#include "night/clues.hpp"

namespace starshell::night {
namespace {

bool is_marker(const Piece& piece) { return piece.at && !piece.spotted; }
bool is_figure(const Piece& piece) { return piece.at && piece.real(); }

Audience may_know_of(const Piece& piece) {
  return piece.phantom_for ? Audience::only(*piece.phantom_for) : Audience::everyone();
}

void put_in_order(std::vector<PieceId>& pieces) {
  std::ranges::sort(pieces);
  pieces.erase(std::unique(pieces.begin(), pieces.end()), pieces.end());
}

bool is_news(const Sighting& seen, const Contact& contact) {
  return seen.grade != contact.grade || (contact.shown() && seen.at != contact.at);
}

}  // namespace

// A touch finds anything. The spot radius and light find what is not evading.
bool Watch::finds(const Piece& figure, const Piece& marker, bool marker_lit, SightHint* hint) const {
  if (table_.in_contact(*figure.at, *marker.at)) return true;
  return !marker.evading() && (marker_lit || within(*figure.at, *marker.at, table_.night().spot_radius)) &&
         table_.sight(*figure.at, *marker.at, hint);
}

Audience Watch::spotters_of(const Piece& marker, const std::vector<PieceId>* figures_near) const {
  Audience spotters = Audience::umpire_alone();
  for (const auto& carcass : state_.scene.carcasses) {
    if (table_.shines(table_.pool_of(carcass), *marker.at)) spotters = spotters | Audience::only(carcass.side);
  }
  const bool lit = table_.lit(*marker.at);
  const auto ask = [&](const Piece& figure) {
    if (figure.side != marker.side && is_figure(figure) && finds(figure, marker, lit))
      spotters = spotters | Audience::only(figure.side);
  };
  if (figures_near != nullptr && !lit) {
    for (const auto figure : *figures_near) ask(state_[figure]);
  } else {
    const Point at = *marker.at;
    const Length reach = table_.spotting_reach();
    for (const auto& figure : state_.pieces) {
      if (is_figure(figure) && (lit || within(*figure.at, at, reach))) ask(figure);
    }
  }
  return spotters;
}

bool Watch::stands_out(const Piece& piece) const {
  return (piece.shot_in_turn > 0 && piece.shot_in_turn >= state_.progress.turn - 1) || table_.lit(*piece.at);
}

bool Watch::glimpses(Point eye, const Piece& enemy, bool enemy_stands_out, SightHint* hint) const {
  if (enemy.evading()) return false;
  const bool near = within(eye, *enemy.at, table_.night().glimpse_range);
  return ((enemy_stands_out || near) && table_.sight(eye, *enemy.at, hint)) || table_.in_contact(eye, *enemy.at);
}

bool Watch::in_view(SideId side, const Piece& enemy) const {
  if (enemy.evading()) return false;
  const bool obvious = stands_out(enemy);
  return std::ranges::any_of(state_.pieces, [&](const Piece& figure) {
    return figure.side == side && is_figure(figure) && glimpses(*figure.at, enemy, obvious);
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

ContactChanges Watch::show_all(Contacts& contacts, const Touched& touched) {
  std::vector<Sighting> sightings;
  touched.for_each(state_.pieces.size(), [&](PieceId id) {
    const Sighting seen = sighting(contacts.viewer, state_[id]);
    if (is_news(seen, contacts[id])) sightings.push_back(seen);
  });
  return sightings.empty() ? ContactChanges{} : show(contacts, sightings);
}

void Watch::glimpse(PieceId piece) {
  for (auto& contacts : state_.contacts.viewers) {
    const Sighting seen = sighting(contacts.viewer, state_[piece]);
    if (seen.grade == contacts[piece].grade) {
      if (contacts[piece].shown()) contacts.by_piece[index(piece)].at = seen.at;
    } else {
      show(contacts, {&seen, 1});
    }
  }
}

// A marker that is about to be turned over comes into view like any other, or the report of it would say that it had
// been evading.
void Watch::stop_evading(std::span<const Spotting> spottings) {
  for (const auto& spotting : spottings) state_[spotting.piece].evasion = Evasion::none;
}

// Adds the enemy markers that are near enough to a touched piece, or lit, and in its sight or touching it.
Touched Watch::with_markers_exposed(const Touched& touched) const {
  Touched more = touched;
  const Length reach = table_.spotting_reach();
  const bool lights = table_.has_lights();
  for (const auto id : touched.pieces) {
    const Piece& piece = state_[id];
    if (!piece.at) continue;
    const Point at = *piece.at;
    for (const auto& marker : state_.pieces) {
      if (marker.side == piece.side || !is_marker(marker) || !(lights || within(at, *marker.at, reach))) continue;
      if (finds(piece, marker, table_.lit(*marker.at))) more.pieces.push_back(state_.id_of(marker));
    }
  }
  put_in_order(more.pieces);
  return more;
}

// In a blind game, adds what the viewer's touched figures can see, and what it is shown, which they may have left
// behind.
Touched Watch::with_enemies_in_doubt(const Contacts& contacts, const Touched& touched) const {
  Touched more = touched;
  for (const auto id : touched.pieces) {
    const Piece& figure = state_[id];
    if (!figure.real() || viewer_of(figure.side) != contacts.viewer) continue;
    for (const auto& enemy : state_.pieces) {
      if (enemy.side == figure.side || !enemy.at) continue;
      if (contacts[state_.id_of(enemy)].shown() || (figure.at && glimpses(*figure.at, enemy, stands_out(enemy))))
        more.pieces.push_back(state_.id_of(enemy));
    }
  }
  put_in_order(more.pieces);
  return more;
}

void Watch::look_everywhere(const Touched& touched) {
  const Touched exposed = with_markers_exposed(touched);
  const bool has_eyes = std::ranges::any_of(touched.pieces, [&](PieceId id) { return state_[id].real(); });
  std::vector<Spotting> spottings;
  exposed.for_each(state_.pieces.size(), [&](PieceId id) {
    if (state_.progress.deploying() || state_.progress.result || !is_marker(state_[id])) return;
    if (!has_eyes && !touched.includes(id)) return;
    const Audience spotters = spotters_of(state_[id]);
    if (spotters != Audience::umpire_alone()) spottings.push_back({id, spotters});
  });
  stop_evading(spottings);

  // Whatever is turned over may be news to anyone, and in a blind game so is whatever a figure can now see.
  const Touched everything;
  const Touched& changed = spottings.empty() ? touched : everything;
  for (auto& contacts : state_.contacts.viewers) {
    if (state_.progress.result) contacts.marks.clear();
    setup_.setting.blind ? show_all(contacts, with_enemies_in_doubt(contacts, changed)) : show_all(contacts, changed);
  }
  if (!spottings.empty()) turn_over(std::move(spottings));
  note_what_went_unseen(setup_, state_, changed.everything ? changed : exposed);
}

Vicinity Watch::vicinity(PieceId mover, std::span<const Point> path) const {
  // A stride is rounded to the millimetre, and so may lie just off the path.
  const int reach = table_.spotting_reach().mm + 1;
  const auto [left, right] = std::ranges::minmax(path, {}, &Point::x);
  const auto [top, bottom] = std::ranges::minmax(path, {}, &Point::y);
  const Point least{left.x - reach, top.y - reach};
  const Point most{right.x + reach, bottom.y + reach};
  const Piece& piece = state_[mover];
  const auto any_leg = [&](auto holds) {
    return std::ranges::adjacent_find(path, [&](Point from, Point to) { return holds(Segment{from, to}); }) !=
           path.end();
  };
  const bool lights = table_.has_lights();
  Vicinity near;
  for (const auto& other : state_.pieces) {
    if (other.side == piece.side || !other.at) continue;
    if (setup_.setting.blind && piece.real()) {
      const bool obvious = stands_out(other);
      const Length range = std::max(table_.night().glimpse_range, table_.night().contact) + Length{1};
      if (obvious || any_leg([&](Segment leg) { return within(*other.at, leg, range); }))
        near.enemies.push_back({state_.id_of(other), obvious, glimpses(*piece.at, other, obvious), {}});
    }
    const bool may_spot = other.real() && !piece.spotted;
    const bool may_be_spotted = piece.real() && !other.spotted;
    if (!may_spot && !may_be_spotted) continue;
    const Point at = *other.at;
    const bool close = at.x >= least.x && at.x <= most.x && at.y >= least.y && at.y <= most.y &&
                       any_leg([&](Segment leg) { return within(at, leg, {reach}); });
    if (close && may_spot) near.figures.push_back(state_.id_of(other));
    const bool lit = may_be_spotted && lights && table_.lit(at);
    if (may_be_spotted && (close || lit)) near.markers.push_back({state_.id_of(other), lit, {}});
  }
  near.quiet = !setup_.setting.blind && near.figures.empty() && near.markers.empty() &&
               (piece.spotted || !lights || !any_leg([&](Segment leg) { return table_.light_may_fall_on(leg); }));
  return near;
}

// In a blind game, the enemies that a figure's stride may have brought into its side's view or taken out of it.
Touched Watch::may_look_different(const Piece& figure, Vicinity& near, std::span<const Spotting> spottings) const {
  Touched touched{.everything = false};
  for (auto& [id, stands_out, in_sight, hint] : near.enemies) {
    const bool before = std::exchange(in_sight, state_[id].at && glimpses(*figure.at, state_[id], stands_out, &hint));
    if (in_sight != before) touched.pieces.push_back(id);
  }
  for (const auto& spotting : spottings) touched.pieces.push_back(spotting.piece);
  put_in_order(touched.pieces);
  return touched;
}

bool Watch::step(PieceId mover, Point at, Vicinity& near) {
  Piece& piece = state_[mover];
  piece.at = at;

  bool found_a_figure = false;
  std::vector<Spotting> spottings;
  if (is_marker(piece)) {
    const Audience spotters = spotters_of(piece, &near.figures);
    if (spotters != Audience::umpire_alone()) spottings.push_back({mover, spotters, true});
  }
  for (auto& [id, lit, hint] : near.markers) {
    const Piece& marker = state_[id];
    if (!is_marker(marker) || !finds(piece, marker, lit, &hint)) continue;
    spottings.push_back({id, Audience::only(piece.side)});
    found_a_figure = found_a_figure || marker.real();
  }
  stop_evading(spottings);
  glimpse(mover);
  if (piece.real() && setup_.setting.blind) {
    const auto changes = show_all(state_.contacts[viewer_of(piece.side)], may_look_different(piece, near, spottings));
    found_a_figure =
        found_a_figure || std::ranges::any_of(changes.found, [&](PieceId other) { return state_[other].spotted; });
  }
  if (!spottings.empty()) turn_over(std::move(spottings));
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
