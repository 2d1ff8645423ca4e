#include "record/verify.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <limits>

#include "common/text.hpp"
#include "record/chain.hpp"
#include "record/rerun.hpp"

namespace starshell {
namespace {

using wire::Record;

// What was found to be in order, or the first thing that was not.
using Finding = OrRefusal<std::string>;

std::string in_hex(std::string_view bytes) {
  return fmt::format("{:02x}", fmt::join(std::vector<std::uint8_t>(bytes.begin(), bytes.end()), ""));
}

std::string entries_text(std::size_t count) { return fmt::format("{} {}", count, count == 1 ? "entry" : "entries"); }

// `Entry 7 (the order "end" from Raiders)`.
std::string entry_name(const Record& record, const Record::Entry& entry) {
  std::string what = entry.kind() == "begin" ? "the beginning" : "a notice";
  if (entry.kind() == "claim") what = "the claim of " + seat_name(record, entry.seat());
  if (entry.kind() == "restore") what = "a restore";
  if (entry.kind() == "order") {
    what = fmt::format("the order {} from {}", quote(entry.text()), seat_name(record, entry.seat()));
  }
  if (is_ruling(entry)) what = "the ruling " + quote(entry.text());
  return fmt::format("Entry {} ({})", entry.number(), entry.withheld() ? "private words" : what);
}

std::string files_terms(const Record& record) {
  return terms_of({record.scenario(), record.tables(), record.house_rules()}, record.umpire(), record.shuffle(),
                  record.commitment());
}

Finding check_commitment(const Record& record) {
  if (DiceKeys{.seed = seed_of(record)}.commitment() != record.commitment()) {
    return refuse("The seed does not hash to the commitment: one of them has been changed.");
  }
  return "The seed hashes to " + in_hex(record.commitment()) + ".";
}

// Each viewer's updates are numbered without a gap, so an entry that is cut out leaves a hole even if the rest are
// numbered afresh.
Finding check_entries(const Record& record) {
  std::array<std::uint64_t, max_viewers> sequences{};
  std::uint32_t number = 0;
  for (const auto& entry : record.entries()) {
    if (entry.number() != ++number) {
      return refuse("Entry {} is missing: entry {} stands in its place. {}", number, entry.number(),
                    record.umpire() ? "An order or a ruling has been left out." : "An order has been left out.");
    }
    for (const auto& told : entry.told()) {
      if (told.update().sequence() == ++sequences.at(told.viewer())) continue;
      return refuse("{} is missing at or before entry {}: update {} to {} is not in the record.",
                    record.umpire() ? "A ruling or an order" : "An order", number, sequences.at(told.viewer()),
                    seat_name(record, told.viewer()));
    }
  }
  const auto* const last = told_to(*record.entries().rbegin(), spectator_seat);
  if (last == nullptr || !last->status().has_result()) {
    return refuse("The record stops before the end of the game: what followed entry {} is missing.", number);
  }
  if (last->status().result().dice_seed() != record.seed()) {
    return refuse("The seed is not the one that was published with the result.");
  }
  return fmt::format("{}, with none missing. {}", entries_text(number), printable(last->status().result().text()));
}

OrRefusal<Audience> audience_from(std::uint32_t bits) {
  Audience audience = Audience::umpire_alone();
  for (std::size_t viewer = 0; viewer < max_viewers; ++viewer) {
    if ((bits >> viewer & 1U) != 0) audience = audience | Audience::only(static_cast<Viewer>(viewer));
  }
  if (audience.bits() != bits) return refuse("an audience that cannot be");
  return audience;
}

Finding check_faces(const Record& record) {
  DiceKeys keys{.seed = seed_of(record)};
  int faces = 0;
  int claims = 0;
  for (const auto& entry : record.entries()) {
    if (contributes(entry.kind())) {
      keys.contribute(entry.contribution());
      ++claims;
    }
    CommittedFaces source(keys);
    int position = 0;
    for (const auto& drawn : entry.faces()) {
      ++position;
      const auto audience = audience_from(drawn.audience());
      if (!audience || drawn.sides() == 0 || drawn.sides() > std::numeric_limits<int>::max()) {
        return refuse("{}: face {} is of a die or an audience that cannot be.", entry_name(record, entry), position);
      }
      const int derived = source.draw(*audience, static_cast<int>(drawn.sides()));
      if (std::cmp_equal(derived, drawn.face())) continue;
      return refuse("{}: face {} is given as {} on a d{}, but the seed and contributions give {}.",
                    entry_name(record, entry), position, drawn.face(), drawn.sides(), derived);
    }
    faces += position;
  }
  return fmt::format("{}, each as the seed and {} give it.", count_of(faces, "face"), count_of(claims, "contribution"));
}

Finding check_chain(const Record& record) {
  const std::string terms = files_terms(record);
  std::string head;
  std::size_t unchained = 0;
  for (const auto& entry : record.entries()) {
    ToldHash told_hash;
    for (const auto& told : entry.told()) {
      if (!entry.withheld()) told_hash.add(told.viewer(), as_told(told.update()));
    }
    if (told_hash.finish() != entry.told_hash()) {
      return refuse("{}: what the viewers were told has been changed.", entry_name(record, entry));
    }
    if (entry.chain().empty() && head.empty()) {
      ++unchained;
      continue;
    }
    const std::string& input = contributes(entry.kind()) ? entry.contribution() : entry.text();
    const Sealed sealed{.number = entry.number(),
                        .at = entry.at(),
                        .revision = entry.revision(),
                        .seat = entry.seat(),
                        .withheld = entry.withheld(),
                        .kind = entry.kind(),
                        .input = entry.kind() == "begin" ? terms : input,
                        .faces = faces_of(entry),
                        .told_hash = entry.told_hash()};
    head = chained(head, sealed.digest());
    if (head == entry.chain()) continue;
    return refuse(
        "{} does not match its hash: {} has been changed.", entry_name(record, entry),
        entry.kind() == "begin" ? "it, the scenario, an option or the commitment" : "it, or what came just before it,");
  }
  if (head.empty()) return "NOT CHECKED: the game was played on a server that kept no chain.";
  if (unchained == 0) return "Unbroken. It ends in " + in_hex(head) + ".";
  return fmt::format("NOT CHECKED for the first {}, which came before the server kept one. The rest ends in {}.",
                     entries_text(unchained), in_hex(head));
}

// The first line that one update has and the other lacks.
std::string difference(const wire::Update& recorded, const wire::Update& replayed) {
  const auto lines_in = [](const wire::Update& update) {
    std::vector<std::string> lines;
    for (const auto& report : update.reports()) {
      for (const auto& roll : report.rolls()) lines.push_back(roll.text());
      lines.push_back(report.text());
    }
    return lines;
  };
  const auto was = lines_in(recorded);
  const auto now = lines_in(replayed);
  const auto [a, b] = std::ranges::mismatch(was, now);
  if (a == was.end() && b == now.end()) return "";
  return fmt::format("\nrecorded: {}\nreplayed: {}", a == was.end() ? "nothing more" : printable(*a),
                     b == now.end() ? "nothing more" : printable(*b));
}

// Plays what can be played of a record, and compares each step with its entry.
class Replay {
 public:
  Replay(const Scenario& scenario, const Record& record, States states)
      : scenario_(&scenario), record_(&record), states_(states) {}

