// Draws one counter. A side has a shape as well as a colour, and what is known of a piece decides how it is filled.
import { Piece_Symbol as Kind, type Piece } from "../wire";
import { type Counter, isGhost } from "./counters";
import {
  addLine,
  blankCanvas,
  colourOf,
  colours,
  disc,
  faded,
  fill,
  fontOf,
  line,
  type Pen,
  ring,
  shortened,
  stroke,
} from "./ink";
import { ahead, clamp, ringAround } from "./plane";

const origin = { x: 0, y: 0 };
const darkFace = "#11151a";

/** Corners, the angle of the first, and the size that makes the shape look as large as the disc. */
const polygons = [
  [4, Math.PI / 4, 1.3],
  [6, 0, 1.1],
  [4, 0, 1.25],
  [5, -Math.PI / 2, 1.14],
  [3, Math.PI / 2, 1.4],
  [8, Math.PI / 8, 1.06],
  [3, -Math.PI / 2, 1.4],
] as const;

/** Round for the first side, square for the second, then six-sided, a diamond and so on. */
export function shapeOf(side: number, radius: number): Path2D {
  const polygon = polygons[(side % (polygons.length + 1)) - 1];
  return polygon ? ring(ringAround(origin, radius * polygon[2], polygon[0], polygon[1])) : disc(origin, radius);
}

/** The counter's rim, `margin` pixels out, about the origin. A block's is turned to its facing. */
export function rimOf({ piece, radius, block, facing }: Counter, margin = 0): Path2D {
  if (!block) return shapeOf(piece.side, radius + margin);
  const [upright, rim] = [new Path2D(), new Path2D()];
  upright.rect(-block.x / 2 - margin, -block.y / 2 - margin, block.x + 2 * margin, block.y + 2 * margin);
  rim.addPath(upright, new DOMMatrix().rotate(((facing ?? 0) * 180) / Math.PI));
  return rim;
}

/** Fills a rim, and returns the colour to letter it in. */
function body(pen: Pen, rim: Path2D, piece: Piece, spent: boolean, weight: number): string {
  const colour = colourOf(piece.side);
  if (isGhost(piece)) {
    fill(pen, rim, faded(darkFace, 0.35));
    stroke(pen, rim, faded(colour, 0.7), weight, [0, weight * 2.2]);
    return faded(colour, 0.75);
  }
  if (piece.symbol === Kind.FALSE_MARKER) {
    fill(pen, rim, faded(darkFace, 0.6));
    stroke(pen, rim, faded(colour, spent ? 0.5 : 0.95), weight * 0.8, [weight * 2.2, weight * 1.5]);
    return faded(colour, spent ? 0.6 : 1);
  }
  pen.save();
  pen.translate(weight * 0.6, weight);
  fill(pen, rim, "#00000090");
  pen.restore();
  if (piece.symbol === Kind.MARKER) {
    fill(pen, rim, darkFace);
    fill(pen, rim, faded(colour, 0.2));
    stroke(pen, rim, colour, weight);
    return colours.ink;
  }
  fill(pen, rim, colour);
  stroke(pen, rim, piece.symbol === Kind.REAL_MARKER ? darkFace : "#fffaf0", weight * 0.85);
  if (!spent) return darkFace;
  fill(pen, rim, faded(darkFace, 0.62));
  stroke(pen, rim, faded(darkFace, 0.45), weight * 0.85);
  return colours.ink;
}

function letter(pen: Pen, text: string, y: number, size: number, room: number, colour: string, weight = 700): void {
  pen.font = fontOf(size, weight);
  pen.textAlign = "center";
  pen.textBaseline = "alphabetic";
  pen.fillStyle = colour;
  pen.fillText(text, 0, y + size * 0.36, room);
}

/** Tracks either side of a vehicle; a gun's barrel and trail. */
function fittings(pen: Pen, piece: Piece, radius: number): void {
  const parts = new Path2D();
  if (piece.symbol === Kind.VEHICLE) {
    for (const x of [-radius, radius])
      addLine(parts, [
        { x, y: -radius * 0.8 },
        { x, y: radius * 0.8 },
      ]);
  } else if (piece.symbol === Kind.GUN) {
    for (const angle of [-Math.PI / 2, 1.05, 2.09]) addLine(parts, [origin, ahead(origin, angle, radius * 1.28)]);
  }
  stroke(pen, parts, darkFace, radius * 0.42);
  stroke(pen, parts, "#d5d8d6", radius * 0.26);
}

