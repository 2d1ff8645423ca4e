// What a sheet's lines mean, and which are misspelt, judged from a seat's own view.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "common/protocol.hpp"
#include "common/sheet.hpp"

namespace starshell::v1 {
class View;
}

namespace starshell {

inline constexpr std::size_t max_fallbacks = 3;  // to one order

// Whether the verb is one of those that are the same in every game, and may be used at any time.
bool waits_for_no_turn(std::string_view verb);

struct SheetOrder {
  // Stored, so only ever appended to.
  enum class Kind {
    play,        // it needs the turn
    any_time,    // chat, draws, resigning and the like
    end,         // it may be held back
    end_anyway,  // its text is without the "anyway"
  };

  std::string text;
  Kind kind = Kind::play;

  bool operator==(const SheetOrder&) const = default;
};

struct SheetItem {
  std::uint32_t number = 0;        // of the line on which it begins
  std::vector<SheetOrder> orders;  // the order, and then its fallbacks
  std::string mistake;             // empty if it has none

  // As it was understood: "shoot 21 with 7 else reload 7".
  std::string text() const;
};

// What the rules would say to an order now, from what the seat knows. They have words of their own for pieces and
// places, so an order that they accept is never called a mistake.
using SecondOpinion = std::function<OrRefusal<void>(std::string_view order)>;

std::vector<SheetItem> understand_sheet(std::span<const SheetLine> lines, const wire::View& view,
                                        const SecondOpinion& rules);

}  // namespace starshell
