// The orders that have been found legal, and everything that works from what a side knows.
#pragma once

#include <variant>

#include "battalion/known.hpp"
#include "common/grammar.hpp"
#include "engine/random.hpp"

namespace starshell::battalion {

struct Placing {
  ContactId piece{};
  Point to;
};

struct Deploy {
  std::vector<Placing> placings;
  bool the_rest = false;
  bool finish = false;
};

struct Move {
  std::vector<Placing> steps;  // in an order in which each finds its hex empty
};

struct Fire {
  std::optional<ContactId> firer;  // none for the mortar
  ContactId target{};
  Aim aim;
};

struct Assault {
  ContactId piece{};
  ContactId target{};
};

struct End {};

using Order = std::variant<Deploy, Move, Fire, Assault, End>;

// One thing that a side could do in its turn. Offers list these, and the computer player weighs them.
struct Option {
  std::string_view verb;
  const Shown* piece = nullptr;   // none for the mortar
  const Shown* target = nullptr;  // none for a move
  Point to;
  int sixths = 0;  // the chance of a hit

  std::string text() const;
};

std::vector<Option> options_of(const Outlook& outlook);

// What the engine's Rules concept asks for.
std::vector<Verb> verbs_of(const Setting& setting);
OrRefusal<Order> parse(const Setting& setting, const Known& known, const Phrase& phrase);
Forecast forecast(const Setting& setting, const Known& known, const Order& order);
std::vector<Offer> offers(const Setting& setting, const Known& known);
std::string advise(const Setting& setting, const Known& known, Random& random);

}  // namespace starshell::battalion
