// A turn report as plain text. Nothing is set in columns, since mail is often read in a proportional font.
#include <algorithm>

#include "common/report_outline.hpp"
#include "common/text.hpp"
#include "common/turn_report.hpp"

namespace starshell {
namespace {

constexpr int report_columns = 70;

// What is carried over is indented, so that a user's words can never begin a line of their own.
std::string broken(std::string_view text, std::string_view first_margin, std::string_view margin) {
  const std::string plain = printable(text);
  std::string lines(first_margin);
  int column = display_width(first_margin);
  bool begun = false;
  for (const auto word : split(plain)) {
    const int width = display_width(word);
    if (begun && column + 1 + width > report_columns) {
      lines.append("\n").append(margin);
      column = display_width(margin);
    } else if (begun) {
      lines += ' ';
      ++column;
    }
    lines += word;
    column += width;
    begun = true;
  }
  return lines + "\n";
}

std::string entry_text(const ReportOutline::Entry& entry) {
  using enum ReportOutline::Entry::Form;
  std::string text;
  switch (entry.form) {
    case prose: text = broken(entry.text, "", ""); break;
    case link: text = "  " + printable(entry.text) + "\n"; break;
    case subheading: text = broken(entry.text, "", "  "); break;
    case event: text = broken(entry.text, "- ", "  "); break;
    case talk: text = broken(entry.text, "- ", "  | "); break;
    case alarm: text = broken(entry.text, "! ", "  "); break;
    case fact: text = broken(entry.lead + ": " + entry.text, "- ", "  "); break;
    case piece: text = broken(entry.lead + ": " + entry.text, entry.ready ? "* " : "- ", "  "); break;
    case order:
      text = "  " + printable(entry.lead) + "\n";
      if (!entry.text.empty()) text += broken(entry.text, "      ", "      ");
      break;
  }
  for (const auto& note : entry.notes) text += broken(note, "      ", "        ");
  return text;
}

std::string underlined(std::string_view title, char rule) {
  const auto width = static_cast<std::size_t>(std::clamp(display_width(printable(title)), 3, report_columns));
  return broken(title, "", "") + std::string(width, rule) + "\n";
}

}  // namespace

std::string report_text(const wire::TurnReport& report) { return outline_text(outline_of(report)); }

std::string outline_text(const ReportOutline& outline) {
  using enum ReportOutline::Entry::Form;
  std::string text = underlined(outline.title, '=');
  for (const auto& line : outline.call) text += broken(line, "", "");
  auto sections = outline.opening;
  sections.insert(sections.end(), outline.sections.begin(), outline.sections.end());
  for (const auto& section : sections) {
    text += "\n" + (section.title.empty() ? "" : underlined(section.title, '~'));
    for (const auto& entry : section.entries) {
      const bool apart = entry.form == prose || entry.form == subheading || entry.form == order;
      if (apart && &entry != &section.entries.front()) text += "\n";
      text += entry_text(entry);
    }
  }
  return text;
}

}  // namespace starshell
