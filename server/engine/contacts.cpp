#include "engine/contacts.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <tuple>
#include <utility>

#include "engine/patch.hpp"

namespace starshell {
namespace {

constexpr std::size_t most_marks = 200;

}  // namespace

PieceId Contacts::piece_with(ContactId id) const {
  const auto found = std::ranges::find(by_piece, id, &Contact::id);
  ensure(found != by_piece.end() && found->shown(), "an order names a piece that is not shown");
  return piece_at(static_cast<std::size_t>(found - by_piece.begin()));
}

void Contacts::see(PieceId piece, Grade grade, Point at) {
  Contact& contact = by_piece[index(piece)];
  if (!contact.shown()) {
    contact.id = ContactId{++ids};
    contact.letter = grade == Grade::open ? 0 : ++letters;
  }
  if (grade >= Grade::identified && contact.grade < Grade::identified) {
    std::erase_if(marks,
                  [&](const LastSeen& mark) { return mark.piece == piece && mark.contact.grade >= Grade::identified; });
  }
  contact.grade = grade;
  contact.at = at;
}

ContactChanges Contacts::update(std::span<const Sighting> sightings, int turn) {
  ContactChanges changes;
  std::vector<Sighting> arrivals;
  for (const auto& sighting : sightings) {
    const bool was_shown = (*this)[sighting.piece].shown();
    if (sighting.grade == Grade::unseen) {
      if (was_shown) changes.lost.push_back(sighting.piece);
    } else if (was_shown) {
      see(sighting.piece, sighting.grade, sighting.at);
    } else {
      arrivals.push_back(sighting);
    }
  }
  std::ranges::sort(changes.lost, {}, [&](PieceId piece) { return (*this)[piece].id; });
  for (const auto piece : changes.lost) lose(piece, turn);
  std::ranges::stable_sort(arrivals, {}, [](const Sighting& s) { return std::tuple(s.at, s.rank, s.grade); });
  for (const auto& arrival : arrivals) {
    see(arrival.piece, arrival.grade, arrival.at);
    changes.found.push_back(arrival.piece);
  }
  return changes;
}

void Contacts::lose(PieceId piece, int turn) {
  if (!(*this)[piece].shown()) return;
  if (marks.size() == most_marks) marks.erase(marks.begin());
  marks.push_back({piece, (*this)[piece], turn});
  forget(piece);
}

// The id and place stay, so that a walk can tell how far the viewer saw the piece come.
void Contacts::forget(PieceId piece) { by_piece[index(piece)].grade = Grade::unseen; }

void Contacts::drop_marks_before(int turn) {
  std::erase_if(marks, [&](const LastSeen& mark) { return mark.turn < turn; });
}

const Contacts& AllContacts::operator[](Viewer viewer) const {
  const auto found = std::ranges::find(viewers, viewer, &Contacts::viewer);
  ensure(found != viewers.end(), "the game has no such viewer");
  return *found;
}

Contacts& AllContacts::operator[](Viewer viewer) { return const_cast<Contacts&>(std::as_const(*this)[viewer]); }

void AllContacts::resize(std::size_t pieces) {
  for (auto& contacts : viewers) contacts.by_piece.resize(pieces);
}

Audience AllContacts::shown(PieceId piece) const {
  Audience audience = Audience::umpire_alone();
  for (const auto& contacts : viewers) {
    if (contacts[piece].shown()) audience = audience | Audience::only(contacts.viewer);
  }
  return audience;
}

void AllContacts::forget(PieceId piece) {
  for (auto& contacts : viewers) contacts.forget(piece);
}

void AllContacts::add_differences(const AllContacts& other, std::vector<PieceId>& pieces) const {
  for (std::size_t viewer = 0; viewer < viewers.size(); ++viewer) {
    const auto& here = viewers[viewer].by_piece;
    const auto& there = other.viewers.at(viewer).by_piece;
    ensure(here.size() == there.size(), "contacts do not fit the pieces");
    codec::for_each_suspect(here, there, [&](std::size_t i) {
      if (here[i] == there[i]) return;
      const auto place = std::ranges::lower_bound(pieces, piece_at(i));
      if (place == pieces.end() || *place != piece_at(i)) pieces.insert(place, piece_at(i));
    });
  }
}

void sort_by_id(std::span<std::uint64_t> entries) {
  constexpr std::size_t few = 8;
  constexpr std::size_t word = 64;
  constexpr std::size_t span = 4 * word;  // of ids that can be dealt into slots
  std::array<std::uint64_t, span> slots;  // read only where `taken` says
  std::array<std::uint64_t, span / word> taken{};
  const auto deal = [&](std::uint64_t entry) {
    const std::size_t slot = entry >> 32;
    const std::uint64_t bit = std::uint64_t{1} << slot % word;
    if (slot >= span || (taken[slot / word] & bit) != 0) return false;
    taken[slot / word] |= bit;
    slots[slot] = entry;
    return true;
  };
  if (entries.size() < few || !std::ranges::all_of(entries, deal)) return std::sort(entries.begin(), entries.end());
  auto next = entries.begin();
  for (std::size_t i = 0; i < taken.size(); ++i) {
    for (auto bits = taken[i]; bits != 0; bits &= bits - 1)
      *next++ = slots[i * word + static_cast<std::size_t>(std::countr_zero(bits))];
  }
}

std::string letter_label(std::uint32_t letter) {
  std::string label;
  for (; letter > 0; letter = (letter - 1) / 26)
    label.insert(label.begin(), static_cast<char>('A' + (letter - 1) % 26));
  return label;
}

}  // namespace starshell
