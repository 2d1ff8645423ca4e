#include "engine/to_wire.hpp"

namespace starshell {
namespace {

void to_wire(const Roll& roll, wire::Roll& out) {
  out.set_purpose(std::string(roll.purpose));
  out.set_sides(static_cast<std::uint32_t>(roll.sides));
  for (const int face : roll.faces) out.add_faces(static_cast<std::uint32_t>(face));
  for (const auto& [name, value] : roll.modifiers) {
    auto& modifier = *out.add_modifiers();
    modifier.set_name(name);
    modifier.set_value(value);
  }
  if (roll.target) out.set_target(*roll.target);
  out.set_text(roll.text);
  for (const int face : roll.natural) out.add_natural(static_cast<std::uint32_t>(face));
  out.set_reason(roll.reason);
}

void to_wire(const Track& track, wire::Track& out) {
  out.set_piece(static_cast<std::uint32_t>(track.piece));
  starshell::to_wire(track.points, out.mutable_points());
}

void to_wire(const Chance& chance, wire::Chance& out) {
  out.set_outcome(chance.outcome);
  out.set_fraction(chance.fraction);
  out.set_percent(chance.percent);
}

}  // namespace

void to_wire(const Billing& billing, wire::View& out) {
  out.set_title(billing.title);
  out.set_rules(billing.rules);
  out.set_has_backdrop(!billing.backdrop.empty());
  for (const auto& [id, name] : billing.sides) {
    auto& side = *out.add_sides();
    side.set_id(id);
    side.set_name(name);
  }
}

void to_wire(Viewer viewer, const std::string& name, wire::Seat& out) {
  out.set_name(name);
  out.set_role(is_side(viewer)            ? wire::Seat::PLAYER
               : viewer == Viewer::umpire ? wire::Seat::UMPIRE
                                          : wire::Seat::SPECTATOR);
  if (is_side(viewer)) out.set_side(static_cast<std::uint32_t>(viewer));
}

void to_wire(const Verb& verb, wire::Verb& out) {
  out.set_name(verb.name);
  out.mutable_patterns()->Add(verb.patterns.begin(), verb.patterns.end());
  out.set_help(verb.help);
  out.set_any_time(verb.any_time);
}

void to_wire(const Offer& offer, wire::Offer& out) {
  out.set_verb(offer.verb);
  out.set_example(offer.example);
  out.mutable_pieces()->Add(offer.pieces.begin(), offer.pieces.end());
  out.mutable_targets()->Add(offer.targets.begin(), offer.targets.end());
}

void to_wire(const Progress& progress, wire::Status& out) {
  out.set_turn(static_cast<std::uint32_t>(progress.turn));
  out.set_turns(static_cast<std::uint32_t>(progress.turns));
  out.set_go(progress.go);
  out.set_phase(progress.result ? "over" : progress.deploying() ? "deployment" : "play");
  for (const auto side : progress.awaited) out.add_awaited(static_cast<std::uint32_t>(side));
  if (progress.result) {
    auto& result = *out.mutable_result();
    for (const auto side : progress.result->winners) result.add_winners(static_cast<std::uint32_t>(side));
    result.set_text(progress.result->text);
  }
}

void to_wire(Report report, std::uint32_t& rolls_shown, wire::Report& out) {
  out.set_kind(static_cast<wire::Report::Kind>(report.kind));
  out.set_text(std::move(report.text));
  for (const auto& roll : report.rolls) {
    auto& shown = *out.add_rolls();
    to_wire(roll, shown);
    shown.set_number(++rolls_shown);
  }
  if (report.track) to_wire(*report.track, *out.mutable_track());
  for (const auto piece : report.pieces) out.add_pieces(static_cast<std::uint32_t>(piece));
}

void to_wire(const Forecast& forecast, const Odds& odds, wire::Odds& out) {
  out.set_summary(forecast.summary);
  out.mutable_assumptions()->Add(forecast.assumptions.begin(), forecast.assumptions.end());
  out.mutable_dangers()->Add(forecast.dangers.begin(), forecast.dangers.end());
  for (const auto& track : forecast.tracks) to_wire(track, *out.add_tracks());
  for (const auto& chance : odds.chances) to_wire(chance, *out.add_chances());
  for (const auto& total : odds.totals) to_wire(total, *out.add_totals());
  for (const auto& roll : odds.rolls) to_wire(roll, *out.add_rolls());
}

void add_stat(google::protobuf::RepeatedPtrField<wire::Stat>* stats, std::string name, std::string value) {
  auto& stat = *stats->Add();
  stat.set_name(std::move(name));
  stat.set_value(std::move(value));
}

}  // namespace starshell