  Finding run() {
    const Record::Entry* previous = nullptr;
    for (const auto& entry : record_->entries()) {
      try {
        if (const auto same = attempt(previous, entry); !same) {
          return refuse("{} {}", entry_name(*record_, entry), same.error().reason);
        }
      } catch (const PastLost&) {
        skip(entry, "after a rewind into another revision");
      } catch (const BrokenInvariant& broken) {
        return refuse("{} cannot be played: {}.", entry_name(*record_, entry), broken.what());
      }
      previous = &entry;
    }
    if (skipped_.empty()) return "Every entry plays out as recorded, and tells each viewer the same.";
    std::string text = fmt::format("{} played out as recorded, under revision {} of the rules.", entries_text(played_),
                                   scenario_->billing().revision);
    for (const auto& run : skipped_) {
      text += fmt::format("\nNOT CHECKED: entries {} to {}, {}.", run.first, run.last, run.why);
    }
    return text;
  }

 private:
  struct Skipped {
    std::uint32_t first = 0;
    std::uint32_t last = 0;
    std::string why;
  };

  bool has_added_truth() const { return !record_->umpire() && record_->no_truth().empty(); }

  void skip(const Record::Entry& entry, const std::string& why) {
    rerun_.reset();
    if (skipped_.empty() || skipped_.back().why != why || skipped_.back().last + 1 != entry.number()) {
      skipped_.push_back({entry.number(), 0, why});
    }
    skipped_.back().last = entry.number();
  }

