// The things that a scenario puts on its table, and where in its tree each one is.
import { capitalised } from "../parts/words";
import type { Vec } from "../table/plane";
import { areaKinds, drawnRules, foldedKey, forms, type Key, unitForm, units } from "./keys";
import {
  isList,
  listAt,
  type Path,
  startsWith,
  type Table,
  tablesAt,
  textAt,
  type Value,
  valueAt,
  withValue,
} from "./tree";

export type Sort = Exclude<keyof typeof forms, "scenario" | "conditions" | "side" | "section">;

export interface Thing {
  readonly sort: Sort;
  /** Of its table of keys; for a zone, of its corners. */
  readonly path: Path;
  /** Of its place or places. */
  readonly where: Path;
  readonly shape: "spot" | "line" | "area";
  /** In the scenario's own units, as is all of a plan. There is at least one. */
  readonly points: readonly Vec[];
  readonly kind: string;
  readonly name: string;
  readonly radius?: number;
  readonly side?: number;
}

export interface Plan {
  readonly tree: Table;
  readonly inches: boolean;
  /** Millimetres to one of the scenario's units. */
  readonly unit: number;
  readonly corner: Vec;
  readonly things: readonly Thing[];
}

const isNumber = (value: unknown): value is number => Number.isFinite(value);

/** Without the dust of binary fractions. */
export const tidy = (length: number) => Math.round(length * 1000) / 1000 + 0;
export const roundedTo = (length: number, step: number) => tidy(Math.round(length / step) * step);

/** A millimetre, which is as fine as the server measures. Its inch is 25 of them. */
export const finestStep = ({ inches }: Pick<Plan, "inches">) => (inches ? 0.04 : 0.1);

function pointIn(value: Value | undefined): Vec[] {
  const [x, y] = isList(value) ? value : [];
  return isNumber(x) && isNumber(y) ? [{ x, y }] : [];
}

function thingsIn(tree: Table): Thing[] {
  const things: Thing[] = [];
  const add = (sort: Sort, shape: Thing["shape"], path: Path, where: Path, side?: number) => {
    const points = shape === "spot" ? pointIn(valueAt(tree, where)) : listAt(tree, where).flatMap(pointIn);
    const [kind, name] = [foldedKey(textAt(tree, [...path, "kind"])), textAt(tree, [...path, "name"])];
    const radius = valueAt(tree, [...path, "radius"]);
    if (points.length === 0) return;
    things.push({ sort, shape, path, where, points, kind, name, side, radius: isNumber(radius) ? radius : undefined });
  };
  const addSpots = (sort: Sort, list: Path, side?: number) => {
    for (const path of tablesAt(tree, list)) add(sort, "spot", path, [...path, "at"], side);
  };
  const sides = tablesAt(tree, ["sides"]);
  const ids = sides.map((side) => foldedKey(textAt(tree, [...side, "id"])));
  for (const force of [...sides, ...tablesAt(tree, ["events"])]) {
    const reinforced = Math.max(0, ids.indexOf(foldedKey(textAt(tree, [...force, "side"]))));
    const side = force[0] === "sides" ? Number(force[1]) : reinforced;
    add("zone", "area", [...force, "zone"], [...force, "zone"], side);
    addSpots("false marker", [...force, "false_markers"], side);
    for (const section of tablesAt(tree, [...force, "sections"])) addSpots("figure", [...section, "figures"], side);
  }
  for (const path of tablesAt(tree, ["terrain"])) {
    const kind = foldedKey(textAt(tree, [...path, "kind"]));
    if (areaKinds.includes(kind)) add("area", "area", path, [...path, "points"]);
    else add(kind === "door" ? "door" : "line", "line", path, [...path, "points"]);
  }
  addSpots("objective", ["objectives"]);
  addSpots("light", ["lights"]);
  return things;
}

export const isDrawable = (tree: Table) => foldedKey(textAt(tree, ["rules"])) === drawnRules;

export function planOf(tree: Table): Plan {
  const inches = /^(in|")/.test(foldedKey(textAt(tree, [units.key])));
  const unit = inches ? 25 : 10;
  // While the table's size is a mistake, there must still be something to draw on.
  const length = (key: string) => {
    const value = valueAt(tree, ["table", key]);
    return isNumber(value) && value >= 1 && value <= 2000 ? value : Math.round(1000 / unit);
  };
  return { tree, inches, unit, corner: { x: length("width"), y: length("height") }, things: thingsIn(tree) };
}

const conditionIs = (conditions: Table, key: string, choice: string) => foldedKey(textAt(conditions, [key])) === choice;

export const formFor = (conditions: Table, sort: Sort): readonly Key[] =>
  sort === "figure" && conditionIs(conditions, "combat", "manual") ? unitForm : forms[sort];

/** The computer cannot play by a club's own rulebook. */
export const hasComputer = (conditions: Table) =>
  !conditionIs(conditions, "combat", "manual") && !conditionIs(conditions, "sequence", "free");

export const pairOf = ({ x, y }: Vec) => [tidy(x), tidy(y)];

export function withPoints(
  tree: Table,
  { where, shape }: Pick<Thing, "where" | "shape">,
  points: readonly Vec[],
): Table {
  const pairs = points.map(pairOf);
  return withValue(tree, where, shape === "spot" ? pairs[0] : pairs);
}

/** A figure that is taken off the table stays in its section, for its player to deploy. */
export const without = (tree: Table, thing: Thing) =>
  withValue(tree, thing.sort === "figure" ? thing.where : thing.path, undefined);

/** The thing that a path leads into. */
export const thingAt = ({ things }: Plan, path: Path | undefined) =>
  path && things.find((thing) => startsWith(path, thing.path));

export function sideName(tree: Table, side: number): string {
  return (
    textAt(tree, ["sides", side, "name"]) || capitalised(textAt(tree, ["sides", side, "id"])) || `Side ${side + 1}`
  );
}

export function titleOf({ tree }: Plan, { sort, kind, name, side }: Thing): string {
  const word = capitalised(kind.replaceAll("-", " ") || sort);
  return side === undefined ? name || word : `${name || word} of ${sideName(tree, side)}`;
}

/** With `stretching`, everything keeps its place on the picture. */
export function resized(plan: Plan, corner: Vec, stretching: boolean, step = finestStep(plan)): Table {
  let tree = withValue(withValue(plan.tree, ["table", "width"], corner.x), ["table", "height"], corner.y);
  const scaled = (length: number, was: number, now: number) =>
    length === was ? now : was === now ? length : roundedTo((length * now) / was, step);
  const moved = ({ x, y }: Vec) => ({ x: scaled(x, plan.corner.x, corner.x), y: scaled(y, plan.corner.y, corner.y) });
  if (stretching) for (const thing of plan.things) tree = withPoints(tree, thing, thing.points.map(moved));
  return tree;
}

/** The same table, with its places and radii in the other unit. */
export function converted(plan: Plan): Table {
  const [factor, step] = [plan.inches ? 2.5 : 1 / 2.5, finestStep({ inches: !plan.inches })];
  const length = (old: number) => roundedTo(old * factor, step);
  let tree = resized(plan, { x: length(plan.corner.x), y: length(plan.corner.y) }, true, step);
  for (const { path, radius } of plan.things) if (radius) tree = withValue(tree, [...path, "radius"], length(radius));
  return withValue(tree, [units.key], plan.inches ? undefined : "inches");
}
