// The orders that have been found legal, and everything that works from what a side knows.
#pragma once

#include <variant>

#include "common/grammar.hpp"
#include "engine/random.hpp"
#include "indochina/contests.hpp"

namespace starshell::indochina {

struct Leg {
  ContactId piece{};
  Point to;
};

struct Deploy {
  std::vector<Leg> placings;
  bool the_rest = false;
  bool finish = false;
};

// What a move is made for. Those from `search` on are made on the spot.
enum class Purpose { move, retreat, charge, satchel, block, mount, dismount, surface, descend, search, rise, face };

// Anything that draws reactive fire.
struct Move {
  Purpose purpose = Purpose::move;
  std::vector<Leg> legs;
  std::optional<ContactId> target;  // charged, blown up or mounted
  std::string section;              // blocked or entered
  int facing = 0;
};

struct Volley {
  ContactId firer{};
  Shot shot;
};

struct Fire {
  ContactId target{};
  std::vector<Volley> volleys;
  std::optional<Point> reacting_at;  // the point of its move
};

struct Recon {
  std::size_t feature = 0;
  std::vector<ContactId> firers;
};

struct Call {
  ContactId observer{};
  Point at;
  bool explosive = false;
  bool smoke = false;
  bool registered = false;
};

struct Rally {
  ContactId piece{};
  Test test;
};

struct Crawl {
  ContactId piece{};
  std::string section;
};

struct Bail {
  ContactId vehicle{};
  std::vector<ContactId> pieces;
};

struct Hug {
  std::vector<ContactId> pieces;
};

struct Flare {
  ContactId leader{};
  Point at;
};

struct SetWatch {
  std::vector<ContactId> pieces;
  Watch watch;
};

struct SetAsking {
  bool asks = false;
};

// Leaves a question to standing orders.
struct Delegate {};

struct End {};

using Order =
    std::variant<Deploy, Move, Fire, Recon, Call, Rally, Crawl, Bail, Hug, Flare, SetWatch, SetAsking, Delegate, End>;

using Stands = std::vector<const Shown*>;

// Each of these gives the order, or the reason against it. Typed orders, offers and the computer all pass through them.
OrRefusal<void> may_move(const Outlook& outlook, const Shown& piece);
OrRefusal<Move> plan_move(const Outlook& outlook, const Stands& stands, Point to, bool retreat);
OrRefusal<Move> plan_charge(const Outlook& outlook, const Stands& stands, const Shown& target);
OrRefusal<Move> plan_satchel(const Outlook& outlook, const Shown& piece, const Shown& target);
OrRefusal<Move> plan_block(const Outlook& outlook, const Shown& piece, const Section& section);
OrRefusal<Move> plan_mount(const Outlook& outlook, const Stands& stands, const Shown& vehicle);
OrRefusal<Order> plan_dismount(const Outlook& outlook, const Stands& stands);

OrRefusal<void> may_act(const Outlook& outlook, const Shown& piece);
OrRefusal<void> one_group(const Outlook& outlook, const Stands& stands, bool to_fire);
OrRefusal<Fire> plan_fire(const Outlook& outlook, const Stands& stands, const Shown& target, Manner manner);
OrRefusal<Fire> plan_reaction(const Outlook& outlook, const Stands& stands, const Shown& target,
                              std::optional<Point> near);
OrRefusal<Recon> plan_recon(const Outlook& outlook, const Stands& stands, const Feature& feature);
OrRefusal<Call> plan_call(const Outlook& outlook, const Shown& observer, Point at, bool explosive, bool smoke);
OrRefusal<Rally> plan_rally(const Outlook& outlook, const Shown& piece);
OrRefusal<Move> plan_search(const Outlook& outlook, const Shown& piece);
OrRefusal<Move> plan_descent(const Outlook& outlook, const Shown& piece);
OrRefusal<Move> plan_ascent(const Outlook& outlook, const Shown& piece);
OrRefusal<Crawl> plan_crawl(const Outlook& outlook, const Shown& piece, const Section& section);
OrRefusal<Hug> plan_hug(const Outlook& outlook, const Stands& stands);
OrRefusal<Move> plan_rise(const Outlook& outlook, const Stands& stands);
OrRefusal<Move> plan_facing(const Outlook& outlook, const Shown& piece, Point towards);
OrRefusal<Flare> plan_flare(const Outlook& outlook, const Shown& leader, Point at);
OrRefusal<Deploy> plan_deployment(const Outlook& outlook, const Stands& stands, Point at);

// Whether one straight move would take the stand all the way there. It keeps clear of enemies, unless one is `charged`.
bool reaches(const Outlook& outlook, const Shown& piece, Point to, const Shown* charged = nullptr);

// The points of a move at which it may be fired on, and the first shot that a known enemy would have at one of them.
std::vector<Point> exposed_points(const Battlefield& field, bool retreat, Point from, Point to, Length stride);
Shot first_reaction(const Battlefield& field, const Shown& enemy, const Stand& mover, std::span<const Point> points);

// Against the defenders that are known.
Combat expected_combat(const Outlook& outlook, std::span<const Posted> attackers, const Shown& target);

// The stands that would fire together at a target to best effect; none if none can.
Stands best_firers(const Outlook& outlook, const Shown& target, bool hidden_too);

// In thousandths, roughly: for choosing between shots. Odds are exact and are worked out elsewhere.
int chance_to_suppress(const Shot& shot);

std::string labels_of(const Stands& stands);  // "1,2,3"

// What the engine's Rules concept asks for.
std::vector<Verb> verbs_of(const Setting& setting);
OrRefusal<Order> parse(const Setting& setting, const Known& known, const Phrase& phrase);
Forecast forecast(const Setting& setting, const Known& known, const Order& order);
std::vector<Offer> offers(const Setting& setting, const Known& known);
std::string advise(const Setting& setting, const Known& known, Random& random);
std::string idle_order(const Setting& setting, const Known& known);
bool is_harmless(const Setting& setting, const Known& known, const Order& order);

}  // namespace starshell::indochina