  OrRefusal<void> attempt(const Record::Entry* previous, const Record::Entry& entry) {
    if (std::cmp_not_equal(entry.revision(), scenario_->billing().revision)) {
      skip(entry, fmt::format("made under revision {}", entry.revision()));
      return {};
    }
    if (previous == nullptr) {
      rerun_.emplace(*scenario_, *record_, false);
      if (has_added_truth()) witness_.emplace(*scenario_, *record_, true);
    } else if (previous->revision() != entry.revision()) {
      if (previous->state().empty()) return refuse("lacks the state that the revision before it left.");
      witness_.reset();
      if (states_ == States::ignored) {
        skip(entry, "which go on from a saved game in the record (--trust-states replays them)");
        return {};
      }
      rerun_.emplace(*scenario_, *record_, false).resume(*previous);
    } else if (!rerun_) {
      skip(entry, skipped_.back().why);
      return {};
    }
    const auto step = rerun_->play(entry);
    if (!step)
      return refuse("is refused by the rules, so it or something before it is not as played: {}", step.error().reason);
    if (auto same = compare(*step, entry); !same) return same;
    if (witness_ && !truth_agrees(entry)) return refuse("comes with a \"truth\" that is not what happened.");
    ++played_;
    return previous == nullptr ? compare_openings() : OrRefusal<void>{};
  }

  OrRefusal<void> compare(const Step& step, const Record::Entry& entry) const {
    for (std::uint32_t viewer = 0; viewer < max_viewers; ++viewer) {
      const auto told = std::ranges::find(step.told, static_cast<Viewer>(viewer), &Told::viewer);
      wire::Update replayed = told == step.told.end() ? wire::Update() : update_in(told->response);
      if (entry.withheld()) replayed = without_words(replayed);
      const auto* const found = told_to(entry, viewer);
      const wire::Update& recorded = found != nullptr ? *found : wire::Update::default_instance();
      if (as_told(recorded) == as_told(replayed)) continue;
      return refuse("does not lead to what was told to {}: the order has been changed{}.{}",
                    seat_name(*record_, viewer), record_->umpire() ? ", or a ruling before it is missing" : "",
                    difference(recorded, replayed));
    }
    if (!drew_the_same(step, entry)) return refuse("does not draw the faces that are recorded with it.");
    return {};
  }

  bool truth_agrees(const Record::Entry& entry) {
    const auto step = witness_->play(entry);
    return step && as_told(truth_in(*step, entry)) == as_told(entry.truth());
  }

  // Help texts and briefings are no part of play, so only the table is compared.
  OrRefusal<void> compare_openings() const {
    const auto table_in = [](wire::View view) {
      view.clear_verbs();
      view.clear_offers();
      view.clear_briefing();
      return view.SerializeAsString();
    };
    for (const auto& opening : record_->openings()) {
      const bool added = opening.viewer() == umpire_seat && !record_->umpire();
      wire::View view;
      (added ? witness_ : rerun_)->match().view(static_cast<Viewer>(opening.viewer()), view);
      if (table_in(view) == table_in(opening.view())) continue;
      return refuse("does not give the opening view that is recorded for {}.", seat_name(*record_, opening.viewer()));
    }
    return {};
  }

