#include "night/deployment.hpp"

namespace starshell::night {
namespace {

// The first side draws from 1 to 50, the second from 51 to 100, and so on round the sides again.
constexpr int block_size = 50;

// A side's markers are dealt among this many places each, nearest to one point, so that it starts in command.
constexpr std::size_t places_for_each_marker = 7;

template <class Visit>
void for_each_placing(const Force& force, const Party& party, Visit visit) {
  for (const auto figure : party.figures) visit(force.figures[static_cast<std::size_t>(figure)].placing);
  if (party.false_markers) std::ranges::for_each(*party.false_markers, visit);
}

// Where the file gives another side a number, its whole ten is passed over, so that the gap says little.
bool reserved_by_the_file(const Setup& setup, SideId side, int number) {
  bool reserved = false;
  for (std::size_t other = 0; other < setup.forces.size(); ++other) {
    for_each_placing(setup.forces[other], setup.forces[other].first, [&](const Placing& placing) {
      if (!placing.number) return;
      reserved = reserved ||
                 (other == index(side) ? *placing.number == number : (*placing.number - 1) / 10 == (number - 1) / 10);
    });
  }
  return reserved;
}

bool is_free(const Setup& setup, SideId side, int number) {
  const bool in_block = static_cast<std::size_t>((number - 1) / block_size) % setup.forces.size() == index(side);
  return in_block && !reserved_by_the_file(setup, side, number);
}

Piece marker_from(SideId side, int figure, const Placing& placing) {
  return {.side = side,
          .number = placing.number.value_or(0),
          .figure = figure,
          .at = placing.at,
          .fixed_place = placing.at.has_value(),
          .fixed_contents = placing.at || placing.number};
}

// Places each of the side's markers that is not yet on the table, as far as the zone has room.
void deal_places(const Setup& setup, State& state, Referee& referee, SideId side, const Polygon& zone) {
  const Table table(setup.setting, state.scene);
  const Audience owner = Audience::only(side);
  std::vector<Piece*> unplaced;
  std::vector<Point> taken;
  for (auto& piece : state.pieces) {
    if (piece.side != side || piece.gone || piece.phantom_for) continue;
    if (piece.at) {
      taken.push_back(*piece.at);
    } else {
      unplaced.push_back(&piece);
    }
  }
  if (unplaced.empty()) return;

  // Of a few points picked blindly, gather round the one nearest to what the side is fighting for.
  const auto places = places_in(zone, table.ground(), table.night().contact);
  if (places.empty()) return;
  const Point corner = table.ground().far_corner();
  const Point goal =
      setup.setting.objectives.empty() ? Point{corner.x / 2, corner.y / 2} : setup.setting.objectives.front().at;
  Point focus = places[referee.pick(owner, places.size())];
  for (int tries = 0; tries < 3; ++tries) {
    const Point other = places[referee.pick(owner, places.size())];
    if (distance_squared(other, goal) < distance_squared(focus, goal)) focus = other;
  }

  // Crowded places are the last resort, and lit ones the last but one.
  struct Candidate {
    int drawback = 0;
    std::int64_t remoteness = 0;
    Point at;
    auto operator<=>(const Candidate&) const = default;
  };
  std::vector<Candidate> candidates;
  for (const auto place : places) {
    const bool crowded =
        std::ranges::any_of(taken, [&](Point other) { return within(place, other, table.night().contact); });
    candidates.push_back({crowded ? 2 : table.lit(place) ? 1 : 0, distance_squared(place, focus), place});
  }
  std::ranges::sort(candidates);
  candidates.resize(std::min(candidates.size(), unplaced.size() * places_for_each_marker));
  while (candidates.size() > unplaced.size() && candidates.back().drawback > 0) candidates.pop_back();
  referee.shuffle(owner, candidates);
  for (std::size_t i = 0; i < std::min(unplaced.size(), candidates.size()); ++i) unplaced[i]->at = candidates[i].at;
}

std::optional<Point> standing_room_near(const Ground& ground, Point wanted) {
  for (int away = 0; away <= ground.far_corner().x + ground.far_corner().y; away += 10) {
    for (int bearing = 0; bearing < 360; bearing += 45) {
      const Point at = point_along({wanted, wanted + heading(bearing)}, {away});
      if (ground.on_table(at) && ground.obstacle_at(at) == nullptr) return at;
    }
  }
  return std::nullopt;
}

}  // namespace

int draw_number(const Setup& setup, State& state, SideId side) {
  int& number = state[side].last_number;
  do {
    ++number;
  } while (!is_free(setup, side, number));
  return number;
}

void muster(const Setup& setup, State& state, Referee& referee, SideId side, const Party& party) {
  const Force& force = setup.force(side);
  const Audience owner = Audience::only(side);
  std::vector<Piece> pieces;
  for_each_placing(force, party, [&](const Placing& placing) {
    pieces.push_back(
        marker_from(side, pieces.size() < party.figures.size() ? party.figures[pieces.size()] : -1, placing));
  });
  if (!party.false_markers) {
    const int markers = setup.setting.tables.on(state.scene.night).markers_for(static_cast<int>(party.figures.size()));
    pieces.resize(static_cast<std::size_t>(markers), marker_from(side, -1, {}));
  }

  // In order of place first, so that the numbers do not depend on the order in which the file lists its markers.
  std::ranges::stable_sort(pieces, {}, &Piece::at);
  referee.shuffle(owner, pieces);
  for (auto& piece : pieces) {
    if (piece.number == 0) piece.number = draw_number(setup, state, side);
  }
  std::ranges::sort(pieces, {}, &Piece::number);

  if (state.shuffled) {
    std::vector<int> contents;
    for (const auto& piece : pieces) {
      if (piece.at) contents.push_back(piece.figure);
    }
    referee.shuffle(owner, contents);
    auto dealt = contents.begin();
    for (auto& piece : pieces) {
      if (piece.at) piece.figure = *dealt++;
    }
  }
  for (auto& piece : pieces) {
    piece.leads = piece.real() && figure_of(setup, piece).leader;
    state.pieces.push_back(piece);
  }
}

void deploy_rest(const Setup& setup, State& state, Referee& referee, SideId side) {
  deal_places(setup, state, referee, side, setup.setting.side(side).zone);
}

std::span<const Piece> bring_on(const Setup& setup, State& state, Referee& referee, SideId side, const Party& party) {
  const std::size_t first = state.pieces.size();
  muster(setup, state, referee, side, party);
  state.contacts.resize(state.pieces.size());
  const auto arrivals = std::span(state.pieces).subspan(first);
  if (!party.zone.empty()) deal_places(setup, state, referee, side, party.zone);
  // The umpire's terrain may have covered a place, or the night have brought more markers than the zone holds.
  const Ground& ground = setup.setting.ground;
  for (auto& piece : arrivals) {
    const auto at = standing_room_near(ground, piece.at ? *piece.at : party.zone.front());
    piece.at = at;
    piece.gone = !at;
  }
  return arrivals;
}

}  // namespace starshell::night
