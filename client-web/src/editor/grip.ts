// Picking up what is on the editor's table: selecting it, moving it, and dragging its corners or its rim.
import type { Drag, Touch } from "../pointing/hand";
import {
  between,
  boxAround,
  clamp,
  closed,
  distance,
  encloses,
  legsOf,
  minus,
  plus,
  same,
  type Vec,
} from "../table/plane";
import type { Desk } from "./desk";
import type { Easel } from "./easel";
import { footOn, least, reshaped, type Snapping, snapped, squared, welded } from "./masonry";
import { type Plan, planOf, roundedTo, type Thing, without, withPoints } from "./plan";
import { type Table, valueAt, withValue } from "./tree";

export interface Handle {
  readonly at: Vec;
  /** A "middle" becomes a corner when it is dragged. */
  readonly is: "corner" | "middle" | "rim";
  readonly index: number;
}

/** With more points than this, rewriting the text and repainting the ground at each step of a drag would be felt. */
const mostPointsRedrawn = 500;
/** So there the scenario catches up only when the pointer has rested for this many milliseconds. */
const restMs = 200;

export const outlineOf = ({ shape, points }: Thing) => (shape === "area" ? closed(points) : points);

const isLoop = ({ shape, points }: Thing) => shape === "line" && points.length > 3 && same(points[0], points.at(-1));

export function canLoseCorner(thing: Thing): boolean {
  return thing.points.length > (isLoop(thing) ? 4 : thing.shape === "area" ? 3 : 2);
}

/** The corner that is picked out if there is one to spare, and otherwise the whole thing. */
export function removeSelected(desk: Desk, corner = desk.corner): void {
  const { selected: thing, plan } = desk;
  if (!thing || !plan) return;
  if (corner === undefined || !thing.points[corner] || !canLoseCorner(thing)) {
    desk.select(undefined);
    desk.write(without(plan.tree, thing));
    return;
  }
  const ring = isLoop(thing) ? thing.points.slice(0, -1) : thing.points;
  const points = ring.filter((_, index) => index !== corner % ring.length);
  desk.write(withPoints(plan.tree, thing, isLoop(thing) ? closed(points) : points));
  desk.select(thing.path);
}

/** As far as it can go without leaving the table. */
export function shifted(plan: Plan, thing: Thing, by: Vec, alone: boolean): Table {
  const box = boxAround(thing.points);
  const x = clamp(by.x, Math.min(0, -box.left), Math.max(0, plan.corner.x - box.right));
  const y = clamp(by.y, Math.min(0, -box.top), Math.max(0, plan.corner.y - box.bottom));
  return reshaped(
    plan,
    thing,
    thing.points.map((point) => plus(point, { x, y })),
    alone,
  );
}

export class Grip {
  /** What a press would take hold of. */
  hover?: Thing;
  /** What is being dragged, and the lines that follow it, while the scenario has yet to catch up. */
  lifted: readonly Thing[] = [];

  constructor(
    private readonly easel: Easel,
    private readonly snapping: (touch: Touch) => Snapping,
  ) {}

  /** A light that takes its kind's radius has the one that the server found. */
  radiusOf(thing: Thing): number | undefined {
    if (thing.sort !== "light" || thing.radius !== undefined) return thing.radius;
    const pool = this.easel.checker.lights.find(({ kind, radius }) => kind === thing.kind && radius > 0);
    return pool && pool.radius / this.easel.plan.unit;
  }

  handlesOf(thing: Thing): Handle[] {
    const radius = this.radiusOf(thing);
    const [first] = thing.points as [Vec];
    if (thing.shape === "spot") return radius ? [{ at: plus(first, { x: radius, y: 0 }), is: "rim", index: 0 }] : [];
    const middles = legsOf(outlineOf(thing)).flatMap(([from, to], index): Handle[] =>
      distance(from, to) > 56 * this.easel.pixel
        ? [{ at: between(from, to, 0.5), is: "middle", index: index + 1 }]
        : [],
    );
    return [...middles, ...thing.points.map((at, index): Handle => ({ at, is: "corner", index }))];
  }

  moveOver(touch: Touch): void {
    this.hover = this.handleUnder(touch) ? this.easel.desk.selected : this.thingUnder(touch);
  }

  tap(touch: Touch): void {
    const { desk } = this.easel;
    const handle = this.handleUnder(touch);
    if (handle?.is === "corner") desk.select(desk.selection, handle.index);
    else desk.select((this.thingUnder(touch) ?? this.areaRound(touch))?.path);
  }

