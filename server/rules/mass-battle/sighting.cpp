// What each side can see of the other.
#include "common/text.hpp"
#include "mass/battle.hpp"
#include "mass/wording.hpp"

namespace starshell::mass {
namespace {

Sighting sighting_of(const Body& body, bool seen) {
  return {piece_at(body.key), seen ? Grade::identified : Grade::unseen, body.at(),
          body.look.rank ? 1 + static_cast<int>(*body.look.rank) : 0};
}

}  // namespace

Body Battle::body(std::size_t key) const {
  const Piece& piece = state.pieces[key];
  return {key, piece.look, piece.look.shape(*piece.at)};
}

Battlefield Battle::field() const {
  std::vector<Body> bodies;
  bodies.reserve(state.pieces.size());
  for (std::size_t key = 0; key < state.pieces.size(); ++key) {
    if (state.pieces[key].real()) bodies.push_back(body(key));
  }
  return {setting, state.sky, std::move(bodies)};
}

Battlefield Battle::field_known_to(SideId side) const {
  Battlefield known = field();
  std::erase_if(known.bodies,
                [&](const Body& one) { return !state.contacts[viewer_of(side)][piece_at(one.key)].shown(); });
  return known;
}

std::string Battle::names(std::span<const Body> own) const {
  std::vector<std::string> all;
  for (const auto& one : own) all.push_back(name_of(rules, {one.look, 0, 0, state.pieces[one.key].papers}));
  return listing(all, "and");
}

// A regiment is known by its banner, so it keeps its letter however often it is lost and found.
void Battle::show(SideId side, std::span<const Sighting> sightings) {
  const auto changes = state.contacts[viewer_of(side)].update(sightings, state.progress.turn);
  for (const auto& sighting : sightings) {
    Piece& piece = state.pieces[index(sighting.piece)];
    if (sighting.grade != Grade::unseen) piece.last_look = piece.look;
  }
  const Audience alone = Audience::only(side).without(Audience::umpire_alone());
  for (const PieceId id : changes.found) {
    Piece& piece = state.pieces[index(id)];
    if (piece.letter == 0) piece.letter = ++state[side].letters;
    const Look& look = piece.look;
    const std::string more = look.rank ? ""
                                       : fmt::format(", {} in {} facing {}", count_of(look.stands, "stand"),
                                                     look.column ? "column" : "line", facing_in_words(look.facing));
    referee.tell(alone, News::sighting, "Sighted: {} at {}{}.", {id, to_text(*piece.at), more});
  }
  std::vector<std::string> lost;
  for (const PieceId id : changes.lost) {
    const Piece& piece = state.pieces[index(id)];
    lost.push_back(name_of(rules, {piece.last_look, piece.letter, 0, {}}));
  }
  if (!lost.empty()) referee.tell(alone, News::event, "Lost from sight: {}.", {listing(lost, "and")});
}

void Battle::look_around() {
  if (state.progress.turn == 0) return;
  const Battlefield truth = field();
  for (const auto& one : truth.bodies) {
    Look& look = state.pieces[one.key].look;
    look.fighting = look.unit() && !truth.foes_of(one).empty();
    if (!look.fighting) look.charging = look.pursuing = false;
  }
  for (const SideId side : {side_at(0), side_at(1)}) {
    std::vector<Sighting> sightings;
    for (std::size_t key = 0; key < state.pieces.size(); ++key) {
      const Piece& piece = state.pieces[key];
      if (!piece.at || piece.look.side == side) continue;
      const Body enemy = body(key);
      if (piece.papers.phantom && !truth.units_near(side, enemy.shape, contact_gap).empty() && dispel(key)) continue;
      sightings.push_back(sighting_of(enemy, truth.side_sees(side, enemy.shape)));
    }
    show(side, sightings);
  }
}

void Battle::glimpse(std::size_t key) {
  show(enemy_of(state.pieces[key].look.side), std::array{sighting_of(body(key), true)});
}

// Part-way through a move its side loses sight of nothing, so that a brigade's units do not lose and find by turns.
void Battle::look_around_from(const Body& mover, const Battlefield& others) {
  const SideId side = mover.look.side;
  show(enemy_of(side), std::array{sighting_of(mover, others.side_sees(enemy_of(side), mover.shape))});
  std::vector<Sighting> found;
  const Contacts& contacts = state.contacts[viewer_of(side)];
  for (const auto& other : others.bodies) {
    if (!contacts[piece_at(other.key)].shown() && others.sees(mover.shape, other.shape))
      found.push_back(sighting_of(other, true));
  }
  if (!found.empty()) show(side, found);
  for (const Viewer viewer : {viewer_of(side), Viewer::umpire}) {
    const auto privy = std::ranges::find(state.contacts.viewers, viewer, &Contacts::viewer);
    if (privy != state.contacts.viewers.end()) privy->see(piece_at(mover.key), Grade::open, mover.at());
  }
}

bool Battle::dispel(std::size_t key) {
  if (!state.pieces[key].papers.phantom) return false;
  referee.tell(shown(key), News::sighting, "A trick of the light: there is nothing where {} seemed to be.",
               {piece_at(key)});
  take_off(key);
  return true;
}

}  // namespace starshell::mass
