// Draws what flares up and dies away: shots, bursts, reveals, the wake of a move, pings and arrows.
import { type Camera, onScreen } from "./camera";
import {
  addLine,
  arrow,
  colourOf,
  colours,
  disc,
  faded,
  fill,
  glow,
  line,
  noise,
  type Pen,
  shortened,
  stroke,
  write,
} from "./ink";
import { claim, roomFor } from "./names";
import { ahead, type Box, between, clamp, fullTurn, type Vec } from "./plane";
import type { Effect } from "./scene";

/** Milliseconds. */
export const lifetimes: Record<Effect["kind"], number> = {
  shot: 1300,
  burst: 600,
  reveal: 1900,
  wake: 1600,
  signal: 5000,
};

function flare(pen: Pen, at: Vec, radius: number, strength: number): void {
  if (strength <= 0) return;
  const stops = [
    faded("#fff4d0", strength),
    faded("#ffb050", strength * 0.4),
    faded("#ff8020", strength * 0.1),
    "#ff802000",
  ];
  pen.globalCompositeOperation = "lighter";
  fill(pen, disc(at, radius), glow(pen, at, radius, ...stops));
  pen.globalCompositeOperation = "source-over";
}

function burst(pen: Pen, at: Vec, part: number): void {
  if (part < 0 || part > 1) return;
  const sparks = new Path2D();
  for (let i = 0; i < 10; i++) {
    const [angle, reach] = [((i + noise(i, 1)) * fullTurn) / 10, 14 + Math.sqrt(part) * (10 + noise(i, 2) * 22)];
    addLine(sparks, [ahead(at, angle, reach - 7 * (1 - part)), ahead(at, angle, reach)]);
  }
  flare(pen, at, 38, (1 - part) * 0.8);
  stroke(pen, sparks, faded(colours.lamp, 1 - part), 2);
}

function shot(pen: Pen, from: Vec, to: Vec, age: number, still: boolean): void {
  const flight = 240;
  stroke(pen, line([from, to]), faded(colours.lamp, still ? 0.8 : 0.55 * (1 - age / lifetimes.shot)), 1.5, [6, 4]);
  if (still) return;
  flare(pen, from, 64, 1 - age / 350);
  if (age < flight) {
    const part = age / flight;
    stroke(pen, line([between(from, to, Math.max(0, part - 0.3)), between(from, to, part)]), "#fff4d0", 3);
  }
  burst(pen, to, (age - flight) / lifetimes.burst);
}

function ripples(pen: Pen, at: Vec, colour: string, age: number, still: boolean): void {
  for (const delay of still ? [0] : [0, 0.5]) {
    const part = still ? 0.3 : (age / 1100 + delay) % 1;
    stroke(pen, disc(at, 14 + part * 34), faded(colour, 1 - part), 2.5);
  }
}

/** `worded` is where other effects have written. */
function drawEffect(pen: Pen, camera: Camera, effect: Effect, now: number, still: boolean, worded: Box[]): void {
  const age = now - effect.start;
  if (age < 0) return;
  const part = age / lifetimes[effect.kind];
  const at = (point: Vec) => onScreen(camera, point);
  pen.save();
  pen.globalAlpha = still ? 1 : clamp((1 - part) * 4, 0, 1);
  if (effect.kind === "shot") {
    shot(pen, at(effect.from), at(effect.to), age, still);
  } else if (effect.kind === "burst") {
    burst(pen, at(effect.at), still ? 0.5 : part);
  } else if (effect.kind === "reveal") {
    const { x, y } = at(effect.at);
    if (!still) flare(pen, { x, y }, 90, 0.7 * (1 - age / 700));
    ripples(pen, { x, y }, colourOf(effect.side), age, still);
    const words = shortened(effect.words, 24);
    if (claim(worded, roomFor(words, { x, y }, 17)))
      write(pen, words, { x, y: y - 30 - (still ? 0 : part * 10) }, colours.white, 15, 700);
  } else {
    const colour = effect.side === undefined ? colours.white : colourOf(effect.side);
    const path = effect.path.map(at);
    const end = path.at(-1) as Vec;
    if (effect.kind === "wake") stroke(pen, line(path), faded(colour, 0.5 * (still ? 1 : 1 - part)), 2, [0, 6]);
    else if (path.length > 1) arrow(pen, path, colour, 4);
    else ripples(pen, end, colour, age, still);
    if (effect.words) write(pen, shortened(effect.words, 24), { x: end.x, y: end.y - 26 }, colour, 12);
  }
  pen.restore();
}

/** With `still`, for those who ask for less motion, an effect appears and goes but does not move. */
export function drawEffects(pen: Pen, camera: Camera, effects: readonly Effect[], now: number, still: boolean): void {
  const worded: Box[] = [];
  for (const effect of effects) drawEffect(pen, camera, effect, now, still, worded);
}
