// Keeps rooms closed: lines meet at the very same point, move together, and part for a door or window.
import { along, between, clamp, distance, legsOf, lengthOf, minus, same, type Vec } from "../table/plane";
import { fresh } from "./keys";
import { finestStep, type Plan, pairOf, planOf, roundedTo, type Thing, withPoints } from "./plan";
import { listAt, nextIn, type Table, valueAt, withValue } from "./tree";

/** The point of a path that is nearest to another. */
export interface Foot {
  readonly at: Vec;
  readonly gap: number;
  readonly leg: number;
  /** How far along the path it is. */
  readonly run: number;
}

export function footOn(path: readonly Vec[], point: Vec): Foot {
  let best: Foot = { at: path[0] ?? point, gap: path[0] ? distance(path[0], point) : Infinity, leg: 0, run: 0 };
  let run = 0;
  for (const [leg, [from, to]] of legsOf(path).entries()) {
    const [way, offset, length] = [minus(to, from), minus(point, from), distance(from, to)];
    const part = clamp((way.x * offset.x + way.y * offset.y) / (length ** 2 || 1), 0, 1);
    const at = between(from, to, part);
    if (distance(at, point) < best.gap) best = { at, gap: distance(at, point), leg, run: run + part * length };
    run += length;
  }
  return best;
}

export function least<T>(items: readonly T[], cost: (item: T) => number, limit: number): T | undefined {
  let [best, lowest]: [T | undefined, number] = [undefined, limit];
  for (const item of items) if (cost(item) <= lowest) [best, lowest] = [item, cost(item)];
  return best;
}

const linesOf = (plan: Plan) => plan.things.filter(({ shape }) => shape === "line");
const onGrid = ({ x, y }: Vec, step: number): Vec => ({ x: roundedTo(x, step), y: roundedTo(y, step) });

export interface Snapping {
  /** How far a point is drawn towards a line, a corner or the table's edge. */
  readonly reach: number;
  /** Of the grid on which it otherwise lies. */
  readonly step: number;
  /** Points that are not yet in the plan. A new leg that is nearly level with one of these is made so. */
  readonly others?: readonly Vec[];
  /** A corner that is on the move, and so is no use to meet. */
  readonly moving?: Vec;
}

/** On the table, and on the grid or an edge. */
export function squared({ corner }: Plan, point: Vec, { reach, step, others = [] }: Snapping): Vec {
  const settle = (axis: "x" | "y") => {
    const length = clamp(point[axis], 0, corner[axis]);
    const marks = [0, corner[axis], ...others.map((other) => other[axis])];
    return (
      least(marks, (mark) => Math.abs(mark - length), reach * 0.7) ?? Math.min(corner[axis], roundedTo(length, step))
    );
  };
  return { x: settle("x"), y: settle("y") };
}

/** Where a line's point should go: on a corner if one is near, else on a line, else `squared`. */
export function snapped(plan: Plan, point: Vec, snapping: Snapping): { at: Vec; joined: boolean } {
  const { reach, moving, others = [] } = snapping;
  const lines = linesOf(plan).map(({ points }) => points);
  const corners = [...lines.flat(), ...others].filter((corner) => !same(corner, moving));
  const corner = least(corners, (other) => distance(other, point), reach);
  if (corner) return { at: corner, joined: true };
  const legs = lines.flatMap(legsOf).filter((leg) => !leg.some((end) => same(end, moving)));
  const leg = least(legs, (other) => footOn(other, point).gap, reach);
  const at = squared(plan, point, snapping);
  if (!leg) return { at, joined: false };
  const foot = footOn(leg, at).at;
  const [x, y] = [leg[0].x === leg[1].x, leg[0].y === leg[1].y];
  const near = onGrid(foot, finestStep(plan));
  return { at: { x: x ? leg[0].x : near.x, y: y ? leg[0].y : near.y }, joined: true };
}

