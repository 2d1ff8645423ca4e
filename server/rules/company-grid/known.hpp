// What one viewer knows of the battle, and the same arranged square by square for the side that must give orders.
#pragma once

#include "company/contests.hpp"
#include "company/sight.hpp"
#include "engine/known.hpp"

namespace starshell::company {

// A base's standing order: which chances it takes to fire in the enemy's turn.
enum class Reacting : std::uint8_t { always, return_fire, opportunity, never };

std::string_view in_words(Reacting reacting);

// What only its owner knows of a base.
struct Secrets {
  const Platoon* platoon = nullptr;
  bool fixed = false;   // the scenario has placed it
  bool acting = false;  // in the motivation that is under way
  int shaken = 0;
  Reacting reacting = Reacting::always;

  bool operator==(const Secrets&) const = default;
};

// A base, or the trace of a square whose contents are not seen.
struct Details {
  SideId side{};
  std::string label;
  std::optional<Profile> profile;  // none for a trace
  bool leads = false;
  bool pinned = false;
  std::optional<Secrets> secrets;

  bool operator==(const Details&) const = default;
};

// "rifle 7".
std::string name_of(const Details& base);

struct Scene {
  Sky sky;
  std::optional<SideId> zone;  // whose to show

  bool operator==(const Scene&) const = default;
};

// The square that is spending its action points.
struct Motivation {
  Point at;
  int points = 0;
  bool moved = false;

  bool operator==(const Motivation&) const = default;
};
BOOST_DESCRIBE_STRUCT(Motivation, (), (at, points, moved))

struct Tally {
  SideId side{};
  int bases = 0;
  int lost = 0;
  int barrages = 0;

  bool operator==(const Tally&) const = default;
};

struct Situation {
  int visual_range = 0;
  int countdown = 0;
  std::vector<Tally> tallies;  // the viewer's own, until the game is over
  // These three are for the side whose turn it is.
  std::optional<Motivation> motivation;
  bool artillery_phase = false;
  std::vector<Point> waiting;  // squares that may yet be motivated

  bool operator==(const Situation&) const = default;
};

using Shown = Seen<Details>;
using Known = Knowledge<Details, Scene, Situation>;
using Bases = std::vector<const Shown*>;

inline Kind kind_of(const Shown* base) { return base->details.profile->kind; }
std::vector<Profile> profiles_of(const Bases& bases);
std::vector<ContactId> ids_of(const Bases& bases);

// A square that is known to be occupied.
struct Stack {
  Point at;
  const Platoon* platoon = nullptr;  // null for the enemy
  Bases bases;                       // none if the enemy there is only heard

  bool ready() const;
};

class Outlook {
 public:
  Outlook(const Setting& setting, const Known& known);

  const Setting& setting() const { return setting_; }
  const Tables& tables() const { return setting_.tables; }
  const Known& known() const { return known_; }
  const Sky& sky() const { return known_.scene.sky; }
  SideId side() const { return side_of(known_.viewer); }
  Sight sight() const { return {setting_, sky()}; }
  const std::optional<Motivation>& motivation() const { return known_.situation.motivation; }
  int barrages() const { return known_.situation.tallies.front().barrages; }

  const Bases& own() const { return own_; }
  const Bases& acting() const { return acting_; }
  const std::vector<Stack>& friends() const { return friends_; }
  const std::vector<Stack>& enemies() const { return enemies_; }
  const std::vector<Point>& last_seen() const { return last_seen_; }

  const Stack* friend_at(Point square) const;
  const Stack* enemy_at(Point square) const;
  Bases bases(std::span<const ContactId> ids) const;

  // Whether any of the side's squares sees it.
  bool observed(Point square) const;
  Target target(const Stack& stack) const;
  Motivating motivating(const Stack& stack) const;

 private:
  const Setting& setting_;
  const Known& known_;
  Bases own_;
  Bases acting_;
  std::vector<Stack> friends_;
  std::vector<Stack> enemies_;
  std::vector<Point> last_seen_;
};

}  // namespace starshell::company
