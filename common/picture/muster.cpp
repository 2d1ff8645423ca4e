#include "picture/muster.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>

#include "common/view_words.hpp"
#include "picture/counters.hpp"

namespace starshell::picture {
namespace {

using Pieces = std::vector<const wire::Piece*>;

constexpr std::size_t most_pieces = 600;
constexpr double pin_radius = 3.5;
constexpr double smallest_in_a_stack = 15;

// Smaller as the table fills, so that counters cover no more than an eighth of it.
double counter_size(const Frame& frame, std::size_t pieces) {
  const double each =
      frame.box().width * frame.box().height / static_cast<double>(8 * std::max<std::size_t>(pieces, 1));
  return std::clamp(std::sqrt(each), 18.0, 33.0);
}

}  // namespace

Muster::Muster(Pen& pen, const wire::View& view, const Frame& frame, Room& room) : view_(view), frame_(frame) {
  for (const auto& force : forces_of(view)) {
    for (const auto* piece : force.pieces) {
      if (piece->has_at() && frame.holds(from_wire(piece->at()))) pieces_.push_back(piece);
    }
  }
  std::ranges::stable_partition(pieces_, [](const wire::Piece* piece) { return !piece->has_last_seen(); });
  if (pieces_.size() > most_pieces) {
    unlabelled_ = static_cast<int>(pieces_.size() - most_pieces);
    pieces_.resize(most_pieces);
  }
  if (frame.is_table()) {
    spread_on_table(pen, room);
  } else {
    stack_in_cells(room);
  }
}

void Muster::stack_in_cells(Room& room) {
  std::map<Point, Pieces> stacks;
  for (const auto* piece : pieces_) stacks[from_wire(piece->at())].push_back(piece);
  for (const auto& [cell, stack] : stacks) {
    const Box inside = frame_.inside(cell);
    const int count = static_cast<int>(stack.size());
    const int most_across = std::max(1, static_cast<int>(inside.height / smallest_in_a_stack));
    const int across = std::min(most_across, static_cast<int>(std::ceil(std::sqrt(count))));
    const int places = std::min(count, across * across);
    const int rows = (places + across - 1) / across;
    const double size =
        std::min({inside.width / across, inside.height / rows, std::max(30.0, frame_.scale() * 0.56), 56.0});
    // A cell with room for one counter shows the top of its stack.
    const int shown = places < count && places > 1 ? places - 1 : places;
    unlabelled_ += count - shown;
    for (int i = 0; i < places; ++i) {
      const int row = i / across;
      const int in_row = std::min(across, places - row * across);
      const Spot offset{i % across - (in_row - 1) / 2.0, row - (rows - 1) / 2.0};
      const Box box{inside.middle + offset * size, size, size};
      room.take(box);
      if (i < shown) {
        counters_.push_back({stack[static_cast<std::size_t>(i)], box});
      } else {
        surpluses_.push_back({count - shown, box});
      }
    }
  }
}

std::vector<Spot> Muster::corners_of(const wire::Piece& piece) const {
  const auto half = [&](std::uint32_t mm) { return std::clamp(mm * frame_.scale(), 3.0, page_width / 2) / 2; };
  const Spot forward = heading(piece.facing() % 360) * half(piece.footprint().depth());
  const Spot right = heading(piece.facing() % 360 + 90) * half(piece.footprint().width());
  const Spot at = spot_of(piece);
  return {at + forward - right, at + forward + right, at - forward + right, at - forward - right};
}

Pieces Muster::lay_footprints(Pen& pen, Room& room) {
  Pieces too_small;
  std::vector<Box> covered;
  for (const auto* piece : pieces_) {
    if (!piece->has_footprint()) continue;
    const auto corners = corners_of(*piece);
    const Spot front = corners[1] - corners[0];
    const Spot flank = corners[3] - corners[0];
    const double narrow = std::min(length(front), length(flank));
    const Spot along = length(front) > length(flank) ? front : flank;

    // The label is upright however the piece is turned, so its box must fit between both pairs of edges.
    const double aspect = pen.width_of(piece->label(), {100, ink::dark, true}) / 100;
    const auto fitting = [&](Spot edge) {
      return (length(edge) - 3) * length(edge) / (aspect * std::abs(edge.x) + 0.75 * std::abs(edge.y) + 0.01);
    };
    const double size = std::min({fitting(front), fitting(flank), 22.0});
    const Box label{spot_of(*piece), aspect * size, size};
    if (size >= 14 && room.take_if_free(label)) {
      inscriptions_.push_back({piece, label});
    } else {
      too_small.push_back(piece);
    }

    const int discs = std::min(8, static_cast<int>(std::ceil(length(along) / narrow)));
    for (int i = 0; i < discs; ++i) {
      covered.push_back(Box::around(spot_of(*piece) + along * ((i + 0.5) / discs - 0.5), narrow * 0.6 + 2));
    }
  }
  for (const Box& disc : covered) room.take(disc);
  return too_small;
}

void Muster::spread_on_table(Pen& pen, Room& room) {
  Pieces aside = lay_footprints(pen, room);
  const double usual = counter_size(frame_, pieces_.size());
  const auto box_of = [&](const wire::Piece& piece) {
    const double size = piece.has_footprint() ? usual * 0.8 : usual;
    const double width = pen.width_of(piece.label(), {size * 0.58, ink::dark, true}) + size * 0.15;
    return Box{spot_of(piece), std::clamp(width, size, 2.5 * size), size, is_round(piece) ? size / 2 : 0};
  };

  // A counter stands on its own place only if it hides nobody else's.
  for (const auto* piece : pieces_) {
    if (piece->has_footprint()) continue;
    const Box box = box_of(*piece);
    const bool hides = std::ranges::any_of(pieces_, [&](const wire::Piece* other) {
      return other != piece && box.overlaps(Box::around(spot_of(*other), pin_radius));
    });
    if (!hides && room.take_if_free(box)) {
      counters_.push_back({piece, box});
    } else {
      aside.push_back(piece);
    }
  }

  for (const auto* piece : aside) room.take(Box::around(spot_of(*piece), pin_radius + 2));
  for (const auto* piece : aside) {
    // Away from the crowd, so that the lines to the pins seldom cross.
    Spot away = heading(piece->facing() % 360 + 180) * (piece->has_footprint() ? 1 : 0.001);
    for (const auto* other : pieces_) {
      const Spot step = spot_of(*piece) - spot_of(*other);
      if (const double gap = length(step); gap > 0 && gap < 3 * usual) away = away + step * (1 / (gap * gap));
    }
    const auto box = room.take_nearest(box_of(*piece), 360, std::atan2(away.x, -away.y) * 180 / std::numbers::pi);
    pins_.push_back({piece, box ? box->middle : spot_of(*piece)});
    if (box) {
      counters_.push_back({piece, *box});
    } else {
      ++unlabelled_;
    }
  }
}

void Muster::draw_pin(Pen& pen, Spot place, Spot counter, Ink colour) {
  pen.line(place, counter).stroke({colour, 1.6});
  pen.circle(place, pin_radius).paint(colour, {ink::dark, 1});
}

void Muster::draw(Pen& pen) const {
  for (auto piece = pieces_.rbegin(); frame_.is_table() && piece != pieces_.rend(); ++piece) {
    if ((*piece)->has_footprint()) draw_footprint(pen, view_, **piece, corners_of(**piece));
  }
  for (const auto& [piece, box] : inscriptions_) {
    pen.write(piece->label(), {box.height, label_ink(view_, *piece), true}, box.middle);
    if (may_act(view_, *piece)) draw_ready_pip(pen, corners_of(*piece)[2], 4.6);
  }
  for (const auto& [piece, counter] : pins_) draw_pin(pen, spot_of(*piece), counter, side_ink(view_, piece->side()));
  for (const auto& [piece, box] : counters_) draw_counter(pen, view_, *piece, box, !frame_.is_table());
  for (const auto& [count, box] : surpluses_) {
    const Type type{box.height * (count < 10 ? 0.55 : 0.32), ink::bright, true};
    pen.box(box).paint(ink::dark);
    pen.write("+" + std::to_string(count), type, box.middle);
  }
}

}  // namespace starshell::picture
