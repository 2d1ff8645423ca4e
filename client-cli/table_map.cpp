// The map of an open table.
#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numbers>
#include <numeric>
#include <set>

#include "client/canvas.hpp"
#include "client/labels.hpp"
#include "client/map.hpp"
#include "client/symbols.hpp"
#include "common/text.hpp"

namespace starshell::cli {
namespace {

using Feature = wire::Feature;

constexpr int margin = 4;  // for the distances down the left edge
constexpr double zoom_step = 1.6;
constexpr int longest_label = 8;

// Which part of the table each character covers. A character is twice as tall as it is wide.
struct Frame {
  int columns = 1;
  int rows = 1;
  double mm = 1;  // to a column
  double left = 0;
  double top = 0;
  Point size;
  Unit unit;

  Frame(const wire::Board& board, const Framing& framing)
      : size{static_cast<int>(std::min<std::uint32_t>(board.width(), max_coordinate)),
             static_cast<int>(std::min<std::uint32_t>(board.height(), max_coordinate))},
        unit(unit_of(board)) {
    const int most_columns = std::max(1, framing.columns - margin);
    const int most_rows = std::max(1, framing.rows - 1);
    mm = std::max(1.0 * size.x / most_columns, 0.5 * size.y / most_rows) / std::pow(zoom_step, framing.zoom);
    mm = std::max(mm, 1.0);
    const auto count = [](double exact) { return static_cast<int>(std::ceil(exact - 1e-6)); };
    columns = std::min(most_columns, count(size.x / mm));
    rows = std::min(most_rows, count(size.y / mm / 2));
    const Point centre = framing.centre.value_or(Point{size.x / 2, size.y / 2});
    if (framing.zoom == 0) return;
    left = std::clamp(centre.x - columns * mm / 2, 0.0, std::max(0.0, size.x - columns * mm));
    top = std::clamp(centre.y - rows * mm, 0.0, std::max(0.0, size.y - rows * mm * 2));
  }

  // What is on or beyond the table's edge is drawn just inside it.
  Point place_of(Point point) const {
    const double x = std::clamp<double>(point.x, 0, size.x - 0.5);
    const double y = std::clamp<double>(point.y, 0, size.y - 0.5);
    return {static_cast<int>(std::floor((x - left) / mm)), static_cast<int>(std::floor((y - top) / mm / 2))};
  }

  Point middle_of(Point place) const {
    return {static_cast<int>(left + (place.x + 0.5) * mm), static_cast<int>(top + (place.y + 0.5) * mm * 2)};
  }

