#include "common/wire.hpp"

#include <algorithm>

namespace starshell {
namespace {

template <class T>
using List = google::protobuf::RepeatedPtrField<T>;

template <class T>
auto position_of(List<T>& list, std::uint32_t id) {
  return std::partition_point(list.begin(), list.end(), [&](const T& item) { return item.id() < id; });
}

template <class T>
void merge(const List<T>& changed, const google::protobuf::RepeatedField<std::uint32_t>& gone, List<T>& list) {
  for (const auto id : gone) {
    const auto place = position_of(list, id);
    if (place != list.end() && place->id() == id) list.erase(place);
  }
  for (const auto& item : changed) {
    const auto index = static_cast<int>(position_of(list, item.id()) - list.begin());
    if (index == list.size() || list[index].id() != item.id()) {
      list.Add();
      std::rotate(list.pointer_begin() + index, list.pointer_end() - 1, list.pointer_end());
    }
    list[index] = item;
  }
}

}  // namespace

void to_wire(std::span<const Point> points, List<wire::Point>* out) {
  for (const auto point : points) to_wire(point, out->Add());
}

void apply_update(const wire::Update& update, wire::View& view) {
  view.set_sequence(update.sequence());
  view.clear_offers();
  auto& pieces = *view.mutable_pieces();
  merge(update.pieces(), update.pieces_gone(), pieces);
  merge(update.features(), update.features_gone(), *view.mutable_features());
  for (const auto& shift : update.shifts()) {
    const auto piece = position_of(pieces, shift.piece());
    if (piece == pieces.end() || piece->id() != shift.piece()) continue;
    piece->set_ready(shift.ready());
    if (shift.has_at()) *piece->mutable_at() = shift.at();
  }
  if (update.has_board()) *view.mutable_board() = update.board();
  if (update.has_clock()) *view.mutable_clock() = update.clock();
  if (update.has_status()) *view.mutable_status() = update.status();
}

std::vector<Verb> verbs_of(const wire::View& view) {
  std::vector<Verb> verbs;
  for (const auto& verb : view.verbs()) {
    verbs.push_back({verb.name(), {verb.patterns().begin(), verb.patterns().end()}, verb.help(), verb.any_time()});
  }
  return verbs;
}

}  // namespace starshell
