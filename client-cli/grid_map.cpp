// The map of a board of squares or hexes.
#include <algorithm>
#include <array>
#include <map>

#include "client/canvas.hpp"
#include "client/map.hpp"
#include "client/symbols.hpp"
#include "common/text.hpp"

namespace starshell::cli {
namespace {

using Feature = wire::Feature;

constexpr int margin = 3;  // for the row numbers
constexpr int most_cells_across = 700;
constexpr Style rule_style{.ink = 242, .paper = night_paper};

// How large a cell is drawn. Neighbours share their edges.
struct Size {
  int across;  // from one cell to the next
  int body;    // rows between a cell's upright edges
  int cap;     // rows of its top edge
  // A hex's upper left edge, from the top row down; its other slopes are mirror images.
  std::array<std::string_view, 3> slope;

  int down() const { return body + cap; }
};

// Smallest first.
constexpr std::array square_sizes = {Size{4, 1, 1}, Size{6, 1, 1},  Size{6, 2, 1},  Size{7, 2, 1},  Size{8, 3, 1},
                                     Size{9, 3, 1}, Size{11, 4, 1}, Size{13, 5, 1}, Size{15, 6, 1}, Size{19, 8, 1}};
constexpr std::array hex_sizes = {Size{4, 1, 1, {"/"}},
                                  Size{6, 1, 1, {".'"}},
                                  Size{6, 2, 1, {".'"}},
                                  Size{8, 2, 1, {".-'"}},
                                  Size{8, 2, 2, {"  /", "/"}},
                                  Size{10, 2, 2, {"  .'", ".'"}},
                                  Size{10, 3, 2, {"  .'", ".'"}},
                                  Size{14, 3, 2, {"   .-'", ".-'"}},
                                  Size{14, 4, 2, {"   .-'", ".-'"}},
                                  Size{20, 5, 3, {"      .-'", "   .-'", ".-'"}}};

char flipped_sideways(char stroke) { return stroke == '/' ? '\\' : stroke == '\'' ? '`' : stroke; }

Point cells_of(const wire::Board& board) {
  return {static_cast<int>(std::min<std::uint32_t>(board.width(), most_cells_across)),
          static_cast<int>(std::min<std::uint32_t>(board.height(), most_cells_across))};
}

// Which cells are shown, and where.
struct Frame {
  bool hexes;
  Size size;
  Point first;
  Point count;

  Frame(const wire::Board& board, const Framing& framing) : hexes(board.kind() == wire::Board::HEXES), size{} {
    const auto& sizes = hexes ? hex_sizes : square_sizes;
    const Point cells = cells_of(board);
    const auto fitting = [&](const Size& candidate) {
      size = candidate;
      const Point edges = room_for({0, 0});
      return Point{std::clamp((framing.columns - edges.x) / size.across, 1, cells.x),
                   std::clamp((framing.rows - edges.y) / size.down(), 1, cells.y)};
    };
    std::size_t chosen = 0;
    for (std::size_t i = 0; i < sizes.size(); ++i) {
      if (fitting(sizes.at(i)) == cells) chosen = i;
    }
    chosen = std::min(chosen + 2 * static_cast<std::size_t>(framing.zoom), sizes.size() - 1);
    count = fitting(sizes.at(chosen));
    const Point centre = framing.centre.value_or(Point{cells.x / 2, cells.y / 2});
    first = {std::clamp(centre.x - count.x / 2, 0, cells.x - count.x),
             std::clamp(centre.y - count.y / 2, 0, cells.y - count.y)};
  }

  // Hexes have letters below as well as above, since their rows do not line up.
  Point room_for(Point cells) const {
    return {margin + cells.x * size.across + 1 + (hexes ? size.across / 2 : 0),
            1 + cells.y * size.down() + size.cap + (hexes ? 1 : 0)};
  }

  bool shows(Point cell) const {
    return cell.x >= first.x && cell.y >= first.y && cell.x < first.x + count.x && cell.y < first.y + count.y;
  }

  // The top of the cell's left edge.
  Point corner_of(Point cell) const {
    const int shift = hexes && cell.y % 2 == 1 ? size.across / 2 : 0;
    return {margin + (cell.x - first.x) * size.across + shift, 1 + size.cap + (cell.y - first.y) * size.down()};
  }
};

struct Token {
  std::string text;
  Style style;
};

struct Contents {
  std::vector<Symbol> areas;
  std::vector<Token> marks;
  std::vector<const wire::Piece*> pieces;
};

class GridMap {
 public:
  GridMap(const wire::View& view, const Framing& framing)
      : view_(view),
        frame_(view.board(), framing),
        canvas_(frame_.room_for(frame_.count).x, frame_.room_for(frame_.count).y) {
    for (const auto* feature : features_of(view)) gather(*feature);
    for (const auto& piece : view.pieces()) {
      if (!piece.has_at() || !frame_.shows(from_wire(piece.at()))) continue;
      contents_[from_wire(piece.at())].pieces.push_back(&piece);
      legend_.add(view, piece);
    }
    for (const auto& track : framing.tracks) gather(track);
    for (int y = 0; y < frame_.count.y; ++y) {
      for (int x = 0; x < frame_.count.x; ++x) draw(frame_.first + Point{x, y});
    }
    write_names();
    if (frame_.count != cells_of(view.board())) legend_.note("part of the board: \"map CELL\" moves it");
  }

