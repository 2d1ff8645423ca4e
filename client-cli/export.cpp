// `starshell export`: saves the record, and holds it against what this machine kept during play.
#include "client/export.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>

#include "common/text.hpp"

namespace starshell::cli {
namespace {

constexpr std::size_t most_differences_shown = 5;

// Each of these says what it found to be the same, or refuses with the difference.

OrRefusal<std::string> compare_commitment(const wire::Record& record, const SavedSeat& saved) {
  if (record.commitment() != saved.commitment || blake2b_256(record.seed()) != saved.commitment) {
    return refuse("The record's seed does not match the commitment that you saved on joining.");
  }
  return "The seed matches the commitment that you saved on joining.";
}

// Only a seat's first claim goes into the dice, and only while the game lasts.
OrRefusal<std::string> compare_contribution(const wire::Record& record, Sitting& sitting) {
  const std::string& own = sitting.seat().saved().contribution;
  if (own.empty()) return "A spectator adds nothing to the dice.";
  const wire::Record::Entry* first = nullptr;
  bool changed_hands = false;
  for (const auto& entry : record.entries()) {
    if (entry.seat() != viewer_number(sitting.view().seat())) continue;
    if (entry.kind() == "announcement") changed_hands = true;
    if (entry.kind() != "claim") continue;
    if (entry.contribution() == own)
      return fmt::format("Your contribution went into the dice at entry {}.", entry.number());
    if (first == nullptr) first = &entry;
  }
  wire::Request request;
  request.mutable_keys();
  const wire::Keys keys = sitting.ask(request).keys();
  const auto mine = std::ranges::find_if(keys.keys(), &wire::Keys::Key::mine);
  if (mine != keys.keys().end()) {
    if (first != nullptr && (changed_hands || mine != keys.keys().begin() || mine->claimed_at() > first->at())) {
      return "Your contribution is not in the dice: the server says that another key took this seat before yours.";
    }
    if (first == nullptr && mine->claimed_at() >= record.entries().rbegin()->at()) {
      return "Your contribution is not in the dice: the server says that you took this seat after the end.";
    }
  }
  return refuse("The contribution that you made to the dice on joining is not in the record.");
}

// A restore explains a missing roll, but does not excuse it: that is for the players to judge.
std::string restores_in(const wire::Record& record, std::uint32_t viewer) {
  std::string text;
  for (const auto& entry : record.entries()) {
    const auto* const update = told_to(entry, viewer);
    if (entry.kind() != "restore" || update == nullptr) continue;
    text += fmt::format(
        "\nThe game was restored from a saved copy at entry {}, which undid what you had seen from update {} on.",
        entry.number(), update->sequence());
  }
  return text;
}

OrRefusal<std::string> compare_rolls(const wire::Record& record, std::uint32_t viewer, std::set<std::string> seen) {
  const auto kept = static_cast<int>(seen.size());
  int recorded = 0;
  for (const auto& entry : record.entries()) {
    const auto* const update = told_to(entry, viewer);
    if (update == nullptr) continue;
    for (const auto& line : roll_lines(*update)) {
      ++recorded;
      seen.erase(line);
    }
  }
  if (!seen.empty()) {
    std::string text = fmt::format("The record lacks or has changed {} that you saw during play:",
                                   count_of(static_cast<int>(seen.size()), "roll"));
    std::size_t shown = 0;
    for (const auto& line : seen) {
      if (++shown <= most_differences_shown) text += "\n  " + line;
    }
    return refuse("{}{}{}", text, shown > most_differences_shown ? "\n  ..." : "", restores_in(record, viewer));
  }
  if (recorded == 0) return "This seat was shown no rolls.";
  if (kept == 0) {
    return fmt::format("None of this seat's {} reached this machine during play, so none could be compared.",
                       count_of(recorded, "roll"));
  }
  return fmt::format("Every roll that this machine saw during play is in the record: {} of this seat's {}.", kept,
                     recorded);
}

}  // namespace

void save_file(const std::string& path, std::string_view bytes) {
  std::error_code missing;
  const auto status = std::filesystem::symlink_status(path, missing);
  const bool in_place = std::filesystem::exists(status) && !std::filesystem::is_regular_file(status);
  const std::string draft = in_place ? path : path + ".draft-" + to_hex(random_bytes(4));
  const OpenFile file(::open(draft.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC | (in_place ? O_TRUNC : O_EXCL), 0666));
  bool written = file.get() >= 0;
  while (written && !bytes.empty()) {
    const auto count = ::write(file.get(), bytes.data(), bytes.size());
    written = count > 0;
    if (written) bytes.remove_prefix(static_cast<std::size_t>(count));
  }
  if (written && (in_place || (::fsync(file.get()) == 0 && ::rename(draft.c_str(), path.c_str()) == 0))) return;
  const int cause = errno;
  if (!in_place) ::unlink(draft.c_str());
  throw Stop(Exit::refused, "Cannot write {}: {}.", path, std::strerror(cause));
}

std::uint32_t viewer_number(const wire::Seat& seat) {
  if (seat.role() == wire::Seat::UMPIRE) return umpire_seat;
  return seat.has_side() ? seat.side() : spectator_seat;
}

wire::Record fetch_record(Sitting& sitting) {
  std::string bytes;
  // After a break it starts again, since a newer server may have taken the old one's place.
  sitting.patience().run([&] {
    bytes.clear();
    for (std::uint64_t size = 1; bytes.size() < size;) {
      wire::Request request;
      request.mutable_record()->set_offset(bytes.size());
      const wire::RecordPart part = sitting.seat().ask(request).record();
      size = part.size();
      if (part.part().empty() || size > max_record_bytes) {
        throw Stop(Exit::refused, "The server's record is cut short, or over the limit of {} MiB.",
                   max_record_bytes >> 20);
      }
      bytes += part.part();
    }
  });
  wire::Record record;
  if (!record.ParseFromString(bytes)) throw Stop(Exit::refused, "The server's record cannot be read.");
  if (const auto sound = check_form(record); !sound) {
    throw Stop(Exit::refused, "The server's record cannot be used: {}.", sound.error().reason);
  }
  return record;
}

// A record that differs is saved all the same: it is the evidence.
Exit export_record(const Options& options) {
  Sitting sitting(options, Sitting::Length::visit);
  const wire::Record record = fetch_record(sitting);
  const auto json = record_json(record);
  if (!json) throw Stop(Exit::refused, "{}", json.error().reason);
  const bool piped = options.output == "-";
  if (piped) {
    std::fwrite(json->data(), 1, json->size(), stdout);
  } else {
    save_file(options.output, *json);
  }

  const auto rulings = static_cast<int>(std::ranges::count_if(record.entries(), is_ruling));
  Page page{Line(record.title(), style::strong)
                .add(fmt::format(": {} entries{}{}.", record.entries_size(),
                                 record.umpire() ? " with " + count_of(rulings, "ruling") : "",
                                 piped ? "" : ", saved in " + options.output))};
  Page differences;
  for (const auto& finding :
       {compare_commitment(record, sitting.seat().saved()), compare_contribution(record, sitting),
        compare_rolls(record, viewer_number(sitting.view().seat()), sitting.seat().rolls().lines())}) {
    if (finding) page.emplace_back(*finding);
    if (!finding) append(differences, lines_of("WARNING: " + finding.error().reason, style::bad));
  }
  if (const std::string& head = record.entries().rbegin()->chain(); !head.empty()) {
    page.emplace_back("Every seat's copy should end in the same hash. Compare yours with theirs:");
    page.emplace_back("  " + to_hex(head));
  }
  page.push_back(Line("To check every face and order: ").add("starshell-server verify RECORD", style::typed));
  Display::of(piped ? stderr : stdout).print(page);
  std::fflush(stdout);
  Display::of(stderr).print(differences);
  return differences.empty() ? Exit::done : Exit::refused;
}

}  // namespace starshell::cli