  // Millimetres between the numbers on the edges.
  int tick() const {
    for (const int step : {1, 2, 5, 10, 20, 50, 100, 200, 500}) {
      if (step * millimetres_in(unit) >= mm * 5.5) return step * millimetres_in(unit);
    }
    return max_coordinate / 5;
  }
};

bool is_inside(Point point, const std::vector<Point>& polygon) {
  bool inside = false;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const Point a = polygon[i];
    const Point b = polygon[(i + 1) % polygon.size()];
    if ((a.y > point.y) == (b.y > point.y)) continue;
    if (point.x < a.x + (1.0 * b.x - a.x) * (1.0 * point.y - a.y) / (1.0 * b.y - a.y)) inside = !inside;
  }
  return inside;
}

bool cross(Point a, Point b, Point c, Point d) {
  const auto turn = [](Point from, Point to, Point point) {
    return (1.0 * to.x - from.x) * (1.0 * point.y - from.y) - (1.0 * to.y - from.y) * (1.0 * point.x - from.x);
  };
  return turn(a, b, c) * turn(a, b, d) <= 0 && turn(c, d, a) * turn(c, d, b) < 0;
}

Point midway(Point a, Point b) { return {std::midpoint(a.x, b.x), std::midpoint(a.y, b.y)}; }

// A feature's line or edge. That of an area ends where it began.
std::vector<Point> outline_of(const Feature& feature) {
  std::vector<Point> points;
  if (feature.shape() == Feature::CIRCLE) {
    constexpr int corners = 48;
    const double radius = std::min<std::uint32_t>(feature.radius(), max_coordinate);
    for (int i = 0; i < corners; ++i) {
      const double angle = 2 * std::numbers::pi * i / corners;
      points.push_back(from_wire(feature.at()) +
                       Point{static_cast<int>(radius * std::cos(angle)), static_cast<int>(radius * std::sin(angle))});
    }
  } else {
    for (const auto& point : feature.points()) points.push_back(from_wire(point));
  }
  if (points.empty()) points.push_back(from_wire(feature.at()));
  if (feature.shape() == Feature::CIRCLE || feature.shape() == Feature::POLYGON) points.push_back(points.front());
  return points;
}

std::string_view arrow_of(const wire::Piece& piece) {
  static constexpr std::array<std::string_view, 8> arrows = {"↑", "↗", "→", "↘", "↓", "↙", "←", "↖"};
  return piece.has_facing() && !piece.has_last_seen() ? arrows.at((piece.facing() % 360 + 22) / 45 % 8) : "";
}

// A point of a piece's footprint, each measure running from -1 to 1.
Point in_footprint(const wire::Piece& piece, double right, double ahead) {
  const double angle = piece.facing() % 360 * std::numbers::pi / 180;
  const double x = right * std::min<std::uint32_t>(piece.footprint().width(), max_coordinate) / 2;
  const double y = ahead * std::min<std::uint32_t>(piece.footprint().depth(), max_coordinate) / 2;
  return from_wire(piece.at()) + Point{static_cast<int>(std::lround(x * std::cos(angle) + y * std::sin(angle))),
                                       static_cast<int>(std::lround(x * std::sin(angle) - y * std::cos(angle)))};
}

class TableMap {
 public:
  TableMap(const wire::View& view, const Framing& framing)
      : view_(view),
        frame_(view.board(), framing),
        canvas_(frame_.columns, frame_.rows, {.paper = night_paper}),
        labels_({frame_.columns, frame_.rows}) {
    const auto features = features_of(view);
    for (const auto* feature : features) draw(*feature);
    for (const auto* feature : features) draw_middle(*feature);
    for (const auto& track : framing.tracks) draw(track);
    draw_ticks();
    draw_pieces();
    for (const auto* feature : features) write_name(*feature);
  }

  Map finish() const {
    Canvas across(frame_.columns + margin, 1);
    Canvas down(margin, frame_.rows + 1);
    for (int mm = 0; mm <= std::max(frame_.size.x, frame_.size.y); mm += frame_.tick()) {
      const Point place = frame_.place_of({mm, mm});
      const std::string number = std::to_string(mm / millimetres_in(frame_.unit));
      const int width = display_width(number);
      if (mm <= frame_.size.x && place.x >= 0 && place.x < frame_.columns) {
        across.write({margin + std::min(place.x - (width - 1) / 2, frame_.columns - width), 0}, number, style::faint);
      }
      if (mm <= frame_.size.y && place.y >= 0) {
        down.write({std::max(0, margin - 1 - width), place.y + 1}, number, style::faint);
      }
    }
    across.write({0, 0}, std::string(symbol_of(frame_.unit)), style::faint);
    Page picture = down.lines();
    picture.front() = across.lines().front();
    const Page ground = canvas_.lines();
    for (std::size_t row = 0; row < ground.size(); ++row) picture[row + 1].add(ground[row]);
    return {picture, legend_.items()};
  }

 private:
  // The places along a line, each sharing an edge with the one before.
  std::vector<Point> places_along(const std::vector<Point>& points) const {
    std::vector<Point> places{frame_.place_of(points.front())};
    for (const Point point : points) {
      const Point whole = frame_.place_of(point) - places.back();
      const std::int64_t columns = std::abs(whole.x);
      const std::int64_t rows = std::abs(whole.y);
      for (std::int64_t x = 0, y = 0; x < columns || y < rows;) {
        const bool sideways = (2 * x + 1) * rows < (2 * y + 1) * columns;
        ++(sideways ? x : y);
        places.push_back(places.back() + (sideways ? Point{whole.x < 0 ? -1 : 1, 0} : Point{0, whole.y < 0 ? -1 : 1}));
      }
    }
    return places;
  }

