#include "client/sheet_page.hpp"

#include <algorithm>

#include "client/pages.hpp"
#include "client/printing.hpp"
#include "common/text.hpp"

namespace starshell::cli {
namespace {

using LineOutcome = wire::SheetOutcome::Line;

Line::Span fate_word(LineOutcome::Fate fate) {
  switch (fate) {
    case LineOutcome::DONE: return {"done", style::good};
    case LineOutcome::FALLBACK: return {"fallback", style::alert};
    case LineOutcome::SKIPPED: return {"skipped", style::bad};
    case LineOutcome::HELD_BACK: return {"held back", style::alert};
    case LineOutcome::MISTAKE: return {"mistake", style::bad};
    default: return {"not played", style::faint};
  }
}

std::vector<wire::Report> reports_of(const LineOutcome& line, const Answer& answer) {
  std::vector<wire::Report> reports;
  for (const auto& update : answer.updates) {
    if (update.sequence() <= line.after() || update.sequence() > line.sequence()) continue;
    reports.insert(reports.end(), update.reports().begin(), update.reports().end());
  }
  return reports;
}

int lines_with(const wire::SheetOutcome& outcome, LineOutcome::Fate fate) {
  return static_cast<int>(std::ranges::count(outcome.lines(), fate, &LineOutcome::fate));
}

}  // namespace

Page sheet_page(const Answer& answer) {
  constexpr int order_column = 17;
  Page page;
  std::string last_reason;
  for (const auto& line : answer.sheet->lines()) {
    const auto [word, look] = fate_word(line.fate());
    page.push_back(Line(fmt::format("{:>4}  ", line.number()), style::faint).add(word, look));
    page.back().pad_to(order_column).hang_here().add(line.text(), style::typed);
    const bool said = line.fate() == LineOutcome::NOT_PLAYED && line.reason() == last_reason;
    Page details = said ? Page{} : lines_of(line.reason(), style::alert);
    last_reason = line.reason();
    for (const auto& report : reports_of(line, answer)) append(details, report_lines(report));
    for (const auto& detail : details) page.push_back(Line().pad_to(order_column).hang_here().add(detail));
  }
  return page;
}

std::string sheet_json(const Answer& answer) {
  std::vector<std::string> lines;
  for (const auto& line : answer.sheet->lines()) {
    std::vector<std::string> reports;
    for (const auto& report : reports_of(line, answer)) reports.push_back(json_of(report));
    lines.push_back(json_of(line));
    lines.back().insert(lines.back().size() - 1, fmt::format(R"(,"reports":[{}])", joined(reports)));
  }
  return fmt::format(R"({{"lines":[{}]}})", joined(lines));
}

bool has_mistake(const wire::SheetOutcome& outcome) { return lines_with(outcome, LineOutcome::MISTAKE) > 0; }

std::string shortfall(const wire::SheetOutcome& outcome) {
  for (const auto& line : outcome.lines()) {
    if (line.fate() != LineOutcome::MISTAKE) continue;
    const int others = lines_with(outcome, LineOutcome::MISTAKE) - 1;
    return fmt::format("Nothing was played, because of line {}{}. {}", line.number(),
                       others == 0 ? "" : " and " + count_of(others, "other"), line.reason());
  }
  const int played = lines_with(outcome, LineOutcome::DONE) + lines_with(outcome, LineOutcome::FALLBACK);
  if (played == outcome.lines_size()) return {};
  return fmt::format("{} of {} played.", played, count_of(outcome.lines_size(), "line"));
}

}  // namespace starshell::cli
