// A change that the umpire makes to the table. The verbs are the same in every rule set; the engine finds the piece and
// the sides, and the rule set reads the other words.
#pragma once

#include <string>

#include "engine/contacts.hpp"

namespace starshell {

struct Ruling {
  enum class Kind {
    place,       // `piece` at `where`
    add,         // `what` for `side` at `where`
    remove,      // `piece`
    reveal,      // `piece`
    conceal,     // `piece`
    set,         // `what` of `piece` to `value`
    light,       // `where`; `what` may give its kind
    douse,       // the light at or called `where`
    conditions,  // `what`
    terrain,     // `what` at `where`
    clear,       // the terrain at or called `where`
    phantom,     // seems to `deceived` to be a piece of `side` at `where`; nobody else is shown it
  };
  Kind kind = Kind::place;
  PieceId piece{};
  SideId side{};
  SideId deceived{};
  std::string what;
  std::string value;
  std::string where;
};
BOOST_DESCRIBE_STRUCT(Ruling, (), (kind, piece, side, deceived, what, value, where))

// "yes", "no", "true", "off" and the like.
OrRefusal<bool> read_yes_or_no(const Ruling& ruling);

// Which of the words the text is, whatever its case and with hyphens or spaces. `what` is for the refusal: "A wound".
OrRefusal<std::size_t> read_one_of(std::string_view text, std::initializer_list<std::string_view> words,
                                   std::string_view what);

}  // namespace starshell
