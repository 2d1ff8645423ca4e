#include "night/ways.hpp"

#include "engine/random.hpp"
#include "night/actions.hpp"
#include "night/paths.hpp"

namespace starshell::night {
namespace {

constexpr int bearings = 7;
constexpr std::size_t enemies_to_approach = 3;
constexpr int looks_for_cover = 6;
constexpr std::size_t most_corners = 10;
constexpr Length rounding_margin{2};

class Wayfinder {
 public:
  Wayfinder(const Outlook& outlook, const Shown& piece, Random& random)
      : outlook_(outlook),
        piece_(piece),
        random_(random),
        from_(*piece.at),
        pace_(top_pace(outlook, piece, false)),
        full_(outlook.night().reach(pace_) - rounding_margin),
        slow_(outlook.night().reach(Pace::slow_march) - rounding_margin) {}

  Ways ways() && { return std::move(ways_); }

  // Cutting the grid's corners where nothing is in the way, and stopping at a closed door.
  void follow(const Route& route) {
    const Doors& open = outlook_.scene().open;
    std::vector<std::vector<Point>> stages;
    std::vector corners{from_};
    Point last = from_;
    for (Point next : route.points) {
      const Terrain* barrier = outlook_.ground().barrier({last, next}, open);
      if (barrier != nullptr) {
        note_door(*barrier);
        next = short_of_the_barrier({last, next});
      }
      if (last != corners.back() && !is_clear({corners.back(), next})) corners.push_back(last);
      std::vector path = corners;
      if (next != path.back()) path.push_back(next);
      if (path.size() > most_corners || outlook_.cost(path) > full_) break;
      stages.push_back(std::move(path));
      last = next;
      if (barrier != nullptr) break;
    }
    // To either side as well, so that a party does not march in file.
    if (last != from_) {
      const Point ahead = last - from_;
      const Point aside{-ahead.y, ahead.x};
      for (const int tenths : {-9, -4, 0, 4, 9})
        add_toward(last + Point{aside.x * tenths / 10, aside.y * tenths / 10}, full_);
    }
    // The longest, and then every third one, each a little aside if a friend is there already.
    for (auto left = std::ssize(stages); left > 0; left -= 3) {
      auto& path = stages[static_cast<std::size_t>(left - 1)];
      const Point end = path.back();
      for (int tries = 0; tries < 3 && !add(path) && path.size() > 1; ++tries) path.back() = scattered(end, {30});
    }
  }

  void look_about(bool enemy_near) {
    const int first = random_.below(360);
    for (int i = 0; i < bearings && enemy_near; ++i) {
      const int bearing = (first + i * 360 / bearings) % 360;
      if (full_ > slow_) add_toward(from_ + heading(bearing), full_);
      add_toward(from_ + heading((bearing + 180) % 360), slow_);
    }
    // The least step brings a man out of hiding.
    for (int i = 0; i < 4; ++i) {
      if (add_toward(from_ + heading((first + i * 90) % 360), {10})) break;
    }
    for (int i = 0; i < looks_for_cover && enemy_near; ++i) {
      const Point place = scattered(from_, i % 2 == 0 ? slow_ : full_);
      if (outlook_.hiding_place(place)) add({from_, place});
    }
  }

  // To the edge of the spot radius, or up to a touch if only that would find him.
  void approach(std::span<const Prospects::Neighbour> enemies) {
    std::size_t approached = 0;
    for (const auto& enemy : enemies) {
      if (approached++ == enemies_to_approach) break;
      // To where a charge would just reach him.
      const Length spring = distance(from_, enemy.at) - charge_reach(outlook_, piece_) + Length{20};
      if (spring > Length{} && spring <= full_) add_toward(enemy.at, spring);
      if (enemy.spotted()) continue;
      const Length stop = enemy.evading == 100 ? outlook_.night().contact : outlook_.night().spot_radius;
      const Length gap = distance(from_, enemy.at) - stop + stride;
      if (gap > Length{} && gap <= full_) add_toward(enemy.at, gap);
    }
  }

  void make_for(const Aim& aim) {
    if (aim.points > 0 && within(from_, aim.at, aim.radius + full_) && !within(from_, aim.at, aim.radius)) {
      add_toward(aim.at, std::min(distance(from_, aim.at) - aim.radius + stride, full_));
      for (int i = 0; i < 3; ++i) add({from_, scattered(aim.at, aim.radius)});
    }
  }

 private:
  bool add(const std::vector<Point>& path) {
    if (path.size() < 2 || path.back() == path[path.size() - 2] || snag_on(outlook_, piece_, path, pace_)) return false;
    ways_.open.push_back({path, outlook_.cost(path) <= outlook_.night().reach(Pace::slow_march)});
    return true;
  }

  // Or half as far, which is all that slow going or a wall may allow.
  bool add_toward(Point goal, Length length) {
    return goal != from_ && (add({from_, point_along({from_, goal}, length)}) ||
                             add({from_, point_along({from_, goal}, {length.mm / 2})}));
  }

  Point scattered(Point centre, Length radius) {
    const Point direction = heading(random_.below(360));
    return point_along({centre, centre + direction}, {random_.between(radius.mm / 2, radius.mm)});
  }

  bool is_clear(Segment leg) const {
    if (outlook_.ground().obstacle(leg, outlook_.scene().open) != nullptr) return false;
    const auto& lamps = outlook_.setting().lamps;
    return piece_.details.spotted || outlook_.lit(leg.to) || std::ranges::none_of(lamps, [&](const Lamp& lamp) {
             return within(lamp.pool.at, leg, lamp.pool.radius) && outlook_.lit(nearest_point(leg, lamp.pool.at));
           });
  }

  Point short_of_the_barrier(Segment leg) const {
    Point last = leg.from;
    for (const auto point : strides_along(leg, stride)) {
      if (outlook_.ground().barrier({leg.from, point}, outlook_.scene().open) != nullptr) break;
      last = point;
    }
    return last;
  }

  void note_door(const Terrain& barrier) {
    for (std::size_t door = 0; door < outlook_.ground().door_count(); ++door) {
      if (&outlook_.ground().door(door) == &barrier && outlook_.at_door(from_, door)) ways_.door = door;
    }
  }

  const Outlook& outlook_;
  const Shown& piece_;
  Random& random_;
  Point from_;
  Pace pace_;
  Length full_;
  Length slow_;
  Ways ways_;
};

}  // namespace

Ways ways_for(const Outlook& outlook, const Shown& piece, const Prospects& prospects, Random& random) {
  Wayfinder finder(outlook, piece, random);
  finder.follow(prospects.route());
  finder.make_for(prospects.aim());
  finder.approach(prospects.neighbours());
  finder.look_about(!prospects.neighbours().empty() || outlook.lit(*piece.at));
  return std::move(finder).ways();
}

}  // namespace starshell::night
