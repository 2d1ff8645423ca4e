// Which part of the plane is on the screen.
import { type Box, centreOf, clamp, heightOf, type Vec, widthOf } from "./plane";

/** A point of the plane is drawn at `point * scale + (x, y)`, in CSS pixels. */
export interface Camera {
  readonly x: number;
  readonly y: number;
  readonly scale: number;
}

const closestScale = 8;
/** How much smaller than its whole-board size the board may be made. */
const farthestShare = 0.7;

export function onScreen(camera: Camera, point: Vec): Vec {
  return { x: point.x * camera.scale + camera.x, y: point.y * camera.scale + camera.y };
}

export function offScreen(camera: Camera, point: Vec): Vec {
  return { x: (point.x - camera.x) / camera.scale, y: (point.y - camera.y) / camera.scale };
}

/** The part of the plane that a box of the screen shows. */
export function shownIn(camera: Camera, frame: Box): Box {
  const from = offScreen(camera, { x: frame.left, y: frame.top });
  const to = offScreen(camera, { x: frame.right, y: frame.bottom });
  return { left: from.x, top: from.y, right: to.x, bottom: to.y };
}

export function lookingAt(point: Vec, scale: number, frame: Box): Camera {
  const middle = centreOf(frame);
  return { x: middle.x - point.x * scale, y: middle.y - point.y * scale, scale };
}

export function fitting(subject: Box, frame: Box): Camera {
  const scale = Math.min(widthOf(frame) / widthOf(subject), heightOf(frame) / heightOf(subject));
  return lookingAt(centreOf(subject), clamp(scale, 0.001, closestScale), frame);
}

export const panned = (camera: Camera, by: Vec): Camera => ({ ...camera, x: camera.x + by.x, y: camera.y + by.y });

/** What is under `about`, a point of the screen, stays there. */
export function zoomed(camera: Camera, factor: number, about: Vec, board: Box, frame: Box): Camera {
  const scale = clamp(camera.scale * factor, fitting(board, frame).scale * farthestShare, closestScale);
  const held = offScreen(camera, about);
  return { x: about.x - held.x * scale, y: about.y - held.y * scale, scale };
}

/** The board cannot be lost: some of it is always in the middle of the frame. */
export function keptOn(camera: Camera, board: Box, frame: Box): Camera {
  const { x, y } = offScreen(camera, centreOf(frame));
  return lookingAt({ x: clamp(x, board.left, board.right), y: clamp(y, board.top, board.bottom) }, camera.scale, frame);
}

/** The least change that brings the subject into the frame. */
export function including(camera: Camera, subject: Box, frame: Box): Camera {
  const whole = fitting(subject, frame);
  if (whole.scale < camera.scale) return whole;
  const shown = shownIn(camera, frame);
  const x = Math.max(0, shown.left - subject.left) - Math.max(0, subject.right - shown.right);
  const y = Math.max(0, shown.top - subject.top) - Math.max(0, subject.bottom - shown.bottom);
  return panned(camera, { x: x * camera.scale, y: y * camera.scale });
}

export function partWay(from: Camera, to: Camera, part: number): Camera {
  const mix = (a: number, b: number) => a + (b - a) * part;
  return { x: mix(from.x, to.x), y: mix(from.y, to.y), scale: mix(from.scale, to.scale) };
}
