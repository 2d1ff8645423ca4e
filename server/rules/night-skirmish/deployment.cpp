#include "night/deployment.hpp"

namespace starshell::night {
namespace {

// The first side draws from 1 to 50, the second from 51 to 100, and so on round the sides again.
constexpr int block_size = 50;

// A side's markers are dealt among this many places each, nearest to one point, so that it starts in command.
constexpr std::size_t places_for_each_marker = 7;

template <class Visit>
void for_each_placing(const Force& force, Visit visit) {
  for (const auto& figure : force.figures) visit(figure.placing);
  if (force.false_markers) std::ranges::for_each(*force.false_markers, visit);
}

// Where the file gives another side a number, its whole ten is passed over, so that the gap says little.
bool reserved_by_the_file(const Setup& setup, SideId side, int number) {
  bool reserved = false;
  for (std::size_t other = 0; other < setup.forces.size(); ++other) {
    for_each_placing(setup.forces[other], [&](const Placing& placing) {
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

}  // namespace

int draw_number(const Setup& setup, State& state, SideId side) {
  int& number = state[side].last_number;
  do {
    ++number;
  } while (!is_free(setup, side, number));
  return number;
}

void muster(const Setup& setup, State& state, Referee& referee, SideId side, bool shuffle) {
  const Force& force = setup.force(side);
  const Audience owner = Audience::only(side);
  std::vector<Piece> pieces;
  for_each_placing(force, [&](const Placing& placing) {
    pieces.push_back(
        marker_from(side, pieces.size() < force.figures.size() ? static_cast<int>(pieces.size()) : -1, placing));
  });
  if (!force.false_markers) {
    const int markers = setup.setting.tables.on(state.scene.night).markers_for(static_cast<int>(force.figures.size()));
    pieces.resize(static_cast<std::size_t>(markers), marker_from(side, -1, {}));
  }

  // In order of place first, so that the numbers do not depend on the order in which the file lists its markers.
  std::ranges::stable_sort(pieces, {}, &Piece::at);
  referee.shuffle(owner, pieces);
  for (auto& piece : pieces) {
    if (piece.number == 0) piece.number = draw_number(setup, state, side);
  }
  std::ranges::sort(pieces, {}, &Piece::number);

  if (shuffle) {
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
  const Table table(setup.setting, state.scene);
  const Audience owner = Audience::only(side);
  std::vector<Piece*> unplaced;
  std::vector<Point> taken;
  for (auto& piece : state.pieces) {
    if (piece.side != side) continue;
    if (piece.at) {
      taken.push_back(*piece.at);
    } else {
      unplaced.push_back(&piece);
    }
  }
  if (unplaced.empty()) return;

  // Of a few points picked blindly, gather round the one nearest to what the side is fighting for.
  const auto places = places_in(setup.setting.side(side).zone, table.ground(), table.night().contact);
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
  for (std::size_t i = 0; i < unplaced.size(); ++i) unplaced[i]->at = candidates[i].at;
}

}  // namespace starshell::night
