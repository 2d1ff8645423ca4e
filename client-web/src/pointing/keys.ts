// Works the table by keyboard: keys that step through pieces and targets, and a cursor for places.
import { hasCells, nearestOn, onPlane, placeAt, unitOf } from "../table/board";
import { offScreen, onScreen } from "../table/camera";
import { centreOf, plus, same, times, type Vec } from "../table/plane";
import { regionOf } from "../table/region";
import { Feature_Look, type Piece } from "../wire";
import { commands, type Spot } from "./choices";
import type { Hand } from "./hand";

import { screenOf, spotAt } from "./spots";

/** As the table's help lists them. */
export const keyHelp: readonly (readonly [keys: string, does: string])[] = [
  ["N  P", "next or previous piece; with Shift, add it"],
  ["A  O", "all who have yet to act; one of a stack"],
  ["1 to 9", "choose an order"],
  ["T", "next target; with Shift, the previous"],
  ["Arrows", "move the cursor, or pan; with Shift, faster"],
  ["Enter", "press at the cursor, or confirm"],
  ["W", "waypoint, or the place to face from"],
  ["Esc", "one step back"],
  ["E", "next enemy, to tag it"],
  ["R", "ruler"],
  ["G", "ping for my side; with Shift, for all"],
  ["V  H", "show sight; show past tracks"],
  ["+  −  0", "zoom in, out, or to the whole table"],
];

const directions: Record<string, Vec> = {
  arrowleft: { x: -1, y: 0 },
  arrowright: { x: 1, y: 0 },
  arrowup: { x: 0, y: -1 },
  arrowdown: { x: 0, y: 1 },
};

const panStep = 60;

function following<T>(list: readonly T[], index: number, step: number): T | undefined {
  return list.at(index < 0 ? Math.min(0, step) : (index + step) % list.length);
}

function putCursor(hand: Hand, spot: Spot): void {
  hand.cursor = spot;
  hand.commander.drop();
  hand.pointAt(spot);
  if (spot.place) hand.stage.bringIntoView([onPlane(hand.stage.board, spot.place)]);
}

/** It starts on the selection; or where that could be brought on; or else in the middle of what is shown. */
function cursorPlace({ cursor, commander, stage }: Hand): Vec {
  const { board, camera, frame } = stage;
  const entry = [...commander.areas, ...commander.game.view.features].find(
    ({ look }) => look === Feature_Look.REACH || look === Feature_Look.ZONE,
  );
  const { x, y } = placeAt(board, entry ? regionOf(board, entry).middle : offScreen(camera, centreOf(frame)));
  const { mm } = unitOf(board);
  const round = hasCells(board) ? { x, y } : times({ x: Math.round(x / mm), y: Math.round(y / mm) }, mm);
  return cursor?.place ?? commander.selected[0]?.at ?? nearestOn(board, round);
}

function moveCursor(hand: Hand, direction: Vec, fast: boolean): void {
  const { stage, commander } = hand;
  const aiming = hand.cursor || hand.tool !== "pointer" || commander.armed || commander.selected.length > 0;
  if (!aiming) {
    stage.pan(times(direction, fast ? -4 * panStep : -panStep));
    return;
  }
  const step = hasCells(stage.board) ? (fast ? 3 : 1) : (fast ? 5 : 1) * unitOf(stage.board).mm;
  const place = nearestOn(stage.board, plus(cursorPlace(hand), times(direction, step)));
  const under = spotAt(stage, onScreen(stage.camera, onPlane(stage.board, place)), 0);
  // On its way somewhere, the cursor passes over friends.
  const passes = commander.onGround && under.piece && commands(commander.game.view, under.piece) && !commander.armed;
  putCursor(hand, { ...under, place, piece: passes ? undefined : under.piece });
}

