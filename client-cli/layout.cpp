#include "client/layout.hpp"

#include <algorithm>

#include "client/pages.hpp"
#include "client/symbols.hpp"
#include "common/text.hpp"

namespace starshell::cli {
namespace {

constexpr int gutter = 2;
constexpr int narrowest_with_panel = 64;
constexpr int narrowest_side_by_side = 150;
constexpr int least_column_width = 62;  // of the roster and news, beside the map
constexpr int roomy_rows = 30;

int height(const Page& page) { return static_cast<int>(page.size()); }

Page fitted(Page page, int rows) {
  page.resize(static_cast<std::size_t>(std::max(0, rows)));
  return page;
}

Page last_rows(const Page& page, int rows) { return {page.end() - std::clamp(rows, 0, height(page)), page.end()}; }

Line rule(std::string_view words, Style style, int columns) {
  Line line("──", style::faint);
  if (!words.empty()) line.add(fmt::format(" {} ", words), style);
  for (int column = line.width(); column < columns; ++column) line.add("─", style::faint);
  return line.slice(0, columns);
}

// The conditions follow the heading for as far as they fit, or have a line of their own.
Page header(const wire::View& view, int columns, bool roomy) {
  Page items = condition_items(view);
  items.insert(items.begin(), heading(view).add(" "));
  Page lines = flow(items, columns);
  lines.resize(std::min<std::size_t>(lines.size(), roomy ? 2 : 1));
  return lines;
}

Map map_within(const Scene& scene, int columns, int rows) {
  Framing framing = scene.framing;
  framing.columns = columns;
  framing.rows = rows;
  // Zooming in leaves the roster where it was.
  if (framing.zoom > 0) framing.columns = std::max(columns * 2 / 3, draw_map(*scene.view, {columns, rows}).columns());
  Map map = draw_map(*scene.view, framing);
  if (framing.zoom > 0) map.legend.insert(map.legend.begin(), Line("\"map\" zooms out", style::typed));
  return map;
}

// The roster, and the named places if there is room to spare.
Page panel(const wire::View& view, int columns, int rows) {
  Page page = short_roster(view, columns, rows);
  const Page named = places(view);
  if (!named.empty() && height(page) + 1 + height(named) <= rows) {
    page.emplace_back("Places", style::strong);
    for (const auto& line : named) page.push_back(line.cut_to(columns));
  }
  return page;
}

enum class Detail { all, no_moves, no_moves_or_rolls };

// From the newest back, and no further than to fill the rows and know that there is more.
Page gather(std::span<const Layout::Entry> entries, Detail detail, int columns, int rows) {
  Page page;
  for (auto entry = entries.rbegin(); entry != entries.rend() && height(page) <= rows; ++entry) {
    if (entry->weight == Screen::Weight::routine && detail != Detail::all) continue;
    const bool headline = detail == Detail::no_moves_or_rolls && entry->weight == Screen::Weight::rolled;
    const Page lines = headline ? wrap(entry->lines.front(), columns) : wrap(entry->lines, columns);
    page.insert(page.begin(), lines.begin(), lines.end());
  }
  return page;
}

}  // namespace

Page Layout::compose(const Scene& scene, int columns, int rows) {
  Page page = header(*scene.view, columns, rows >= roomy_rows);
  const int left = rows - height(page);
  Page body;
  if (columns >= narrowest_side_by_side) {
    const Map map = map_within(scene, columns - least_column_width - gutter, left - 2);
    body = side_by_side(scene, map, columns, left);
  } else {
    body = stacked(scene, columns, left);
  }
  append(page, body);
  for (auto& line : page) line = line.cut_to(columns);
  return fitted(page, rows);
}

Page Layout::side_by_side(const Scene& scene, const Map& map, int columns, int rows) {
  const int map_columns = std::max(map.columns(), least_column_width);
  const int width = columns - map_columns - gutter;
  Page left = map.picture;
  append(left, flow(map.legend, map_columns));
  Page right = panel(*scene.view, width, rows * 3 / 5);
  append(right, latest_news(width, rows - height(right), ""));
  lay_reading_over(right, width);
  return beside(fitted(left, rows), map_columns + gutter, right);
}

Page Layout::stacked(const Scene& scene, int columns, int rows) {
  const wire::View& view = *scene.view;
  const bool roomy = rows >= roomy_rows;
  // A board of cells is worth a few rows of news, if that gets all of it in.
  int top_rows = rows - std::max(5, rows / 4);
  if (const int needed = fewest_rows(view.board()); needed > top_rows && needed <= rows - 3) top_rows = needed;

  const int panel_columns = columns < narrowest_with_panel ? 0 : std::max(25, columns * 3 / 10);
  const Map map = map_within(scene, columns - panel_columns, top_rows - (panel_columns == 0 ? 2 : 0));
  Page page = map.picture;
  if (panel_columns == 0) {
    append(page, flow(map.legend, columns));
  } else {
    const int map_columns = map.columns() + (roomy ? gutter : 1);
    const int width = columns - map_columns;
    const Page legend = flow(map.legend, width);
    Page right = panel(view, width, std::max(top_rows - height(legend), top_rows / 2));
    right = fitted(right, std::max(height(right), height(page) - height(legend)));
    append(right, legend);
    page = beside(page, map_columns, right);
  }
  page = fitted(page, std::min(height(page), top_rows));

  // What happened while the player waited, or came of his order, is worth covering part of the map until he types.
  const int usual = rows - height(page);
  const int wanted = height(gather(fresh(), Detail::no_moves, columns, rows)) + 1;
  const bool attentive = is_wanted(scene.own()) || view.status().has_result();
  const int borrowed = attentive ? std::max(0, std::min(wanted, rows * 3 / 5) - usual) : 0;
  if (wanted - (roomy ? 0 : 1) > usual && borrowed > 0 && !reading) {
    page = fitted(page, height(page) - borrowed);
    append(page, latest_news(columns, usual + borrowed, "Enter shows the map"));
  } else {
    append(page, latest_news(columns, usual, roomy ? std::optional("") : std::nullopt));
  }
  news_rows = usual - (roomy ? 1 : 0);
  lay_reading_over(page, columns);
  return page;
}

Page Layout::latest_news(int columns, int rows, std::optional<std::string> caption) {
  news_columns = columns;
  news_rows = rows - (caption ? 1 : 0);
  Page page = gather(news, Detail::all, columns, rows);
  if (!fresh().empty() && height(gather(fresh(), Detail::all, columns, rows)) > news_rows) {
    // If nothing but moves came of an order, the latest are shown after all.
    const auto moves = std::ranges::count(fresh(), Screen::Weight::routine, &Entry::weight);
    const bool only_moves = moves >= std::ssize(fresh()) - 1 && fresh().back().weight == Screen::Weight::routine;
    std::string left_out = "↑ more";
    if (!only_moves) {
      page = gather(fresh(), Detail::no_moves, columns, rows);
      left_out = count_of(static_cast<int>(moves), "move");
    }
    if (!only_moves && height(page) >= rows) {
      page = gather(fresh(), Detail::no_moves_or_rolls, columns, rows);
      left_out = height(page) >= rows ? "↑ more" : moves > 0 ? left_out + " and the dice" : "the dice";
    }
    caption = left_out + ": PgUp" + (caption.value_or("").empty() ? "" : " · " + *caption);
  }
  page = last_rows(page, rows - (caption ? 1 : 0));
  if (caption) page.insert(page.begin(), rule(*caption, {.ink = 3}, columns));
  return fitted(page, rows);
}

void Layout::lay_reading_over(Page& page, int columns) {
  if (!reading) return;
  const Page lines = wrap(*reading, columns);
  Page latest = wrap(interruptions, columns);
  latest.resize(std::min<std::size_t>(latest.size(), 2));
  if (!latest.empty()) latest.insert(latest.begin(), rule("meanwhile", style::faint, columns));
  reading_rows = std::max(0, std::min(std::max(height(lines), news_rows), height(page) - 1 - height(latest)));
  top = std::clamp(top, 0, std::max(0, height(lines) - reading_rows));
  const int below = height(lines) - top - reading_rows;
  std::string keys = "Enter closes this";
  if (below > 0) keys = fmt::format("↓ {} more: PgDn · {}", below, keys);
  if (top > 0) keys = fmt::format("↑ {} more: PgUp · {}", top, keys);
  page = fitted(page, height(page) - reading_rows - 1 - height(latest));
  page.push_back(rule(keys, {.ink = 3}, columns));
  append(page, fitted({lines.begin() + top, lines.end()}, reading_rows));
  append(page, latest);
}

}  // namespace starshell::cli
