// Picking things out by what a player calls them: a label, a name, part of a name, or a list such as "1-6,9".
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "common/refusal.hpp"

namespace starshell {

struct Choice {
  std::string label;      // "7"; may be empty
  std::string_view name;  // "Sergeant Brack"; may be empty
};

// The index of the choice that the words mean. `what` is for refusals: "door", "piece of yours". A refusal does not
// repeat the words, so naming something secret reads exactly like naming something that does not exist.
OrRefusal<std::size_t> choose(std::string_view words, std::span<const Choice> choices, std::string_view what);

struct Chosen {
  std::size_t index = 0;
  bool named = false;  // rather than taken in by a range or by "all"
};

// "all", or labels, names and ranges parted by commas, spaces or "and". At least one, in the order of the choices.
OrRefusal<std::vector<Chosen>> choose_several(std::string_view words, std::span<const Choice> choices,
                                              std::string_view what);

// The same in the order in which they were typed, for pairing with a list of places.
OrRefusal<std::vector<Chosen>> choose_in_order(std::string_view words, std::span<const Choice> choices,
                                               std::string_view what);

}  // namespace starshell
