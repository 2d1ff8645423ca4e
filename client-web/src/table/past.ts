// What a viewer's old updates and reports say about the table: where pieces went, and how things stood before.

import { create } from "@bufbuild/protobuf";
import { applied } from "../session/apply";
import { type Piece, PieceSchema, type Report, type Update, type View } from "../wire";
import { cellNamed } from "./board";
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
  const points = [...report.text.matchAll(/\b(\d+(?:\.\d)?),(\d+(?:\.\d)?)\b/g)];
  return [...cells, ...points.map(([, x, y]) => ({ x: Number(x) * 10, y: Number(y) * 10 }))];
}

/** The view as it stood just before an update, as nearly as the viewer's updates tell. */
export function viewBefore(view: View, past: readonly Update[], sequence: bigint): View {
  const later = past.filter((update) => update.sequence >= sequence);
  const sent = new Set(past.flatMap((update) => update.pieces.map((piece) => piece.id)));
  const sentFeatures = new Set(past.flatMap((update) => update.features.map((feature) => feature.id)));
  // What no update has sent whole was there from the start.
  const start = {
    ...view,
    pieces: view.pieces.filter((piece) => !sent.has(piece.id)),
    features: view.features.filter((feature) => !sentFeatures.has(feature.id)),
  };
  const before = past.filter((update) => update.sequence < sequence).reduce(applied, start);
  const firstSteps = later.flatMap(({ reports }) => reports.flatMap(({ track }) => track ?? []));
  const pieces = before.pieces.map((piece) => {
    const at = sent.has(piece.id) ? undefined : firstSteps.find((track) => track.piece === piece.id)?.points[0];
    return at ? create(PieceSchema, { ...piece, at }) : piece;
  });
  return { ...before, pieces };
}