  // The same, cutting corners.
  std::vector<Point> thin_places_along(const std::vector<Point>& points) const {
    std::vector<Point> thin;
    for (const Point place : places_along(points)) {
      if (thin.size() > 1 && distance_squared(thin[thin.size() - 2], place) == 2) thin.pop_back();
      thin.push_back(place);
    }
    return thin;
  }

  bool mark(Point place, const Symbol& symbol, Labels::Worth worth) {
    if (!canvas_.holds(place)) return false;
    canvas_.write(place, symbol.sign, {.ink = symbol.ink, .paper = symbol.paper});
    labels_.value(place, worth);
    return true;
  }

  bool mark_all(const std::vector<Point>& places, const Symbol& symbol, Labels::Worth worth) {
    bool shown = false;
    for (const Point place : places) shown |= mark(place, symbol, worth);
    return shown;
  }

  void draw(const Feature& feature) {
    const auto outline = outline_of(feature);
    const Symbol symbol = symbol_of(feature.look());
    const bool area = feature.shape() == Feature::CIRCLE || feature.shape() == Feature::POLYGON;
    const bool shut = feature.look() == Feature::DOOR || feature.look() == Feature::WINDOW;
    const bool opening = shut || feature.look() == Feature::OPEN_DOOR;
    if (shut || feature.look() == Feature::WALL) {
      for (std::size_t i = 1; i < outline.size(); ++i) walls_.emplace_back(outline[i - 1], outline[i]);
    }
    if (opening) draw_wall(places_along(outline));
    if (feature.look() == Feature::WALL) {
      if (draw_wall(places_along(outline))) legend_.add(symbol, kind_of(feature));
    } else if (area && symbol.paper >= 0) {
      if (fill(outline, symbol)) legend_.add(symbol, feature.look() == Feature::LIGHT ? "lit" : kind_of(feature));
    } else if (area && feature.look() != Feature::HEDGE) {
      const Symbol ring{"◦", symbol.ink};
      const bool large = feature.shape() == Feature::POLYGON || feature.radius() > frame_.mm * 4;
      if (large && mark_all(thin_places_along(outline), ring, Labels::ground))
        legend_.add(ring, kind_of(feature) + "'s edge");
    } else {
      auto places = thin_places_along(outline);
      // Its ends belong to the wall that it is set in.
      if (opening && places.size() > 2) places = {places.begin() + 1, places.end() - 1};
      if (opening && places.size() == 2) places = {frame_.place_of(midway(outline.front(), outline.back()))};
      const auto worth = opening || outline.size() == 1 ? Labels::landmark : Labels::line;
      if (mark_all(places, symbol, worth)) legend_.add(symbol, kind_of(feature));
    }
  }

  // Drawn after every line, so that a wall does not hide it.
  void draw_middle(const Feature& feature) {
    const bool light = feature.look() == Feature::LIGHT;
    const Symbol symbol = light ? flame_symbol : symbol_of(feature.look());
    const bool has_middle = light || (symbol.paper < 0 && feature.shape() != Feature::LINE &&
                                      feature.look() != Feature::WALL && feature.look() != Feature::HEDGE);
    if (has_middle && feature.has_at() && mark(frame_.place_of(from_wire(feature.at())), symbol, Labels::landmark)) {
      legend_.add(symbol, kind_of(feature));
    }
  }

