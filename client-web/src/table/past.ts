// What a viewer's old updates and reports say about the table: where pieces went, and how things stood before.

import { applied } from "../session/apply";
import type { Piece, Point, Report, Update, View } from "../wire";
import { cellNamed, unitOf } from "./board";
import type { Trail } from "./draw";
import type { Vec } from "./plane";

/** The stretches that some pieces were seen to move, oldest first: the last `most` for each. */
export function trailsOf(past: readonly Update[], pieces: readonly Piece[], most = Infinity): Trail[] {
  const trails = new Map(pieces.map(({ id, side }) => [id, { side, paths: [] as Vec[][] }]));
  for (const { reports } of past) {
    for (const { track } of reports) if (track) trails.get(track.piece)?.paths.push(track.points);
  }
  return [...trails.values()].flatMap(({ side, paths }) => paths.slice(-most).map((points) => ({ side, points })));
}

/** The places of the pieces that a report names, in its order; failing those, the cells or coordinates in its text. */
export function placesIn(report: Report, view: View, whereIs: (piece: number) => Vec | undefined): Vec[] {
  const named = report.pieces.flatMap((piece) => whereIs(piece) ?? []);
  const { board } = view;
  if (named.length > 0 || !board) return named;
  const cells = report.text.split(/[^A-Za-z0-9]+/).flatMap((word) => cellNamed(board, word) ?? []);
  const points = [...report.text.matchAll(/\b(\d+(?:\.\d\d?)?),(\d+(?:\.\d\d?)?)\b/g)];
  const { mm } = unitOf(board);
  return [...cells, ...points.map(([, x, y]) => ({ x: Math.round(Number(x) * mm), y: Math.round(Number(y) * mm) }))];
}

/** The pieces that were there before any update, each as the viewer first knew of it. */
function openingPieces(view: View, past: readonly Update[]): Piece[] {
  const firstSent = new Map<number, Piece>();
  const firstStep = new Map<number, Point | undefined>();
  for (const update of past) {
    for (const { track } of update.reports) {
      if (track && !firstStep.has(track.piece)) firstStep.set(track.piece, track.points[0]);
    }
    for (const piece of update.pieces) if (!firstSent.has(piece.id)) firstSent.set(piece.id, piece);
  }
  // Ids are given out in order, so whatever is older than a piece that was never sent is from the start too.
  const neverSent = view.pieces.filter(({ id }) => !firstSent.has(id));
  const newest = Math.max(0, ...neverSent.map(({ id }) => id));
  const older = [...firstSent.values()].filter(({ id }) => id < newest);
  return [...neverSent, ...older].map((piece) => ({ ...piece, at: firstStep.get(piece.id) ?? piece.at }));
}

/** The view as it stood just before an update, as nearly as the viewer's updates tell. */
export function viewBefore(view: View, past: readonly Update[], sequence: bigint): View {
  const sent = new Set(past.flatMap((update) => update.features.map(({ id }) => id)));
  const opening = {
    ...view,
    pieces: openingPieces(view, past).sort((a, b) => a.id - b.id),
    features: view.features.filter(({ id }) => !sent.has(id)),
  };
  return past.filter((update) => update.sequence < sequence).reduce(applied, opening);
}
