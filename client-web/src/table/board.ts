// Where a board's places lie on the plane that is drawn, and what orders call them. The plane of a table is in
// millimetres; a square or hex is `cellWidth` across.
import { type Board, Board_Kind, Board_Unit } from "../wire";
import { type Box, clamp, distance, lengthOf, ringAround, type Vec } from "./plane";

export type Grid = Pick<Board, "kind" | "width" | "height"> & Partial<Pick<Board, "unit">>;

export const cellWidth = 100;
const hexRadius = cellWidth / Math.sqrt(3);
const hexRowHeight = hexRadius * 1.5;

export const hasCells = (board: Grid): boolean => board.kind !== Board_Kind.TABLE;

/** What a table's places and lengths are written in. */
export const unitOf = ({ unit }: Grid) =>
  unit === Board_Unit.INCHES ? { symbol: "in", mm: 25 } : { symbol: "cm", mm: 10 };

/** The roundest number of the board's units that the referee reads as so many millimetres. */
function figureFor(board: Grid, mm: number): number {
  const unit = unitOf(board).mm;
  const size = Math.abs(mm);
  const hundredths = [10, 5, 1].map((step) => Math.round((size * 100) / unit / step) * step);
  const found = hundredths.find((figure) => Math.round((figure * unit) / 100) === size);
  return found === undefined ? mm / unit : (Math.sign(mm) * found) / 100;
}

export function extentOf({ kind, width, height }: Grid): Box {
  const corner = { left: 0, top: 0 };
  if (kind === Board_Kind.TABLE) return { ...corner, right: width, bottom: height };
  if (kind === Board_Kind.SQUARES) return { ...corner, right: width * cellWidth, bottom: height * cellWidth };
  return { ...corner, right: (width + 0.5) * cellWidth, bottom: height * hexRowHeight + hexRadius / 2 };
}

/** A place on the plane: the middle of a cell. */
export function onPlane(board: Grid, { x, y }: Vec): Vec {
  if (board.kind === Board_Kind.TABLE) return { x, y };
  if (board.kind === Board_Kind.SQUARES) return { x: (x + 0.5) * cellWidth, y: (y + 0.5) * cellWidth };
  return { x: (x + 0.5 + (y & 1) / 2) * cellWidth, y: y * hexRowHeight + hexRadius };
}

/** The place nearest a point of the plane. It may be off the board. */
export function placeAt(board: Grid, point: Vec): Vec {
  if (board.kind === Board_Kind.TABLE) return { x: Math.round(point.x), y: Math.round(point.y) };
  if (board.kind === Board_Kind.SQUARES) {
    return { x: Math.floor(point.x / cellWidth), y: Math.floor(point.y / cellWidth) };
  }
  const inRow = (y: number) => ({ x: Math.floor(point.x / cellWidth - (y & 1) / 2), y });
  const row = Math.floor((point.y - hexRadius) / hexRowHeight);
  const [above, below] = [inRow(row), inRow(row + 1)];
  return distance(onPlane(board, above), point) <= distance(onPlane(board, below), point) ? above : below;
}

export function nearestOn(board: Grid, { x, y }: Vec): Vec {
  const last = hasCells(board) ? 1 : 0;
  return { x: clamp(x, 0, board.width - last), y: clamp(y, 0, board.height - last) };
}

export function isOn(board: Grid, place: Vec): boolean {
  return distance(place, nearestOn(board, place)) === 0;
}

export function cellsOf({ width, height }: Grid): Vec[] {
  return Array.from({ length: width * height }, (_, i) => ({ x: i % width, y: Math.floor(i / width) }));
}

export function outlineOf(board: Grid, cell: Vec): Vec[] {
  const middle = onPlane(board, cell);
  return board.kind === Board_Kind.HEXES
    ? ringAround(middle, hexRadius, 6, -Math.PI / 2)
    : ringAround(middle, cellWidth / Math.SQRT2, 4, -Math.PI * 0.75);
}

export function columnName(column: number): string {
  return (column >= 26 ? columnName(Math.floor(column / 26) - 1) : "") + String.fromCharCode(65 + (column % 26));
}

/** "30,40.5" in the board's unit, or "C4". */
export function placeName(board: Grid, { x, y }: Vec): string {
  return hasCells(board) ? `${columnName(x)}${y + 1}` : `${figureFor(board, x)},${figureFor(board, y)}`;
}

/** The cell that a word names, if the board has it. */
export function cellNamed(board: Grid, word: string): Vec | undefined {
  const [, letters, digits] = /^([A-Z]{1,2})(\d{1,3})$/.exec(word) ?? [];
  if (!hasCells(board) || !letters) return undefined;
  const x = [...letters].reduce((column, letter) => column * 26 + letter.charCodeAt(0) - 64, 0) - 1;
  const cell = { x, y: Number(digits) - 1 };
  return isOn(board, cell) ? cell : undefined;
}

/** A diagonal counts as one step. */
function stepsBetween(board: Grid, a: Vec, b: Vec): number {
  const down = b.y - a.y;
  if (board.kind === Board_Kind.SQUARES) return Math.max(Math.abs(b.x - a.x), Math.abs(down));
  const slant = b.x - (b.y >> 1) - (a.x - (a.y >> 1));
  return Math.max(Math.abs(slant), Math.abs(down), Math.abs(slant + down));
}

/** "21.4 cm", rounded up as the referee rounds it, or "3 hexes". */
export function measure(board: Grid, path: readonly Vec[]): string {
  if (!hasCells(board)) {
    const mm = Math.ceil(lengthOf(path) - 1e-9);
    // An odd tenth of an inch falls between two millimetres.
    const justShort = board.unit === Board_Unit.INCHES && mm % 5 === 2;
    return `${figureFor(board, justShort ? mm + 1 : mm)} ${unitOf(board).symbol}`;
  }
  const steps = path.slice(1).reduce((sum, to, i) => sum + stepsBetween(board, path[i] as Vec, to), 0);
  const [one, many] = board.kind === Board_Kind.HEXES ? ["hex", "hexes"] : ["square", "squares"];
  return `${steps} ${steps === 1 ? one : many}`;
}
