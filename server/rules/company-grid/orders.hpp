// The orders of the game, and the functions that make and weigh them from what one side knows.
#pragma once

#include <variant>

#include "common/grammar.hpp"
#include "company/known.hpp"
#include "engine/random.hpp"

namespace starshell::company {

struct Deploy {
  std::vector<ContactId> bases;
  Point at;
};

struct DeployRest {
  bool finish = false;
};

struct React {
  std::vector<ContactId> bases;
  Reacting reacting = Reacting::always;
};

struct Artillery {
  Round round = Round::he;
  Point at;
};

struct Motivate {
  Point at;
  Motivating square;
};

struct Move {
  std::vector<ContactId> bases;
  std::vector<Point> path;
};

struct Shoot {
  std::vector<ContactId> bases;
  Point at;
};

struct Assault {
  Point at;
};

struct Mortar {
  ContactId tube{};
  Round round = Round::he;
  Point at;
};

struct Flare {
  Point at;
};

struct End {};

using Order = std::variant<Deploy, DeployRest, React, Artillery, Motivate, Move, Shoot, Assault, Mortar, Flare, End>;

// Each gives the order if it is legal. Where bases are optional, none means whichever of those acting can do it.
OrRefusal<Order> order_deployment(const Outlook& outlook, const Bases& bases, Point at);
OrRefusal<Order> order_artillery(const Outlook& outlook, Round round, Point at);
OrRefusal<Order> order_motivation(const Outlook& outlook, Point at);
OrRefusal<Order> order_move(const Outlook& outlook, const Bases& bases, std::span<const Point> stages);
OrRefusal<Order> order_shot(const Outlook& outlook, const Bases& bases, Point at);
OrRefusal<Order> order_assault(const Outlook& outlook, Point at);
OrRefusal<Order> order_mortar(const Outlook& outlook, const Bases& bases, Round round, Point at);
OrRefusal<Order> order_flare(const Outlook& outlook, Point at);
OrRefusal<Order> order_end(const Outlook& outlook);

// "mortar smoke at C4".
std::string indirect_fire(std::string_view verb, Round round, Point at);

// What the engine's Rules concept asks for.
std::vector<Verb> verbs_of(const Setting& setting);
OrRefusal<Order> parse(const Setting& setting, const Known& known, const Phrase& phrase);
Forecast forecast(const Setting& setting, const Known& known, const Order& order);
std::vector<Offer> offers(const Setting& setting, const Known& known);
std::string advise(const Setting& setting, const Known& known, Random& random);

}  // namespace starshell::company
