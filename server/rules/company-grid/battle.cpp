#include "company/battle.hpp"

#include <tuple>

#include "common/text.hpp"

namespace starshell::company {

std::vector<Profile> Battle::profiles(const Troops& troops) const {
  std::vector<Profile> found(troops.size());
  std::ranges::transform(troops, found.begin(), [&](PieceId base) { return profile(base); });
  return found;
}

Troops Battle::all(const std::function<bool(PieceId)>& test) const {
  Troops troops;
  for (std::size_t i = 0; i < state.bases.size(); ++i) {
    if (!state.bases[i].lost && test(piece_at(i))) troops.push_back(piece_at(i));
  }
  return troops;
}

Troops Battle::in(Point square) const {
  Troops troops = all([&](PieceId base) { return state[base].at == square; });
  std::ranges::sort(troops, {}, [&](PieceId base) {
    return std::tuple(!state[base].leads, profile(base).kind, state[base].arrival);
  });
  return troops;
}

std::vector<Point> Battle::squares_of(SideId side) const {
  std::vector<Point> squares;
  for (std::size_t i = 0; i < state.bases.size(); ++i) {
    if (state.bases[i].at && owner(piece_at(i)) == side) add_once(squares, *state.bases[i].at);
  }
  return squares;
}

std::optional<SideId> Battle::holder(Point square) const {
  const Troops troops = in(square);
  return troops.empty() ? std::nullopt : std::optional(owner(troops.front()));
}

Target Battle::target(Point square) const {
  const Troops troops = in(square);
  return {square, setting.cover(square), static_cast<int>(troops.size()), profile(troops.front()).armour};
}

// What marks a square goes when the last of its troops does.
void Battle::tidy(Point square) {
  if (holder(square)) return;
  for (auto* squares : {&state.sky.fire_markers, &state.fired, &state.revealed}) std::erase(*squares, square);
}

void Battle::put(const Troops& troops, Point square) {
  const auto left = state[troops.front()].at;
  for (const auto base : troops) {
    if (state[base].at != square) state[base].arrival = ++state.arrivals;
    state[base].at = square;
  }
  if (left) tidy(*left);
}

void Battle::remove(const Troops& troops) {
  for (const auto base : troops) {
    const auto left = state[base].at;
    state[base] = {.lost = true};
    state.contacts.forget(base);
    if (left) tidy(*left);
  }
}

Troops Battle::casualties(Point square, int count, bool sniped) const {
  Troops troops = in(square);
  if (sniped) {
    std::ranges::stable_partition(troops, [&](PieceId base) { return profile(base).kind == Kind::flamethrower; });
  } else {
    std::ranges::reverse(troops);
  }
  troops.resize(static_cast<std::size_t>(count));
  return troops;
}

void Battle::kill(const Troops& troops) {
  if (troops.empty()) return;
  const Point square = *state[troops.front()].at;
  remove(troops);
  for (const auto base : in(square)) state[base].shaken += static_cast<int>(troops.size());
}

// Whoever sees one base of a square sees them all, so the first can stand for the rest.
bool Battle::march(const Troops& troops, std::span<const Point> path, std::string_view verb, std::string_view adverb,
                   const std::function<bool(Point)>& enter) {
  const int others = static_cast<int>(troops.size()) - 1;
  const std::string words = others == 0 ? fmt::format("{}s{}", verb, adverb)
                                        : fmt::format("and {} {}{}", count_of(others, "other base"), verb, adverb);
  Walk walk{troops.front(), owner(troops.front()), *state[troops.front()].at, {}, words, words, cell_name};
  for (const Point square : path) walk.strides.push_back({square, true});
  return referee.walk(walk, enter);
}

void Battle::shift(const Troops& troops, Point square, std::string_view verb, std::string_view adverb) {
  march(troops, std::array{square}, verb, adverb, [&](Point) {
    put(troops, square);
    look();
    return true;
  });
}

bool Battle::has_room(const Troops& troops, Point square) const {
  const Platoon& platoon = platoon_of(setup, troops.front());
  if (!setting.board.holds(square) || (platoon.tanks && setting.cover(square) == Cover::closed)) return false;
  const Troops there = in(square);
  return there.empty() ||
         (&platoon_of(setup, there.front()) == &platoon && std::ssize(there) + std::ssize(troops) <= tables.stacking);
}

bool Battle::fall_back(const Troops& troops) {
  const Point back = setting.side(owner(troops.front())).rearward;
  const Point behind = *state[troops.front()].at + back;
  const Point aside{back.y * back.y, back.x * back.x};
  for (const Point square : {behind, behind - aside, behind + aside}) {
    if (!has_room(troops, square)) continue;
    shift(troops, square, "fall", " back");
    return true;
  }
  return false;
}

// The enemy's squares whose contents a viewer is shown. A spectator is shown none.
std::vector<Point> Battle::seen_by(Viewer viewer) const {
  if (!is_side(viewer) || state.progress.deploying()) return {};
  const auto own = squares_of(side_of(viewer));
  auto squares = squares_of(enemy_of(side_of(viewer)));
  std::erase_if(squares, [&](Point square) {
    return !std::ranges::binary_search(state.revealed, square) &&
           std::ranges::none_of(own, [&](Point from) { return sight().sees(from, square); });
  });
  return squares;
}

void Battle::look() {
  std::vector<Sighting> sightings;
  for (auto& contacts : state.contacts.viewers) {
    const auto seen = seen_by(contacts.viewer);
    sightings.clear();
    for (std::size_t i = 0; i < state.bases.size(); ++i) {
      const Base& base = state.bases[i];
      if (base.lost) continue;
      Sighting sighting{piece_at(i), Grade::unseen, base.at.value_or(Point{})};
      if (Audience::only(owner(sighting.piece)).includes(contacts.viewer) || state.progress.result) {
        sighting.grade = Grade::open;
      } else if (base.at && std::ranges::binary_search(seen, *base.at)) {
        sighting.grade = Grade::identified;
        if (!contacts[sighting.piece].shown()) {
          const Troops troops = in(*base.at);
          sighting.rank = static_cast<int>(std::ranges::find(troops, sighting.piece) - troops.begin());
        }
      }
      sightings.push_back(sighting);
    }
    const auto changes = contacts.update(sightings, state.progress.turn);
    // A base's own mark would go when it is seen again, and so tell one rifle base from another. Traces serve instead.
    contacts.marks.clear();
    if (state.progress.deploying() || state.progress.result) continue;
    report(contacts, changes);
    std::erase_if(state.traces, [&](const Trace& trace) {
      return trace.viewer == contacts.viewer && trace.last_seen &&
             (std::ranges::binary_search(seen, trace.at) || holder(trace.at) == side_of(trace.viewer));
    });
  }
}

void Battle::report(Contacts& contacts, const ContactChanges& changes) {
  std::vector<Point> lost;
  for (const auto base : changes.lost) add_once(lost, contacts[base].at);
  if (!lost.empty()) {
    referee.tell(alone(contacts.viewer), News::sighting, "You lose sight of the enemy last seen in {}.",
                 {in_words(lost)});
  }
  for (const Point square : setting.night == Night::advanced ? std::vector<Point>{} : lost) {
    std::erase_if(state.traces, [&](const Trace& old) { return old.viewer == contacts.viewer && old.at == square; });
    state.traces.push_back(
        {contacts.viewer, ContactId{++contacts.ids}, enemy_of(side_of(contacts.viewer)), square, state.progress.turn});
  }

  for (auto first = changes.found.begin(); first != changes.found.end();) {
    const Point square = contacts[*first].at;
    const auto last =
        std::find_if(first, changes.found.end(), [&](PieceId base) { return contacts[base].at != square; });
    if (contacts[*first].grade != Grade::open) {
      const std::string_view how = state.sky.lit(square)                                        ? "Caught in the light"
                                   : std::ranges::binary_search(state.sky.fire_markers, square) ? "Muzzle flashes"
                                                                                                : "Enemy sighted";
      referee.tell(alone(contacts.viewer), News::sighting, "{} in {}: {}.",
                   {how, cell_name(square), in_words(profiles({first, last}))});
    }
    first = last;
  }
}

void Battle::listen() {
  if (state.progress.result) state.traces.clear();
  std::erase_if(state.traces, [&](const Trace& trace) {
    const auto sees_it = [&](Point from) { return sight().sees(from, trace.at); };
    return trace.phantom && (holder(trace.at) || std::ranges::any_of(squares_of(side_of(trace.viewer)), sees_it));
  });
  if (setting.night != Night::advanced || state.progress.deploying() || state.progress.result) return;
  for (const auto side : {attacker, defender}) {
    const auto occupied = squares_of(side);
    for (auto& contacts : state.contacts.viewers) {
      if (Audience::only(side).includes(contacts.viewer)) continue;
      std::vector<Point> unseen = occupied;
      for (const auto base : all([&](PieceId id) { return contacts[id].shown(); })) std::erase(unseen, *state[base].at);
      // A trace that is still true stays, and what is then left of the list is new.
      std::erase_if(state.traces, [&](const Trace& trace) {
        return trace.viewer == contacts.viewer && trace.side == side && !trace.phantom &&
               std::erase(unseen, trace.at) == 0;
      });
      for (const Point square : unseen)
        state.traces.push_back({contacts.viewer, ContactId{++contacts.ids}, side, square});
      if (unseen.empty()) continue;
      referee.tell(alone(contacts.viewer), News::sighting, "{} heard in {}.",
                   {is_side(contacts.viewer) ? "The enemy is" : setting.side(side).name + ":", in_words(unseen)});
    }
  }
}

}  // namespace starshell::company
