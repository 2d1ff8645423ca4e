// The sign and colour of everything on a map. Signs alone tell things apart; colour only helps.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "client/line.hpp"
#include "common/view_words.hpp"

namespace starshell::cli {

inline constexpr int night_paper = 233;

struct Symbol {
  std::string_view sign;
  int ink = -1;
  int paper = -1;       // of an area; -1 leaves the ground as it is
  bool sparse = false;  // an area shows its sign in every other place

  Style style() const { return {.ink = ink, .paper = paper < 0 ? night_paper : paper}; }
};

inline constexpr Symbol flame_symbol{"☼", 231};
inline constexpr Symbol track_symbol{"•", 174};

Symbol symbol_of(wire::Feature::Look look);
// The board's terrain and then the view's features, those that lie underneath first.
std::vector<const wire::Feature*> features_of(const wire::View& view);

Style side_style(const wire::View& view, std::uint32_t side);

std::string_view sign_of(const wire::View& view, const wire::Piece& piece);
Style map_style(const wire::View& view, const wire::Piece& piece);
// For the ground that a piece covers: duller than its label.
Symbol footprint_symbol(const wire::View& view, const wire::Piece& piece, std::string_view sign);

// What a map has drawn, each thing once.
class Legend {
 public:
  void add(const Symbol& symbol, std::string_view meaning);
  void add(const wire::View& view, const wire::Piece& piece);
  void note(std::string_view text);

  Page items() const;

 private:
  std::map<std::tuple<std::size_t, int, std::string>, Line> pieces_;  // one's own first
  Page ground_;
  Page notes_;
};

}  // namespace starshell::cli
