#include "host/archive.hpp"

#include <algorithm>

#include "host/live_game.hpp"
#include "record/chain.hpp"
#include "record/rerun.hpp"

namespace starshell {
namespace {

using wire::Record;

constexpr std::size_t entries_at_a_time = 256;

// A notice to one seat may name an address. A side's talk is known by what came of it, however it was typed; a question
// to the umpire is kept, since his rulings answer it.
bool is_withheld(const Entry& entry) {
  if (entry.kind == "begin" || contributes(entry.kind)) return false;
  if (std::ranges::count(entry.told, spectator_seat, &StoredUpdate::viewer) > 0) return false;
  if (entry.kind != "order") return true;
  if (entry.seat == umpire_seat || entry.told.empty() || entry.told.size() > 2 || !entry.dice.empty()) return false;
  const wire::Update update = update_in(entry.told.front().response);
  return update.reports_size() == 1 && update.reports(0).kind() == wire::Report::CHAT &&
         !fold(entry.input).starts_with("ask");
}

std::string told_hash_of(const Entry& entry, bool withheld) {
  ToldHash hash;
  for (const auto& told : entry.told) {
    if (!withheld) hash.add(told.viewer, told.response);
  }
  return hash.finish();
}

void copy_entry(const Entry& entry, Record::Entry& out) {
  out.set_number(static_cast<std::uint32_t>(entry.number.value_or(0)));
  out.set_at(entry.at);
  out.set_revision(static_cast<std::uint32_t>(entry.revision));
  out.set_kind(entry.kind);
  if (entry.seat) out.set_seat(static_cast<std::uint32_t>(*entry.seat));
  out.set_withheld(is_withheld(entry));
  if (contributes(entry.kind)) {
    out.set_contribution(entry.input);
  } else if (entry.kind != "begin" && !out.withheld()) {
    out.set_text(entry.input);
  }
  for (const auto& drawn : faces_in(entry.dice)) {
    auto& face = *out.add_faces();
    face.set_audience(drawn.audience);
    face.set_sides(static_cast<std::uint32_t>(drawn.sides));
    face.set_face(static_cast<std::uint32_t>(drawn.face));
  }
  for (const auto& stored : entry.told) {
    auto& told = *out.add_told();
    told.set_viewer(static_cast<std::uint32_t>(stored.viewer));
    *told.mutable_update() = update_in(stored.response);
    if (out.withheld()) *told.mutable_update() = without_words(told.update());
  }
  out.set_told_hash(told_hash_of(entry, out.withheld()));
  out.set_chain(entry.chain);
}

void add_opening(const Match& match, Viewer viewer, Record& record) {
  auto& opening = *record.add_openings();
  opening.set_viewer(static_cast<std::uint32_t>(index(viewer)));
  match.view(viewer, *opening.mutable_view());
  opening.mutable_view()->clear_verbs();
  opening.mutable_view()->clear_offers();
}

tl::unexpected<std::string> too_long_to_export() {
  return fail(wire::Failure::REFUSED,
              fmt::format("This game is too long to export: the limits are {} entries and {} MiB.", max_record_entries,
                          max_record_bytes >> 20));
}

// Up to the one that published the seed, so that talk after the end does not make one seat's record differ from
// another's.
OrFailure<void> add_entries(Store& store, const LoadedGame& game, Record& record) {
  std::size_t bytes = 0;
  std::string state;  // of the entry before
  while (record.seed().empty()) {
    auto entries = store.entries(game.stored.id, record.entries_size(), entries_at_a_time);
    ensure(!entries.empty(), "a finished game has not published its seed");
    for (auto& entry : entries) {
      if (record.entries().empty()) {
        const auto first = game.scenario->resume(entry.state);
        for (const auto seat : seats_of(*game.scenario, record.umpire())) add_opening(*first, seat, record);
      } else if (auto& before = *record.mutable_entries()->rbegin();
                 std::cmp_not_equal(before.revision(), entry.revision)) {
        before.set_state(state);
      }
      if (!entry.patch) state.clear();
      state += entry.state;
      auto& out = *record.add_entries();
      copy_entry(entry, out);
      bytes += out.ByteSizeLong();
      if (bytes > max_record_bytes || record.entries_size() > max_record_entries) return too_long_to_export();
      if (const auto* const seen = told_to(out, spectator_seat)) record.set_seed(seen->status().result().dice_seed());
      if (!record.seed().empty()) break;
    }
  }
  return {};
}

// Plays the game again with an umpire looking on. False if it does not go the same way.
bool add_truth(const Scenario& scenario, Record& record) try {
  Rerun rerun(scenario, record, true);
  for (auto& entry : *record.mutable_entries()) {
    const auto step = rerun.play(entry);
    if (!step || !drew_the_same(*step, entry)) return false;
    if (entry.number() == 1) add_opening(rerun.match(), Viewer::umpire, record);
    if (auto truth = truth_in(*step, entry); truth.sequence() != 0) *entry.mutable_truth() = std::move(truth);
  }
  return rerun.match().standing(Viewer::umpire).over;
} catch (const BrokenInvariant&) {
  return false;
}

void add_truth_or_say_why_not(const Scenario& scenario, Record& record) {
  const int revision = scenario.billing().revision;
  const auto old = std::ranges::find_if(
      record.entries(), [&](const Record::Entry& entry) { return std::cmp_not_equal(entry.revision(), revision); });
  if (old != record.entries().end()) {
    return record.set_no_truth(fmt::format(
        "It was played without an umpire under revision {} of the rules, which the server that exported it, "
        "at revision {}, could not play again.",
        old->revision(), revision));
  }
  const int openings = record.openings_size();
  if (add_truth(scenario, record)) return;
  record.set_no_truth("It was played without an umpire, and did not go the same way when the server played it again.");
  if (record.openings_size() > openings) record.mutable_openings()->RemoveLast();
  for (auto& entry : *record.mutable_entries()) entry.clear_truth();
}

// Slow: for the pool.
OrFailure<std::string> draw_up_record(Services& services, const std::string& name) {
  const auto game = load_game(services, name);
  if (!game) return tl::unexpected(game.error());
  const Scenario& scenario = *game->scenario;
  Record record;
  record.set_format(record_format);
  record.set_server(STARSHELL_VERSION);
  record.set_game(name);
  record.set_title(scenario.billing().title);
  for (const auto& side : scenario.billing().sides) {
    auto& out = *record.add_sides();
    out.set_id(side.id);
    out.set_name(side.name);
  }
  record.set_umpire(game->stored.umpire);
  record.set_shuffle(game->stored.shuffle);
  record.set_commitment(game->match->dice_commitment());
  record.set_scenario(scenario.files().scenario);
  record.set_tables(scenario.files().tables);
  record.set_house_rules(scenario.files().house_rules);
  if (const auto added = add_entries(services.store, *game, record); !added) return tl::unexpected(added.error());
  if (!record.umpire()) add_truth_or_say_why_not(scenario, record);
  if (record.ByteSizeLong() > max_record_bytes) return too_long_to_export();
  return record.SerializeAsString();
}

std::string part_of(const OrFailure<std::string>& record, std::uint64_t offset) {
  if (!record) return record.error();
  if (offset > record->size()) return failure(wire::Failure::BAD_REQUEST, "That is past the end of the record.");
  wire::Response response;
  response.mutable_record()->set_size(record->size());
  response.mutable_record()->set_part(record->substr(offset, limits::record_part_bytes));
  return response.SerializeAsString();
}

}  // namespace

void seal(Entry& entry, std::string_view previous) {
  const bool withheld = is_withheld(entry);
  const Sealed sealed{.number = entry.number.value_or(0),
                      .at = entry.at,
                      .revision = entry.revision,
                      .seat = entry.seat.value_or(0),
                      .withheld = withheld,
                      .kind = entry.kind,
                      .input = withheld ? std::string_view() : entry.input,
                      .faces = faces_in(entry.dice),
                      .told_hash = told_hash_of(entry, withheld)};
  entry.chain = chained(previous, sealed.digest());
}

void Archive::part(const std::string& game, std::uint64_t offset, Reply reply) {
  if (const auto found = std::ranges::find(kept_, game, &Kept::game); found != kept_.end()) {
    kept_.splice(kept_.begin(), kept_, found);
    return reply(part_of(found->record, offset));
  }
  auto& waiting = waiting_[game];
  waiting.push_back({offset, std::move(reply)});
  if (waiting.size() > 1) return;
  services_->slowly<std::string>([services = services_, game] { return draw_up_record(*services, game); },
                                 [this, game](OrFailure<std::string> record) {
                                   const auto askers = std::move(waiting_.extract(game).mapped());
                                   // Any other failure may pass.
                                   if (record || record.error() == too_long_to_export().value()) {
                                     kept_.push_front({game, record});
                                     if (kept_.size() > limits::records_kept) kept_.pop_back();
                                   }
                                   for (const auto& asker : askers) asker.reply(part_of(record, asker.offset));
                                 });
}

}  // namespace starshell
