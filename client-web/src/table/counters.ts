// Where each piece's counter lies on the screen: at its place, in a stack with others in a cell, or in the tray.
import { Board_Kind, type Piece, type View } from "../wire";
import { cellWidth, type Grid, hasCells, onPlane } from "./board";
import { type Camera, onScreen } from "./camera";
import { type Box, between, clamp, distance, heightOf, minus, plus, times, turned, type Vec, widthOf } from "./plane";

/** How an animation has a piece for the moment. */
export interface Pose {
  /** On the plane, away from its place. */
  readonly at?: Vec;
  readonly facing?: number;
  readonly opacity?: number;
  /** Its width as it is turned over, from 0 to 1. */
  readonly flip?: number;
}

export interface Counter {
  readonly piece: Piece;
  /** On the screen. */
  readonly at: Vec;
  readonly radius: number;
  /** For a piece with a footprint: its size on the screen. */
  readonly block?: Vec;
  /** Radians clockwise from the top. */
  readonly facing?: number;
  readonly opacity: number;
  readonly flip: number;
}

/** A counter on a table is 25 mm across, but never too small to read. */
export const radiusOnTable = (scale: number): number => clamp(12.5 * scale, 8 + Math.min(3, scale * 4), 26);

const trayPitch = 36;

const trayHeading = 18;

export const isGhost = (piece: Piece): boolean => piece.lastSeen !== undefined;

const inTray = (view: View) => view.pieces.filter((piece) => !piece.at);
const trayColumns = (frame: Box) => Math.max(1, Math.floor((widthOf(frame) - 12) / trayPitch));

/** It takes up to a quarter of the frame. Those that do not fit appear as others leave. */
const mostTrayRows = (frame: Box) => clamp(Math.floor(heightOf(frame) / 4 / trayPitch), 1, 3);

/** The strip along the foot of the frame for pieces that are off the board; it has no height if there are none. */
export function trayIn(view: View, frame: Box): Box {
  const rows = Math.min(mostTrayRows(frame), Math.ceil(inTray(view).length / trayColumns(frame)));
  return { ...frame, top: frame.bottom - (rows > 0 ? rows * trayPitch + trayHeading + 4 : 0) };
}

/** The i-th of `count` in centred rows, in steps from the middle. */
function inRows(i: number, count: number, columns: number): Vec {
  const row = Math.floor(i / columns);
  const inRow = Math.min(columns, count - row * columns);
  return { x: (i % columns) - (inRow - 1) / 2, y: row - (Math.ceil(count / columns) - 1) / 2 };
}

/** Five lie as on a die, which leaves them larger than rows would. */
const quincunx = [
  { x: -0.72, y: -0.72 },
  { x: 0.72, y: -0.72 },
  { x: 0, y: 0 },
  { x: -0.72, y: 0.72 },
  { x: 0.72, y: 0.72 },
];

function stacked(board: Grid, scale: number, i: number, count: number): { offset: Vec; radius: number } {
  const columns = count === quincunx.length ? 2.44 : Math.ceil(Math.sqrt(count));
  const room = cellWidth * scale * (board.kind === Board_Kind.HEXES ? 0.74 : 0.94);
  const pitch = Math.min(room / columns, cellWidth * scale * 0.52, 64);
  const { x, y } = count === quincunx.length ? (quincunx[i] as Vec) : inRows(i, count, columns);
  return { offset: { x: x * pitch, y: y * pitch }, radius: Math.max(6, pitch * 0.45) };
}

/** On a table, counters on the very same spot are spread just enough for each to be read and picked. */
function fanned(scale: number, i: number, count: number): { offset: Vec; radius: number } {
  const radius = radiusOnTable(scale);
  return { offset: times(inRows(i, count, Math.ceil(Math.sqrt(count))), radius * 1.5), radius };
}

/** From the bottom up: ghosts, blocks, round counters, and then the tray. */
export function layOut(view: View, camera: Camera, frame: Box, poses?: ReadonlyMap<number, Pose>): Counter[] {
  const { board } = view;
  if (!board) return [];
  const stacks = new Map<number, Piece[]>();
  const stackOf = ({ x, y }: Vec) => {
    const key = y * board.width + x;
    return stacks.get(key) ?? (stacks.set(key, []).get(key) as Piece[]);
  };
  const stacksUp = (piece: Piece) => hasCells(board) || (!piece.footprint && !isGhost(piece));
  for (const piece of view.pieces) if (piece.at && stacksUp(piece)) stackOf(piece.at).push(piece);

  const counters: Counter[] = [];
  for (const piece of view.pieces) {
    if (!piece.at) continue;
    const pose = poses?.get(piece.id);
    const stack = stacksUp(piece) ? stackOf(piece.at) : [piece];
    const { offset, radius } = hasCells(board)
      ? stacked(board, camera.scale, stack.indexOf(piece), stack.length)
      : fanned(camera.scale, stack.indexOf(piece), stack.length);
    const size = hasCells(board) ? undefined : piece.footprint;
    const degrees = pose?.facing ?? piece.facing;
    counters.push({
      piece,
      at: plus(onScreen(camera, pose?.at ?? onPlane(board, piece.at)), offset),
      radius,
      block: size && { x: size.width * camera.scale, y: size.depth * camera.scale },
      facing: degrees === undefined ? undefined : (degrees * Math.PI) / 180,
      opacity: pose?.opacity ?? 1,
      flip: pose?.flip ?? 1,
    });
  }
  const height = ({ piece, block }: Counter) => (isGhost(piece) ? 0 : block ? 1 : 2);
  counters.sort((a, b) => height(a) - height(b));

  const tray = trayIn(view, frame);
  const columns = trayColumns(frame);
  const middle = between({ x: tray.left, y: tray.top + trayHeading }, { x: tray.right, y: tray.bottom - 4 }, 0.5);
  const waiting = inTray(view).slice(0, columns * mostTrayRows(frame));
  for (const [i, piece] of waiting.entries()) {
    const { x, y } = inRows(i, waiting.length, columns);
    counters.push({ piece, at: plus(middle, { x: x * trayPitch, y: y * trayPitch }), radius: 15, opacity: 1, flip: 1 });
  }
  return counters;
}

export function boxOf({ at, radius, block, facing = 0 }: Counter): Box {
  const [cos, sin] = [Math.abs(Math.cos(facing)), Math.abs(Math.sin(facing))];
  const x = block ? (block.x * cos + block.y * sin) / 2 : radius;
  const y = block ? (block.x * sin + block.y * cos) / 2 : radius;
  return { left: at.x - x, top: at.y - y, right: at.x + x, bottom: at.y + y };
}

/** From a point to the counter's rim; less than 0 inside it. */
function gapTo({ at, radius, block, facing }: Counter, point: Vec): number {
  if (!block) return distance(at, point) - radius;
  const { x, y } = turned(minus(point, at), -(facing ?? 0));
  return Math.max(Math.abs(x) - block.x / 2, Math.abs(y) - block.y / 2, -1);
}

/** The counter at a point, or the nearest within `slack` pixels. A piece is preferred to a ghost. */
export function counterAt(counters: readonly Counter[], point: Vec, slack: number): Counter | undefined {
  const cost = (counter: Counter) => gapTo(counter, point) + (isGhost(counter.piece) ? 100 : 0);
  return counters.filter((counter) => gapTo(counter, point) <= slack).sort((a, b) => cost(a) - cost(b))[0];
}
