#include "picture/picture.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "common/text.hpp"
#include "common/view_words.hpp"
#include "picture/counters.hpp"
#include "picture/legend.hpp"

namespace starshell::picture {
namespace {

constexpr double title_height = 92;
constexpr double title_margin = 24;
constexpr std::size_t most_moves = 150;
constexpr int most_points_in_a_move = 40;

void draw_title(Pen& pen, const wire::View& view) {
  const Type large{32, ink::bright, true};
  const Type seat_type{23, view.seat().has_side() ? side_ink(view, view.seat().side()) : ink::bright, true};
  const Type small{23, ink::quiet};
  const double width = page_width - 2 * title_margin;
  pen.write_from(pen.cut_to(view.title(), large, width), large, {title_margin, 32});
  const double seat =
      pen.write_from(pen.cut_to(view.seat().name(), seat_type, width / 3), seat_type, {title_margin, 70});
  if (!view.has_status()) return;
  const std::string turn = view.status().has_result() ? "" : turn_text(view.status()) + " · ";
  pen.write_from(pen.cut_to("· " + turn + standing_text(view), small, width - seat - 8), small,
                 {title_margin + seat + 8, 70});
}

// The latest moves that still stand, each way once. Gives whether there were any.
bool draw_moves(Pen& pen, const wire::TurnReport& report, const Frame& frame) {
  const std::vector<wire::Update> updates(report.updates().begin(), report.updates().end());
  std::map<std::uint32_t, Ink> colours;
  for (const auto& update : updates) {
    for (const auto& piece : update.pieces()) colours[piece.id()] = side_ink(report.view(), piece.side());
  }
  for (const auto& piece : report.view().pieces()) colours[piece.id()] = side_ink(report.view(), piece.side());

  const auto undone = undone_among(updates);
  std::set<std::vector<Point>> drawn;
  for (std::size_t i = updates.size(); i-- > 0;) {
    for (const auto& event : updates[i].reports()) {
      const auto& points = event.track().points();
      if (undone[i] || points.size() < 2 || drawn.size() == most_moves) continue;
      std::vector<Point> places;
      std::vector<Spot> way;
      const int count = std::min(points.size(), most_points_in_a_move);
      for (int k = 0; k < count; ++k) {
        places.push_back(from_wire(points[static_cast<int>(std::int64_t{k} * (points.size() - 1) / (count - 1))]));
        way.push_back(frame.spot(places.back()));
      }
      if (!std::ranges::all_of(places, [&](Point place) { return frame.holds(place); })) continue;
      const auto colour = colours.find(event.track().piece());
      if (drawn.insert(places).second) draw_move(pen, way, colour == colours.end() ? ink::quiet : colour->second);
    }
  }
  return !drawn.empty();
}

// A table's counts are gathered into patches. Gives the highest count.
int draw_heat(Pen& pen, const Heat& heat, const Frame& frame) {
  const int patch = frame.is_table() ? std::max(1, static_cast<int>(24 / frame.scale())) : 1;
  Heat patches;
  int hottest = 0;
  for (const auto& [place, count] : heat) {
    if (count <= 0 || !frame.holds(place)) continue;
    hottest =
        std::max(hottest, patches[{place.x / patch * patch + patch / 2, place.y / patch * patch + patch / 2}] += count);
  }
  for (const auto& [place, count] : patches) {
    if (frame.is_table()) {
      pen.box({frame.spot(place), patch * frame.scale(), patch * frame.scale()});
    } else {
      pen.polygon(frame.corners(place));
    }
    pen.paint(heat_ink.faded(0.1 + 0.7 * count / hottest));
  }
  return hottest;
}

// Gives the page's height.
double draw_page(Pen& pen, const wire::TurnReport& report, const Heat& heat) {
  const auto& view = report.view();
  const Frame frame(view.board(), title_height);
  draw_title(pen, view);
  const double foot = frame.draw_coordinates(pen);

  Scenery scenery(view, frame);
  Extras extras;
  frame.draw_ground(pen);
  pen.box({frame.box().middle, frame.box().width + 4, frame.box().height + 4}).confine();
  scenery.draw(pen);
  extras.hottest = draw_heat(pen, heat, frame);
  frame.draw_grid(pen);
  extras.moves = draw_moves(pen, report, frame);
  pen.release();

  // A counter at the edge may hang over it, as far as the coordinates.
  Room room({frame.box().middle, frame.box().width + 12, frame.box().height + 20});
  const Muster muster(pen, view, frame, room);
  scenery.claim_room(room);
  scenery.write_names(pen, room);
  frame.name_cells(pen, room);
  muster.draw(pen);
  return std::ceil(draw_legend(pen, view, scenery, muster, extras, foot) + 12);
}

}  // namespace

std::string draw(const wire::TurnReport& report, Format format, const Heat& heat) {
  const double height = [&] {
    Pen measuring;
    return draw_page(measuring, report, heat);
  }();
  // Small cells and crowds have small labels, which must bear zooming in on.
  const Frame frame(report.view().board(), 0);
  const bool fine = frame.is_table() ? report.view().pieces_size() > 100 : frame.scale() < 50;
  Pen pen(height, format == Format::svg ? 0 : fine ? 2 : 1.4);
  draw_page(pen, report, heat);
  return pen.finish();
}

std::vector<Lettering> lettering_of(const wire::TurnReport& report) {
  Pen pen;
  draw_page(pen, report, {});
  return pen.written();
}

}  // namespace starshell::picture
