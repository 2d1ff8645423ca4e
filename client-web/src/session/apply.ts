// Makes the next view from a view and an update, sharing whatever has not changed.
import type { Update, View } from "../wire";

function merged<T extends { id: number }>(list: T[], changed: T[], gone: number[]): T[] {
  if (changed.length === 0 && gone.length === 0) return list;
  const replaced = new Set([...gone, ...changed.map((item) => item.id)]);
  return [...list.filter((item) => !replaced.has(item.id)), ...changed].sort((a, b) => a.id - b.id);
}

export function applied(view: View, update: Update): View {
  const shifts = new Map(update.shifts.map((shift) => [shift.piece, shift]));
  const pieces = merged(view.pieces, update.pieces, update.piecesGone);
  return {
    ...view,
    sequence: update.sequence,
    offers: [],
    pieces:
      shifts.size === 0
        ? pieces
        : pieces.map((piece) => {
            const shift = shifts.get(piece.id);
            return shift ? { ...piece, ready: shift.ready, at: shift.at ?? piece.at } : piece;
          }),
    features: merged(view.features, update.features, update.featuresGone),
    board: update.board ?? view.board,
    status: update.status ?? view.status,
    clock: update.clock ?? view.clock,
  };
}