  /** Nothing, if the drag should move the table. A finger covers so much that it moves no line until it is selected. */
  beginDrag(touch: Touch): Drag | undefined {
    const { desk, plan, onPlan } = this.easel;
    const { selected } = desk;
    const handle = this.handleUnder(touch);
    const inside = selected?.shape === "area" && encloses(selected.points, onPlan(touch.at));
    const thing = handle ? selected : (this.thingUnder(touch) ?? (inside ? selected : undefined));
    if (!thing || (touch.finger && thing.shape !== "spot" && thing !== selected)) return undefined;
    const snapping = this.snapping(touch);
    const start = onPlan(touch.at);
    const treeFor = (to: Vec): Table => {
      if (handle) return this.pulled(plan, thing, handle, to, snapping, touch.shift);
      const { x, y } = minus(to, start);
      return shifted(plan, thing, { x: roundedTo(x, snapping.step), y: roundedTo(y, snapping.step) }, touch.shift);
    };
    this.hover = undefined;
    desk.select(thing.path);
    const crowded = plan.things.reduce((sum, { points }) => sum + points.length, 0) > mostPointsRedrawn;
    let waiting: Table | undefined;
    let resting: ReturnType<typeof setTimeout> | undefined;
    const setDown = (tree: Table | undefined) => {
      clearTimeout(resting);
      [waiting, this.lifted] = [undefined, []];
      if (tree) desk.write(tree, drag);
      this.easel.redraw();
    };
    const drag: Drag = {
      move: (at) => {
        const tree = treeFor(onPlan(at));
        if (!crowded) return setDown(tree);
        clearTimeout(resting);
        [waiting, resting] = [tree, setTimeout(() => setDown(tree), restMs)];
        this.lifted = planOf(tree).things.filter(({ path }) => valueAt(tree, path) !== valueAt(plan.tree, path));
        this.easel.redraw();
      },
      end: (at) => {
        setDown(at && waiting);
        const moved = desk.selected;
        if (!at) desk.abandon(drag);
        else if (moved?.shape === "line") desk.write(welded(this.easel.plan.tree, moved.points), drag);
      },
    };
    return drag;
  }

  private pulled(plan: Plan, thing: Thing, handle: Handle, to: Vec, snapping: Snapping, alone: boolean): Table {
    const { is, index } = handle;
    if (is === "rim") {
      const radius = roundedTo(distance(to, thing.points[0] as Vec), snapping.step);
      return withValue(plan.tree, [...thing.path, "radius"], Math.max(snapping.step, radius));
    }
    const points = [...thing.points];
    const others = [points.at(index - 1), points[(index + Number(is === "corner")) % points.length]] as Vec[];
    const aim = { ...snapping, others: others.filter((other) => !same(other, handle.at)), moving: handle.at };
    const at = thing.shape === "line" ? snapped(plan, to, aim).at : squared(plan, to, aim);
    points.splice(index, Number(is === "corner"), at);
    return is === "corner" ? reshaped(plan, thing, points, alone) : withPoints(plan.tree, thing, points);
  }

  private reachOf({ finger }: Touch): number {
    return (finger ? 16 : 7) * this.easel.pixel;
  }

  private handleUnder(touch: Touch): Handle | undefined {
    const { selected } = this.easel.desk;
    if (!selected) return undefined;
    const point = this.easel.onPlan(touch.at);
    // A thing that is small on the screen must still have a middle to be moved by.
    const middle = selected.shape === "spot" ? selected.points[0] : undefined;
    const reach = Math.min(this.reachOf(touch), middle ? distance(middle, point) : Infinity);
    return least(this.handlesOf(selected), ({ at }) => distance(at, point), reach);
  }

  private thingUnder(touch: Touch): Thing | undefined {
    const { plan, pixel, onPlan } = this.easel;
    const point = onPlan(touch.at);
    // What is small is harder to hit, and lies on top.
    const favour = { spot: 8 * pixel, line: pixel, area: 0 };
    const cost = (thing: Thing) => footOn(outlineOf(thing), point).gap - favour[thing.shape];
    return least(plan.things, cost, this.reachOf(touch));
  }

  private areaRound(touch: Touch): Thing | undefined {
    const point = this.easel.onPlan(touch.at);
    return this.easel.plan.things.findLast((thing) =>
      thing.shape === "area"
        ? encloses(thing.points, point)
        : thing.sort === "objective" && distance(thing.points[0] as Vec, point) < (thing.radius ?? 0),
    );
  }
}
