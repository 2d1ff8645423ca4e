#include "night/paths.hpp"

#include "common/text.hpp"
#include "engine/overloaded.hpp"

namespace starshell::night {
namespace {

// A piece that heads for a wall stops this far short, so that the map shows which side it is on.
constexpr Length clearance{10};

// One that starts beside an enemy may move straight away from it.
bool passes_too_near(Segment leg, Point enemy, Length contact, bool first_leg) {
  if (!within(enemy, leg, contact)) return false;
  return !(first_leg && within(leg.from, enemy, contact) && dot(leg.to - leg.from, enemy - leg.from) <= 0 &&
           !within(leg.to, enemy, contact));
}

std::optional<Snag> snag_on_the_way(const Outlook& outlook, std::span<const Point> path, Pace pace) {
  for (std::size_t end = 1; end < path.size(); ++end) {
    const Segment leg{path[end - 1], path[end]};
    if (!outlook.ground().on_table(leg.to)) return Snag{Snag::Kind::off_table};
    if (const auto* terrain = outlook.ground().obstacle(leg, outlook.scene().open))
      return Snag{Snag::Kind::obstacle, terrain};
    for (const auto* enemy : outlook.spotted_enemies()) {
      if (passes_too_near(leg, *enemy->at, outlook.night().contact, end == 1))
        return Snag{Snag::Kind::enemy, nullptr, enemy};
    }
  }
  const Length cost = outlook.cost(path);
  if (cost > outlook.reach(pace)) return Snag{Snag::Kind::too_far, nullptr, nullptr, cost};
  return std::nullopt;
}

std::optional<Snag> snag_at_the_end(const Outlook& outlook, const Shown& piece, Point end) {
  if (const auto* other = friend_near(outlook, piece, end)) return Snag{Snag::Kind::friend_at_end, nullptr, other};
  if (const auto* door = outlook.ground().obstacle_at(end)) return Snag{Snag::Kind::doorway_at_end, door};
  return std::nullopt;
}

std::string too_far(const Outlook& outlook, const Shown& piece, std::span<const Point> path, Length cost,
                    bool sneaking) {
  const Pace pace = top_pace(outlook, piece, sneaking);
  if (outlook.setting().free) {
    return fmt::format("One order may move a piece {}; that path is {}. Give it as two.",
                       outlook.text(outlook.reach(pace)), outlook.text(cost));
  }
  Micrometres plain = 0;
  for (std::size_t end = 1; end < path.size(); ++end) plain += fine_length({path[end - 1], path[end]});
  const bool hindered = Micrometres{cost.mm} * 1000 - plain >= 1000;
  return fmt::format("{}{} can {} {}; that path {} {}{}. \"{} {} toward {}\" goes as far as it can.",
                     capitalised(name_of(piece)), piece.details.wound == Wound::heavy ? ", heavily wounded," : "",
                     sneaking ? "sneak" : in_words(pace), outlook.text(outlook.reach(pace)), hindered ? "costs" : "is",
                     outlook.text(cost), hindered ? " with hedges and slow going" : "", sneaking ? "sneak" : "move",
                     label_of(piece), outlook.text(path[1]));
}

tl::unexpected<Refusal> refuse_path(const Outlook& outlook, const Shown& piece, std::span<const Point> path,
                                    const Snag& snag, bool sneaking) {
  const std::string who = capitalised(name_of(piece));
  const std::string contact = outlook.text(outlook.night().contact);
  switch (snag.kind) {
    case Snag::Kind::off_table:
      return refuse("{} would leave the table, which runs from 0,0 to {}.", who,
                    outlook.text(outlook.ground().far_corner()));
    case Snag::Kind::obstacle:
      if (snag.terrain->kind == TerrainKind::door) {
        return refuse("{} is closed. Move within {} of it, and then \"open {} with {}\".", snag.terrain->name, contact,
                      snag.terrain->name, label_of(piece));
      }
      return refuse("{} cannot get past {}. Go round it with \"via\" and a waypoint.", who, in_words(*snag.terrain));
    case Snag::Kind::enemy:
      return refuse("{} would come within {} of {}. Keep farther off, or charge.", who, contact, name_of(*snag.piece));
    case Snag::Kind::too_far: return refuse("{}", too_far(outlook, piece, path, snag.cost, sneaking));
    case Snag::Kind::friend_at_end:
      return refuse("{} would end within {} of {}, at {}. Leave more room.", who, outlook.text(outlook.spacing()),
                    name_of(*snag.piece), outlook.text(*snag.piece->at));
    case Snag::Kind::doorway_at_end:
      return refuse("{} cannot stop on the line of {}. Stop just before it or beyond it.", who,
                    in_words(*snag.terrain));
    case Snag::Kind::no_move: break;
  }
  return refuse("{} is already at {}.", who, outlook.text(*piece.at));
}

// The farthest point on the straight line to the goal at which the piece may stop.
std::optional<Point> farthest_toward(const Outlook& outlook, const Shown& piece, Point goal, Pace pace) {
  const Segment line{*piece.at, goal};
  const int whole = distance(line.from, line.to).mm;
  const auto path_of = [&](int length) {
    return std::array{line.from, length >= whole ? goal : point_along(line, {length})};
  };
  // Leaving an enemy's side is legal only once the piece is clear of it.
  const auto blocked = [&](int length) {
    auto snag = snag_on_the_way(outlook, path_of(length), pace);
    const bool leaving =
        snag && snag->kind == Snag::Kind::enemy && dot(goal - line.from, *snag->piece->at - line.from) <= 0;
    return leaving ? std::nullopt : snag;
  };

  int clear = std::min(whole, outlook.reach(pace).mm);
  if (auto snag = blocked(clear)) {
    int stopped = clear;
    for (clear = 0; stopped - clear > 1;) {
      const int guess = (clear + stopped) / 2;
      const auto found = blocked(guess);
      (found ? stopped : clear) = guess;
      if (found) snag = found;
    }
    if (snag->kind == Snag::Kind::obstacle) clear -= clearance.mm;
  }
  for (; clear > 0; --clear) {
    const auto path = path_of(clear);
    if (friend_near(outlook, piece, path[1]) == nullptr && !snag_on(outlook, piece, path, pace)) return path[1];
  }
  return std::nullopt;
}

}  // namespace

Pace top_pace(const Outlook& outlook, const Shown& piece, bool sneaking) {
  if (sneaking || piece.details.wound == Wound::heavy) return Pace::slow_march;
  return outlook.lit(*piece.at) ? Pace::at_the_double : outlook.night().top_pace;
}

Pace pace_for(const Conditions& night, Length cost) {
  if (cost <= night.reach(Pace::slow_march)) return Pace::slow_march;
  return cost <= night.reach(Pace::march) ? Pace::march : Pace::at_the_double;
}

const Shown* friend_near(const Outlook& outlook, const Shown& piece, Point point) {
  const Length spacing = outlook.spacing();
  for (const auto* other : outlook.friends()) {
    if (other->at && within(*other->at, point, spacing) && other->id != piece.id) return other;
  }
  return nullptr;
}

std::optional<Snag> snag_on(const Outlook& outlook, const Shown& piece, std::span<const Point> path, Pace pace) {
  if (path.size() < 2 || (path.size() == 2 && path[0] == path[1])) return Snag{Snag::Kind::no_move};
  if (auto snag = snag_on_the_way(outlook, path, pace)) return snag;
  return snag_at_the_end(outlook, piece, path.back());
}

OrRefusal<std::vector<Point>> path_for(const Outlook& outlook, const Shown& piece, const Course& course,
                                       bool sneaking) {
  const Pace pace = top_pace(outlook, piece, sneaking);
  std::vector<Point> path = std::visit(Overloaded{
                                           [&](const Path& exact) { return exact.points; },
                                           [&](const Toward& toward) { return std::vector{*piece.at, toward.place}; },
                                           [&](const By& by) { return std::vector{*piece.at, *piece.at + by.offset}; },
                                       },
                                       course);
  if (!std::holds_alternative<Path>(course)) {
    // If it can get nowhere, what stops its longest move is the reason.
    const Length longest = std::min(distance(path[0], path[1]), outlook.reach(pace) - Length{1});
    path[1] = farthest_toward(outlook, piece, path[1], pace).value_or(point_along({path[0], path[1]}, longest));
  }
  if (const auto snag = snag_on(outlook, piece, path, pace)) return refuse_path(outlook, piece, path, *snag, sneaking);
  return path;
}

}  // namespace starshell::night
