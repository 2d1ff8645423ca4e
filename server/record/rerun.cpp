#include "record/rerun.hpp"

#include <algorithm>

#include "engine/restoring.hpp"
#include "engine/witness.hpp"
#include "record/chain.hpp"
#include "starshell/v1/session.pb.h"

namespace starshell {
namespace {

// The words of a withheld entry change nothing, so any will do.
constexpr std::string_view any_words = "...";

Audience audience_of(const wire::Record::Entry& entry) {
  Audience audience = Audience::umpire_alone();
  for (const auto& told : entry.told()) audience = audience | Audience::only(static_cast<Viewer>(told.viewer()));
  return audience;
}

}  // namespace

Seed seed_of(const wire::Record& record) {
  Seed seed{};
  record.seed().copy(reinterpret_cast<char*>(seed.data()), seed.size());
  return seed;
}

std::vector<Draw> faces_of(const wire::Record::Entry& entry) {
  std::vector<Draw> faces;
  for (const auto& face : entry.faces()) {
    faces.push_back({face.audience(), static_cast<int>(face.sides()), static_cast<int>(face.face())});
  }
  return faces;
}

bool drew_the_same(const Step& step, const wire::Record::Entry& entry) {
  return std::ranges::equal(faces_in(step.dice), faces_of(entry), [](const Draw& a, const Draw& b) {
    return a.audience == b.audience && a.sides == b.sides && a.face == b.face;
  });
}

std::string as_told(const wire::Update& update) {
  wire::Response response;
  *response.mutable_update() = update;
  return response.SerializeAsString();
}

wire::Update update_in(const std::string& response) {
  wire::Response parsed;
  ensure(parsed.ParseFromString(response), "an update is damaged");
  return std::move(*parsed.mutable_update());
}

wire::Update without_words(const wire::Update& update) {
  wire::Update bare;
  bare.set_sequence(update.sequence());
  return bare;
}

wire::Update truth_in(const Step& step, const wire::Record::Entry& entry) {
  const auto told = std::ranges::find(step.told, Viewer::umpire, &Told::viewer);
  if (told == step.told.end()) return {};
  return entry.withheld() ? without_words(update_in(told->response)) : update_in(told->response);
}

OrRefusal<Step> Rerun::play(const wire::Record::Entry& entry) {
  auto step = next(entry);
  if (!step) return step;
  match_ = step->next;
  steps_[entry.number()] = {match_->save(), step->told};
  return step;
}

void Rerun::resume(const wire::Record::Entry& entry) {
  match_ = scenario_->resume(entry.state());
  Recalled& step = steps_[entry.number()] = {entry.state(), {}};
  for (const auto& told : entry.told()) {
    step.told.push_back({static_cast<Viewer>(told.viewer()), told.update().sequence(), as_told(told.update())});
  }
}

Past::Recalled Rerun::step(std::uint64_t number) const {
  const auto found = steps_.find(number);
  if (found == steps_.end()) throw PastLost();
  return found->second;
}

OrRefusal<Step> Rerun::next(const wire::Record::Entry& entry) const {
  if ((entry.kind() == "begin") != (match_ == nullptr)) return refuse("A game begins once, at its first entry.");
  if (!match_) {
    const GameOptions options{.umpire = record_->umpire(), .shuffle = record_->shuffle()};
    const Seed seed = seed_of(*record_);
    return witnessed_ ? begin_witnessed(*scenario_, options, seed) : scenario_->begin(options, seed);
  }
  const auto seat = static_cast<Viewer>(entry.seat());
  if (entry.kind() == "claim") return match_->claim(seat, entry.contribution());
  if (entry.kind() == "restore") return go_on_restored(*match_, entry.contribution());
  if (entry.kind() != "order") return match_->announce(audience_of(entry), entry.withheld() ? any_words : entry.text());
  return match_->order_with(*this, seat, entry.withheld() ? fmt::format("team {}", any_words) : entry.text(),
                            std::nullopt);
}

}  // namespace starshell
