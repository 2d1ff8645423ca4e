// What a press or a drag on the editor's table does with each tool that adds something.
import type { Drag, Touch } from "../pointing/hand";
import { Listeners } from "../session/listeners";
import { distance, same, type Vec } from "../table/plane";
import type { Easel } from "./easel";
import { Grip } from "./grip";
import { areaKinds, fresh, lineKinds } from "./keys";
import { openingAt, type Snapping, snapped, squared, withTerrain } from "./masonry";
import { pairOf, roundedTo } from "./plan";
import { listAt, nextIn, type Path, type Table, tablesAt, textAt, valueAt, withValue } from "./tree";

export type Tool =
  | ("select" | "room" | "wall" | "door" | "window" | "hedge" | "wood" | "rough" | "water")
  | ("light" | "objective" | "zone" | "figure" | "false marker" | "eye");

/** Pixels between the corners of an area that is drawn freehand. */
const freehandPitch = 24;

const rectangle = (a: Vec, b: Vec): Vec[] => [a, { x: b.x, y: a.y }, b, { x: a.x, y: b.y }];

/** With a name that nobody on its side has. */
export function newFigure(tree: Table, side: number): Table {
  const figures = tablesAt(tree, ["sides", side, "sections"]).flatMap((section) =>
    tablesAt(tree, [...section, "figures"]),
  );
  const names = new Set(figures.map((figure) => textAt(tree, [...figure, "name"])));
  let number = figures.length + 1;
  while (names.has(`Man ${number}`)) ++number;
  return { name: `Man ${number}` };
}

export class Pencil {
  tool: Tool = "select";
  /** The figure that the next press places, if one has been chosen from the forces. */
  figure?: Path;
  /** The points of the line or area that is being drawn. */
  trace: Vec[] = [];
  /** What a press would add: the next point, or the ends of a door. */
  ghost: { points: Vec[]; joined: boolean } = { points: [], joined: false };
  readonly grip: Grip;
  readonly changes = new Listeners<void>();
  private chosenSide = 0;

  constructor(readonly stage: Easel) {
    this.grip = new Grip(stage, (touch) => this.snapping(touch));
  }

  /** Whose zone or markers are being put down. */
  get side(): number {
    return this.chosenSide < listAt(this.stage.plan.tree, ["sides"]).length ? this.chosenSide : 0;
  }

  get drawsLines(): boolean {
    return this.tool === "room" || lineKinds.includes(this.tool);
  }

  get drawsAreas(): boolean {
    return this.tool === "zone" || areaKinds.includes(this.tool);
  }

  get canFinish(): boolean {
    return this.trace.length >= (this.tool === "room" || this.drawsAreas ? 3 : 2);
  }

  /** The figure that a press with the figure tool would place; none if it would add one. */
  get nextFigure(): Path | undefined {
    const { tree } = this.stage.plan;
    const sections = tablesAt(tree, ["sides", this.side, "sections"]);
    const figures = sections.flatMap((section) => tablesAt(tree, [...section, "figures"]));
    return this.figure ?? figures.find((figure) => valueAt(tree, [...figure, "at"]) === undefined);
  }

  take(tool: Tool, side = this.side, figure?: Path): void {
    this.finish();
    Object.assign(this, { tool, chosenSide: side, figure });
    this.pointAt();
    if (tool !== "select") this.stage.desk.select(undefined);
  }

  /** Keeps what has been traced, if that is enough. */
  finish(): void {
    const points = this.canFinish && this.stage.desk.plan ? this.trace : [];
    this.trace = [];
    if (points[0]) this.addShape(this.tool === "room" ? [...points, points[0]] : points);
    this.changed();
  }

  discard(): void {
    this.trace = [];
    this.changed();
  }

  unpick(): void {
    this.trace.pop();
    this.changed();
  }

  back(): boolean {
    if (this.trace.length > 0) this.finish();
    else if (this.tool !== "select") this.take("select");
    else this.stage.desk.select(undefined);
    return true;
  }

  pointAt(): void {
    this.ghost = { points: [], joined: false };
    this.grip.hover = undefined;
    this.changed();
  }

  moveOver(touch: Touch): void {
    const opening = this.openingFor(touch);
    const { at, joined } = this.pointFor(touch);
    this.ghost = { points: this.tool === "select" ? [] : (opening ?? [at]), joined };
    if (this.tool === "select") this.grip.moveOver(touch);
    this.stage.redraw();
  }

  // While the text is not TOML the table shows the last plan, and a change to that would lose what has been typed.
  tap(touch: Touch): void {
    if (!this.stage.desk.plan) return;
    const { at } = this.pointFor(touch);
    const opening = this.openingFor(touch);
    if (this.tool === "select") this.grip.tap(touch);
    else if (opening) this.addShape(opening);
    else if (this.drawsLines || this.drawsAreas) this.extend(at, touch);
    else this.addSpot(at);
    this.changed();
  }