  const Scenario* scenario_;
  const Record* record_;
  States states_;
  std::optional<Rerun> rerun_;
  std::optional<Rerun> witness_;  // for the truth of a game without an umpire
  std::size_t played_ = 0;
  std::vector<Skipped> skipped_;
};

Finding check_replay(const Library& library, const Record& record, States states) {
  const auto scenario = library.load({record.scenario(), record.tables(), record.house_rules()}, "scenario");
  if (!scenario) return refuse("This server cannot read the record's scenario.\n{}", scenario.error().reason);
  const Billing& billing = (*scenario)->billing();
  const auto same_side = [](const SideName& a, const wire::Side& b) { return a.id == b.id() && a.name == b.name(); };
  if (billing.title != record.title() || !std::ranges::equal(billing.sides, record.sides(), same_side)) {
    return refuse("The record's title or sides are not those of its scenario.");
  }
  return Replay(**scenario, record, states).run();
}

void print_finding(std::string_view subject, std::string_view text) {
  for (const auto line : split(text, "\n")) fmt::print("{:<12}{}\n", std::exchange(subject, ""), printable(line));
}

// With each roll that did not stand as it fell.
void print_rulings(const Record& record) {
  if (!record.umpire()) return print_finding("rulings", "None: the game had no umpire.");
  const auto rulings = std::ranges::count_if(record.entries(), is_ruling);
  print_finding("rulings", count_of(static_cast<int>(rulings), "ruling") + ", secret and undone ones included.");
  for (const auto& entry : record.entries()) {
    if (is_ruling(entry)) print_finding("", fmt::format("entry {}: {}", entry.number(), printable(entry.text())));
    const auto* const update = told_to(entry, umpire_seat);
    if (update == nullptr) continue;
    for (const auto& report : update->reports()) {
      for (const auto& roll : report.rolls()) {
        if (roll.natural().empty()) continue;
        print_finding("", fmt::format("  overruled in entry {}: {}", entry.number(), printable(roll.text())));
      }
    }
  }
}

// An umpire's ruling on a seat is among these.
void print_seat_changes(const Record& record) {
  std::string_view subject = "seats";
  for (const auto& entry : record.entries()) {
    if (entry.kind() != "announcement") continue;
    print_finding(std::exchange(subject, ""), fmt::format("entry {}: {}", entry.number(), printable(entry.text())));
  }
}

// Each has undone whatever the seats saw after the entry before it, which the record cannot show.
void print_restores(const Record& record) {
  std::string_view subject = "restores";
  for (const auto& entry : record.entries()) {
    if (entry.kind() != "restore") continue;
    print_finding(std::exchange(subject, ""),
                  fmt::format("entry {}: the game went on from a saved copy, with fresh dice.", entry.number()));
  }
}

}  // namespace

int verify_record(const Library& library, const std::string& path, States states) {
  const auto record = read_record(path);
  if (!record) {
    fmt::print(stderr, "{}\n", record.error().reason);
    return 1;
  }
  return verify_record(library, *record, states);
}

int verify_record(const Library& library, const Record& record, States states) {
  fmt::print("{}, game {}\n", printable(record.title()), printable(record.game()));
  std::vector<std::string> failed;
  bool whole = true;
  const auto report = [&](const std::string& subject, const Finding& finding) {
    if (!finding) failed.push_back(subject);
    if (finding && finding->find("NOT CHECKED") != std::string::npos) whole = false;
    print_finding(subject, finding ? *finding : "FAILED. " + finding.error().reason);
  };
  report("commitment", check_commitment(record));
  report("entries", check_entries(record));
  report("faces", check_faces(record));
  report("chain", check_chain(record));
  report("replay", check_replay(library, record, states));
  print_rulings(record);
  print_seat_changes(record);
  print_restores(record);
  if (!failed.empty()) {
    std::fflush(stdout);
    fmt::print(stderr, "The record is NOT sound: see {} above.\n", listing(failed, "and"));
    return 1;
  }
  fmt::print("The record is sound{}.\n", whole ? "" : " as far as it could be checked");
  return 0;
}

}  // namespace starshell
