// Finds room on the screen for the names of features, clear of walls and of one another.
import { type Board, type Feature, Feature_Shape, Feature_Look as Look } from "../wire";
import { extentOf } from "./board";
import { type Camera, onScreen } from "./camera";
import { shortened } from "./ink";
import { type Box, clamp, heightOf, overlap, plus, type Vec, widthOf } from "./plane";
import { type Region, regionOf } from "./region";

export const nameSize = 11;
const mostNames = 200;

export interface Name {
  readonly text: string;
  readonly at: Vec;
  readonly room: Box;
  readonly isObjective: boolean;
}

/** By the width of an average letter, since measuring is slow and this is asked in every frame. */
const halfWidthOf = (text: string, size: number) => text.length * size * 0.27 + 2;

export function roomFor(text: string, { x, y }: Vec, size: number): Box {
  const half = halfWidthOf(text, size);
  return { left: x - half, top: y - size / 2, right: x + half, bottom: y + size / 2 };
}

/** Adds the room to those taken, if it is free. */
export function claim(taken: Box[], room: Box): boolean {
  if (taken.some((other) => overlap(other, room))) return false;
  taken.push(room);
  return true;
}

/** A name keeps to an area's edge, since pieces stand in its middle. */
function placeFor(text: string, { look }: Feature, { box, middle, shape }: Region, camera: Camera): Vec {
  const at = (y: number, drop: number, x = 0) => plus(onScreen(camera, { x: middle.x, y }), { x, y: drop });
  if (shape === Feature_Shape.CELLS) return at(box.bottom, 6);
  if (look === Look.OBJECTIVE) return at(box.bottom, 15);
  // Below an upright door is the rest of its wall.
  if (shape === Feature_Shape.LINE && heightOf(box) > widthOf(box))
    return at(middle.y, 0, -halfWidthOf(text, nameSize) - 4);
  const isArea = shape !== Feature_Shape.SPOT && shape !== Feature_Shape.LINE && look !== Look.LIGHT;
  return isArea ? at(box.top, 1) : at(middle.y, 20);
}

/** Objectives first. A name that would run into another is left out. */
export function namesOf(board: Board, features: readonly Feature[], camera: Camera): Name[] {
  const isObjective = ({ look }: Feature) => look === Look.OBJECTIVE;
  const isMark = ({ look }: Feature) => look === Look.MARK || !(look in Look);
  const named = camera.scale > 0.45 ? features.filter((one) => (one.name || isMark(one)) && !isObjective(one)) : [];
  const taken: Box[] = [];
  return [...features.filter(isObjective), ...named.slice(0, mostNames)].flatMap((feature) => {
    const text = shortened(feature.name || feature.kind, 28);
    const { x, y } = placeFor(text, feature, regionOf(board, feature), camera);
    // A table may fill the screen's width, so a name does not overhang it.
    const half = halfWidthOf(text, nameSize);
    const at = { x: clamp(x, camera.x + half, camera.x + extentOf(board).right * camera.scale - half), y };
    const room = roomFor(text, at, nameSize);
    return claim(taken, room) ? { text, at, room, isObjective: isObjective(feature) } : [];
  });
}
