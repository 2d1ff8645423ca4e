#include "bench/drill.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <stdexcept>

namespace starshell::bench {
namespace {

// Millimetres.
constexpr int table_size = 1200;
constexpr int march = 160;
constexpr int spot_radius = 100;
constexpr int elbow_room = 30;  // a little more than contact
// The referee looks every 5 mm, at places rounded to the millimetre. This near a limit, either outcome is right.
constexpr int doubt = 4;

constexpr std::size_t numbers_to_a_side = 50;
constexpr int goals_tried = 20;

std::size_t number_of(std::size_t side, std::size_t index) { return side * numbers_to_a_side + index + 1; }

int draw(std::minstd_rand& random, int lowest, int highest) {
  return lowest + static_cast<int>(random() % static_cast<unsigned>(highest - lowest + 1));
}

// From a point to the nearest part of a straight path.
double gap(Point point, Point from, Point to) {
  const Point path = to - from;
  const Point off = point - from;
  const double length_squared = path.x * path.x + path.y * path.y;
  const double share = from == to ? 0 : std::clamp((off.x * path.x + off.y * path.y) / length_squared, 0.0, 1.0);
  const double across = off.x - share * path.x;
  const double down = off.y - share * path.y;
  return std::sqrt(across * across + down * down);
}

void require(bool holds, const char* fault) {
  if (!holds) throw std::runtime_error(fmt::format("A view is wrong: {}.", fault));
}

}  // namespace

Drill::Drill(int turns, std::uint32_t seed) : random_(seed + 1), turns_(turns) {}

// At first the sides are out of each other's spot radius.
const std::array<Drill::Force, 2>& Drill::deployment() {
  static const auto forces = [] {
    std::minstd_rand random;
    std::array<Force, 2> made;
    for (std::size_t side = 0; side < made.size(); ++side) {
      Force& force = made[side];
      for (std::size_t placed = 0; placed < markers;) {
        const int depth = draw(random, spot_radius / 2 + doubt, table_size / 2 - 1);
        const Point at{table_size / 2 + (side == 0 ? -depth : depth), draw(random, 1, table_size - 1)};
        if (std::ranges::any_of(force, [&](const Piece& other) { return within(at, other.at, {elbow_room}); }))
          continue;
        force[placed] = {at, placed * figures % markers < figures};
        ++placed;
      }
    }
    return made;
  }();
  return forces;
}

std::string Drill::scenario(int turns) {
  std::string text = fmt::format(
      "title = \"Drill\"\nrules = \"night-skirmish\"\nturns = {0}\nconditions = {{ night = \"half-moon\" }}\n"
      "table = {{ width = {1}, height = {1} }}\n",
      turns, table_size / 10);
  for (const std::size_t side : {0U, 1U}) {
    std::string men;
    std::string false_markers;
    char initial = 'A';
    for (std::size_t index = 0; index < markers; ++index) {
      const Piece& piece = deployment()[side][index];
      const auto placing = fmt::format("marker = {}, at = [{}]", number_of(side, index), to_text(piece.at));
      if (piece.real) {
        men += fmt::format("  {{ name = \"Private {}\", weapon = \"musket\", {} }},\n", initial++, placing);
      } else {
        false_markers += fmt::format("  {{ {} }},\n", placing);
      }
    }
    text += fmt::format("[[sides]]\nid = \"{}\"\nfalse_markers = [\n{}]\n[[sides.sections]]\nfigures = [\n{}]\n",
                        side == 0 ? "west" : "east", false_markers, men);
  }
  return text;
}

bool Drill::may_move(const Piece& piece, Point to) const {
  if (std::min(to.x, to.y) <= 0 || std::max(to.x, to.y) >= table_size) return false;
  if (!within(piece.at, to, {march - 1})) return false;
  const auto crowds = [&](const Piece& own) { return !own.gone() && within(own.at, to, {elbow_room}); };
  const auto bars = [&](const Piece& enemy) {
    return enemy.real && enemy.spotted && gap(enemy.at, piece.at, to) <= elbow_room;
  };
  return std::ranges::none_of(forces_[side_], crowds) && std::ranges::none_of(forces_[1 - side_], bars);
}

Drill::Order Drill::next_order() {
  for (; mover_ < markers; ++mover_) {
    const Piece& piece = forces_[side_][mover_];
    for (int tries = 0; tries < goals_tried && !piece.gone(); ++tries) {
      goal_ = piece.at + Point{draw(random_, -march, march), draw(random_, -march, march)};
      if (!may_move(piece, goal_)) continue;
      return {side_, fmt::format("move {} to {}", number_of(side_, mover_), to_text(goal_))};
    }
  }
  return {side_, "end"};
}

Drill::Shown Drill::pieces_in(const wire::View& view) {
  Shown shown{};
  for (const auto& piece : view.pieces()) {
    std::size_t number = 0;
    std::from_chars(piece.label().data(), piece.label().data() + piece.label().size(), number);
    const std::size_t index = number - number_of(piece.side(), 0);
    require(piece.side() < shown.size() && index < markers, "it has a piece that is not in the game");
    require(std::exchange(shown[piece.side()][index], &piece) == nullptr, "it has a piece twice");
  }
  return shown;
}

bool Drill::follow(const wire::View& own) {
  if (mover_ < markers) {
    const bool moved = follow_move(pieces_in(own));
    ++mover_;
    return moved;
  }
  mover_ = 0;
  side_ = 1 - side_;
  if (side_ == 0) ++turn_;
  return true;
}

bool Drill::follow_move(const Shown& shown) {
  Piece& mover = forces_[side_][mover_];
  const wire::Piece* const seen = shown[side_][mover_];
  const Point from = mover.at;
  mover.at = seen != nullptr ? from_wire(seen->at()) : goal_;
  // A spotted man who is out of command has to roll before he will move.
  if (mover.spotted && mover.at == from) return false;

  double nearest_figure = table_size;
  bool halted = false;
  for (std::size_t index = 0; index < markers; ++index) {
    Piece& enemy = forces_[1 - side_][index];
    if (enemy.gone()) continue;
    const double passed_at = gap(enemy.at, from, mover.at);
    if (enemy.real) nearest_figure = std::min(nearest_figure, passed_at);
    if (enemy.spotted || !mover.real) continue;
    settle(enemy, shown[1 - side_][index], passed_at);
    if (!enemy.real || !enemy.spotted) continue;
    require(!within(mover.at, enemy.at, {spot_radius - 2 * doubt}), "a man has gone on after spotting an enemy");
    halted = true;
  }
  if (!mover.spotted) settle(mover, seen, nearest_figure);
  require(halted ? gap(mover.at, from, goal_) < doubt : mover.at == goal_, "a piece is not where it was sent");
  return true;
}

void Drill::settle(Piece& marker, const wire::Piece* shown, double nearest_enemy) {
  marker.spotted = shown == nullptr || shown->symbol() == wire::Piece::FIGURE;
  if (!marker.spotted) return require(nearest_enemy > spot_radius - doubt, "a marker in range has not been spotted");
  require(nearest_enemy < spot_radius + doubt, "a marker out of range has been spotted");
  ++turned_over_;
  if (marker.gone()) --on_table_;
}

void Drill::check(std::size_t side, const wire::View& view) const {
  require(view.status().has_result() == over(), "the game has ended at the wrong time");
  require(over() || (std::cmp_equal(view.status().turn(), turn_) && view.status().awaited_size() == 1 &&
                     view.status().awaited(0) == side_),
          "it is the wrong turn");
  const Shown shown = pieces_in(view);
  for (const std::size_t owner : {0U, 1U}) {
    for (std::size_t index = 0; index < markers; ++index) {
      const Piece& piece = forces_[owner][index];
      const wire::Piece* const seen = shown[owner][index];
      require((seen == nullptr) == piece.gone(), "a piece is missing, or should have left the table");
      if (seen == nullptr) continue;
      require(from_wire(seen->at()) == piece.at, "a piece is in the wrong place");
      if (owner == side || piece.spotted || over()) {
        const auto symbol = piece.spotted ? wire::Piece::FIGURE
                            : piece.real  ? wire::Piece::REAL_MARKER
                                          : wire::Piece::FALSE_MARKER;
        require(seen->symbol() == symbol && seen->name().empty() != piece.real, "a piece is not shown for what it is");
      } else {
        require(seen->symbol() == wire::Piece::MARKER && seen->name().empty() && seen->group().empty() &&
                    seen->badges().empty() && seen->stats().empty() && !seen->ready(),
                "an enemy marker gives something away");
      }
    }
  }
}

}  // namespace starshell::bench
