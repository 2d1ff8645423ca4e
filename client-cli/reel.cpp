#include "client/reel.hpp"

#include <algorithm>
#include <limits>

#include "client/pages.hpp"
#include "common/text.hpp"

namespace starshell::cli {

std::vector<std::string> eyes_in(const wire::Record& record) {
  std::vector<std::string> words;
  for (const auto& side : record.sides()) words.push_back(side.id());
  words.emplace_back("spectator");
  words.emplace_back("truth");
  return words;
}

OrRefusal<std::uint32_t> eyes_for(const wire::Record& record, std::string_view word) {
  std::vector<std::pair<std::string, std::uint32_t>> names;
  std::uint32_t number = 0;
  for (const auto& side : record.sides()) {
    names.insert(names.end(), {{fold(side.id()), number}, {fold(side.name()), number}});
    ++number;
  }
  names.insert(names.end(), {{"truth", umpire_seat}, {"umpire", umpire_seat}, {"spectators", spectator_seat}});

  const std::string typed = fold(word);
  const bool whole = std::ranges::any_of(names, [&](const auto& name) { return name.first == typed; });
  std::erase_if(names, [&](const auto& name) { return whole ? name.first != typed : !name.first.starts_with(typed); });
  const auto differs = [&](const auto& name) { return name.second != names.front().second; };
  if (names.empty() || (!whole && std::ranges::any_of(names, differs))) {
    return refuse("{} is not one of this game's viewers. Those are {}.", quote(word), listing(eyes_in(record), "and"));
  }
  if (names.front().second == umpire_seat && !record.umpire() && !record.no_truth().empty()) {
    return refuse("This game cannot be shown with the truth. {} Each side's own view can be shown.", record.no_truth());
  }
  return names.front().second;
}

Reel::Reel(const wire::Record& record, std::uint32_t viewer)
    : record_(&record),
      viewer_(viewer),
      opening_(std::ranges::find(record.openings(), viewer, &wire::Record::Opening::viewer)->view()) {
  if (viewer == umpire_seat) opening_.mutable_seat()->set_name("The truth");
  view_ = opening_;
  const wire::Status* status = &opening_.status();
  for (const auto& entry : record.entries()) {
    const bool added = viewer == umpire_seat && entry.has_truth();
    const auto* update = added ? &entry.truth() : told_to(entry, viewer);
    if (steps_.empty() && update == nullptr) update = &wire::Update::default_instance();
    if (update == nullptr || (entry.withheld() && !steps_.empty())) continue;
    if (update->has_status()) status = &update->status();
    steps_.push_back({&entry, update, status->turn(), status->go()});
  }
  auto undone_from = std::numeric_limits<std::uint64_t>::max();
  for (auto step = steps_.rbegin(); step != steps_.rend(); ++step) {
    const wire::Update& update = *step->update;
    step->undone = update.sequence() >= undone_from && std::ranges::any_of(update.reports(), can_be_undone);
    if (update.has_undone_from()) undone_from = std::min(undone_from, update.undone_from());
  }
}

void Reel::wind_to(int step) {
  step = std::clamp(step, 0, last());
  if (step < at_) {
    view_ = opening_;
    at_ = 0;
  }
  while (at_ < step) apply_update(*step_at(++at_).update, view_);
}

Page Reel::lines(int step) const {
  const wire::Record::Entry& entry = *step_at(step).entry;
  Page page;
  // An umpire's reports open with the order already.
  const auto& reports = step_at(step).update->reports();
  const bool quoted = !reports.empty() && reports[0].text().ends_with(fmt::format(": {}", trim(entry.text())));
  if (entry.kind() == "order" && !quoted && (viewer_ == umpire_seat || viewer_ == entry.seat())) {
    page.push_back(
        Line(capitalised(seat_name(*record_, entry.seat())) + "> ", style::faint).add(entry.text(), style::typed));
  }
  for (const auto& report : reports) append(page, report_lines(report));
  return page;
}

std::vector<wire::Track> Reel::tracks(int step) const {
  std::vector<wire::Track> tracks;
  for (const auto& report : step_at(step).update->reports()) {
    if (report.has_track()) tracks.push_back(report.track());
  }
  return tracks;
}

bool Reel::is_landmark(int step) const {
  return step == 0 || step == last() || step_at(step).go != step_at(step - 1).go;
}

// If the game was taken back, a turn may begin more than once. This is the first time.
OrRefusal<int> Reel::start_of_turn(int turn) const {
  const auto found =
      std::ranges::find_if(steps_, [&](const Frame& step) { return std::cmp_greater_equal(step.turn, turn); });
  if (found != steps_.end()) return static_cast<int>(found - steps_.begin());
  const auto latest = std::ranges::max(steps_, {}, &Frame::turn).turn;
  return latest == 0 ? refuse("The game ended before its first turn.")
                     : refuse("The game went as far as turn {}.", latest);
}

int Reel::step_for(std::uint32_t entry_number) const {
  const auto reached = [&](const Frame& step) { return step.entry->number() <= entry_number; };
  return std::max(0, static_cast<int>(std::ranges::count_if(steps_, reached)) - 1);
}

}  // namespace starshell::cli
