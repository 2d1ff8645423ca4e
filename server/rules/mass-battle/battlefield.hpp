// Pieces on a table, and the rules of sight and room. It holds either the truth or what one side knows, so a preview
// and the order itself are worked out by the same code.
#pragma once

#include <algorithm>

#include "mass/setup.hpp"

namespace starshell::mass {

inline constexpr Length slack{2};          // overlap that is only rounding
inline constexpr Length contact_gap{3};    // enemies this near are fighting
inline constexpr Length touching_gap{10};  // friends this near touch, and a move that is no charge ends no nearer a foe
inline constexpr Length stride{10};

struct Light {
  Point at;
  std::optional<SideId> caster;  // none for the umpire's, which burns until it is doused

  bool operator==(const Light&) const = default;
};
BOOST_DESCRIBE_STRUCT(Light, (), (at, caster))

struct Sky {
  Weather weather = Weather::daylight;
  std::vector<Light> lights;

  bool operator==(const Sky&) const = default;
};
BOOST_DESCRIBE_STRUCT(Sky, (), (weather, lights))

struct Body {
  std::size_t key = 0;  // its place in the list of pieces that the battlefield was made from
  Look look;
  Rectangle shape;

  Point at() const { return shape.centre(); }
  Body moved_to(Point centre) const { return {key, look, look.shape(centre)}; }
  Body moved_to(Point centre, int facing) const;
};

using Bodies = std::vector<const Body*>;

template <class Range>
bool has_key(const Range& bodies, std::size_t key) {
  return std::ranges::find(bodies, key, &Body::key) != bodies.end();
}

// Why a unit cannot be somewhere, or get there.
enum class Bar { none, edge, wood, comrade, enemy, pace };

// It refers to the setting and the sky that it is made from.
class Battlefield {
 public:
  Battlefield(const Setting& its_setting, const Sky& its_sky, std::vector<Body> its_bodies = {});

  const Setting& setting;
  const Conditions& rules = setting.rules;
  const Land& land = setting.land;
  const Sky& sky;
  std::vector<Body> bodies;  // in order of place, so that nothing follows the order of a secret list

  const Body& operator[](std::size_t key) const;
  const Troops& troops(const Body& unit) const { return rules.troops[unit.look.troops]; }
  Length pace(const Body& body) const { return body.look.rank ? rules.character_pace : rules.pace(troops(body).arm); }
  bool is(Arm arm, const Body& body) const { return body.look.unit() && troops(body).arm == arm; }
  bool defended(const Body& unit) const;

  // The same either way, unless one of them is lit.
  bool sees(const Rectangle& watcher, const Rectangle& target) const;
  bool side_sees(SideId side, const Rectangle& target) const;

  // The side's units within a distance of a shape.
  Bodies units_near(SideId side, const Rectangle& shape, Length limit) const;
  Bodies foes_of(const Body& unit) const { return units_near(enemy_of(unit.look.side), unit.shape, contact_gap); }
  // Those of the enemy units that it sees within a distance which are nearest.
  Bodies nearest_seen(const Body& unit, Length limit) const;
  const Body* nearest_unit(SideId side, const Rectangle& shape, Length limit) const;
  // The unit that a character touches.
  const Body* escort_of(const Body& character) const {
    return nearest_unit(character.look.side, character.shape, touching_gap);
  }
  // Where a character stands to be with a unit: at its rear, and if he can, clear of other characters.
  Point place_with(const Body& unit, std::size_t character) const;

  // Whether a unit may stop there. `movers` are in nobody's way, and only a charge may end close to an enemy.
  Bar bar_to_standing(const Body& unit, std::span<const Body> movers, bool charging) const;
  // Whether its middle may go straight to a place. Friends let it through.
  Bar bar_to_passing(const Body& unit, Point to, const Body* target = nullptr) const;
};

// The ground that a unit needs clear of the enemy in order to go from one place to another.
Rectangle lane_between(Point from, Point to);

}  // namespace starshell::mass
