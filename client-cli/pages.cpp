#include "client/pages.hpp"

#include <algorithm>

#include "client/keyring.hpp"
#include "client/printing.hpp"
#include "client/stacks.hpp"
#include "client/symbols.hpp"
#include "common/duration.hpp"
#include "common/text.hpp"

namespace starshell::cli {
namespace {

using Pieces = std::vector<const wire::Piece*>;

Line force_heading(const wire::View& view, const KnownForce& force) {
  Line line(side_name(view, force.side), side_style(view, force.side));
  const auto ready = std::ranges::count_if(force.pieces, [&](const auto* piece) { return may_act(view, *piece); });
  if (ready > 0) line.add(fmt::format("  ▸ {} yet to act", ready), style::good);
  if (force.pieces.empty()) line.add("  none in sight", style::faint);
  return line;
}

Line flagged_token(const wire::View& view, const wire::Piece& piece) {
  return Line(may_act(view, piece) ? "▸" : " ", style::good).add(token_of(view, piece));
}

Line where(const wire::View& view, const wire::Piece& piece) {
  return Line(piece.has_at() ? place_name(view.board(), from_wire(piece.at())) : "off board", style::faint);
}

Line badges(const wire::Piece& piece) {
  std::string text = piece.has_last_seen() ? fmt::format("last seen in turn {}", piece.last_seen()) : "";
  for (const auto& badge : piece.badges()) text += (text.empty() ? "" : ", ") + badge;
  return Line(text, {.ink = 3});
}

// Badges, and then as many stats as there is room for. A stat needs its name only if it is a number.
Line brief_particulars(const wire::Piece& piece, int columns) {
  Line line = badges(piece);
  for (const auto& stat : piece.stats()) {
    const bool number = stat.value().find_first_of("0123456789") != std::string::npos;
    const Line more((line.width() > 0 ? ", " : "") + (number ? stat.name() + " " : "") + stat.value());
    if (line.width() + more.width() > columns) break;
    line.add(more);
  }
  return line;
}

// A line each. Where badges need the room they take that of the places, which the map shows too, and then of names.
Page piece_rows(const wire::View& view, const Pieces& pieces, int columns) {
  const auto widest = [&](const auto& part) {
    int width = 0;
    for (const auto* piece : pieces) width = std::max(width, part(*piece).width());
    return width;
  };
  const int room = columns - widest([&](const auto& piece) { return flagged_token(view, piece); }) - 1;
  const int badge_width = widest(badges);
  const int place_width = widest([&](const auto& piece) { return where(view, piece); }) + 1;
  int name_width = widest([](const auto& piece) { return Line(piece.name()); });
  const bool placed = name_width + 1 + place_width + badge_width <= room;
  name_width = std::min(name_width, std::max(room / 3, room - badge_width - 1));

  Page page;
  for (const auto* piece : pieces) {
    Line line = flagged_token(view, *piece).pad_to(columns - room).add(Line(piece->name()).cut_to(name_width));
    line.pad_to(columns - room + name_width + 1);
    if (placed) line.add(where(view, *piece).pad_to(place_width));
    page.push_back(line.add(brief_particulars(*piece, columns - line.width())));
  }
  return page;
}

// In columns, with a gap between them unless that would take another row.
Page in_columns(const Page& items, int columns) {
  int step = 1;
  for (const auto& item : items) step = std::max(step, item.width());
  const auto across = [&](int width) { return std::max(1, columns / width); };
  const auto rows = [&](int width) { return (static_cast<int>(items.size()) + across(width) - 1) / across(width); };
  if (rows(step + 1) == rows(step)) ++step;
  Page page;
  for (std::size_t i = 0; i < items.size(); ++i) {
    const int column = static_cast<int>(i) % across(step);
    if (column == 0) page.emplace_back();
    page.back().pad_to(column * step).add(items[i]);
  }
  return page;
}

// From the roomiest roster to the tightest.
enum class Squeeze { markers_placed, markers_bare, enemy_markers_counted, enemy_bare, all_bare };

Page force_lines(const wire::View& view, const KnownForce& force, Squeeze squeeze, int columns) {
  const bool own = is_own(view, force.side);
  const bool all_bare = squeeze == Squeeze::all_bare || (squeeze == Squeeze::enemy_bare && !own);
  Pieces named;
  Page items;
  for (const auto* piece : force.pieces) {
    if (!all_bare && !is_anonymous(*piece)) {
      named.push_back(piece);
      continue;
    }
    items.push_back(flagged_token(view, *piece));
    if (squeeze == Squeeze::markers_placed && piece->has_at()) items.back().add(" ").add(where(view, *piece));
  }
  Page page{force_heading(view, force)};
  if (squeeze == Squeeze::enemy_markers_counted && !own && !items.empty()) {
    page.front().add(
        fmt::format("  {}{}", count_of(static_cast<int>(items.size()), "marker"), named.empty() ? "" : ", and"),
        style::faint);
    items.clear();
  }
  append(page, piece_rows(view, named, columns));
  append(page, in_columns(items, columns));
  for (auto& line : page) line = line.cut_to(columns);
  return page;
}

Style report_style(wire::Report::Kind kind) {
  switch (kind) {
    case wire::Report::SIGHTING: return {.ink = 3};
    case wire::Report::COMBAT: return {.ink = 1};
    case wire::Report::TURN: return style::strong;
    case wire::Report::RESULT: return style::alert;
    case wire::Report::CHAT: return {.ink = 5};
    default: return {};
  }
}

Page indented(const Page& page) {
  Page shifted;
  for (const auto& line : page) shifted.push_back(Line("  ").add(line));
  return shifted;
}

}  // namespace

Line heading(const wire::View& view) {
  Line line(view.title(), style::strong);
  line.add(" · ", style::faint);
  line.add(view.seat().name(), view.seat().has_side() ? side_style(view, view.seat().side()) : Style{});
  return line.add(" · ", style::faint).add(turn_text(view.status()));
}

Page condition_items(const wire::View& view) {
  Page items;
  if (const auto& clock = view.clock(); clock.deadline() != 0) {
    items.push_back(Line("turn ends by itself ", style::faint).add(date_text(clock.deadline()), style::alert));
  } else if (view.has_clock() && !view.status().has_result()) {
    items.push_back(Line("time for a turn ", style::faint).add(duration_text(clock.turn_seconds())));
    if (clock.stopped()) items.back().add(", clock stopped");
  }
  for (const auto& [name, value] : conditions_of(view)) items.push_back(Line(name + " ", style::faint).add(value));
  return items;
}

std::string why_no_hint(const wire::View& view) {
  return view.status().has_result() ? "The game is over." : "The game is not waiting for you.";
}

Line prompt_line(const wire::View& view) {
  const auto& status = view.status();
  if (status.has_result()) return Line(status.result().text(), style::alert);
  Line line;
  if (status.held() && is_umpire(view)) line.add(" HELD ", {.ink = 0, .paper = 3, .bold = true}).add(" ");
  for (const auto side : status.draw_offers()) {
    line.add(is_own(view, side) ? "You offer a draw. " : "Draw offered by " + side_name(view, side) + ". ",
             style::alert);
  }
  return line.add(status.prompt().empty() ? capitalised(standing_text(view)) + "." : status.prompt(),
                  is_wanted(view) ? style::good : Style{});
}

Line token_of(const wire::View& view, const wire::Piece& piece) {
  return Line(std::string(sign_of(view, piece)) + piece.label(), map_style(view, piece));
}

Line particulars(const wire::Piece& piece) {
  Line line = badges(piece);
  for (const auto& stat : piece.stats()) {
    line.add(line.width() > 0 ? "  " : "").add(stat.name() + " ", style::faint).add(stat.value());
  }
  return line;
}

Page roster(const wire::View& view) {
  Page page;
  for (auto& force : forces_of(view)) {
    page.push_back(force_heading(view, force));
    const bool several_groups = std::ranges::any_of(force.pieces, [&](const wire::Piece* piece) {
      return std::ranges::any_of(force.pieces, [&](const wire::Piece* other) {
        return !piece->group().empty() && !other->group().empty() && piece->group() != other->group();
      });
    });
    std::vector<Page> rows;
    rows.reserve(force.pieces.size());
    for (const auto* piece : force.pieces) {
      rows.push_back({flagged_token(view, *piece), Line(piece->name()), where(view, *piece),
                      Line(several_groups ? piece->group() : ""), particulars(*piece)});
    }
    append(page, tabulate(rows));
  }
  return page;
}

Page short_roster(const wire::View& view, int columns, int rows) {
  Page page;
  if (is_stacked(view)) {
    for (const auto& force : forces_of(view)) {
      page.push_back(force_heading(view, force));
      append(page, stack_rows(view, force.pieces));
    }
    if (Page whole = wrap(page, columns); std::ssize(whole) <= rows) return whole;
    for (auto& line : page) line = line.cut_to(columns);
    if (std::ssize(page) <= rows) return page;
  }
  for (const Squeeze squeeze : {Squeeze::markers_placed, Squeeze::markers_bare, Squeeze::enemy_markers_counted,
                                Squeeze::enemy_bare, Squeeze::all_bare}) {
    page.clear();
    for (const auto& force : forces_of(view)) append(page, force_lines(view, force, squeeze, columns));
    if (std::ssize(page) <= rows) return page;
  }
  page.resize(static_cast<std::size_t>(std::max(1, rows)));
  page.back() = Line("… \"roster\" lists them all", style::faint).cut_to(columns);
  return page;
}

Page places(const wire::View& view) {
  std::vector<Page> rows;
  for (const auto* feature : features_of(view)) {
    if (feature->name().empty()) continue;
    const bool flame = feature->look() == wire::Feature::LIGHT && view.board().kind() == wire::Board::TABLE;
    const Symbol symbol = flame ? flame_symbol : symbol_of(feature->look());
    rows.push_back({Line(" ").add(symbol.sign, symbol.style()).add(" " + feature->name()),
                    Line(feature->has_at() ? place_name(view.board(), from_wire(feature->at())) : "", style::faint),
                    Line(feature->note())});
  }
  return tabulate(rows);
}

Page status_page(const wire::View& view) {
  Page page{heading(view)};
  append(page, indented(condition_items(view)));
  append(page, places(view));
  return page;
}

Page view_page(const wire::View& view, const Framing& framing) {
  Page page{heading(view)};
  append(page, flow(condition_items(view), framing.columns));
  const Map map = draw_map(view, framing);
  append(page, map.picture);
  append(page, flow(map.legend, framing.columns));
  page.emplace_back();
  append(page, roster(view));
  if (const Page named = places(view); !named.empty()) {
    page.emplace_back("Places", style::strong);
    append(page, named);
  }
  page.emplace_back();
  page.push_back(prompt_line(view));
  return page;
}

Page briefing_page(const wire::View& view) {
  Page page{Line(view.title(), style::strong).add(fmt::format(" ({})", view.rules()), style::faint)};
  std::vector<std::string> others;
  for (std::uint32_t side = 0; std::cmp_less(side, view.sides_size()); ++side) {
    if (!is_own(view, side)) others.push_back(side_name(view, side));
  }
  page.emplace_back(fmt::format("Your seat: {}. {}: {}.{}", view.seat().name(),
                                view.seat().has_side() ? "Against" : "Playing", listing(others, "and"),
                                view.has_umpire() && !is_umpire(view) ? " This game has an umpire." : ""));
  if (!view.briefing().empty()) page.emplace_back();
  append(page, lines_of(view.briefing()));
  return page;
}

Page report_lines(const wire::Report& report) {
  // What a player wrote stays on one line, where it cannot pass for a report of its own.
  Page page = report.kind() == wire::Report::CHAT ? Page{Line(report.text(), report_style(report.kind()))}
                                                  : lines_of(report.text(), report_style(report.kind()));
  for (const auto& roll : report.rolls()) {
    page.emplace_back("  " + roll.text(), roll.natural().empty() ? style::faint : Style{.ink = 3});
  }
  return page;
}

Page log_page(std::span<const wire::Update> updates) {
  const auto undone = undone_among(updates);
  Page page;
  for (std::size_t i = 0; i < updates.size(); ++i) {
    for (const auto& report : updates[i].reports()) {
      const bool marked = undone[i] && can_be_undone(report);
      for (const auto& line : report_lines(report)) {
        page.push_back(marked ? Line("(undone) " + line.text(), style::faint) : line);
      }
    }
  }
  return page;
}

Page odds_page(const wire::Odds& odds) {
  Page page = lines_of(odds.summary());
  for (const auto& roll : odds.rolls()) page.emplace_back("  " + roll.text(), style::faint);
  std::vector<Page> rows;
  const auto add = [&](const wire::Chance& chance, std::string_view ending) {
    rows.push_back({Line(fmt::format("{:>6}%", chance.percent()), style::strong), Line(chance.fraction(), style::faint),
                    Line(chance.outcome()).add(ending)});
  };
  for (const auto& chance : odds.chances()) add(chance, "");
  for (const auto& total : odds.totals()) add(total, ", in all");
  append(page, indented(tabulate(rows)));
  for (const auto& assumption : odds.assumptions()) page.emplace_back("  " + assumption, style::faint);
  for (const auto& danger : odds.dangers()) page.push_back(Line("  Danger: ", style::alert).add(danger));
  return page;
}

Page dice_check(const wire::View& view, std::string_view saved_commitment) {
  if (view.dice_commitment() != saved_commitment) {
    return {Line("WARNING: the server's dice commitment is not the one it showed when you joined.", style::bad)};
  }
  if (!view.status().has_result()) return {};
  const std::string& seed = view.status().result().dice_seed();
  if (seed.empty()) return {Line("The dice seed has not been published, so it cannot be checked.", style::alert)};
  if (blake2b_256(seed) != saved_commitment) {
    return {Line("WARNING: the published dice seed does not match the commitment you saved on joining.", style::bad)};
  }
  return {Line("The published dice seed matches the commitment you saved on joining.", {.ink = 2})};
}

}  // namespace starshell::cli
