// Points, boxes and paths on a plane, whether the board's or the screen's.

export interface Vec {
  readonly x: number;
  readonly y: number;
}

export interface Box {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

export const fullTurn = Math.PI * 2;

export const plus = (a: Vec, b: Vec): Vec => ({ x: a.x + b.x, y: a.y + b.y });
export const minus = (a: Vec, b: Vec): Vec => ({ x: a.x - b.x, y: a.y - b.y });
export const times = (a: Vec, factor: number): Vec => ({ x: a.x * factor, y: a.y * factor });
export const between = (a: Vec, b: Vec, part: number): Vec => plus(a, times(minus(b, a), part));
export const distance = (a: Vec, b: Vec): number => Math.hypot(a.x - b.x, a.y - b.y);
export const same = (a: Vec | undefined, b: Vec | undefined): boolean => a?.x === b?.x && a?.y === b?.y;
export const clamp = (value: number, least: number, most: number): number => Math.min(most, Math.max(least, value));

/** Angles are radians clockwise from the right, as on a canvas. */
export const angleOf = (from: Vec, to: Vec): number => Math.atan2(to.y - from.y, to.x - from.x);

export function ahead(from: Vec, angle: number, length: number): Vec {
  return { x: from.x + Math.cos(angle) * length, y: from.y + Math.sin(angle) * length };
}

export function turned(point: Vec, angle: number): Vec {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return { x: point.x * cos - point.y * sin, y: point.x * sin + point.y * cos };
}

export function middleOf(points: readonly Vec[]): Vec {
  return times(points.reduce(plus, { x: 0, y: 0 }), 1 / Math.max(1, points.length));
}

export function boxAround(points: readonly Vec[], margin = 0): Box {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y } of points) {
    left = Math.min(left, x);
    top = Math.min(top, y);
    right = Math.max(right, x);
    bottom = Math.max(bottom, y);
  }
  return { left: left - margin, top: top - margin, right: right + margin, bottom: bottom + margin };
}

export const centreOf = (box: Box): Vec => ({ x: (box.left + box.right) / 2, y: (box.top + box.bottom) / 2 });
export const widthOf = (box: Box): number => box.right - box.left;
export const heightOf = (box: Box): number => box.bottom - box.top;

export function holds(box: Box, { x, y }: Vec): boolean {
  return x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
}

export function overlap(a: Box, b: Box): boolean {
  return a.left <= b.right && b.left <= a.right && a.top <= b.bottom && b.top <= a.bottom;
}

export function legsOf(path: readonly Vec[]): [Vec, Vec][] {
  return path.slice(1).map((to, i) => [path[i] as Vec, to]);
}

export const closed = (ring: readonly Vec[]): Vec[] => [...ring, ...ring.slice(0, 1)];

export function lengthOf(path: readonly Vec[]): number {
  return legsOf(path).reduce((sum, [from, to]) => sum + distance(from, to), 0);
}

/** The point that is a part, from 0 to 1, of the way along a path. */
export function along(path: readonly Vec[], part: number): Vec {
  let left = lengthOf(path) * part;
  for (const [from, to] of legsOf(path)) {
    const leg = distance(from, to);
    if (left < leg) return between(from, to, left / leg);
    left -= leg;
  }
  return path.at(-1) ?? { x: 0, y: 0 };
}

export function distanceToPath(point: Vec, path: readonly Vec[]): number {
  let least = path[0] ? distance(point, path[0]) : Infinity;
  for (const [from, to] of legsOf(path)) {
    const [leg, offset] = [minus(to, from), minus(point, from)];
    const part = (leg.x * offset.x + leg.y * offset.y) / (leg.x ** 2 + leg.y ** 2 || 1);
    least = Math.min(least, distance(point, between(from, to, clamp(part, 0, 1))));
  }
  return least;
}

export function encloses(ring: readonly Vec[], { x, y }: Vec): boolean {
  let inside = false;
  let a = ring.at(-1) as Vec;
  for (const b of ring) {
    if (a.y > y !== b.y > y && x < a.x + ((y - a.y) / (b.y - a.y)) * (b.x - a.x)) inside = !inside;
    a = b;
  }
  return inside;
}

/** Rings that all run one way fill as their union. */
export function clockwise(ring: readonly Vec[]): readonly Vec[] {
  const area = legsOf(closed(ring)).reduce((sum, [a, b]) => sum + a.x * b.y - b.x * a.y, 0);
  return area < 0 ? [...ring].reverse() : ring;
}

export function ringAround(centre: Vec, radius: number, corners: number, firstAngle = 0): Vec[] {
  return Array.from({ length: corners }, (_, i) => ahead(centre, firstAngle + (i * fullTurn) / corners, radius));
}
