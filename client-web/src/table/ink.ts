// The table's colours and lettering, and the strokes that all of its drawing shares.
import { ahead, angleOf, fullTurn, type Vec } from "./plane";

export type Pen = CanvasRenderingContext2D;

export const colours = {
  surround: "#07080a",
  ground: "#141c1f",
  shadow: "#05070a",
  ink: "#ece5d3",
  dim: "#9aa5a8",
  lamp: "#ffd88a",
  moon: "#9cc4ea",
  danger: "#ff9d7a",
  white: "#ffffff",
};

/** As `--side-N` in look.css. They are repeated so that a view can be drawn without the page's styles. */
const sideColours = ["#e8a04a", "#6fb3f0", "#d9d4c4", "#c58be0", "#4fc3b0", "#f0e36a", "#e0758f", "#8f96f5"];

export const colourOf = (side: number): string => sideColours[side % sideColours.length] as string;

/** A "#rrggbb" colour at an opacity from 0 to 1. */
export function faded(colour: string, opacity: number): string {
  const alpha = Math.round(Math.min(1, Math.max(0, opacity)) * 255);
  return colour + alpha.toString(16).padStart(2, "0");
}

export function fontOf(size: number, weight = 600): string {
  return `${weight} ${size}px -apple-system, BlinkMacSystemFont, "Segoe UI", Roboto, Lato, "Noto Sans", sans-serif`;
}

export function blankCanvas(width: number, height: number): Pen {
  const canvas = document.createElement("canvas");
  canvas.width = Math.max(1, Math.ceil(width));
  canvas.height = Math.max(1, Math.ceil(height));
  return canvas.getContext("2d") as Pen;
}

export function addLine(path: Path2D, points: readonly Vec[]): Path2D {
  for (const [i, { x, y }] of points.entries()) {
    if (i === 0) path.moveTo(x, y);
    else path.lineTo(x, y);
  }
  return path;
}

export function addRing(path: Path2D, points: readonly Vec[]): Path2D {
  addLine(path, points).closePath();
  return path;
}

export function addDisc(path: Path2D, { x, y }: Vec, radius: number): Path2D {
  path.moveTo(x + radius, y);
  path.arc(x, y, radius, 0, fullTurn);
  return path;
}

export const line = (points: readonly Vec[]): Path2D => addLine(new Path2D(), points);
export const ring = (points: readonly Vec[]): Path2D => addRing(new Path2D(), points);
export const disc = (at: Vec, radius: number): Path2D => addDisc(new Path2D(), at, radius);

export function fill(pen: Pen, path: Path2D, paint: string | CanvasGradient | CanvasPattern): void {
  pen.fillStyle = paint;
  pen.fill(path);
}

export function stroke(pen: Pen, path: Path2D, colour: string, width: number, dashes: number[] = []): void {
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.lineJoin = "round";
  pen.lineCap = dashes.length > 0 && dashes[0] !== 0 ? "butt" : "round";
  pen.setLineDash(dashes);
  pen.stroke(path);
  pen.setLineDash([]);
}

/** Colours spread evenly from the middle to the rim. */
export function glow(pen: Pen, { x, y }: Vec, radius: number, ...stops: string[]): CanvasGradient {
  const gradient = pen.createRadialGradient(x, y, 0, x, y, radius);
  for (const [i, colour] of stops.entries()) gradient.addColorStop(i / (stops.length - 1), colour);
  return gradient;
}

/** Centred, with a dark edge so that it reads on any ground. */
export function write(pen: Pen, text: string, { x, y }: Vec, colour: string, size = 11, weight = 600): void {
  pen.font = fontOf(size, weight);
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  pen.lineJoin = "round";
  pen.lineWidth = 3;
  pen.strokeStyle = faded(colours.shadow, 0.85);
  pen.strokeText(text, x, y);
  pen.fillStyle = colour;
  pen.fillText(text, x, y);
}

export const shortened = (text: string, most: number): string =>
  text.length > most ? `${[...text].slice(0, most - 1).join("")}…` : text;

export function arrow(pen: Pen, points: readonly Vec[], colour: string, width: number, dashes: number[] = []): void {
  const [before, tip] = points.slice(-2);
  if (!before || !tip) return;
  const back = angleOf(tip, before);
  const size = 5 + width * 2.2;
  const shaft = line([...points.slice(0, -1), ahead(tip, back, size * 0.7)]);
  const head = ring([tip, ahead(tip, back + 0.45, size), ahead(tip, back - 0.45, size)]);
  stroke(pen, shaft, faded(colours.shadow, 0.5), width + 2.5, dashes);
  stroke(pen, head, faded(colours.shadow, 0.5), 2.5);
  stroke(pen, shaft, colour, width, dashes);
  fill(pen, head, colour);
}

/** From 0 to 1, and always the same for the same figures, so that a wood keeps its trees. */
export function noise(x: number, y: number, salt = 0): number {
  let bits =
    Math.imul(Math.round(x), 0x27d4eb2d) ^ Math.imul(Math.round(y), 0x165667b1) ^ Math.imul(salt + 1, 0x9e3779b1);
  bits = Math.imul(bits ^ (bits >>> 15), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}
