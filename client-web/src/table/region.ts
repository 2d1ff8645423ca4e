// The ground that a feature covers, in one form whatever its shape on the wire, so that any look can take any shape.
import { type Feature, Feature_Shape } from "../wire";
import { type Grid, hasCells, onPlane, outlineOf } from "./board";
import {
  ahead,
  angleOf,
  type Box,
  boxAround,
  clockwise,
  closed,
  distanceToPath,
  encloses,
  holds,
  legsOf,
  middleOf,
  ringAround,
  type Vec,
} from "./plane";

export interface Region {
  /** The area, as the union of these. A line has some breadth. */
  readonly rings: readonly (readonly Vec[])[];
  /** The line itself, or the area's boundary. */
  readonly edges: readonly (readonly Vec[])[];
  readonly shape: Feature_Shape;
  readonly middle: Vec;
  readonly box: Box;
}

const spotRadius = 12;
export const lineBreadth = 30;

function ribbon(path: readonly Vec[]): Vec[][] {
  const half = lineBreadth / 2;
  return legsOf(path).map(([from, to]) => {
    const across = angleOf(from, to) + Math.PI / 2;
    return [ahead(from, across, -half), ahead(to, across, -half), ahead(to, across, half), ahead(from, across, half)];
  });
}

/** The sides that belong to one cell alone. */
function boundaryOf(outlines: readonly Vec[][]): Vec[][] {
  const sides = new Map<string, Vec[]>();
  for (const side of outlines.flatMap((outline) => legsOf(closed(outline)))) {
    const { x, y } = middleOf(side);
    const key = `${Math.round(x)},${Math.round(y)}`;
    if (!sides.delete(key)) sides.set(key, side);
  }
  return [...sides.values()];
}

function regionFrom(shape: Feature_Shape, rings: Region["rings"], edges: Region["edges"], middle: Vec): Region {
  return { shape, rings: rings.map(clockwise), edges, middle, box: boxAround([middle, ...rings.flat()]) };
}

export function regionOfCells(board: Grid, cells: readonly Vec[]): Region {
  const outlines = cells.map((cell) => outlineOf(board, cell));
  const middle = middleOf(cells.map((cell) => onPlane(board, cell)));
  return regionFrom(Feature_Shape.CELLS, outlines, boundaryOf(outlines), middle);
}

function traced(board: Grid, feature: Feature): Region {
  const { shape } = feature;
  if (shape === Feature_Shape.CELLS) return regionOfCells(board, feature.points);
  if (shape === Feature_Shape.SPOT && hasCells(board)) return regionOfCells(board, feature.at ? [feature.at] : []);
  const points = feature.points.map((point) => onPlane(board, point));
  const middle = feature.at ? onPlane(board, feature.at) : middleOf(points);
  if (shape === Feature_Shape.LINE) return regionFrom(shape, ribbon(points), [points], middle);
  const radius = shape === Feature_Shape.CIRCLE ? feature.radius : spotRadius;
  const outline = shape === Feature_Shape.POLYGON ? points : ringAround(middle, radius, 64);
  return regionFrom(shape, [outline], [closed(outline)], middle);
}

const known = new WeakMap<Feature, Region>();

export function regionOf(board: Grid, feature: Feature): Region {
  const region = known.get(feature) ?? traced(board, feature);
  known.set(feature, region);
  return region;
}

export function covers(region: Region, point: Vec): boolean {
  return holds(region.box, point) && region.rings.some((outline) => encloses(outline, point));
}

export function distanceToEdge(region: Region, point: Vec): number {
  return region.edges.reduce((least, edge) => Math.min(least, distanceToPath(point, edge)), Infinity);
}
