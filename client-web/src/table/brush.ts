// What the painters of terrain work with: a pen set to the plane, and ways to strew things over a region.
import { Feature_Shape } from "../wire";
import { addDisc, addLine, addRing, noise, type Pen } from "./ink";
import {
  angleOf,
  type Box,
  between,
  boxAround,
  distance,
  encloses,
  heightOf,
  holds,
  legsOf,
  lengthOf,
  type Vec,
  widthOf,
} from "./plane";
import { lineBreadth, type Region } from "./region";

export interface Brush {
  readonly pen: Pen;
  /** The length on the plane of one CSS pixel. */
  readonly pixel: number;
  /** The part of the plane that is being painted, with room for things that overhang it. */
  readonly shown: Box;
}

/** Paints all the regions of one look at once. */
export type Painter = (brush: Brush, regions: readonly Region[]) => void;

/** Detail is never closer than this many pixels, which bounds the work however large the board is. */
const finestGrain = 7;

/** The spacing doubled until it is coarse enough to see. */
export function grain({ pixel }: Brush, spacing: number): number {
  return spacing * 2 ** Math.max(0, Math.ceil(Math.log2((finestGrain * pixel) / spacing)));
}

export function areaOf(regions: readonly Region[]): Path2D {
  const path = new Path2D();
  for (const { rings, edges, shape } of regions) {
    for (const outline of rings) addRing(path, outline);
    if (shape === Feature_Shape.LINE) for (const bend of edges.flat()) addDisc(path, bend, lineBreadth / 2);
  }
  return path;
}

export function edgeOf(regions: readonly Region[]): Path2D {
  const path = new Path2D();
  for (const { edges } of regions) for (const edge of edges) addLine(path, edge);
  return path;
}

export function within({ pen }: Brush, area: Path2D, paint: () => void): void {
  pen.save();
  pen.clip(area);
  paint();
  pen.restore();
}

export interface Speck extends Vec {
  /** From 0 to 1, to vary it by. */
  readonly luck: number;
}

/** About one point to each square of the spacing, off its middle by up to half of `jitter` times the spacing. */
export function strewn({ shown }: Brush, regions: readonly Region[], spacing: number, jitter = 0.8): Speck[] {
  const specks: Speck[] = [];
  for (const outline of regions.flatMap((region) => region.rings)) {
    const box = boxAround(outline);
    const [left, right] = [Math.max(box.left, shown.left), Math.min(box.right, shown.right)];
    const [top, bottom] = [Math.max(box.top, shown.top), Math.min(box.bottom, shown.bottom)];
    for (let row = Math.floor(top / spacing); row * spacing < bottom; row++) {
      for (let column = Math.floor(left / spacing); column * spacing < right; column++) {
        const x = (column + 0.5 + (noise(column, row, 1) - 0.5) * jitter) * spacing;
        const y = (row + 0.5 + (noise(column, row, 2) - 0.5) * jitter) * spacing;
        if (encloses(outline, { x, y })) specks.push({ x, y, luck: noise(column, row, 3) });
      }
    }
  }
  return specks;
}

/** Points at about even steps along the regions' edges, with the edge's direction at each. */
export function strung({ shown }: Brush, regions: readonly Region[], spacing: number): (Speck & { angle: number })[] {
  const points: (Speck & { angle: number })[] = [];
  for (const edge of regions.flatMap((region) => region.edges)) {
    const length = lengthOf(edge);
    const step = length / Math.max(1, Math.round(length / spacing));
    let next = step / 2;
    for (const [from, to] of legsOf(edge)) {
      const leg = distance(from, to);
      for (; next < leg; next += step) {
        const at = between(from, to, next / leg);
        if (holds(shown, at)) points.push({ ...at, luck: noise(at.x, at.y), angle: angleOf(from, to) });
      }
      next -= leg;
    }
  }
  return points;
}

/** Parallel lines over as much of a box as is shown, each falling by `slope` for a step to the right. */
export function hatching({ shown }: Brush, box: Box, spacing: number, slope: number): Path2D {
  const [left, right] = [Math.max(box.left, shown.left), Math.min(box.right, shown.right)];
  const first = Math.max(box.top, shown.top) - Math.max(left * slope, right * slope);
  const last = Math.min(box.bottom, shown.bottom) - Math.min(left * slope, right * slope);
  const path = new Path2D();
  for (let y = Math.floor(first / spacing) * spacing; y < last; y += spacing) {
    path.moveTo(left, y + left * slope);
    path.lineTo(right, y + right * slope);
  }
  return path;
}

export const spanOf = (box: Box): number => Math.max(widthOf(box), heightOf(box));
