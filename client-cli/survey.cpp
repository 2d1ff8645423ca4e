#include "client/survey.hpp"

#include <algorithm>
#include <cstdlib>

#include "client/pages.hpp"
#include "client/symbols.hpp"
#include "common/text.hpp"

namespace starshell::cli {
namespace {

constexpr std::size_t most_neighbours = 4;

Found found_piece(const wire::Piece& piece) {
  return {piece.label(), piece.has_at() ? std::optional(from_wire(piece.at())) : std::nullopt, &piece, nullptr};
}

OrRefusal<Found> found_point(const wire::Board& board, Point point) {
  const bool table = board.kind() == wire::Board::TABLE;
  const Point last =
      Point{static_cast<int>(board.width()), static_cast<int>(board.height())} - (table ? Point{} : Point{1, 1});
  if (point.x < 0 || point.y < 0 || point.x > last.x || point.y > last.y) {
    return refuse("{} is off the board, which runs from {} to {}.", place_name(board, point), place_name(board, {}),
                  place_name(board, last));
  }
  return Found{place_name(board, point), point};
}

// Everything that has a name, with that name.
std::vector<std::pair<std::string, Found>> named_things(const wire::View& view) {
  std::vector<std::pair<std::string, Found>> things;
  for (const auto* feature : features_of(view)) {
    if (feature->name().empty()) continue;
    things.emplace_back(feature->name(), Found{feature->name(), from_wire(feature->at()), nullptr, feature});
  }
  for (const auto& piece : view.pieces()) {
    if (!piece.name().empty()) things.emplace_back(piece.name(), found_piece(piece));
  }
  return things;
}

std::string range_text(const wire::Board& board, Point a, Point b) {
  const int range = range_between(board, a, b);
  if (board.kind() == wire::Board::TABLE) return to_text(Length{range}, unit_of(board));
  if (board.kind() == wire::Board::SQUARES) return count_of(range, "square");
  return fmt::format("{} {}", range, range == 1 ? "hex" : "hexes");
}

std::string with_place(const wire::Board& board, const Found& found) {
  const std::string place = place_name(board, *found.at);
  return found.name == place ? place : fmt::format("{} ({})", found.name, place);
}

Page piece_lines(const wire::View& view, const wire::Offers& offers, const wire::Piece& piece) {
  Line title = token_of(view, piece).add(piece.name().empty() ? "" : " " + piece.name(), style::strong);
  title.add(", " + side_name(view, piece.side())).add(piece.group().empty() ? "" : ", " + piece.group());
  title.add(piece.has_at() ? ", at " + place_name(view.board(), from_wire(piece.at())) : ", off the board");
  Page page{title};
  if (const Line details = particulars(piece); details.width() > 0) page.push_back(Line("  ").add(details));
  const bool own = is_own(view, piece.side());
  std::vector<std::string> verbs;
  for (const auto& offer : offers.offers()) {
    const auto& labels = own ? offer.pieces() : offer.targets();
    if (std::ranges::find(labels, piece.label()) != labels.end()) verbs.push_back(offer.verb());
  }
  if (!verbs.empty()) page.push_back(Line(own ? "  may " : "  you may ", style::faint).add(listing(verbs, "or")));
  return page;
}

Line feature_line(const wire::View& view, const wire::Feature& feature) {
  Line line(feature.name().empty() ? capitalised(kind_of(feature)) : feature.name(), style::strong);
  if (!feature.name().empty()) line.add(", " + kind_of(feature));
  if (feature.has_at()) line.add(", at " + place_name(view.board(), from_wire(feature.at())));
  if (feature.radius() > 0)
    line.add(", radius " + to_text(Length{static_cast<int>(feature.radius())}, unit_of(view.board())));
  return line.add(feature.note().empty() ? "" : ", " + feature.note());
}

Page cell_lines(const wire::View& view, Point cell) {
  std::vector<std::string> kinds;
  for (const auto* feature : features_of(view)) {
    const bool here =
        feature->points().empty()
            ? from_wire(feature->at()) == cell
            : std::ranges::any_of(feature->points(), [&](const auto& point) { return from_wire(point) == cell; });
    if (here) kinds.push_back(kind_of(*feature) + (feature->note().empty() ? "" : " (" + feature->note() + ")"));
  }
  Page page{Line(cell_name(cell), style::strong).add(kinds.empty() ? "" : ": " + listing(kinds, "and"))};
  std::vector<Page> rows;
  for (const auto& piece : view.pieces()) {
    if (!piece.has_at() || from_wire(piece.at()) != cell) continue;
    rows.push_back({Line("  ").add(token_of(view, piece)), Line(piece.name()), particulars(piece)});
  }
  append(page, tabulate(rows));
  return page;
}

// For a piece, those of other sides.
Page neighbour_lines(const wire::View& view, const Found& found) {
  std::vector<const wire::Piece*> pieces;
  for (const auto& piece : view.pieces()) {
    if (piece.has_at() && (found.piece == nullptr || found.piece->side() != piece.side())) pieces.push_back(&piece);
  }
  if (pieces.empty() || !found.at) return {};
  std::ranges::sort(pieces, {}, [&](const wire::Piece* piece) {
    return std::pair(range_between(view.board(), *found.at, from_wire(piece->at())), piece->id());
  });
  pieces.resize(std::min(pieces.size(), most_neighbours));
  Line line("  nearest", style::faint);
  for (const auto* piece : pieces) {
    line.add("  ").add(token_of(view, *piece)).add(" " + range_text(view.board(), *found.at, from_wire(piece->at())));
  }
  return {line};
}

}  // namespace

OrRefusal<Found> find(const wire::View& view, std::string_view words) {
  const std::string wanted = fold(words);
  for (const auto& piece : view.pieces()) {
    if (fold(piece.label()) == wanted || fold(token_of(view, piece).text()) == wanted) return found_piece(piece);
  }
  if (view.board().kind() != wire::Board::TABLE) {
    if (const auto cell = read_cell(words)) return found_point(view.board(), *cell);
  } else if (looks_like_point(words)) {
    const auto point = read_point(words, unit_of(view.board()));
    if (!point) return refuse(point);
    return found_point(view.board(), *point);
  }
  const auto things = named_things(view);
  for (const bool whole : {true, false}) {
    std::vector<std::string> names;
    Found found;
    for (const auto& [name, thing] : things) {
      if (whole ? fold(name) != wanted : (" " + fold(name)).find(" " + wanted) == std::string::npos) continue;
      names.push_back(thing.piece == nullptr ? name : fmt::format("{} ({})", name, thing.name));
      found = thing;
    }
    if (names.size() == 1) return found;
    if (!names.empty()) return refuse("{} could be {}.", quote(words), listing(names, "or"));
  }
  std::vector<std::string> names(things.size());
  std::ranges::transform(things, names.begin(), [](const auto& thing) { return thing.first; });
  return refuse("Nothing that you can see is called {}.{}", quote(words), suggestion(words, names));
}

OrRefusal<Point> find_place(const wire::View& view, std::string_view words) {
  const auto found = find(view, words);
  if (!found) return refuse(found);
  if (!found->at) return refuse("{} is not on the board.", found->name);
  return *found->at;
}

int range_between(const wire::Board& board, Point a, Point b) {
  if (board.kind() == wire::Board::TABLE) return distance(a, b).mm;
  const int rows = std::abs(a.y - b.y);
  if (board.kind() == wire::Board::SQUARES) return std::max(std::abs(a.x - b.x), rows);
  // Each row crossed is also worth half a hex sideways.
  const int halves = std::abs((2 * a.x + a.y % 2) - (2 * b.x + b.y % 2));
  return rows + std::max(0, halves - rows) / 2;
}

OrRefusal<Page> measure(const wire::View& view, std::string_view from, std::string_view to) {
  const auto a = find_place(view, from);
  if (!a) return refuse(a);
  const auto b = find_place(view, to);
  if (!b) return refuse(b);
  const auto& board = view.board();
  Line line(fmt::format("{} to {}: ", with_place(board, *find(view, from)), with_place(board, *find(view, to))));
  line.add(range_text(board, *a, *b), style::strong);
  if (board.kind() == wire::Board::SQUARES && a->x != b->x && a->y != b->y) line.add(", counting a diagonal as one");
  return Page{line.add(".")};
}

OrRefusal<Page> look(const wire::View& view, const wire::Offers& offers, std::string_view words) {
  const auto found = find(view, words);
  if (!found) return refuse(found);
  Page page;
  if (found->piece != nullptr) {
    page = piece_lines(view, offers, *found->piece);
  } else if (found->feature != nullptr) {
    page = {feature_line(view, *found->feature)};
  } else if (view.board().kind() == wire::Board::TABLE) {
    page = {Line(found->name, style::strong)};
  } else {
    return cell_lines(view, *found->at);
  }
  append(page, neighbour_lines(view, *found));
  return page;
}

}  // namespace starshell::cli