  // The places whose middles lie in the polygon.
  std::vector<Point> places_in(const std::vector<Point>& polygon) const {
    const auto [west, east] = std::ranges::minmax(polygon, {}, &Point::x);
    const auto [north, south] = std::ranges::minmax(polygon, {}, &Point::y);
    const Point first = frame_.place_of({west.x, north.y});
    const Point last = frame_.place_of({east.x, south.y});
    std::vector<Point> places;
    for (int y = std::max(0, first.y); y <= std::min(frame_.rows - 1, last.y); ++y) {
      for (int x = std::max(0, first.x); x <= std::min(frame_.columns - 1, last.x); ++x) {
        if (is_inside(frame_.middle_of({x, y}), polygon)) places.push_back({x, y});
      }
    }
    return places;
  }

  bool fill(const std::vector<Point>& polygon, const Symbol& symbol) {
    const auto places = places_in(polygon);
    // A stream may be thinner than a character.
    if (places.empty()) return mark_all(thin_places_along(polygon), symbol, Labels::ground);
    for (const Point place : places) {
      // Every other place keeps the sign of what lies underneath, so that a lit wood shows as both.
      const std::string beneath = canvas_.at(place).sign;
      const bool even = (place.x + place.y) % 2 == 0;
      const bool blank = beneath == " ";
      const bool own_sign =
          places.size() == 1 || (blank && covered_.contains(place)) || (blank ? even || !symbol.sparse : !even);
      canvas_.write(place, own_sign ? symbol.sign : beneath, symbol.style());
      covered_.insert(place);
    }
    return true;
  }

  bool draw_wall(const std::vector<Point>& places) {
    // By the neighbours that it joins: 1 left, 2 right, 4 above, 8 below.
    static constexpr std::array<std::string_view, 16> signs = {"┼", "─", "─", "─", "│", "┘", "└", "┴",
                                                               "│", "┐", "┌", "┬", "│", "┤", "├", "┼"};
    const auto towards = [](Point step) { return step.x < 0 ? 1U : step.x > 0 ? 2U : step.y < 0 ? 4U : 8U; };
    for (std::size_t i = 1; i < places.size(); ++i) {
      joints_[places[i - 1]] |= towards(places[i] - places[i - 1]);
      joints_[places[i]] |= towards(places[i - 1] - places[i]);
    }
    bool shown = false;
    for (const Point place : places) {
      shown |= mark(place, {signs.at(joints_[place]), symbol_of(Feature::WALL).ink}, Labels::line);
    }
    return shown;
  }

  void draw(const wire::Track& track) {
    std::vector<Point> points;
    for (const auto& point : track.points()) points.push_back(from_wire(point));
    if (points.size() < 2) return;
    for (const Point place : thin_places_along(points)) {
      if (labels_.worth_at(place) == Labels::ground && mark(place, track_symbol, Labels::ground))
        legend_.add(track_symbol, "moved");
    }
  }

  void draw_ticks() {
    for (int y = 0; y <= frame_.size.y; y += frame_.tick()) {
      for (int x = 0; x <= frame_.size.x; x += frame_.tick()) {
        const Point place = frame_.place_of({x, y});
        if (canvas_.holds(place) && canvas_.at(place).sign == " ") canvas_.write(place, "·", {.ink = 242});
      }
    }
  }

  bool is_walled_off(Point from, Point place) const {
    const Point to = frame_.middle_of(place);
    return std::ranges::any_of(walls_, [&](const auto& wall) { return cross(from, to, wall.first, wall.second); });
  }

  // A piece that shares a character with a wall is shown beside it, on the side where it stands.
  Point home_of(Point at) const {
    const Point place = frame_.place_of(at);
    if (!joints_.contains(place)) return place;
    std::optional<Point> best;
    const auto away = [&](Point other) { return distance_squared(at, frame_.middle_of(other)); };
    for (const int y : {-1, 0, 1}) {
      for (const int x : {-1, 0, 1}) {
        const Point other = place + Point{x, y};
        if (!canvas_.holds(other) || joints_.contains(other) || is_walled_off(at, other)) continue;
        if (!best || away(other) < away(*best)) best = other;
      }
    }
    return best.value_or(place);
  }

