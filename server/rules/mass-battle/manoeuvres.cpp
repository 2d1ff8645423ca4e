#include "mass/manoeuvres.hpp"

#include <cstdlib>
#include <tuple>

namespace starshell::mass {
namespace {

bool any_overlap(std::span<const Body> units) {
  for (std::size_t i = 0; i < units.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      if (overlap(units[i].shape, units[j].shape, slack)) return true;
    }
  }
  return false;
}

// About their middle. Rounding may push neighbours into each other, and they then open out a little.
std::vector<Body> wheeled(std::span<const Body> units, const Course& course) {
  const Point middle = middle_of(units);
  const int wheel = course.facing ? *course.facing - units.front().look.facing : 0;
  std::vector<Body> result;
  for (int percent = 100; percent <= 120 && (result.empty() || any_overlap(result)); percent += 2) {
    result.clear();
    for (Body unit : units) {
      const Point offset = unit.at() - middle;
      unit.look.column = course.column.value_or(unit.look.column);
      result.push_back(unit.moved_to(middle + turned({offset.x * percent / 100, offset.y * percent / 100}, wheel),
                                     unit.look.facing + wheel));
    }
  }
  return result;
}

Arrival shifted(const Battlefield& field, std::span<const Body> from, std::span<const Body> formed, Point shift) {
  Arrival arrival;
  for (std::size_t i = 0; i < from.size() && arrival.bar == Bar::none; ++i) {
    const Point to = formed[i].at() + shift;
    if (!within(from[i].at(), to, field.pace(from[i]))) return {{}, Bar::pace};
    arrival.units.push_back(formed[i].moved_to(to));
    arrival.bar = field.bar_to_standing(arrival.units.back(), from, false);
    if (arrival.bar == Bar::none) arrival.bar = field.bar_to_passing(from[i], to);
  }
  return arrival;
}

Bar bar_to_charging(const Battlefield& field, const Body& unit, const Body& there, const Body& target) {
  const Bar bar = field.bar_to_standing(there, {}, true);
  return bar != Bar::none ? bar : field.bar_to_passing(unit, there.at(), &target);
}

Arrival against_face(const Battlefield& field, const Body& unit, const Body& target, Face face) {
  const bool flank = face == Face::left || face == Face::right;
  const int length = (flank ? target.shape.depth() : target.shape.width()).mm;
  const int out = ((flank ? target.shape.width() : target.shape.depth()) + unit.shape.depth()).mm / 2;
  const Rectangle frame(target.at(), target.shape.facing(face));
  const int width = unit.shape.width().mm;
  const int level = frame.to_local(unit.at()).x;

  std::vector<int> slides;
  for (int slide = -(length + width) / 2; slide <= (length + width) / 2; slide += stride.mm) slides.push_back(slide);
  std::ranges::sort(slides, {}, [&](int slide) {
    return std::tuple(std::max(std::abs(slide) - std::abs(length - width) / 2, 0), std::abs(slide - level), slide);
  });
  Bar first = Bar::none;
  for (const int slide : slides) {
    const Body there = unit.moved_to(frame.to_table({slide, -out}), frame.facing() + 180);
    const Bar bar = bar_to_charging(field, unit, there, target);
    if (bar == Bar::none && within(there.shape, target.shape, contact_gap)) return {{there}};
    if (first == Bar::none) first = bar;
  }
  return {{}, first};
}

std::optional<Body> in_support(const Battlefield& field, const Charger& charger, std::span<const Body> ahead,
                               const Body& target) {
  const Body& unit = charger.unit;
  std::optional<Body> best;
  for (const auto& leader : ahead) {
    const int behind = (leader.shape.depth() + unit.shape.depth()).mm / 2;
    const int beside = (leader.shape.width() + unit.shape.width()).mm / 2;
    const int level = (unit.shape.depth() - leader.shape.depth()).mm / 2;
    for (const Point offset : {Point{0, behind}, Point{-beside, level}, Point{beside, level}}) {
      const Body there = unit.moved_to(leader.shape.to_table(offset), leader.look.facing);
      const bool nearer = !best || distance_squared(unit.at(), there.at()) < distance_squared(unit.at(), best->at());
      if (nearer && within(unit.at(), there.at(), charger.pace) &&
          bar_to_charging(field, unit, there, target) == Bar::none) {
        best = there;
      }
    }
  }
  return best;
}

bool only_at_a_corner(const Body& unit, const Body& target) {
  return std::max(clearance(unit.shape, Face::left, target.shape), clearance(unit.shape, Face::right, target.shape))
             .mm >= -contact_gap.mm;
}

void put(Battlefield& field, const Body& unit) { *std::ranges::find(field.bodies, unit.key, &Body::key) = unit; }

}  // namespace

std::vector<Body> copies_of(const Bodies& bodies) {
  std::vector<Body> copies;
  copies.reserve(bodies.size());
  for (const Body* body : bodies) copies.push_back(*body);
  return copies;
}

