// Between wire messages and plain values, and keeping a view up to date. This header includes protobuf.
#pragma once

#include "common/grammar.hpp"
#include "common/place.hpp"
#include "common/protocol.hpp"
#include "starshell/v1/report.pb.h"

namespace starshell {

inline Point from_wire(const wire::Point& point) { return {point.x(), point.y()}; }

inline void to_wire(Point point, wire::Point* out) {
  out->set_x(point.x);
  out->set_y(point.y);
}

inline Unit unit_of(const wire::Board& board) {
  return board.unit() == wire::Board::INCHES ? Unit::inch : Unit::centimetre;
}

void to_wire(std::span<const Point> points, google::protobuf::RepeatedPtrField<wire::Point>* out);

// Brings a view up to the update's sequence number. The view's offers, now out of date, are dropped.
void apply_update(const wire::Update& update, wire::View& view);

std::vector<Verb> verbs_of(const wire::View& view);

}  // namespace starshell