  Map finish() const { return {canvas_.lines(), legend_.items()}; }

 private:
  void gather(const Feature& feature) {
    std::vector<Point> cells;
    for (const auto& point : feature.points()) cells.push_back(from_wire(point));
    if (cells.empty()) cells.push_back(from_wire(feature.at()));
    const Symbol symbol = symbol_of(feature.look());
    for (const Point cell : cells) {
      if (!frame_.shows(cell)) continue;
      if (symbol.paper >= 0) {
        contents_[cell].areas.push_back(symbol);
      } else {
        contents_[cell].marks.push_back({std::string(symbol.sign), {.ink = symbol.ink, .bold = true}});
      }
      legend_.add(symbol, kind_of(feature));
    }
  }

  void gather(const wire::Track& track) {
    for (const auto& point : track.points()) {
      if (!frame_.shows(from_wire(point))) continue;
      Contents& contents = contents_[from_wire(point)];
      if (!contents.pieces.empty() || !contents.marks.empty()) continue;
      contents.marks.push_back({std::string(track_symbol.sign), {.ink = track_symbol.ink}});
      legend_.add(track_symbol, "moved");
    }
  }

  void draw(Point cell) {
    const Contents& contents = contents_[cell];
    const Point corner = frame_.corner_of(cell);
    const Size& size = frame_.size;
    for (int row = 0; row < size.body; ++row) {
      shade(corner + Point{1, row}, size.across - 1, contents);
      for (const int x : {0, size.across}) canvas_.write(corner + Point{x, row}, "│", rule_style);
    }
    if (frame_.hexes) {
      draw_slopes(corner, contents);
    } else {
      draw_box(cell, corner);
    }
    const bool bare = contents.pieces.empty() && contents.marks.empty();
    if (size.body >= 3 && bare)
      canvas_.write(corner + Point{1, 0}, cell_name(cell), {.ink = contents.areas.empty() ? 239 : 250});
    write_tokens(corner + Point{1, 0}, contents);
  }

  // Areas that share a cell take turns.
  void shade(Point first, int columns, const Contents& contents) {
    const auto& areas = contents.areas;
    for (Point place = first; place.x < first.x + columns; ++place.x) {
      if (areas.empty()) {
        canvas_.write(place, " ", rule_style);
        continue;
      }
      const auto turn = static_cast<std::size_t>(place.x) + static_cast<std::size_t>(place.y);
      const Symbol& area = areas[turn % areas.size()];
      const bool gap = areas.size() == 1 && area.sparse && turn % 2 == 1;
      canvas_.write(place, gap ? " " : area.sign, {.ink = area.ink, .paper = areas.back().paper});
    }
  }

  void draw_box(Point cell, Point corner) {
    static constexpr std::array<std::array<std::string_view, 3>, 3> joints = {
        {{"┌", "┬", "┐"}, {"├", "┼", "┤"}, {"└", "┴", "┘"}}};
    const auto part = [](int edge, int last) { return edge == 0 ? 0U : edge == last ? 2U : 1U; };
    const Point shown = cell - frame_.first;
    for (const int y : {0, 1}) {
      const Point left = corner + Point{0, y * frame_.size.down() - 1};
      for (int x = 1; x < frame_.size.across; ++x) canvas_.write(left + Point{x, 0}, "─", rule_style);
      for (const int x : {0, 1}) {
        canvas_.write(left + Point{x * frame_.size.across, 0},
                      joints.at(part(shown.y + y, frame_.count.y)).at(part(shown.x + x, frame_.count.x)), rule_style);
      }
    }
  }

