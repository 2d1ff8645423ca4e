// Which pieces an order has changed, for a rule set that would rather not look at them all after every order.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <vector>

#include "engine/contacts.hpp"

namespace starshell {

// By default it is everything, which is always a true answer.
struct Touched {
  bool everything = true;
  std::vector<PieceId> pieces;  // otherwise these, in rising order
  bool pieces_alone = false;    // all else that any viewer knows is as it was

  bool includes(PieceId piece) const { return everything || std::ranges::binary_search(pieces, piece); }

  // `count` is how many pieces there are.
  template <class Visit>
  void for_each(std::size_t count, Visit visit) const {
    const PieceId* const listed = everything ? nullptr : pieces.data();
    if (!everything) count = pieces.size();
    for (std::size_t i = 0; i < count; ++i) visit(listed == nullptr ? piece_at(i) : listed[i]);
  }
};

// Fills a viewer's pieces from its marks and its contacts with the pieces chosen, in order of id.
// `look(piece, contact, is_mark)` gives each.
template <class Details, class Look>
std::vector<Seen<Details>> seen_through(const Contacts& contacts, Look look, const Touched& chosen = {}) {
  // An id above, and below it a place in `by_piece` or, past the end of that, in `marks`.
  const std::size_t count = contacts.by_piece.size();
  const std::size_t most = (chosen.everything ? count : chosen.pieces.size()) + contacts.marks.size();
  std::array<std::uint64_t, 128> usual_room;  // written before it is read
  std::vector<std::uint64_t> more_room(most > usual_room.size() ? most : 0);
  std::uint64_t* const start = more_room.empty() ? usual_room.data() : more_room.data();
  std::uint64_t* end = start;
  const auto add = [&](ContactId id, std::size_t place) { *end++ = static_cast<std::uint64_t>(id) << 32 | place; };
  chosen.for_each(count, [&](PieceId piece) {
    if (contacts[piece].shown()) add(contacts[piece].id, index(piece));
  });
  for (std::size_t i = 0; i < contacts.marks.size(); ++i) add(contacts.marks[i].contact.id, count + i);
  const std::span order(start, end);
  if (order.size() > 1) sort_by_id(order);

  std::vector<Seen<Details>> pieces;
  pieces.reserve(order.size());
  for (const auto entry : order) {
    const std::size_t place = static_cast<std::uint32_t>(entry);
    if (place < count) {
      pieces.push_back(look(piece_at(place), contacts.by_piece[place], false));
      pieces.back().id = contacts.by_piece[place].id;
    } else {
      const LastSeen& mark = contacts.marks[place - count];
      pieces.push_back(
          {mark.contact.id, mark.contact.at, false, mark.turn, look(mark.piece, mark.contact, true).details});
    }
  }
  return pieces;
}

}  // namespace starshell