/** Rounding leaves a point beside a slanting line, and light would pass. Such a line is given a corner there. */
export function welded(tree: Table, points: readonly Vec[]): Table {
  const plan = planOf(tree);
  let result = tree;
  for (const line of linesOf(plan)) {
    const corners = [...line.points];
    for (const point of points) {
      const { gap, leg } = footOn(corners, point);
      const [from, to] = [corners[leg], corners[leg + 1]];
      const level = gap < 1e-9 && (from?.x === to?.x || from?.y === to?.y);
      if (gap < finestStep(plan) && !level && !corners.some((other) => same(other, point)))
        corners.splice(leg + 1, 0, point);
    }
    if (corners.length > line.points.length) result = withPoints(result, line, corners);
  }
  return result;
}

const distinct = (points: readonly Vec[]) => points.filter((point, index) => !same(point, points[index - 1]));
const isLoop = ({ points }: Thing) => same(points[0], points.at(-1));

/** What is left of a wall or hedge once the stretch between two points on it is taken out. */
function parted(line: Thing, ends: readonly Vec[]): Vec[][] {
  const { points } = line;
  const feet = ends.map((end) => ({ ...footOn(points, end), at: end })).sort((a, b) => a.run - b.run);
  const [near, far] = feet as [Foot, Foot];
  const before = [...points.slice(0, near.leg + 1), near.at];
  const after = [far.at, ...points.slice(far.leg + 1)];
  if (!isLoop(line)) return [before, after].map(distinct).filter((part) => part.length > 1);
  const middle = [near.at, ...points.slice(near.leg + 1, far.leg + 1), far.at];
  return [distinct(far.run - near.run > lengthOf(points) / 2 ? middle : [...after, ...before])];
}

const takesOpenings = ({ kind }: Thing) => kind === "wall" || kind === "hedge";

/** A door or window with both ends on a wall takes the place of that stretch. The new terrain comes last. */
export function withTerrain(plan: Plan, kind: string, points: readonly Vec[], isLine: boolean): Table {
  let { tree } = plan;
  const isOn = (path: readonly Vec[]) => points.every((end) => footOn(path, end).gap < finestStep(plan));
  const opens = (kind === "door" || kind === "window") && points.length === 2;
  const wall = linesOf(plan).find((line) => opens && takesOpenings(line) && legsOf(line.points).some(isOn));
  if (wall) {
    const entry = valueAt(tree, wall.path) as Table;
    const parts = parted(wall, points).map((part, index) =>
      withValue(index === 0 ? entry : { kind: entry.kind }, ["points"], part.map(pairOf)),
    );
    const terrain = [...listAt(tree, ["terrain"])];
    terrain.splice(Number(wall.path[1]), 1, ...parts);
    tree = withValue(tree, ["terrain"], terrain);
  }
  if (isLine) tree = welded(tree, points);
  return withValue(tree, nextIn(tree, ["terrain"]), { kind, points: points.map(pairOf) });
}

/** The ends of a door of the usual width, in the wall that is near a point. */
export function openingAt(plan: Plan, point: Vec, { reach, step }: Snapping): Vec[] | undefined {
  const legs = linesOf(plan)
    .filter(takesOpenings)
    .flatMap(({ points }) => legsOf(points));
  const leg = least(legs, (other) => footOn(other, point).gap, reach);
  if (!leg) return undefined;
  const [length, width] = [lengthOf(leg), roundedTo(fresh.doorWidth / plan.unit, 0.5)];
  if (length <= width) return leg;
  const start = clamp(roundedTo(footOn(leg, point).run - width / 2, step), 0, length - width);
  const level = leg[0].x === leg[1].x || leg[0].y === leg[1].y;
  return [start, start + width].map((run) => onGrid(along(leg, run / length), level ? 0.001 : finestStep(plan)));
}

/** Gives a thing new points, one for each old. If it is a line, the lines that meet it at a corner follow. */
export function reshaped(plan: Plan, thing: Thing, points: readonly Vec[], alone: boolean): Table {
  let tree = withPoints(plan.tree, thing, points);
  if (alone || thing.shape !== "line") return tree;
  const keyOf = ({ x, y }: Vec) => `${x},${y}`;
  const moves = new Map(
    thing.points.flatMap((old, i) => (same(old, points[i]) ? [] : [[keyOf(old), points[i]] as const])),
  );
  for (const line of linesOf(plan)) {
    if (!line.points.some((old) => moves.has(keyOf(old)))) continue;
    tree = withPoints(
      tree,
      line,
      line.points.map((old) => moves.get(keyOf(old)) ?? old),
    );
  }
  return tree;
}
