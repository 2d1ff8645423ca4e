// Sorts a canvas's pointer events into taps, drags, pans and pinches.
import { between, distance, minus, type Vec } from "../table/plane";
import type { Drag, Hand, Touch } from "./hand";

/** Pixels that a press may wander and still be a tap. */
const wobble = { mouse: 4, finger: 9 };

/** Whatever is worked by pointing at a canvas. */
export type Pointed = Pick<Hand, "moveOver" | "beginDrag" | "pointAt" | "tap" | "back" | "cursor"> & {
  readonly stage: Pick<Hand["stage"], "canvas" | "pan" | "zoom">;
};

/** Returns the function that stops it. */
export function watchPointers(hand: Pointed): () => void {
  const { stage } = hand;
  const { canvas } = stage;
  const down = new Map<number, Vec>();
  let press: (Touch & { button: number }) | undefined;
  let drag: Drag | undefined;

  const pointOf = (event: MouseEvent): Vec => {
    const { left, top } = canvas.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  };
  const touchOf = (event: PointerEvent): Touch => ({
    at: pointOf(event),
    finger: event.pointerType === "touch",
    shift: event.shiftKey,
  });
  const endDrag = (at?: Vec) => {
    drag?.end(at);
    drag = undefined;
    press = undefined;
  };

  const pinch = (from: Vec, to: Vec, other: Vec) => {
    stage.pan(minus(between(to, other, 0.5), between(from, other, 0.5)));
    stage.zoom(distance(to, other) / Math.max(1, distance(from, other)), between(to, other, 0.5));
  };

  const stop = new AbortController();
  const on = <Kind extends keyof HTMLElementEventMap>(
    kind: Kind,
    listener: (event: HTMLElementEventMap[Kind]) => void,
  ) => canvas.addEventListener(kind, listener, { signal: stop.signal, passive: false });

  on("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    down.set(event.pointerId, pointOf(event));
    if (down.size === 1) press = { ...touchOf(event), button: event.button };
    else endDrag();
  });

  on("pointermove", (event) => {
    const touch = touchOf(event);
    let last = down.get(event.pointerId);
    if (!last) return touch.finger ? undefined : hand.moveOver(touch);
    down.set(event.pointerId, touch.at);
    const other = [...down].find(([id]) => id !== event.pointerId)?.[1];
    if (other) return pinch(last, touch.at, other);
    if (press) {
      if (distance(press.at, touch.at) <= (press.finger ? wobble.finger : wobble.mouse)) return;
      drag = press.button === 0 ? hand.beginDrag(press) : undefined;
      if (!drag) hand.pointAt(undefined);
      last = press.at;
      press = undefined;
    }
    if (drag) drag.move(touch.at);
    else stage.pan(minus(touch.at, last));
  });

  on("pointerup", (event) => {
    if (!down.delete(event.pointerId)) return;
    if (press?.button === 0) hand.tap(press);
    if (press?.button === 2) hand.back();
    endDrag(pointOf(event));
  });

  on("pointercancel", (event) => {
    down.delete(event.pointerId);
    endDrag();
  });

  on("pointerleave", (event) => {
    if (event.pointerType !== "touch" && !hand.cursor) hand.pointAt(undefined);
  });

  on("keydown", (event) => {
    if (event.key === "Escape") endDrag();
  });

  on("contextmenu", (event) => event.preventDefault());

  on("wheel", (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    // A pinch on a touchpad arrives as a wheel with Ctrl, in small steps.
    stage.zoom(Math.exp(-Math.max(-120, Math.min(120, pixels * (event.ctrlKey ? 6 : 1))) / 500), pointOf(event));
  });

  return () => stop.abort();
}
