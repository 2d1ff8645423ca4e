#include "common/brief_move.hpp"

#include <google/protobuf/wire_format_lite.h>

#include "common/wire.hpp"

namespace starshell {
namespace {

using Format = google::protobuf::internal::WireFormatLite;

// Sizes are compared, rather than fields, so that a field that is added later cannot be lost.
bool is_one_move(const wire::Update& update) {
  if (update.reports_size() != 1 || update.shifts_size() != 1 || update.sequence() == 0) return false;
  const wire::Report& report = update.reports(0);
  const wire::Shift& shift = update.shifts(0);
  const wire::Track& track = report.track();
  if (report.kind() != wire::Report::MOVE || report.text().empty() || track.points().empty() || shift.ready() ||
      !shift.has_at() || shift.piece() != track.piece() ||
      from_wire(shift.at()) != from_wire(*track.points().rbegin())) {
    return false;
  }
  const std::size_t size = update.ByteSizeLong();
  // Each of these fields has a tag of one byte.
  const auto field = [](const auto& part) {
    return 1 + Format::LengthDelimitedSize(static_cast<std::size_t>(part.GetCachedSize()));
  };
  return size == 1 + Format::UInt64Size(update.sequence()) + field(report) + field(shift) &&
         std::cmp_equal(report.GetCachedSize(), 2 + 1 + Format::StringSize(report.text()) + field(track));
}

}  // namespace

bool abridge(wire::Response& response) {
  if (!is_one_move(response.update())) return false;
  wire::Update& update = *response.mutable_update();
  wire::Report& report = *update.mutable_reports(0);
  auto& move = *response.mutable_move();
  move.set_sequence(update.sequence());
  move.set_piece(report.track().piece());
  move.mutable_text()->swap(*report.mutable_text());
  for (const auto& point : report.track().points()) {
    move.add_path(point.x());
    move.add_path(point.y());
  }
  response.clear_update();
  return true;
}

void unabridge(wire::Response& response) {
  if (!response.has_move()) return;
  const auto& move = response.move();
  wire::Update& update = *response.mutable_update();
  update.set_sequence(move.sequence());
  wire::Report& report = *update.add_reports();
  report.set_kind(wire::Report::MOVE);
  report.set_text(move.text());
  wire::Track& track = *report.mutable_track();
  track.set_piece(move.piece());
  for (int i = 0; i + 1 < move.path_size(); i += 2) to_wire({move.path(i), move.path(i + 1)}, track.add_points());
  wire::Shift& shift = *update.add_shifts();
  shift.set_piece(move.piece());
  if (!track.points().empty()) *shift.mutable_at() = *track.points().rbegin();
  response.clear_move();
}

}  // namespace starshell
