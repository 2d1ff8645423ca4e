#include "client/layout.hpp"

#include <algorithm>

#include "client/pages.hpp"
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
  append(right, latest_news(width, rows - height(right), true));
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
  const bool legend_below = roomy || panel_columns == 0;
  const Map map = map_within(scene, columns - panel_columns, top_rows - (legend_below ? 2 : 0));
  const int map_columns = map.columns() + (roomy ? gutter : 1);
  const int width = columns - map_columns;
  Page page = map.picture;
  Page legend = flow(map.legend, legend_below ? columns : width);
  if (panel_columns > 0) {
    const int panel_rows = top_rows - height(legend);
    Page right = panel(view, width, legend_below ? panel_rows : std::max(panel_rows, top_rows / 2));
    if (!legend_below) {
      right = fitted(right, std::max(height(right), panel_rows));
      append(right, legend);
    }
    page = beside(page, map_columns, fitted(right, std::min(height(right), top_rows)));
  }
  if (legend_below) append(page, legend);
  page = fitted(page, std::min(height(page), top_rows));
  append(page, latest_news(columns, rows - height(page), roomy));
  lay_reading_over(page, columns);
  return page;
}

Page Layout::latest_news(int columns, int rows, bool ruled) {
  news_columns = columns;
  news_rows = rows - (ruled ? 1 : 0);
  const auto fresh = std::span(news).subspan(std::min(first_fresh, news.size()));

  // From the newest back, and no further than could be shown.
  int routine = 0;
  const auto gather = [&](std::span<const Entry> entries, bool with_routine) {
    Page page;
    for (auto entry = entries.rbegin(); entry != entries.rend() && height(page) <= rows; ++entry) {
      if (entry->weight == Screen::Weight::routine && !with_routine) {
        ++routine;
        continue;
      }
      const Page lines = wrap(entry->lines, columns);
      page.insert(page.begin(), lines.begin(), lines.end());
    }
    return page;
  };

  Page page;
  std::string left_out;
  if (height(gather(fresh, true)) <= news_rows) {
    page = last_rows(gather(news, true), news_rows);
  } else {
    page = gather(fresh, false);
    left_out = height(page) > rows - 1 ? "↑ more" : count_of(routine, "move");
    // With room left, the latest moves are worth showing after all.
    const auto is_notable = [](const Entry& entry) { return entry.weight == Screen::Weight::notable; };
    const auto notable = std::ranges::count_if(fresh, is_notable);
    if (notable <= 1 && std::ranges::none_of(fresh.subspan(1), is_notable)) {
      page = gather(fresh, true);
      left_out = "↑ more";
    }
    page = last_rows(page, rows - 1);
  }
  if (ruled || !left_out.empty()) {
    page.insert(page.begin(), rule(left_out.empty() ? "" : left_out + ": PgUp shows all", {.ink = 3}, columns));
  }
  return fitted(page, rows);
}

void Layout::lay_reading_over(Page& page, int columns) {
  if (!reading) return;
  const Page lines = wrap(*reading, columns);
  reading_rows = std::max(0, std::min(std::max(height(lines), news_rows), height(page) - 1));
  top = std::clamp(top, 0, std::max(0, height(lines) - reading_rows));
  const int below = height(lines) - top - reading_rows;
  std::string keys = "Enter closes this";
  if (below > 0) keys = fmt::format("↓ {} more: PgDn · {}", below, keys);
  if (top > 0) keys = fmt::format("↑ {} more: PgUp · {}", top, keys);
  page = fitted(page, height(page) - reading_rows - 1);
  page.push_back(rule(keys, {.ink = 3}, columns));
  append(page, fitted({lines.begin() + top, lines.end()}, reading_rows));
}

}  // namespace starshell::cli