/** A leader wears a star, a casualty a cross and a passenger his vehicle's label; any other badge shows its initial. */
export function glyphOf(badge: string): [glyph: string, colour: string] {
  if (/^(leader|general|in command)$/.test(badge)) return ["★", colours.lamp];
  if (/wound|^hit$/.test(badge)) return [badge.includes("heavy") ? "‡" : "+", colours.danger];
  const [, carrier] = /^in \w+ (\w{1,2})$/.exec(badge) ?? [];
  const [initial = ""] = badge.replace(/^in /, "");
  const men = /^(\d+) m[ae]n$/.exec(badge)?.[1];
  if (men) return [men.length > 2 ? "#" : men, "#cfd8dc"];
  const hampers = /^(pinned|suppressed|shaken|confused|immobilised|out of command)$| lost$/.test(badge);
  return [carrier ?? initial.toUpperCase(), hampers ? colours.danger : "#cfd8dc"];
}

function badges(pen: Pen, piece: Piece, radius: number): void {
  const size = clamp(radius * 0.46, 3.5, 7);
  for (const [i, badge] of piece.badges.slice(0, 3).entries()) {
    const [glyph, colour] = glyphOf(badge);
    pen.save();
    const corner = ahead(origin, [-0.7, -2.44, 0.3][i] as number, radius * 1.12);
    pen.translate(corner.x, corner.y);
    fill(pen, disc(origin, size), colour);
    stroke(pen, disc(origin, size), darkFace, 1);
    letter(pen, glyph, 0, size * 1.55, size * 1.8, darkFace);
    pen.restore();
  }
}

export interface Dress {
  /** It has acted, while others of its side have yet to. */
  readonly spent: boolean;
  /** It has yet to act, and its side is awaited. */
  readonly due: boolean;
  /** A word under the label, where there is room: what kind of base it is. */
  readonly word: string;
}

function dueGlow(pen: Pen, counter: Counter): void {
  const colour = colourOf(counter.piece.side);
  for (const [i, opacity] of [0.42, 0.22, 0.1].entries())
    stroke(pen, rimOf(counter, 2 + i * 1.5), faded(colour, opacity), 1.5);
}

function roundFace(pen: Pen, counter: Counter, { spent, due, word }: Dress): void {
  const { piece, radius } = counter;
  if (due) dueGlow(pen, counter);
  if (!isGhost(piece)) fittings(pen, piece, radius);
  const ink = body(pen, rimOf(counter, -0.5), piece, spent, clamp(radius / 6.5, 1.4, 2.6));
  const size = radius * (piece.label.length > 2 ? 0.85 : 1.08);
  if (word && radius >= 12) {
    letter(pen, piece.label, -radius * 0.27, size * 0.78, radius * 1.4, ink);
    letter(pen, word, radius * 0.39, Math.max(7.5, radius * 0.44), radius * 1.55, ink, 600);
  } else {
    letter(pen, piece.label, 0, size, radius * 1.55, ink);
  }
  badges(pen, piece, radius);
}

/** A block much wider than it is deep has room for its name. */
export const isRank = ({ block }: Counter): boolean => block !== undefined && block.x >= block.y * 3;

/** About the origin, facing up. A rank's marks are all inside it, since ranks stand touching one another. */
function blockMarks(pen: Pen, counter: Counter, ink: string, front: string): void {
  const { piece, block = origin, facing } = counter;
  const [x, y] = [block.x / 2, block.y / 2];
  if (piece.symbol === Kind.VEHICLE) {
    for (const side of [-0.8 * x, 0.8 * x]) {
      stroke(
        pen,
        line([
          { x: side, y: -y * 0.9 },
          { x: side, y: y * 0.9 },
        ]),
        faded(darkFace, 0.7),
        x * 0.3,
        [2, 1],
      );
    }
  }
  if (piece.symbol === Kind.GUN) stroke(pen, line([origin, { x: 0, y: -y - 7 }]), "#d5d8d6", 3);
  if (facing === undefined) return;
  const point = (at: number, base: number, size: number) =>
    ring([
      { x: at - size, y: base },
      { x: at, y: base - size * 1.3 },
      { x: at + size, y: base },
    ]);
  if (!isGhost(piece))
    stroke(
      pen,
      line([
        { x: -x + 1.5, y: -y + 1 },
        { x: x - 1.5, y: -y + 1 },
      ]),
      front,
      2,
    );
  if (isRank(counter)) for (const end of [-1, 1]) fill(pen, point(end * (x - y), y * 0.5, y * 0.55), ink);
  else fill(pen, point(0, -y, clamp(x * 0.35, 3, 6)), front);
}

