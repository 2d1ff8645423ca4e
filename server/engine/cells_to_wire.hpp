// A board of squares or hexes, and what covers its cells, as wire messages. This header includes protobuf.
#pragma once

#include "common/cells.hpp"
#include "engine/to_wire.hpp"

namespace starshell {

inline void to_wire(const CellBoard& board, wire::Board::Kind kind, wire::Board& out) {
  out.set_kind(kind);
  out.set_width(static_cast<std::uint32_t>(board.columns));
  out.set_height(static_cast<std::uint32_t>(board.rows));
}

struct CellFeature {
  std::uint32_t id = 0;  // 0 in a board's fixed terrain
  wire::Feature::Look look = wire::Feature::MARK;
  std::string_view kind;
  std::string note;
};

// Adds a feature that covers the cells, unless there are none.
inline void add_cells(Features& out, const CellFeature& feature, std::span<const Point> cells) {
  if (cells.empty()) return;
  wire::Feature& added = *out.Add();
  added.set_id(feature.id);
  added.set_look(feature.look);
  added.set_kind(std::string(feature.kind));
  added.set_note(feature.note);
  added.set_shape(wire::Feature::CELLS);
  to_wire(cells, added.mutable_points());
  to_wire(cells[cells.size() / 2], added.mutable_at());
}

}  // namespace starshell
