// Moves as they really happen, and the characters whom they put to flight.
#include "mass/battle.hpp"
#include "mass/wording.hpp"

namespace starshell::mass {
namespace {

const Body& stride_of(const std::vector<Body>& path, std::size_t number) {
  return path[std::min(number, path.size() - 1)];
}

// Each unit takes its new facing and formation as it sets out. So does a brigade, if its wheel is slight, and it can
// then halt in good order anywhere on the way.
std::vector<std::vector<Body>> paths_between(std::span<const Body> from, std::span<const Body> to, bool as_one) {
  constexpr Length slight_wheel{100};
  const Point shift = middle_of(to) - middle_of(from);
  for (std::size_t i = 0; i < to.size(); ++i) as_one = as_one && within(from[i].at(), to[i].at() - shift, slight_wheel);
  std::vector<std::vector<Body>> paths;
  paths.reserve(to.size());
  for (std::size_t i = 0; i < to.size(); ++i) {
    auto& path = paths.emplace_back(1, from[i]);
    const Point start = as_one ? to[i].at() - shift : from[i].at();
    for (const Point at : strides_along({start, to[i].at()}, stride)) path.push_back(to[i].moved_to(at));
    if (path.size() == 1) path.push_back(to[i]);
  }
  return paths;
}

}  // namespace

Battle::Halt Battle::where_they_halt(std::span<const Path> paths, Gait gait) const {
  std::size_t last = 0;
  std::vector<Body> movers;
  for (const auto& path : paths) {
    last = std::max(last, path.size() - 1);
    movers.push_back(path.front());
  }
  if (gait == Gait::forced) return {last, last};

  const Battlefield truth = field();
  Battlefield unseen = truth;
  const Contacts& contacts = state.contacts[viewer_of(movers.front().look.side)];
  std::erase_if(unseen.bodies, [&](const Body& one) { return contacts[piece_at(one.key)].shown(); });

  const auto room_at = [&](std::size_t number) {
    return std::ranges::all_of(paths, [&](const Path& path) {
      const Body& unit = stride_of(path, number);
      const auto on_it = [&](const Path& other) {
        return &other != &path && overlap(unit.shape, stride_of(other, number).shape, slack);
      };
      return truth.bar_to_standing(unit, movers, gait == Gait::charge && number == last) == Bar::none &&
             std::ranges::none_of(paths, on_it);
    });
  };
  Halt halt;
  while (halt.reached < last) {
    const std::size_t next = halt.reached + 1;
    const auto barred = [&](const Path& path) {
      return unseen.bar_to_passing(path.front(), stride_of(path, next).at()) == Bar::enemy;
    };
    if (std::ranges::any_of(paths, barred)) break;
    halt.reached = next;
    for (const auto& path : paths) {
      const auto in_sight = [&](const Body& enemy) { return truth.sees(stride_of(path, next).shape, enemy.shape); };
      halt.sighted = halt.sighted || (gait != Gait::charge && std::ranges::any_of(unseen.bodies, in_sight));
    }
    if (halt.sighted && room_at(next)) break;
  }
  for (halt.rest = halt.reached; halt.rest > 0 && !room_at(halt.rest);) --halt.rest;
  return halt;
}

void Battle::walk(const Path& path, const Halt& halt, std::string_view verb, bool forced) {
  const Body& start = path.front();
  const Body& end = stride_of(path, halt.rest);
  Path steps(path.begin() + 1, path.begin() + static_cast<std::ptrdiff_t>(std::min(halt.reached, path.size() - 1)) + 1);
  const std::size_t farthest = steps.size();
  if (halt.rest < farthest) steps.push_back(end);

  const Battlefield others = field();
  const bool flies = others.is(Arm::flyers, start);
  std::vector<std::size_t> overrun;
  std::size_t taken = 0;
  const auto step = [&](Point /*at*/) {
    const Body& now = steps[taken++];
    Piece& piece = state.pieces[now.key];
    piece.at = now.at();
    piece.look.facing = now.look.facing;
    piece.look.column = now.look.column;
    look_around_from(now, others);
    for (const auto& other : others.bodies) {
      const bool reached =
          !flies && other.look.rank && other.look.side != now.look.side && within(now.shape, other.shape, {});
      if (reached && others.escort_of(other) == nullptr && std::ranges::count(overrun, other.key) == 0)
        overrun.push_back(other.key);
    }
    return true;
  };
  if (path.back().at() == start.at()) {
    while (taken < steps.size()) step({});
    if (end.look != start.look) {
      referee.tell(shown(start.key), News::move, "{} form {} at {}, facing {}.",
                   {piece_at(start.key), end.look.column ? "column" : "line", to_text(end.at()),
                    facing_in_words(end.look.facing)});
    }
  } else {
    // The enemy is not told why a unit moves, unless he is the cause.
    Walk way{piece_at(start.key), start.look.side, start.at(), {}, verb, forced ? verb : "move"};
    for (const auto& one : steps) {
      const bool wheeled = way.strides.empty() && !within(start.at(), one.at(), stride);
      way.strides.push_back({one.at(), wheeled || way.strides.size() + 1 == farthest});
    }
    referee.walk(way, step);
  }
  for (const auto character : overrun) put_to_flight(character);
}

void Battle::move(std::span<const Body> to, Gait gait, std::string_view verb) {
  std::vector<Body> from;
  from.reserve(to.size());
  for (const auto& there : to) from.push_back(body(there.key));
  auto paths = paths_between(from, to, gait != Gait::forced);
  const Halt halt = where_they_halt(paths, gait);
  // The enemy sees them in an order that he could tell for himself.
  std::ranges::sort(paths, {}, [](const Path& path) { return path.front().at(); });
  std::vector<std::vector<std::size_t>> riders(paths.size());
  for (std::size_t i = 0; gait == Gait::forced && i < paths.size(); ++i) riders[i] = riders_of(paths[i].front().key);
  bool short_of_it = false;
  for (std::size_t i = 0; i < paths.size(); ++i) {
    const Body& start = paths[i].front();
    walk(paths[i], halt, verb, gait == Gait::forced);
    for (const auto rider : riders[i]) state.pieces[rider].at = field().place_with(body(start.key), rider);
    short_of_it = short_of_it || halt.rest < paths[i].size() - 1;
  }

  const SideId side = to.front().look.side;
  if (gait != Gait::forced && (halt.sighted || short_of_it)) {
    Length most;
    for (const auto& path : paths) {
      const Body& start = path.front();
      Piece& piece = state.pieces[start.key];
      const Length pace = rules.pace(rules.troops[piece.look.troops].arm);
      const Length had = piece.papers.duty.pace_left > Length{} ? piece.papers.duty.pace_left : pace;
      const bool goes_on = gait == Gait::march || (gait == Gait::charge && halt.rest > 0);
      piece.papers.duty.pace_left = goes_on ? std::max(had - distance(start.at(), *piece.at), Length{}) : Length{};
      most = std::max(most, piece.papers.duty.pace_left);
    }
    referee.tell(Audience::only(side), News::sighting, "{} halt{}.{}",
                 {names(to), halt.sighted ? " at the sight of the enemy" : ", finding the way barred",
                  most > Length{} && !state.pieces[to.front().key].papers.duty.finished
                      ? fmt::format(" They may go on as a charge of up to {}, with no order.", to_text(most))
                      : ""});
  } else {
    for (const auto& unit : to) state.pieces[unit.key].papers.duty.pace_left = {};
  }
}

void Battle::ride(std::size_t key, Point to) {
  const Body start = body(key);
  const Battlefield others = field();
  referee.walk({piece_at(key), start.look.side, start.at(), {{to}}}, [&](Point at) {
    state.pieces[key].at = at;
    look_around_from(start.moved_to(at), others);
    return true;
  });
}

std::vector<std::size_t> Battle::riders_of(std::size_t unit) const {
  const Battlefield truth = field();
  std::vector<std::size_t> riders;
  for (const auto& one : truth.bodies) {
    const Body* escort = one.look.rank ? truth.escort_of(one) : nullptr;
    if (escort != nullptr && escort->key == unit) riders.push_back(one.key);
  }
  return riders;
}

void Battle::scatter_characters() {
  const Battlefield truth = field();
  for (const auto& one : truth.bodies) {
    if (one.look.rank && !truth.units_near(enemy_of(one.look.side), one.shape, touching_gap).empty() &&
        truth.escort_of(one) == nullptr) {
      put_to_flight(one.key);
    }
  }
}

void Battle::put_to_flight(std::size_t character) {
  const Battlefield truth = field();
  const Body& fugitive = truth[character];
  const Body* refuge = truth.nearest_unit(fugitive.look.side, fugitive.shape, rules.character_flight);
  if (refuge == nullptr) return lose_character(character, "with no friends near enough to flee to");
  const Audience own = Audience::only(fugitive.look.side);
  referee.tell(own, News::event, "{} is reached by the enemy, and flees to {}.",
               {piece_at(character), piece_at(refuge->key)});
  referee.tell(shown(character).without(own), News::event, "{} is put to flight.", {piece_at(character)});
  state.pieces[character].at = truth.place_with(*refuge, character);
}

}  // namespace starshell::mass