/** In cells it steps from stack to stack, and when `adding` from piece to piece. */
function stepThrough(hand: Hand, pieces: readonly Piece[], step: number, adding: boolean): void {
  const { commander, stage } = hand;
  const { selection } = commander.handle;
  const stackOf = (piece: Piece) =>
    piece.at && hasCells(stage.board) && !adding && commands(commander.game.view, piece)
      ? pieces.filter((one) => same(one.at, piece.at))
      : [piece];
  const stacks = pieces.map(stackOf).filter((stack, i) => stack[0] === pieces[i]);
  const index = stacks.findIndex((stack) => stack.some(({ id }) => id === selection.at(-1)));
  const next = following(stacks, index, step) ?? [];
  hand.cursor = undefined;
  hand.hover = undefined;
  commander.handle.select([...new Set([...(adding ? selection : []), ...next.map((piece) => piece.id)])]);
  if (next[0]?.at) stage.bringIntoView([onPlane(stage.board, next[0].at)]);
}

/** Within a selected stack or group, one piece at a time. */
function single(hand: Hand): void {
  const { selected, game } = hand.commander;
  const [first] = selected;
  if (!first) return;
  const fellows = game.view.pieces.filter((piece) => piece.side === first.side && same(piece.at, first.at));
  hand.select([following(fellows, selected.length > 1 ? -1 : fellows.indexOf(first), 1) ?? first]);
}

function nextTarget(hand: Hand, step: number): void {
  const { targets } = hand.commander;
  const index = targets.findIndex(
    ({ piece, place }) => piece === hand.cursor?.piece && same(place, hand.cursor?.place),
  );
  const target = following(targets, index, step);
  if (target) putCursor(hand, target);
}

function enter(hand: Hand, shift: boolean): void {
  const { commander, cursor } = hand;
  if (commander.draft?.state === "held") commander.confirm();
  else if (hand.tool !== "pointer") hand.press(cursor ?? { place: cursorPlace(hand) }, { finger: false, shift });
  else if (cursor && commander.draft && !shift) commander.commit(cursor);
  else if (cursor) hand.press(cursor, { finger: false, shift });
}

function zoom({ stage, cursor, commander }: Hand, factor: number): void {
  const place = cursor?.place ?? commander.selected[0]?.at;
  stage.zoom(factor, screenOf(stage, { place }));
}

function waypoint(hand: Hand): void {
  const spot = hand.cursor ?? hand.hover;
  if (!spot?.place) return;
  if (hand.tool === "pointer") hand.commander.addWaypoint(spot.place);
  else hand.press(spot, { finger: false, shift: true });
}

/** Returns whether the key meant anything. */
export function pressKey(hand: Hand, event: Pick<KeyboardEvent, "key" | "shiftKey">): boolean {
  const { commander, stage } = hand;
  const { view } = commander.game;
  const key = event.key.toLowerCase();
  const shift = event.shiftKey;
  const direction = directions[key];
  const button = /^[1-9]$/.test(key) ? commander.buttons[Number(key) - 1] : undefined;
  const enemies = () => view.pieces.filter((piece) => piece.at && !commands(view, piece));
  const keys: Record<string, () => void> = {
    n: () => stepThrough(hand, commander.due, 1, shift),
    p: () => stepThrough(hand, commander.due, -1, shift),
    e: () => stepThrough(hand, enemies(), shift ? -1 : 1, false),
    o: () => single(hand),
    a: () => hand.select(commander.due),
    t: () => nextTarget(hand, shift ? -1 : 1),
    enter: () => enter(hand, shift),
    w: () => waypoint(hand),
    r: () => hand.take("ruler"),
    g: () => commander.game.readOnly || hand.take(shift ? "all" : "team"),
    v: () => stage.toggleSight(),
    h: () => Object.assign(hand, { showsTrails: !hand.showsTrails }),
    "?": () => Object.assign(hand, { showsHelp: !hand.showsHelp }),
    "+": () => zoom(hand, 1.4),
    "=": () => zoom(hand, 1.4),
    "-": () => zoom(hand, 1 / 1.4),
    "0": () => stage.fit(),
  };
  if (key === "escape" || key === "backspace") return hand.back();
  if (direction) moveCursor(hand, direction, shift);
  else if (button) commander.press(button);
  else if (Object.hasOwn(keys, key)) keys[key]?.();
  else return false;
  hand.changed();
  return true;
}
