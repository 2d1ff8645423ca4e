// Shares out a terminal between the map, the roster, the news and whatever is being read.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "client/screen.hpp"

namespace starshell::cli {

struct Layout {
  struct Entry {
    Page lines;
    Screen::Weight weight = Screen::Weight::notable;
  };

  std::vector<Entry> news;
  std::size_t first_fresh = 0;  // the first entry since the player last typed

  // A page that covers the news, and as much else as it needs.
  std::optional<Page> reading;
  Page interruptions;  // the latest news since it was opened
  int top = 0;         // its first row in sight; `compose` keeps it in range

  // Set by `compose`.
  int news_rows = 0;
  int news_columns = 0;
  int reading_rows = 0;

  // Exactly `rows` lines, none wider than `columns`.
  Page compose(const Scene& scene, int columns, int rows);

 private:
  Page side_by_side(const Scene& scene, const Map& map, int columns, int rows);
  Page stacked(const Scene& scene, int columns, int rows);
  std::span<const Entry> fresh() const { return std::span(news).subspan(first_fresh); }
  // With a caption, even an empty one, it begins with a rule.
  Page latest_news(int columns, int rows, std::optional<std::string> caption);
  void lay_reading_over(Page& page, int columns);
};

}  // namespace starshell::cli
