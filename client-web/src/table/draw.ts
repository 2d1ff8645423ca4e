// Draws a view on a canvas: the whole picture at once, or its parts for a table that keeps the ground between frames.
import { isYetToAct } from "../parts/standing";
import { Board_Kind, type Feature, type Piece, Piece_Symbol, type View } from "../wire";
import { columnName, extentOf, type Grid, hasCells, onPlane, unitOf } from "./board";
import { type Camera, fitting, onScreen } from "./camera";
import { boxOf, type Counter, isGhost, layOut, trayIn } from "./counters";
import { type Dress, drawCounter, isRank } from "./faces";
import { drawGround, rulingAt } from "./ground";
import { arrow, colourOf, colours, faded, type Pen, shortened, write } from "./ink";
import { claim, namesOf, roomFor } from "./names";
import { type Box, clamp, heightOf, holds, overlap, type Vec, widthOf } from "./plane";
import { skyOf } from "./sky";

/** Where a piece was seen to go, in the board's places. */
export interface Trail {
  readonly side: number;
  readonly points: readonly Vec[];
}

/** Pixels round the board, for its coordinates. */
const margin = 24;

/** The part of the frame that the whole board is fitted to. */
export function roomIn(view: View, frame: Box): Box {
  const bottom = trayIn(view, frame).top - 10;
  return { left: frame.left + margin, top: frame.top + margin, right: frame.right - 10, bottom };
}

/** "light mortar" is "mortar", and "flamethrower" is "flame". */
function abbreviated(name: string): string {
  const word = name.split(" ").at(-1) ?? "";
  return word.length > 7 ? word.slice(0, 5) : word;
}

export function dressOf(view: View, piece: Piece): Dress {
  const { status, seat, board } = view;
  const acting = status?.phase === "play" && seat?.side === piece.side && status.awaited.includes(piece.side);
  const worded = ((board && hasCells(board)) || !piece.at) && piece.name !== piece.group;
  return {
    spent: acting && !piece.ready,
    due: acting && isYetToAct(view, piece),
    word: worded ? abbreviated(piece.name) : "",
  };
}

function captionOf(view: View, counter: Counter, tag: string | undefined): string {
  const { piece, radius } = counter;
  if (tag) return tag;
  if (!piece.at || !view.board || hasCells(view.board)) return "";
  if (isGhost(piece)) return `seen turn ${piece.lastSeen}`;
  const known = piece.symbol !== Piece_Symbol.MARKER && piece.symbol !== Piece_Symbol.FALSE_MARKER;
  return known && !isRank(counter) && radius >= 10.5 ? shortened(piece.name, 16) : "";
}

interface Lettering {
  /** With it, captions keep clear of the names on the ground. */
  readonly camera?: Camera;
  readonly tags?: ReadonlyMap<number, string>;
}

/** Names, dates and tags under their counters, or else over them, wherever they cover no counter or other words. */
function drawCaptions(pen: Pen, view: View, counters: readonly Counter[], { camera, tags }: Lettering): void {
  const { board, features } = view;
  const crowded = counters.length > 80;
  const names = board && camera && !crowded ? namesOf(board, [...board.terrain, ...features], camera) : [];
  const taken = [...counters.map((counter) => boxOf(counter)), ...names.map(({ room }) => room)];
  for (const counter of counters) {
    const tag = tags?.get(counter.piece.id);
    const text = crowded && !tag ? "" : captionOf(view, counter, tag);
    if (!text || counter.opacity < 1) continue;
    const { top, bottom } = boxOf(counter);
    const places = [bottom + 10, top - 10].map((y) => ({ x: counter.at.x, y }));
    const at = places.find((place) => claim(taken, roomFor(text, place, 10))) ?? (tag ? places[0] : undefined);
    if (!at) continue;
    write(pen, text, at, tag ? "#f4e9a8" : isGhost(counter.piece) ? colours.dim : "#d8d5c8", 10, tag ? 700 : 500);
  }
}