/** A block has a bright front edge, and its label on a boss of its side's shape. */
function blockFace(pen: Pen, counter: Counter, { spent, due }: Dress): void {
  const { piece, block = origin, facing = 0 } = counter;
  const ghost = isGhost(piece);
  if (due) dueGlow(pen, counter);
  const ink = body(pen, rimOf(counter, -0.5), piece, spent, 1.4);
  if (!ghost) stroke(pen, rimOf(counter, -0.5), darkFace, 1.4);
  pen.save();
  pen.rotate(facing);
  blockMarks(pen, counter, ink, ghost ? ink : spent ? colours.dim : colours.white);
  pen.restore();

  const boss = clamp(Math.min(block.x, block.y) * 0.38, 6.5, 14);
  const room = block.x - block.y * 1.7 - boss * 2;
  const named = isRank(counter) && block.y >= 10 && room >= 30 && !ghost;
  pen.save();
  if (named) {
    // The name runs along the rank, whichever way up it is the easier to read.
    const slope = Math.cos(facing + 0.1) < 0 ? facing + Math.PI : facing;
    pen.save();
    pen.rotate(slope);
    pen.translate(boss + 1, 0);
    letter(pen, shortened(piece.name, 14), 0.5, clamp(block.y * 0.66, 8, 14), room, ink, 600);
    pen.restore();
    const { x, y } = ahead(origin, slope, -room / 2);
    pen.translate(x, y);
  }
  if (ghost || !isRank(counter)) {
    if (!ghost) body(pen, shapeOf(piece.side, boss), { ...piece, symbol: Kind.REAL_MARKER }, spent, 1);
    letter(pen, piece.label, 0, boss * 1.25, boss * 1.6, ink);
  } else {
    fill(pen, shapeOf(piece.side, boss), darkFace);
    letter(pen, piece.label, 0, boss * 1.3, boss * 1.7, spent ? colours.dim : colours.ink);
  }
  badges(pen, piece, boss + 4);
  pen.restore();
}

const sprites = new Map<string, HTMLCanvasElement>();
const mostSprites = 2000;

/** Lettering is slow, so a round counter is drawn once for each size and then copied. */
function spriteOf(counter: Counter, dress: Dress, density: number): HTMLCanvasElement {
  const { piece } = counter;
  const radius = Math.round(counter.radius);
  const { side, symbol, label } = piece;
  const key = [
    side,
    symbol,
    label,
    isGhost(piece),
    piece.badges,
    radius,
    density,
    dress.spent,
    dress.due,
    dress.word,
  ].join();
  const made = sprites.get(key);
  if (made) return made;
  if (sprites.size >= mostSprites) sprites.clear();
  const half = Math.ceil((radius * 1.4 + 9) * density);
  const pen = blankCanvas(half * 2, half * 2);
  pen.setTransform(density, 0, 0, density, half, half);
  roundFace(pen, { ...counter, radius }, dress);
  sprites.set(key, pen.canvas);
  return pen.canvas;
}

/** `density` is the canvas's pixels to a CSS pixel. */
export function drawCounter(pen: Pen, counter: Counter, dress: Dress, density: number): void {
  const { at, radius, facing, flip } = counter;
  pen.save();
  pen.globalAlpha *= counter.opacity;
  pen.translate(Math.round(at.x * density) / density, Math.round(at.y * density) / density);
  if (flip < 1) pen.scale(Math.max(0.05, flip) * (1.5 - flip / 2), 1.5 - flip / 2);
  if (counter.block) {
    blockFace(pen, counter, dress);
  } else {
    if (facing !== undefined) {
      const front = facing - Math.PI / 2;
      const nose = [
        ahead(origin, front - 0.5, radius),
        ahead(origin, front, radius * 1.6),
        ahead(origin, front + 0.5, radius),
      ];
      fill(pen, ring(nose), colours.white);
    }
    const sprite = spriteOf(counter, dress, density);
    const size = sprite.width / density;
    pen.drawImage(sprite, -size / 2, -size / 2, size, size);
  }
  pen.restore();
}
