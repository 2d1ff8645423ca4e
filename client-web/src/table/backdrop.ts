// Keeps the ground drawn, so that a frame of panning or animation costs one copy however much terrain there is.
import { extentOf } from "./board";
import { type Camera, onScreen, shownIn } from "./camera";
import { drawGround, type Ground } from "./ground";
import { blankCanvas, colours, type Pen } from "./ink";
import { type Box, boxAround, heightOf, widthOf } from "./plane";

interface Painting {
  readonly canvas: HTMLCanvasElement;
  readonly ground: Ground;
  readonly scale: number;
  readonly density: number;
  /** The part of the plane that it shows. */
  readonly covers: Box;
}

/** Phones refuse a canvas of much more than 16 million pixels. */
const mostPixels = 12e6;
/** Names and the rim overhang the board by up to this many pixels. */
const overhang = 60;

const sameGround = (a: Ground, b: Ground) =>
  a.board === b.board && a.features === b.features && a.sight === b.sight && a.sky === b.sky && a.picture === b.picture;

/** The part of the screen that the board takes up within a frame widened by `reach` pixels. */
function boardIn(ground: Ground, camera: Camera, frame: Box, reach: number): Box {
  const { right, bottom } = extentOf(ground.board);
  const board = boxAround([onScreen(camera, { x: 0, y: 0 }), onScreen(camera, { x: right, y: bottom })], overhang);
  return {
    left: Math.max(board.left, frame.left - reach),
    top: Math.max(board.top, frame.top - reach),
    right: Math.min(board.right, frame.right + reach),
    bottom: Math.min(board.bottom, frame.bottom + reach),
  };
}

function painted(ground: Ground, camera: Camera, part: Box, density: number): Painting {
  const pen = blankCanvas(widthOf(part) * density, heightOf(part) * density);
  const frame = {
    ...part,
    right: part.left + pen.canvas.width / density,
    bottom: part.top + pen.canvas.height / density,
  };
  pen.scale(density, density);
  pen.translate(-part.left, -part.top);
  drawGround(pen, ground, camera, frame);
  return { canvas: pen.canvas, ground, scale: camera.scale, density, covers: shownIn(camera, frame) };
}

function copy(pen: Pen, { canvas, covers }: Painting, camera: Camera, density: number): void {
  const { x, y } = onScreen(camera, { x: covers.left, y: covers.top });
  const snap = (length: number) => Math.round(length * density) / density;
  pen.drawImage(canvas, snap(x), snap(y), snap(widthOf(covers) * camera.scale), snap(heightOf(covers) * camera.scale));
}

export class Backdrop {
  /** What is in the frame and some way round it, at the camera's scale when it was last at rest. */
  private near?: Painting;
  /** The whole board, small, to stand in for whatever a moving camera uncovers. */
  private far?: Painting;

  /** Returns whether the ground was drawn sharp. While the camera is `moving`, it need not be. */
  draw(pen: Pen, ground: Ground, camera: Camera, frame: Box, density: number, moving: boolean): boolean {
    const needed = shownIn(camera, boardIn(ground, camera, frame, -1));
    const slack = 1 / camera.scale;
    const reaches = ({ covers }: Painting) =>
      covers.left <= needed.left + slack &&
      covers.top <= needed.top + slack &&
      covers.right >= needed.right - slack &&
      covers.bottom >= needed.bottom - slack;
    const isSharp = (near: Painting) => near.scale === camera.scale && near.density === density && reaches(near);
    if (!this.near || !sameGround(this.near.ground, ground) || (!moving && !isSharp(this.near))) {
      const spare = Math.sqrt(mostPixels / (widthOf(frame) * heightOf(frame) * density ** 2)) - 1;
      const reach = Math.max(0, Math.min(widthOf(frame), heightOf(frame)) * Math.min(0.25, spare / 2));
      this.near = painted(ground, camera, boardIn(ground, camera, frame, reach), density);
    }
    pen.fillStyle = colours.surround;
    pen.fillRect(frame.left, frame.top, widthOf(frame), heightOf(frame));
    pen.imageSmoothingEnabled = false;
    if (!reaches(this.near)) copy(pen, this.whole(ground), camera, density);
    copy(pen, this.near, camera, density);
    pen.imageSmoothingEnabled = true;
    return isSharp(this.near);
  }

  private whole(ground: Ground): Painting {
    if (this.far && sameGround(this.far.ground, ground)) return this.far;
    const { right, bottom } = extentOf(ground.board);
    const scale = 1200 / Math.max(right, bottom);
    this.far = painted(
      ground,
      { x: 0, y: 0, scale },
      { left: 0, top: 0, right: right * scale, bottom: bottom * scale },
      1,
    );
    return this.far;
  }
}