  beginDrag(touch: Touch): Drag | undefined {
    if (!this.stage.desk.plan) return undefined;
    if (this.tool === "select") return this.grip.beginDrag(touch);
    const pointFor = (at: Vec) => this.pointFor({ ...touch, at });
    const start = pointFor(touch.at).at;
    if (this.tool === "eye") return { move: (at) => this.addSpot(pointFor(at).at), end: () => {} };
    // Between the presses of a long line, a drag moves the table.
    if (this.trace.length > 0 || !(this.drawsLines || this.drawsAreas)) return undefined;
    this.pointAt();
    const freehand = areaKinds.includes(this.tool);
    const path = [start];
    const move = (to: Vec) => {
      this.trace = freehand ? [] : [start];
      const { at, joined } = pointFor(to);
      if (distance(at, path.at(-1) as Vec) > freehandPitch * this.stage.pixel) path.push(at);
      if (freehand) this.trace = [...path];
      else if (this.tool !== "room" && this.tool !== "zone") this.trace = same(start, at) ? [] : [start, at];
      else this.trace = start.x === at.x || start.y === at.y ? [] : rectangle(start, at);
      this.ghost = { points: [], joined };
      this.changed();
    };
    return { move, end: (at) => (at ? this.finish() : this.discard()) };
  }

  private changed(): void {
    this.stage.redraw();
    this.changes.tell();
  }

  /** The grid is as coarse as can be without its being felt, so that the file has round numbers. Shift frees a point. */
  private snapping({ finger, shift }: Touch): Snapping {
    const { pixel, plan } = this.stage;
    const steps = plan.inches ? [1, 0.5, 0.25, 0.1] : [2, 1, 0.5, 0.1];
    const step = steps.find((length) => !shift && length <= 10 * pixel) ?? (steps.at(-1) as number);
    return { reach: shift ? 0 : (finger ? 16 : 9) * pixel, step };
  }

  private pointFor(touch: Touch): { at: Vec; joined: boolean } {
    const { plan, onPlan } = this.stage;
    const snapping = { ...this.snapping(touch), others: [...this.trace.slice(0, 1), ...this.trace.slice(-1)] };
    if (this.drawsLines) return snapped(plan, onPlan(touch.at), snapping);
    return {
      at: squared(plan, onPlan(touch.at), this.drawsAreas ? snapping : { ...snapping, reach: 0 }),
      joined: false,
    };
  }

  private openingFor(touch: Touch): Vec[] | undefined {
    const opens = (this.tool === "door" || this.tool === "window") && this.trace.length === 0;
    return opens ? openingAt(this.stage.plan, this.stage.onPlan(touch.at), this.snapping(touch)) : undefined;
  }

  /** A press on the last point ends the line, and one on the first closes it. */
  private extend(at: Vec, touch: Touch): void {
    const isOn = (point: Vec | undefined) => point && distance(point, at) <= this.snapping(touch).reach;
    if (isOn(this.trace.at(-1))) {
      if (this.canFinish) this.finish();
    } else if (this.trace.length > 2 && isOn(this.trace[0])) {
      if (lineKinds.includes(this.tool)) this.trace.push(this.trace[0] as Vec);
      this.finish();
    } else {
      this.trace.push(at);
      if (this.canFinish && (this.tool === "door" || this.tool === "window")) this.finish();
    }
  }

  private addShape(points: readonly Vec[]): void {
    const { plan, desk } = this.stage;
    if (this.tool === "zone") {
      this.put(["sides", this.side, "zone"], points.map(pairOf));
      return;
    }
    const tree = withTerrain(plan, this.tool === "room" ? "wall" : this.tool, points, this.drawsLines);
    desk.write(tree);
    desk.select(["terrain", listAt(tree, ["terrain"]).length - 1]);
  }

  private addSpot(place: Vec): void {
    const { plan, checker } = this.stage;
    const { tree } = plan;
    const [at, side, figure] = [pairOf(place), ["sides", this.side], this.nextFigure];
    if (this.tool === "eye") checker.lookFrom(place);
    else if (this.tool === "light") this.put(nextIn(tree, ["lights"]), { kind: fresh.light, at });
    else if (this.tool === "false marker") this.put(nextIn(tree, [...side, "false_markers"]), { at });
    else if (this.tool === "objective") {
      const radius = roundedTo(fresh.objectiveRadius / plan.unit, 1);
      this.put(nextIn(tree, ["objectives"]), { at, radius, points: fresh.objectivePoints });
    } else if (figure) {
      this.put([...figure, "at"], at);
      if (this.figure) this.take("select");
    } else {
      const section = tablesAt(tree, [...side, "sections"]).at(-1) ?? [...side, "sections", 0];
      this.put(nextIn(tree, [...section, "figures"]), { ...newFigure(tree, this.side), at });
    }
  }

  private put(path: Path, value: Table | number[] | number[][]): void {
    const { plan, desk } = this.stage;
    desk.write(withValue(plan.tree, path, value));
    desk.select(path);
  }
}