function drawTray(pen: Pen, tray: Box): void {
  if (heightOf(tray) === 0) return;
  pen.fillStyle = "#14130ff2";
  pen.fillRect(tray.left, tray.top, widthOf(tray), heightOf(tray));
  pen.fillStyle = "#37332a";
  pen.fillRect(tray.left, tray.top, widthOf(tray), 1);
  write(pen, "Off the table", { x: (tray.left + tray.right) / 2, y: tray.top + 11 }, "#aba38e", 10, 500);
}

export function drawPieces(
  pen: Pen,
  view: View,
  counters: readonly Counter[],
  frame: Box,
  lettering: Lettering = {},
): void {
  const density = pen.getTransform().a;
  const placed = counters.filter((counter) => counter.piece.at && overlap(frame, boxOf(counter)));
  for (const counter of placed) drawCounter(pen, counter, dressOf(view, counter.piece), density);
  drawCaptions(pen, view, placed, lettering);
  drawTray(pen, trayIn(view, frame));
  for (const counter of counters)
    if (!counter.piece.at) drawCounter(pen, counter, dressOf(view, counter.piece), density);
}

export function drawTrails(pen: Pen, board: Grid, camera: Camera, trails: readonly Trail[]): void {
  for (const { side, points } of trails) {
    const path = points.map((point) => onScreen(camera, onPlane(board, point)));
    arrow(pen, path, faded(colourOf(side), 0.7), 1.5, [5, 4]);
  }
}

/** Along the board's top and left edges, or the frame's when those are out of sight. */
export function drawCoordinates(pen: Pen, board: Grid, camera: Camera, frame: Box): void {
  const corner = onScreen(camera, { x: 0, y: 0 });
  const top = clamp(corner.y - 11, frame.top + 10, frame.bottom);
  const left = clamp(corner.x - 13, frame.left + 11, frame.right);
  const cells = hasCells(board);
  const step = cells ? Math.ceil(0.2 / camera.scale) : rulingAt(board, camera.scale);
  const unit = unitOf(board);
  const label = (text: string, at: Vec) => holds(frame, at) && write(pen, text, at, "#8e9898", cells ? 12 : 10, 500);
  for (let x = cells ? 0 : step; x < board.width; x += step) {
    const across = onScreen(camera, onPlane(board, { x, y: 0 })).x;
    if (across > left + 18) label(cells ? columnName(x) : `${x / unit.mm}`, { x: across, y: top });
  }
  for (let y = cells ? 0 : step; y < board.height; y += step) {
    const down = onScreen(camera, onPlane(board, { x: 0, y })).y;
    if (down > top + 12) label(`${cells ? y + 1 : y / unit.mm}`, { x: left, y: down });
  }
  if (board.kind === Board_Kind.TABLE) label(unit.symbol, { x: left, y: top });
}

export interface Picture {
  /** In CSS pixels. Without a height, the picture takes the board's proportions. */
  readonly width: number;
  readonly height?: number;
  /** The canvas's pixels to a CSS pixel; 1 unless given. */
  readonly density?: number;
  /** The whole board unless given. */
  readonly camera?: Camera;
  readonly sight?: readonly Feature[];
  readonly trails?: readonly Trail[];
  readonly backdrop?: HTMLCanvasElement;
}

/** Sizes the canvas and draws the view on it. Returns the camera, by which to draw more or find a point. */
export function drawView(canvas: HTMLCanvasElement, view: View, picture: Picture): Camera | undefined {
  const { board, features } = view;
  if (!board) return undefined;
  const { width, density = 1, sight = [], trails = [] } = picture;
  const extent = extentOf(board);
  const square = { left: 0, top: 0, right: width, bottom: width };
  const room = roomIn(view, square);
  const height = picture.height ?? width - heightOf(room) + (widthOf(room) * extent.bottom) / extent.right;
  const frame = { ...square, bottom: height };
  const camera = picture.camera ?? fitting(extent, roomIn(view, frame));
  canvas.width = Math.round(width * density);
  canvas.height = Math.round(height * density);
  const pen = canvas.getContext("2d") as Pen;
  pen.scale(density, density);
  drawGround(pen, { board, features, sight, sky: skyOf(view), picture: picture.backdrop }, camera, frame);
  drawCoordinates(pen, board, camera, frame);
  drawTrails(pen, board, camera, trails);
  drawPieces(pen, view, layOut(view, camera, frame), frame, { camera });
  return camera;
}