  void draw_slopes(Point corner, const Contents& contents) {
    const Size& size = frame_.size;
    const int half = size.across / 2;
    for (int row = 0; row < size.cap; ++row) {
      const auto slope = size.slope.at(static_cast<std::size_t>(row));
      const int above = row - size.cap;
      const int below = size.body + row;
      const int reach = static_cast<int>(slope.size());
      for (const int y : {above, size.body - 1 - above}) {
        shade(corner + Point{reach + 1, y}, size.across - 1 - 2 * reach, contents);
      }
      for (int x = 1; x <= reach; ++x) {
        const char rising = slope[static_cast<std::size_t>(x - 1)];
        if (rising == ' ') continue;
        const char falling = flipped_sideways(rising);
        // The lower edges are the upper edges of the hexes below.
        canvas_.write(corner + Point{x, above}, {&rising, 1}, rule_style);
        canvas_.write(corner + Point{size.across - x, above}, {&falling, 1}, rule_style);
        canvas_.write(corner + Point{half + x, below}, {&rising, 1}, rule_style);
        canvas_.write(corner + Point{half - x, below}, {&falling, 1}, rule_style);
      }
    }
    for (const int x : {0, size.across}) {
      for (const int y : {-1, size.body}) canvas_.write(corner + Point{x, y}, " ", rule_style);
    }
  }

  enum class Detail { labels, first_label, no_marks, counts, signs };

  // Pieces with the same sign are gathered into one token when there is no room for each label.
  std::vector<Token> tokens_for(const Contents& contents, Detail detail) const {
    std::vector<std::pair<std::string, std::vector<const wire::Piece*>>> stacks;
    for (const auto* piece : contents.pieces) {
      const std::string sign(sign_of(view_, *piece));
      auto stack = std::ranges::find_if(stacks, [&](const auto& entry) { return entry.first == sign; });
      if (stack == stacks.end() || detail == Detail::labels) stack = stacks.insert(stacks.end(), {sign, {}});
      stack->second.push_back(piece);
    }
    std::vector<Token> tokens;
    for (const auto& [sign, pieces] : stacks) {
      std::string text = sign;
      if (detail <= Detail::no_marks) text += printable(pieces.front()->label());
      if (detail <= Detail::counts && pieces.size() > 1) text += fmt::format("+{}", pieces.size() - 1);
      const auto ready = std::ranges::find_if(pieces, &wire::Piece::ready);
      tokens.push_back({text, map_style(view_, ready == pieces.end() ? *pieces.front() : **ready)});
    }
    if (detail < Detail::no_marks || stacks.empty())
      tokens.insert(tokens.end(), contents.marks.begin(), contents.marks.end());
    return tokens;
  }

  // Every token but a lone sign needs its sign to part it from the one before, so gaps are a luxury.
  void write_tokens(Point inside, const Contents& contents) {
    const int columns = frame_.size.across - 1;
    for (const Detail detail : {Detail::labels, Detail::first_label, Detail::no_marks, Detail::counts, Detail::signs}) {
      Page rows(1);
      for (const auto& token : tokens_for(contents, detail)) {
        const int width = display_width(token.text);
        if (rows.back().width() > 0 && rows.back().width() + width > columns) rows.emplace_back();
        rows.back().add(token.text, token.style);
      }
      const bool fits = std::ssize(rows) <= frame_.size.body &&
                        std::ranges::all_of(rows, [&](const Line& row) { return row.width() <= columns; });
      if (!fits && detail != Detail::signs) continue;
      if (detail != Detail::labels) legend_.note("\"look CELL\" shows more");
      rows.resize(std::min(rows.size(), static_cast<std::size_t>(frame_.size.body)));
      int y = (frame_.size.body - static_cast<int>(rows.size())) / 2;
      for (const auto& row : rows) {
        int x = (columns - row.width()) / 2;
        for (const auto& span : row.spans()) {
          canvas_.write(inside + Point{x, y}, span.text, span.style);
          x += display_width(span.text);
        }
        ++y;
      }
      return;
    }
  }

  void write_names() {
    const Point last = frame_.first + frame_.count - Point{1, 1};
    for (int x = frame_.first.x; x <= last.x; ++x) {
      std::string letters = cell_name({x, 0});
      letters.pop_back();
      canvas_.write({frame_.corner_of({x, frame_.first.y}).x + frame_.size.across / 2, 0}, letters, style::strong);
      if (!frame_.hexes) continue;
      canvas_.write({frame_.corner_of({x, last.y}).x + frame_.size.across / 2, canvas_.rows() - 1}, letters,
                    style::strong);
    }
    for (int y = frame_.first.y; y <= last.y; ++y) {
      canvas_.write({0, frame_.corner_of({0, y}).y + (frame_.size.body - 1) / 2}, fmt::format("{:2}", y + 1),
                    style::strong);
    }
  }

  const wire::View& view_;
  Frame frame_;
  Canvas canvas_;
  Legend legend_;
  std::map<Point, Contents> contents_;
};

}  // namespace

Map draw_grid(const wire::View& view, const Framing& framing) { return GridMap(view, framing).finish(); }

int fewest_rows(const wire::Board& board) {
  if (board.kind() == wire::Board::TABLE) return 2;
  return 2 * cells_of(board).y + (board.kind() == wire::Board::HEXES ? 3 : 2);
}

}  // namespace starshell::cli
