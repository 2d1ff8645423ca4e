// The orders of a night game, and everything that is worked out from one side's knowledge.
#pragma once

#include <variant>

#include "common/grammar.hpp"
#include "engine/opponent.hpp"
#include "night/declarations.hpp"

namespace starshell {
class Random;
}

namespace starshell::night {

struct Deploy {
  std::vector<std::pair<ContactId, Point>> places;
};
struct DeployRest {
  bool finish = false;
};
struct Swap {
  ContactId first{};
  ContactId second{};
};
struct End {};

// Along exactly these points, the first being where the piece stands.
struct Path {
  std::vector<Point> points;
};
// As far as the piece may go; worked out for each when its time comes.
struct Toward {
  Point place;
};
struct By {
  Point offset;
};
using Course = std::variant<Path, Toward, By>;

struct Move {
  std::vector<ContactId> pieces;
  Course course;
  bool sneak = false;
};

struct Spot {
  ContactId piece{};
  ContactId target{};
};
struct Hide {
  ContactId piece{};
};
struct Shoot {
  ContactId piece{};
  ContactId target{};
};
struct Charge {
  ContactId piece{};
  ContactId target{};
  Point to;  // where it would touch the target, for a preview
};
struct Fight {
  ContactId piece{};
  ContactId target{};
};
struct Reload {
  ContactId piece{};
  int turns = 0;  // that it takes in all, where the piece now stands
};
struct WorkDoor {
  ContactId piece{};
  std::size_t door = 0;
  bool open = false;
};
struct Douse {
  ContactId piece{};
  std::size_t lamp = 0;
};
struct FireCarcass {
  Point at;
};

using Order = std::variant<Deploy, DeployRest, Swap, End, Move, Spot, Hide, Shoot, Charge, Fight, Reload, WorkDoor,
                           Douse, FireCarcass, Declaration>;

std::vector<Verb> verbs_of(const Setting& setting);

OrRefusal<Order> parse(const Setting& setting, const Known& known, const Phrase& phrase);
Forecast forecast(const Setting& setting, const Known& known, const Order& order);
bool is_harmless(const Setting& setting, const Known& known, const Order& order);
std::vector<Offer> offers(const Setting& setting, const Known& known);
std::string advise(const Setting& setting, const Known& known, Random& random, const Opponent& opponent = {});

}  // namespace starshell::night
