#include "common/blank_sheet.hpp"

#include <algorithm>

#include "common/text.hpp"
#include "common/turn_report.hpp"
#include "common/view_words.hpp"

namespace starshell {
namespace {

constexpr std::size_t comment_columns = 100;

// Whatever the text holds, it stays within comment lines.
void add_comment(std::string& sheet, std::string_view text) {
  const std::string clean = printable(text);
  std::string_view rest = clean;
  for (std::string_view lead = "# "; !rest.empty(); lead = "#     ") {
    const auto space = rest.rfind(' ', comment_columns - lead.size());
    const bool fits = rest.size() + lead.size() <= comment_columns || space == 0 || space == rest.npos;
    const auto line = fits ? rest : rest.substr(0, space);
    sheet.append(lead).append(line).append("\n");
    rest = trim(rest.substr(line.size()));
  }
}

std::string piece_comment(const wire::View& view, const wire::Piece& piece) {
  const std::string kind = piece.symbol() == wire::Piece::FALSE_MARKER ? "false marker" : "marker";
  std::string text = fmt::format("  {:<3} {}", piece.label(), piece.name().empty() ? kind : piece.name());
  if (piece.has_at()) {
    text += (piece.has_last_seen() ? ", last seen at " : " at ") + place_name(view.board(), from_wire(piece.at()));
  }
  std::string notes = piece.group();
  for (const auto& badge : piece.badges()) notes += (notes.empty() ? "" : ", ") + badge;
  return notes.empty() ? text : fmt::format("{} ({})", text, notes);
}

template <class Test>
void add_pieces(std::string& sheet, const wire::View& view, std::string_view heading, Test belongs) {
  if (std::ranges::none_of(view.pieces(), belongs)) return;
  sheet += '\n';
  add_comment(sheet, heading);
  for (const auto& force : forces_of(view)) {
    for (const auto* piece : force.pieces) {
      if (belongs(*piece)) add_comment(sheet, piece_comment(view, *piece));
    }
  }
}

}  // namespace

std::string blank_sheet(const wire::View& view) {
  std::string sheet;
  add_comment(sheet, report_title(view));
  add_comment(sheet, view.status().prompt());
  if (const auto deadline = view.clock().deadline(); deadline != 0)
    add_comment(sheet, "Deadline: " + utc_text(deadline));
  sheet +=
      "#\n"
      "# Write one order to a line. A line that begins with \"#\" is left out.\n"
      "# \"ORDER else ORDER\" gives a fallback, in case the first has become impossible.\n"
      "# \"end\" waits if a line was skipped or something new was spotted; \"end anyway\" does not.\n\n\n";

  const bool some_ready = std::ranges::any_of(view.pieces(), &wire::Piece::ready);
  add_pieces(sheet, view, "Your pieces that may act:", [&](const wire::Piece& piece) { return piece.ready(); });
  add_pieces(sheet, view, some_ready ? "Your other pieces:" : "Your pieces:", [&](const wire::Piece& piece) {
    return is_own(view, piece.side()) && !piece.ready();
  });
  add_pieces(sheet, view,
             "The enemy, as far as you know:", [&](const wire::Piece& piece) { return !is_own(view, piece.side()); });

  sheet += "\n# Orders that would be accepted now. Take away the \"#\" to give one.\n";
  const auto add_examples = [&](bool ending) {
    for (const auto& offer : view.offers()) {
      const bool gives_up = offer.verb() == "resign" || offer.verb() == "draw";
      if (!gives_up && (offer.verb() == "end") == ending) sheet += fmt::format("# {}\n", printable(offer.example()));
    }
  };
  add_examples(false);
  add_examples(true);
  return sheet;
}

}  // namespace starshell
