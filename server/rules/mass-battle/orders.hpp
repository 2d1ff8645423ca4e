// The orders that have been found legal, and everything that works from what a side knows. The keys in an order are
// those of the giver's Outlook.
#pragma once

#include <variant>

#include "common/grammar.hpp"
#include "engine/random.hpp"
#include "mass/contests.hpp"
#include "mass/known.hpp"
#include "mass/manoeuvres.hpp"

namespace starshell::mass {

struct Deploy {
  std::vector<Body> placings;
  bool the_rest = false;
  bool finish = false;
};

// Units move, charge or evade.
struct March {
  std::vector<Body> from;
  std::vector<Body> to;            // a charge may leave some of them behind
  std::optional<Command> command;  // none on initiative, or to go on after a halt
  std::optional<std::size_t> target;
  bool evades = false;
};

// A character moves.
struct Ride {
  Body to;
};

struct Shoot {
  struct Volley {
    std::size_t by = 0;
    Attack attack;
  };
  std::vector<Volley> volleys;
};

struct Cast {
  std::size_t wizard = 0;
  std::variant<Attack, Point> spell;  // a bolt or a light
};

struct Fight {
  std::size_t unit = 0;
};

struct SetStance {
  std::vector<std::size_t> units;
  Stance stance = Stance::pursue;
};

struct End {};

struct Order {
  std::variant<Deploy, March, Ride, Shoot, Cast, Fight, SetStance, End> what;
  std::vector<ContactId> ids;  // by key
};

// Whether a piece may do a thing now, and if not why not.
OrRefusal<void> may_move(const Outlook& outlook, const Body& unit);
OrRefusal<void> may_ride(const Outlook& outlook, const Body& character);
OrRefusal<void> may_cast(const Outlook& outlook, const Body& character);
OrRefusal<void> may_fight(const Outlook& outlook, const Body& unit);

// The enemies that a unit may charge or evade without an order.
Bodies provoking(const Outlook& outlook, const Body& unit);
// Those that it may shoot at.
OrRefusal<Bodies> marks_for(const Outlook& outlook, const Body& unit);

// The order that the units would need. With no commander named, a sensible one is chosen.
OrRefusal<Command> command_for(const Outlook& outlook, std::span<const Body> units, const Body* commander = nullptr);

// Each of these is a legal order, or says what would be.
OrRefusal<March> plan_march(const Outlook& outlook, std::span<const Body> units, const Course& course, bool part_way,
                            const Body* commander = nullptr);
OrRefusal<March> plan_charge(const Outlook& outlook, std::span<const Body> units, const Body& target,
                             const Body* commander = nullptr);
OrRefusal<March> plan_evasion(const Outlook& outlook, const Body& unit, Length how_far);
OrRefusal<Ride> plan_ride(const Outlook& outlook, const Body& character, Point to, bool part_way);
OrRefusal<Cast> plan_bolt(const Outlook& outlook, const Body& wizard, const Body& target);
OrRefusal<Cast> plan_light(const Outlook& outlook, const Body& wizard, Point at);

// A lone unit ends facing the way that it went, and a brigade as it was.
Course course_to(std::span<const Body> units, Point place);

// The battlefield once a charge has gone home.
Battlefield after_charging(const Battlefield& field, const March& charge);

// What the engine's Rules concept asks for.
std::vector<Verb> verbs_of(const Setting& setting);
OrRefusal<Order> parse(const Setting& setting, const Known& known, const Phrase& phrase);
Forecast forecast(const Setting& setting, const Known& known, const Order& order);
std::vector<Offer> offers(const Setting& setting, const Known& known);
std::string advise(const Setting& setting, const Known& known, Random& random);
std::string idle_order(const Setting& setting, const Known& known);
bool is_harmless(const Setting& setting, const Known& known, const Order& order);

}  // namespace starshell::mass
