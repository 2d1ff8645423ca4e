// What the editor draws over the table: zones, the selection and its handles, the line being drawn, and mistakes.
import { onScreen } from "../table/camera";
import {
  addRing,
  colourOf,
  colours,
  disc,
  faded,
  fill,
  line,
  type Pen,
  ring,
  shortened,
  stroke,
  write,
} from "../table/ink";
import { boxAround, centreOf, closed, distance, middleOf, plus, type Vec } from "../table/plane";
import type { Easel } from "./easel";
import { type Grip, outlineOf } from "./grip";
import type { Pencil } from "./pencil";
import { sideName, type Thing, thingAt } from "./plan";
import { samePath } from "./tree";

/** Edged in black, since a picture may be of any colour. */
function trace(pen: Pen, path: Path2D, colour: string, width: number, dashes: number[] = []): void {
  stroke(pen, path, faded(colours.shadow, 0.55), width + 2, dashes);
  stroke(pen, path, colour, width, dashes);
}

function dot(pen: Pen, at: Vec, radius: number, colour: string, rim = colours.shadow): void {
  fill(pen, disc(at, radius), colour);
  stroke(pen, disc(at, radius), rim, 1.5);
}

function shapeOf(easel: Easel, thing: Thing): Path2D {
  const points = outlineOf(thing).map(easel.onScreen);
  return thing.shape === "spot"
    ? disc(points[0] as Vec, Math.max(15, 15 * Math.min(2, easel.camera.scale)))
    : line(points);
}

function zone(pen: Pen, easel: Easel, { points, side = 0, path }: Thing): void {
  const corners = points.map(easel.onScreen);
  fill(pen, ring(corners), faded(colourOf(side), 0.08));
  trace(pen, ring(corners), colourOf(side), easel.daylight ? 2.5 : 1.5, [8, 5]);
  const box = boxAround(corners);
  const words = shortened(sideName(easel.plan.tree, side), 20) + (path[0] === "events" ? ", later" : "");
  write(pen, words, { x: centreOf(box).x, y: box.top + 13 }, colourOf(side));
}

/** Every light can be found and picked up, even by day or when it is at fault and gives no pool. */
function lamp(pen: Pen, easel: Easel, grip: Grip, thing: Thing): void {
  const [at, radius] = [easel.onScreen(thing.points[0] as Vec), grip.radiusOf(thing) ?? 0];
  if (easel.daylight && radius > 0) trace(pen, disc(at, radius / easel.pixel), colours.lamp, 1, [3, 4]);
  dot(pen, at, easel.daylight ? 6 : 2.5, colours.lamp, easel.daylight ? colours.shadow : colours.lamp);
}

function selection(pen: Pen, easel: Easel, grip: Grip, thing: Thing): void {
  const radius = grip.radiusOf(thing) ?? 0;
  trace(pen, shapeOf(easel, thing), colours.white, 1.5);
  if (radius > 0)
    trace(pen, disc(easel.onScreen(thing.points[0] as Vec), radius / easel.pixel), "#ffffffaa", 1, [4, 4]);
  for (const { at, is, index } of grip.handlesOf(thing)) {
    const picked = is === "corner" && index === easel.desk.corner;
    if (is === "middle") dot(pen, easel.onScreen(at), 3.5, colours.shadow, colours.white);
    else dot(pen, easel.onScreen(at), picked ? 7 : 5, picked ? colours.lamp : colours.white);
  }
}

function faults(pen: Pen, easel: Easel): void {
  const { plan, checker } = easel;
  for (const thing of new Set(checker.mistakes.flatMap(({ path }) => thingAt(plan, path) ?? []))) {
    const points = thing.points.map(easel.onScreen);
    const at = plus(thing.shape === "area" ? middleOf(points) : (points[0] as Vec), { x: 15, y: -15 });
    trace(pen, shapeOf(easel, thing), colours.danger, 3);
    dot(pen, at, 9, "#b8391a", colours.danger);
    write(pen, "!", at, colours.white, 13, 800);
  }
}

function drawing(pen: Pen, pencil: Pencil): void {
  const { stage: easel, ghost, tool } = pencil;
  const points = [...pencil.trace, ...ghost.points];
  const path = points.map(easel.onScreen);
  const colour = tool === "zone" ? colourOf(pencil.side) : colours.lamp;
  const closes = pencil.drawsAreas || tool === "room";
  if (pencil.drawsAreas) fill(pen, ring(path), faded(colour, 0.15));
  trace(pen, line(closes ? closed(path) : path), colour, 2.5);
  for (const at of path) dot(pen, at, 3.5, colour);
  const [last, tip] = [path.at(-1), points.at(-1)];
  if (!last || !tip) return;
  if (ghost.joined) trace(pen, disc(last, 9), colours.moon, 2);
  const before = points.at(-2);
  const words = before
    ? `${distance(before, tip).toFixed(1)} ${easel.plan.inches ? "in" : "cm"}`
    : `${tip.x}, ${tip.y}`;
  write(pen, words, plus(last, { x: 0, y: -22 }), colours.ink, 12);
}

function eye(pen: Pen, easel: Easel, place: Vec): void {
  const at = easel.onScreen(place);
  const [near, far] = [easel.onScreen({ x: 0, y: 0 }), easel.onScreen(easel.plan.corner)];
  const table = new Path2D();
  table.rect(near.x, near.y, far.x - near.x, far.y - near.y);
  pen.save();
  pen.clip(table);
  for (const { points } of easel.checker.sight) {
    const seen = points.map((point) => onScreen(easel.camera, point));
    pen.fillStyle = faded(colours.shadow, easel.daylight ? 0.6 : 0.25);
    pen.fill(addRing(new Path2D(table), seen), "evenodd");
    stroke(pen, ring(seen), faded(colours.moon, 0.5), 1);
  }
  pen.restore();
  dot(pen, at, 8, colours.moon);
  dot(pen, at, 2.5, colours.shadow);
}

export function drawMarkings(pen: Pen, pencil: Pencil): void {
  const { stage: easel, grip } = pencil;
  const { selected } = easel.desk;
  if (easel.checker.eye) eye(pen, easel, easel.checker.eye);
  for (const thing of easel.plan.things) {
    if (thing.sort === "zone") zone(pen, easel, thing);
    if (thing.sort === "light") lamp(pen, easel, grip, thing);
  }
  if (grip.hover && easel.plan.things.includes(grip.hover)) stroke(pen, shapeOf(easel, grip.hover), "#ffffff55", 6);
  faults(pen, easel);
  for (const thing of grip.lifted) trace(pen, shapeOf(easel, thing), colours.lamp, 2.5);
  const held = selected && (grip.lifted.find(({ path }) => samePath(path, selected.path)) ?? selected);
  if (held) selection(pen, easel, grip, held);
  drawing(pen, pencil);
}
