// Turns one update into a few seconds of film: pieces move along their tracks, then shots fly and markers turn over.
import { type Piece, Piece_Symbol, Report_Kind, type Update, type View } from "../wire";
import { type Grid, hasCells, onPlane } from "./board";
import { isGhost, type Pose } from "./counters";
import { placesIn } from "./past";
import { along, clamp, lengthOf, same, type Vec } from "./plane";

/** Something that flares up on the plane and dies away by itself. Times are milliseconds. */
export type Effect = { readonly start: number } & (
  | { readonly kind: "shot"; readonly from: Vec; readonly to: Vec }
  | { readonly kind: "burst"; readonly at: Vec }
  | { readonly kind: "reveal"; readonly at: Vec; readonly side: number; readonly words: string }
  | { readonly kind: "wake" | "signal"; readonly path: readonly Vec[]; readonly side?: number; readonly words?: string }
);

interface Move {
  /** As it looks on the way. */
  readonly piece: Piece;
  readonly path: readonly Vec[];
  readonly turn?: readonly [from: number, to: number];
  readonly start: number;
  readonly end: number;
}

export interface Scene {
  readonly before: View;
  readonly after: View;
  readonly moves: readonly Move[];
  /** Their starts count from the scene's. */
  readonly effects: readonly Effect[];
  /** When the moves and shots are over, and the table becomes `after`. */
  readonly climax: number;
  readonly length: number;
  /** Points of the plane at which something happens. */
  readonly places: readonly Vec[];
}

const shotTime = 420;
const changeTime = 380;
const mostShots = 6;

const isMarker = ({ symbol }: Piece) => symbol <= Piece_Symbol.REAL_MARKER;
const byId = (view: View) => new Map(view.pieces.map((piece) => [piece.id, piece]));
const eased = (part: number) => part * part * (3 - 2 * part);

function movesIn(board: Grid, before: View, after: View, update: Update): Move[] {
  const [was, now] = [byId(before), byId(after)];
  const moves: Move[] = [];
  const add = (id: number, places: readonly Vec[]) => {
    const piece = was.get(id)?.at ? was.get(id) : now.get(id);
    const [from, to] = [was.get(id)?.facing, now.get(id)?.facing];
    if (!piece?.at) return;
    const path = places.map((place) => onPlane(board, place));
    // A group sets off nearly together; one piece's stretches follow one another.
    const start = moves.findLast((move) => move.piece.id === id)?.end ?? Math.min(moves.length * 45, 500);
    const end = start + clamp(lengthOf(path) * (hasCells(board) ? 2.2 : 2.6), 200, 800);
    const turn = from === undefined || to === undefined ? undefined : ([from, to] as const);
    moves.push({ piece: { ...piece, lastSeen: undefined }, path, turn, start, end });
  };
  for (const { track } of update.reports) if (track && track.points.length > 1) add(track.piece, track.points);
  const tracked = new Set(moves.map((move) => move.piece.id));
  for (const { id, at, facing } of after.pieces) {
    const old = was.get(id);
    if (at && old?.at && !tracked.has(id) && (!same(at, old.at) || facing !== old.facing)) add(id, [old.at, at]);
  }
  return moves;
}

function revealsIn(board: Grid, before: View, after: View, update: Update, whereIs: (id: number) => Vec | undefined) {
  const [was, now] = [byId(before), byId(after)];
  const sighted = new Set(
    update.reports.filter(({ kind }) => kind === Report_Kind.SIGHTING).flatMap(({ pieces }) => pieces),
  );
  const reveals: { at: Vec; side: number; words: string }[] = [];
  const add = ({ id, side }: Piece, words: string) => {
    const place = whereIs(id);
    if (place) reveals.push({ at: onPlane(board, place), side, words });
  };
  for (const piece of after.pieces) {
    const old = was.get(piece.id);
    const own = piece.side === after.seat?.side;
    if (isGhost(piece)) continue;
    if (old && isMarker(old) && !isMarker(piece)) add(piece, own ? "Spotted!" : piece.name);
    else if (!own && (!old || isGhost(old)) && before.status?.phase === "play") add(piece, piece.name);
  }
  for (const piece of before.pieces) {
    if (!now.has(piece.id) && isMarker(piece) && !isGhost(piece) && sighted.has(piece.id)) add(piece, "False");
  }
  return reveals;
}

