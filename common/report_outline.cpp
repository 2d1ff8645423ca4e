#include "common/report_outline.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "common/text.hpp"
#include "common/turn_report.hpp"
#include "common/view_words.hpp"

namespace starshell {
namespace {

using Entry = ReportOutline::Entry;
using EntryForm = Entry::Form;
using Section = ReportOutline::Section;

constexpr std::size_t most_events = 300;

std::string parted(const auto& items, std::string_view by) { return fmt::format("{}", fmt::join(items, by)); }

std::vector<std::string> call_of(const wire::TurnReport& report) {
  const auto& view = report.view();
  const auto& status = view.status();
  if (status.has_result()) return {status.result().text()};
  std::vector<std::string> call{status.prompt().empty() ? capitalised(standing_text(view)) + "." : status.prompt()};
  for (const auto side : status.draw_offers()) {
    call.push_back(is_own(view, side) ? "You offer a draw." : "Draw offered by " + side_name(view, side) + ".");
  }
  if (report.deadline() > 0)
    call.push_back("Deadline: " + utc_text(report.deadline()) + ". After that, the turn is ended for you.");
  return call;
}

bool reaches_the_start(const wire::TurnReport& report) {
  return report.updates().empty() ? report.view().sequence() == 0 : report.updates(0).sequence() <= 1;
}

bool has_just_begun(const wire::TurnReport& report) {
  const auto& status = report.view().status();
  return !status.has_result() && (status.turn() == 0 || (status.turn() == 1 && reaches_the_start(report)));
}

// A scenario's lines were broken for its file, so only a blank line parts paragraphs.
Section briefing_section(const wire::View& view) {
  Section section{"Briefing", {{}}};
  for (std::string_view rest = view.briefing(); !rest.empty();) {
    const auto end = std::min(rest.find('\n'), rest.size());
    const auto line = trim(rest.substr(0, end));
    if (line.empty() || line.starts_with("- ")) section.entries.emplace_back();
    auto& text = section.entries.back().text;
    text += (text.empty() ? "" : " ") + std::string(line);
    rest.remove_prefix(std::min(end + 1, rest.size()));
  }
  std::erase_if(section.entries, [](const Entry& entry) { return entry.text.empty(); });
  return section;
}

EntryForm form_of(wire::Report::Kind kind) {
  switch (kind) {
    case wire::Report::TURN: return EntryForm::subheading;
    case wire::Report::CHAT: return EntryForm::talk;
    case wire::Report::SIGHTING:
    case wire::Report::COMBAT:
    case wire::Report::RESULT: return EntryForm::alarm;
    default: return EntryForm::event;
  }
}

Section events_section(const wire::TurnReport& report) {
  const bool player = report.view().seat().has_side();
  Section section{reaches_the_start(report) ? "So far" : player ? "Since your last turn" : "Lately", {}};
  auto& entries = section.entries;
  const std::vector<wire::Update> updates(report.updates().begin(), report.updates().end());
  entries = events_of(updates);
  if (entries.empty() && !has_just_begun(report)) entries.push_back({EntryForm::prose, "", "Nothing to report."});
  return section;
}

Section standing_section(const wire::View& view) {
  Section section{"Where the game stands", {}};
  for (const auto& [name, value] : conditions_of(view, side_name(view, view.seat().side()) + " ")) {
    section.entries.push_back({EntryForm::fact, capitalised(name), value});
  }
  std::set<std::string> explained;
  for (const auto* features : {&view.board().terrain(), &view.features()}) {
    for (const auto& feature : *features) {
      if (feature.name().empty()) {
        if (!feature.note().empty() && !feature.has_at() && explained.insert(kind_of(feature)).second) {
          section.entries.push_back({EntryForm::fact, capitalised(kind_of(feature)), feature.note()});
        }
        continue;
      }
      std::string text = kind_of(feature);
      if (feature.has_at()) text += " at " + place_name(view.board(), from_wire(feature.at()));
      if (!feature.note().empty() && !text.starts_with(feature.note())) text += " (" + feature.note() + ")";
      section.entries.push_back({EntryForm::fact, feature.name(), text});
    }
  }
  return section;
}

std::string whereabouts(const wire::View& view, const wire::Piece& piece) {
  if (!piece.has_at()) return "off the board";
  std::string text = "at " + place_name(view.board(), from_wire(piece.at()));
  if (piece.has_facing()) text += fmt::format(" facing {}°", piece.facing());
  return piece.has_last_seen() ? fmt::format("last seen {} in turn {}", text, piece.last_seen()) : text;
}

Entry piece_entry(const wire::View& view, const wire::Piece& piece) {
  std::string name = piece.name();
  if (name.empty()) name = piece.symbol() == wire::Piece::FALSE_MARKER ? "false marker" : "marker";
  Entry entry{EntryForm::piece, piece.label(), name + " " + whereabouts(view, piece), {}, may_act(view, piece)};
  if (!piece.badges().empty()) entry.text += " (" + parted(piece.badges(), ", ") + ")";
  std::vector<std::string> stats;
  for (const auto& stat : piece.stats()) stats.push_back(stat.name() + " " + stat.value());
  if (!stats.empty()) entry.notes.push_back(parted(stats, ", "));
  return entry;
}

Section force_section(const wire::View& view, const KnownForce& force) {
  const bool own = is_own(view, force.side);
  const std::string name = side_name(view, force.side);
  Section section{own ? "Your forces" : view.seat().has_side() ? "Known of " + name : name, {}};
  if (force.pieces.empty()) section.entries.push_back({EntryForm::prose, "", own ? "None." : "Nothing in sight."});
  const auto ready = std::ranges::count_if(force.pieces, [&](const auto* piece) { return may_act(view, *piece); });
  if (ready > 0) section.title += fmt::format(" (* {} yet to act)", ready);

  std::vector<std::string> groups;
  for (const auto* piece : force.pieces) {
    if (!piece->group().empty() && std::ranges::find(groups, piece->group()) == groups.end()) {
      groups.push_back(piece->group());
    }
  }
  groups.emplace_back();
  for (const auto& group : groups) {
    bool headed = groups.size() <= 2;
    for (const auto* piece : force.pieces) {
      if (piece->group() != group) continue;
      if (!std::exchange(headed, true)) {
        section.entries.push_back({EntryForm::subheading, "", group.empty() ? "Others" : group});
      }
      section.entries.push_back(piece_entry(view, *piece));
    }
  }
  return section;
}

Section orders_section(const wire::View& view) {
  Section section{"What you may order", {}};
  if (view.status().has_result() || view.offers().empty()) return section;
  std::vector<std::string> others;
  for (const auto& verb : verbs_of(view)) {
    const auto offer = std::ranges::find(view.offers(), verb.name, &wire::Offer::verb);
    if (offer == view.offers().end()) {
      others.push_back(verb.name);
      continue;
    }
    Entry entry{EntryForm::order, offer->example().empty() ? verb.name : offer->example(), verb.help};
    if (const std::string forms = parted(usages_of(verb), "; "); forms != entry.lead) {
      entry.notes.push_back("Written: " + forms);
    }
    if (!offer->pieces().empty()) entry.notes.push_back("Able to now: " + parted(offer->pieces(), ", "));
    if (!offer->targets().empty()) entry.notes.push_back("Within reach: " + parted(offer->targets(), ", "));
    section.entries.push_back(std::move(entry));
  }
  std::string closing = view.board().kind() == wire::Board::TABLE
                            ? fmt::format("A place is {} across and down, as on the map's edges: 30,40.",
                                          plural_of(unit_of(view.board())))
                            : "A place is a cell, as on the map: C4.";
  if (!others.empty()) closing += " Other orders, when their time comes: " + listing(others, "and") + ".";
  section.entries.push_back({EntryForm::prose, "", closing});
  return section;
}

}  // namespace

std::vector<Entry> events_of(std::span<const wire::Update> updates) {
  std::vector<Entry> entries;
  const auto undone = undone_among(updates);
  for (std::size_t i = 0; i < updates.size(); ++i) {
    for (const auto& event : updates[i].reports()) {
      Entry entry{form_of(event.kind()), "", event.text()};
      if (undone[i] && can_be_undone(event)) entry = {EntryForm::event, "", "(undone) " + event.text()};
      for (const auto& roll : event.rolls()) entry.notes.push_back(roll.text());
      entries.push_back(std::move(entry));
    }
  }
  if (entries.size() > most_events) {
    const auto surplus = static_cast<int>(entries.size() - most_events);
    entries.erase(entries.begin(), entries.begin() + surplus);
    entries.insert(entries.begin(), {EntryForm::prose, "", "(Earlier reports are left out.)"});
  }
  return entries;
}

ReportOutline outline_of(const wire::TurnReport& report, bool with_events) {
  const auto& view = report.view();
  ReportOutline outline{.call = call_of(report), .title = report_title(view)};
  auto& sections = outline.sections;
  if (has_just_begun(report)) sections.push_back(briefing_section(view));
  if (with_events) sections.push_back(events_section(report));
  sections.push_back(standing_section(view));
  for (const auto& force : forces_of(view)) sections.push_back(force_section(view, force));
  sections.push_back(orders_section(view));
  std::erase_if(sections, [](const Section& section) { return section.entries.empty(); });
  return outline;
}

}  // namespace starshell