  // Filled with arrows that point the way it faces. It may be thinner than a character, so its long axis is drawn too.
  void draw_footprint(const wire::Piece& piece) {
    auto places = places_in({in_footprint(piece, -1, 1), in_footprint(piece, 1, 1), in_footprint(piece, 1, -1),
                             in_footprint(piece, -1, -1)});
    const double width = piece.footprint().width();
    const double depth = piece.footprint().depth();
    // Short of its ends by half a character, so that it does not reach into a neighbour.
    const double right = width >= depth ? std::max(0.0, 1 - frame_.mm / std::max(width, 1.0)) : 0;
    const double ahead = width >= depth ? 0 : std::max(0.0, 1 - frame_.mm / depth);
    std::ranges::copy(thin_places_along({in_footprint(piece, -right, -ahead), in_footprint(piece, right, ahead)}),
                      std::back_inserter(places));
    const Symbol symbol = footprint_symbol(view_, piece, piece.has_facing() ? arrow_of(piece) : "#");
    mark_all(places, symbol, Labels::ground);
  }

  void draw_pieces() {
    for (const auto& piece : view_.pieces()) {
      if (piece.has_at() && piece.has_footprint() && !piece.has_last_seen()) draw_footprint(piece);
    }
    std::vector<std::pair<Point, const wire::Piece*>> pieces;
    for (const auto& piece : view_.pieces()) {
      if (!piece.has_at() || !canvas_.holds(frame_.place_of(from_wire(piece.at())))) continue;
      pieces.emplace_back(home_of(from_wire(piece.at())), &piece);
      labels_.reserve(pieces.back().first);
    }
    std::ranges::sort(pieces, {}, [](const auto& entry) {
      return std::tuple(entry.second->has_last_seen(), entry.first, entry.second->id());
    });
    int left_out = 0;
    for (const auto& [home, piece] : pieces) {
      const std::string label = Line(piece->label()).cut_to(longest_label).text();
      const std::string arrow(arrow_of(*piece));
      const Point at = from_wire(piece->at());
      const auto berth =
          labels_.take_berth(home, display_width(label + arrow), [&](Point place) { return is_walled_off(at, place); });
      if (!berth) {
        ++left_out;
        continue;
      }
      const std::string sign(sign_of(view_, *piece));
      canvas_.write(
          berth->first,
          berth->label_first ? fmt::format("{}{}{}", arrow, label, sign) : fmt::format("{}{}{}", sign, label, arrow),
          map_style(view_, *piece));
      legend_.add(view_, *piece);
      if (!arrow.empty()) legend_.add({"↑", 250}, "facing");
    }
    if (left_out > 0) legend_.note(fmt::format("no room for {}: zoom in", count_of(left_out, "piece")));
  }

  void write_name(const Feature& feature) {
    const Point middle = frame_.place_of(from_wire(feature.at()));
    const int width = Line(feature.name()).width();
    // Doors and windows are many, and their names would be taken for those of rooms.
    if (width == 0 || !feature.has_at() || feature.shape() == Feature::LINE) return;
    if (!canvas_.holds(middle) || width * 6 > frame_.columns) return;
    for (const int y : {1, -1, 2, -2}) {
      const Point first = middle + Point{-width / 2, y};
      if (is_walled_off(from_wire(feature.at()), middle + Point{0, y})) continue;
      if (labels_.take_spare_room(first, width)) return canvas_.write(first, feature.name(), {.ink = 250});
    }
  }

  const wire::View& view_;
  Frame frame_;
  Canvas canvas_;
  Labels labels_;
  Legend legend_;
  std::vector<std::pair<Point, Point>> walls_;
  std::map<Point, unsigned> joints_;  // of the places that walls take
  std::set<Point> covered_;           // by an area
};

}  // namespace

Map draw_table(const wire::View& view, const Framing& framing) { return TableMap(view, framing).finish(); }

}  // namespace starshell::cli