export function sceneOf(before: View, after: View, update: Update): Scene {
  const { board } = after;
  if (!board || update.undoneFrom !== undefined) {
    return { before, after, moves: [], effects: [], climax: 0, length: 0, places: [] };
  }
  const [was, now] = [byId(before), byId(after)];
  const lastStep = (id: number) => update.reports.findLast(({ track }) => track?.piece === id)?.track?.points.at(-1);
  const whereIs = (id: number) => now.get(id)?.at ?? lastStep(id) ?? was.get(id)?.at;

  const moves = movesIn(board, before, after, update);
  const effects: Effect[] = moves.map(({ path, piece, end }) => ({ kind: "wake", path, side: piece.side, start: end }));
  const places = moves.flatMap((move) => move.path);
  let climax = Math.max(0, ...moves.map((move) => move.end));
  for (const report of update.reports.filter(({ kind }) => kind === Report_Kind.COMBAT).slice(0, mostShots)) {
    const [from, to] = placesIn(report, after, whereIs).map((place) => onPlane(board, place));
    if (!from) continue;
    const flies = to && !same(from, to);
    effects.push(flies ? { kind: "shot", from, to, start: climax } : { kind: "burst", at: from, start: climax });
    places.push(from, to ?? from);
    climax += flies ? shotTime : shotTime / 3;
  }
  const reveals = revealsIn(board, before, after, update, whereIs);
  for (const reveal of reveals) effects.push({ kind: "reveal", ...reveal, start: climax });
  places.push(...reveals.map((reveal) => reveal.at));
  const changes = reveals.length > 0 || update.piecesGone.length > 0 || after.pieces.some(({ id }) => !was.has(id));
  return { before, after, moves, effects, climax, length: climax + (changes ? changeTime : 0), places };
}

function poseAt({ path, turn, start, end }: Move, time: number): Pose {
  const part = eased(clamp((time - start) / (end - start), 0, 1));
  const facing = turn && turn[0] + (((turn[1] - turn[0] + 540) % 360) - 180) * part;
  return { at: along(path, part), facing };
}

/** What to draw at a time within a scene. */
export function frameOf(scene: Scene, time: number): { view: View; poses: Map<number, Pose> } {
  const { before, after, moves, climax, length } = scene;
  const [was, now] = [byId(before), byId(after)];
  const poses = new Map<number, Pose>();
  for (const move of moves) {
    if (time >= move.start || !poses.has(move.piece.id)) poses.set(move.piece.id, poseAt(move, time));
  }
  if (time < climax) {
    for (const { piece } of moves) was.set(piece.id, piece);
    return { view: { ...before, pieces: [...was.values()] }, poses };
  }
  const part = clamp((time - climax) / Math.max(1, length - climax), 0, 1);
  const leaving = before.pieces.filter(({ id }) => !now.has(id));
  for (const { id } of leaving) poses.set(id, { ...poses.get(id), opacity: 1 - part });
  const pieces = after.pieces.map((piece) => {
    const old = was.get(piece.id);
    const turnsOver = old && old.symbol !== piece.symbol;
    poses.set(
      piece.id,
      turnsOver ? { flip: Math.abs(1 - 2 * part) } : old || poses.has(piece.id) ? {} : { opacity: part },
    );
    return turnsOver && part < 0.5 ? { ...piece, symbol: old.symbol } : piece;
  });
  return { view: { ...after, pieces: [...pieces, ...leaving] }, poses };
}
