// The engine's plain values as wire messages. This header includes protobuf.
#pragma once

#include "common/wire.hpp"
#include "engine/match.hpp"
#include "engine/odds.hpp"
#include "engine/referee.hpp"

namespace starshell {

using Features = google::protobuf::RepeatedPtrField<wire::Feature>;

void to_wire(const Billing& billing, wire::View& out);
void to_wire(Viewer viewer, const std::string& name, wire::Seat& out);
void to_wire(const Verb& verb, wire::Verb& out);
void to_wire(const Offer& offer, wire::Offer& out);
void to_wire(const Progress& progress, wire::Status& out);

// `rolls_shown` is the viewer's count of rolls, and goes up with each.
void to_wire(Report report, std::uint32_t& rolls_shown, wire::Report& out);

void to_wire(const Forecast& forecast, const Odds& odds, wire::Odds& out);

void add_stat(google::protobuf::RepeatedPtrField<wire::Stat>* stats, std::string name, std::string value);

}  // namespace starshell