Point middle_of(std::span<const Body> units) {
  Point sum;
  for (const auto& unit : units) sum = sum + unit.at();
  const auto count = static_cast<int>(units.size());
  return {sum.x / count, sum.y / count};
}

Length pace_of(const Battlefield& field, std::span<const Body> units) {
  Length slowest = unlimited;
  for (const auto& unit : units) slowest = std::min(slowest, field.pace(unit));
  return slowest;
}

Arrival follow(const Battlefield& field, std::span<const Body> units, const Course& course) {
  const auto formed = wheeled(units, course);
  if (any_overlap(formed)) return {{}, Bar::comrade};
  return shifted(field, units, formed, course.to - middle_of(units));
}

Arrival follow_part_way(const Battlefield& field, std::span<const Body> units, const Course& course) {
  const auto formed = wheeled(units, course);
  if (any_overlap(formed)) return {{}, Bar::comrade};
  const Segment way{{}, course.to - middle_of(units)};
  const Length whole = distance(way.from, way.to);
  if (whole == Length{}) return shifted(field, units, formed, {});
  Bar last = Bar::pace;
  for (Length gone = std::min(whole, pace_of(field, units)); gone.mm > 0;) {
    auto arrival = shifted(field, units, formed, gone == whole ? way.to : point_along(way, gone));
    if (arrival.bar == Bar::none) return arrival;
    last = arrival.bar;
    // A full move on a slant may be over the pace by rounding alone.
    const bool rounding = last == Bar::pace && gone == pace_of(field, units);
    gone = rounding ? gone - Length{1} : Length{(gone.mm - 1) / stride.mm * stride.mm};
  }
  return {{}, last};
}

Arrival go_straight(const Battlefield& field, std::span<const Body> units, int bearing, Length how_far) {
  return follow_part_way(field, units, {middle_of(units) + along(bearing, how_far), {}, {}});
}

int away_from(const Rectangle& threat, const Rectangle& own) {
  if (within(threat, own, touching_gap)) return own.facing(face_toward(own, threat, contact_gap)) + 180;
  const Segment line = shortest_line(threat, own);
  return bearing_of(line.to - line.from);
}

Arrival make_contact(const Battlefield& field, const Body& unit, const Body& target) {
  const Face nearest = face_toward(target.shape, unit.shape, contact_gap);
  auto arrival = against_face(field, unit, target, nearest);
  // From off a corner two faces are equally near.
  for (const Face face : {Face::front, Face::rear, Face::left, Face::right}) {
    if (arrival.bar == Bar::none) break;
    if (face == nearest || clearance(target.shape, face, unit.shape) < Length{}) continue;
    if (auto other = against_face(field, unit, target, face); other.bar == Bar::none) return other;
  }
  return arrival;
}

Arrival charge_home(const Battlefield& field, std::vector<Charger> chargers, const Body& target) {
  std::ranges::stable_sort(chargers, {}, [&](const Charger& charger) {
    return std::pair(distance(charger.unit.shape, target.shape), distance_squared(charger.unit.at(), target.at()));
  });
  Battlefield now = field;
  Arrival arrival{{}, Bar::pace};
  std::vector<Charger> followers;
  Point first_from;
  for (const auto& charger : chargers) {
    const Body& unit = charger.unit;
    const bool can = within(unit.shape, target.shape, charger.pace) && field.sees(unit.shape, target.shape);
    const Arrival contact = can ? make_contact(now, unit, target) : Arrival{{}, Bar::pace};
    // Once one is in contact, another does not leave its place in the ranks for the sake of a corner.
    if (contact.units.empty() || (!arrival.units.empty() && only_at_a_corner(contact.units.front(), target))) {
      if (arrival.bar == Bar::pace) arrival.bar = contact.bar;
      followers.push_back(charger);
      continue;
    }
    if (arrival.units.empty()) first_from = unit.at();
    arrival.units.push_back(contact.units.front());
    put(now, arrival.units.back());
  }
  if (arrival.units.empty()) return {{}, arrival.bar == Bar::none ? Bar::comrade : arrival.bar};

  const Point shift = arrival.units.front().at() - first_from;
  for (const auto& follower : followers) {
    auto there = in_support(now, follower, arrival.units, target);
    if (!there) {
      const Length how_far = std::min(follower.pace, distance(Point{}, shift));
      const Arrival part = go_straight(now, {&follower.unit, 1}, bearing_of(shift), how_far);
      if (part.bar != Bar::none) continue;
      there = part.units.front();
    }
    arrival.units.push_back(*there);
    put(now, *there);
  }
  arrival.bar = Bar::none;
  return arrival;
}

Battlefield after_moving(const Battlefield& field, std::span<const Body> units) {
  Battlefield after = field;
  for (const auto& unit : units) put(after, unit);
  return Battlefield(field.setting, field.sky, std::move(after.bodies));
}

}  // namespace starshell::mass
