#include "mass/battlefield.hpp"

#include <tuple>

#include "engine/invariant.hpp"

namespace starshell::mass {

Body Body::moved_to(Point centre, int facing) const {
  Look turned_look = look;
  turned_look.facing = compass(facing);
  return {key, turned_look, turned_look.shape(centre)};
}

Battlefield::Battlefield(const Setting& its_setting, const Sky& its_sky, std::vector<Body> its_bodies)
    : setting(its_setting), sky(its_sky), bodies(std::move(its_bodies)) {
  std::ranges::sort(bodies, {}, [](const Body& body) { return std::tuple(body.at(), body.look.rank, body.key); });
}

const Body& Battlefield::operator[](std::size_t key) const {
  const auto found = std::ranges::find(bodies, key, &Body::key);
  ensure(found != bodies.end(), "a piece is not on the table");
  return *found;
}

bool Battlefield::defended(const Body& unit) const {
  return is(Arm::foot, unit) && (land.dense(unit.at()) || land.in(Cover::hill, unit.at()));
}

bool Battlefield::sees(const Rectangle& watcher, const Rectangle& target) const {
  const auto lights_it = [&](const Light& light) { return within(Rectangle(light.at), target, rules.light_radius); };
  if (!within(watcher, target, rules.in(sky.weather).sight) && std::ranges::none_of(sky.lights, lights_it))
    return false;
  if (land.screens().sight(watcher.centre(), target.centre(), {}, rules.wood_depth)) return true;
  const Segment shortest = shortest_line(watcher, target);
  return land.screens().sight(shortest.from, shortest.to, {}, rules.wood_depth);
}

bool Battlefield::side_sees(SideId side, const Rectangle& target) const {
  return std::ranges::any_of(bodies,
                             [&](const Body& body) { return body.look.side == side && sees(body.shape, target); });
}

Bodies Battlefield::units_near(SideId side, const Rectangle& shape, Length limit) const {
  Bodies near;
  for (const auto& body : bodies) {
    if (body.look.side == side && body.look.unit() && within(body.shape, shape, limit)) near.push_back(&body);
  }
  return near;
}

Bodies Battlefield::nearest_seen(const Body& unit, Length limit) const {
  Bodies nearest;
  for (const Body* enemy : units_near(enemy_of(unit.look.side), unit.shape, limit)) {
    if (!sees(unit.shape, enemy->shape)) continue;
    const Length gap = distance(unit.shape, enemy->shape);
    if (gap < limit) nearest.clear();
    if (gap <= limit) nearest.push_back(enemy);
    limit = std::min(limit, gap);
  }
  return nearest;
}

const Body* Battlefield::nearest_unit(SideId side, const Rectangle& shape, Length limit) const {
  const Bodies near = units_near(side, shape, limit);
  if (near.empty()) return nullptr;
  return std::ranges::min(near, {}, [&](const Body* unit) { return distance(unit->shape, shape); });
}

Point Battlefield::place_with(const Body& unit, std::size_t character) const {
  Point place;
  for (const int thirds : {0, 1, -1}) {
    place = land.nearest_on_table(
        unit.shape.to_table({unit.shape.width().mm * thirds / 3, unit.shape.depth().mm / 2 - slack.mm}));
    const auto stands_there = [&](const Body& other) {
      return other.look.rank && other.look.side == unit.look.side && other.key != character &&
             within(other.at(), place, touching_gap);
    };
    if (std::ranges::none_of(bodies, stands_there)) break;
  }
  return place;
}

Bar Battlefield::bar_to_standing(const Body& unit, std::span<const Body> movers, bool charging) const {
  if (!land.holds(unit.shape)) return Bar::edge;
  for (const auto& other : bodies) {
    if (other.look.rank || other.key == unit.key || has_key(movers, other.key)) continue;
    const bool enemy = other.look.side != unit.look.side;
    if (enemy && !charging ? within(unit.shape, other.shape, touching_gap - Length{1})
                           : overlap(unit.shape, other.shape, slack)) {
      return enemy ? Bar::enemy : Bar::comrade;
    }
  }
  return !is(Arm::foot, unit) && land.wood_under(unit.shape) ? Bar::wood : Bar::none;
}

Bar Battlefield::bar_to_passing(const Body& unit, Point to, const Body* target) const {
  if (is(Arm::flyers, unit) || to == unit.at()) return Bar::none;
  if (!is(Arm::foot, unit) && land.wood_across({unit.at(), to})) return Bar::wood;
  const Rectangle lane = lane_between(unit.at(), to);
  const auto in_the_way = [&](const Body& other) {
    return other.look.unit() && other.look.side != unit.look.side && (target == nullptr || other.key != target->key) &&
           overlap(lane, other.shape, slack);
  };
  return std::ranges::any_of(bodies, in_the_way) ? Bar::enemy : Bar::none;
}

Rectangle lane_between(Point from, Point to) {
  return Rectangle({(from.x + to.x) / 2, (from.y + to.y) / 2}, bearing_of(to - from), stand_width, distance(from, to));
}

}  // namespace starshell::mass
