// What each viewer has found out about each piece. Everything that a viewer is shown or told passes through here.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "engine/described.hpp"
#include "engine/known.hpp"
#include "engine/viewer.hpp"

namespace starshell {

// A piece's place in the true state. Nothing that a viewer is given can hold one.
enum class PieceId : std::uint16_t {};

constexpr std::size_t index(PieceId piece) { return static_cast<std::size_t>(piece); }
constexpr PieceId piece_at(std::size_t position) { return static_cast<PieceId>(position); }

enum class Grade : std::uint8_t {
  unseen,
  present,     // something is there
  identified,  // and what an enemy may learn of it is known
  open,        // everything is known: one's own piece, the umpire's view, or a finished game
};

struct Contact {
  ContactId id{};
  Grade grade = Grade::unseen;
  std::uint32_t letter = 0;  // counts from 1 the pieces that this viewer has sighted; 0 for one that was never hidden
  Point at;                  // where it was when last shown

  bool shown() const { return grade != Grade::unseen; }
  bool operator==(const Contact&) const = default;
};
BOOST_DESCRIBE_STRUCT(Contact, (), (id, grade, letter, at))

// What is left when a piece drops from sight. It stays when the piece comes back, unless both are identified:
// taking it away would say that they are the same.
struct LastSeen {
  PieceId piece{};
  Contact contact;
  int turn = 0;
};
BOOST_DESCRIBE_STRUCT(LastSeen, (), (piece, contact, turn))

// How a piece now appears to one viewer.
struct Sighting {
  PieceId piece{};
  Grade grade = Grade::unseen;
  Point at;
  int rank = 0;  // orders pieces that share a place, by something that the viewer can see
};

// Both in the order of their ids.
struct ContactChanges {
  std::vector<PieceId> found;
  std::vector<PieceId> lost;
};

struct Contacts {
  Viewer viewer{};
  std::vector<Contact> by_piece;
  std::vector<LastSeen> marks;
  std::uint32_t ids = 0;
  std::uint32_t letters = 0;

  const Contact& operator[](PieceId piece) const { return by_piece[index(piece)]; }

  // The piece that is shown under this id.
  PieceId piece_with(ContactId id) const;

  // Shows one piece, under a new id if it was not shown. To show several at once use `update`, or the order of their
  // ids will be the order of the true state.
  void see(PieceId piece, Grade grade, Point at);

  // Applies the sightings together. New ids and letters are given in order of place, and each piece that drops from
  // sight leaves a mark. Pieces that are not listed stay as they are.
  ContactChanges update(std::span<const Sighting> sightings, int turn);

  // Stops showing a piece, leaving a mark or, when the viewer saw it go, none.
  void lose(PieceId piece, int turn);
  void forget(PieceId piece);

  void drop_marks_before(int turn);
};
BOOST_DESCRIBE_STRUCT(Contacts, (), (viewer, by_piece, marks, ids, letters))

// The sides' contacts in order, then the spectators', then the umpire's if there is one.
struct AllContacts {
  std::vector<Contacts> viewers;

  Contacts& operator[](Viewer viewer);
  const Contacts& operator[](Viewer viewer) const;

  // Makes room for pieces, which nobody is shown yet.
  void resize(std::size_t pieces);

  Audience shown(PieceId piece) const;
  void forget(PieceId piece);

  // Adds to a sorted list the pieces of which some viewer has another contact there. Both must be of one size.
  void add_differences(const AllContacts& other, std::vector<PieceId>& pieces) const;
};
BOOST_DESCRIBE_STRUCT(AllContacts, (), (viewers))

// Sorts numbers whose upper 32 bits are ids. It is quick while the ids are low, as most are.
void sort_by_id(std::span<std::uint64_t> entries);

}  // namespace starshell
