// Paints what lies over the ground: moonlit sight, pools of light, smoke and flashes.
import { Feature_Shape } from "../wire";
import { areaOf, type Brush, edgeOf, grain, type Painter, spanOf, strewn } from "./brush";
import { addLine, blankCanvas, disc, fill, glow, noise, ring, stroke } from "./ink";
import { ahead, boxAround, fullTurn, middleOf, type Vec } from "./plane";
import type { Region } from "./region";

const moonlight = "#444c58";

function shine({ pen }: Brush, area: Path2D, paint: string | CanvasGradient): void {
  pen.globalCompositeOperation = "screen";
  fill(pen, area, paint);
  pen.globalCompositeOperation = "source-over";
}

function star(at: Vec, radius: number, points: number): Path2D {
  const corner = (i: number) =>
    ahead(at, (i * fullTurn) / points / 2 - Math.PI / 2, radius * (i % 2 ? 0.42 : 0.8 + noise(at.x, at.y, i) * 0.3));
  return ring(Array.from({ length: points * 2 }, (_, i) => corner(i)));
}

function flame(brush: Brush, at: Vec): void {
  const size = Math.max(7, 5 * brush.pixel);
  shine(brush, disc(at, size * 2.4), glow(brush.pen, at, size * 2.4, "#ffb050cc", "#ff802040", "#ff802000"));
  fill(brush.pen, star(at, size, 7), "#ffc766");
  fill(brush.pen, disc(at, size * 0.42), "#fffbe6");
}

/** Light scattered by the air softens the pool's edge, by too little to leave in doubt what is inside it. */
function haze({ pen, pixel }: Brush, region: Region): void {
  const edge = edgeOf([region]);
  pen.globalCompositeOperation = "screen";
  for (const pixels of [4, 9, 15, 22]) stroke(pen, edge, "#ff8a3006", pixels * pixel);
  pen.globalCompositeOperation = "source-over";
}

export interface Pool {
  readonly region: Region;
  /** How far from its middle the light fades out. */
  readonly radius: number;
}

/** How much brighter each point is made: the most that any light or the moon gives it, so that overlaps do not glare. */
function exposure(brush: Brush, seen: readonly Region[], pools: readonly Pool[]): HTMLCanvasElement {
  const pen = blankCanvas(brush.pen.canvas.width, brush.pen.canvas.height);
  pen.setTransform(brush.pen.getTransform());
  fill(pen, areaOf(seen), moonlight);
  fill(pen, areaOf(pools.map((pool) => pool.region)), "#000000");
  pen.globalCompositeOperation = "lighten";
  for (const { region, radius } of pools) {
    const even = region.shape === Feature_Shape.CELLS;
    fill(
      pen,
      areaOf([region]),
      even ? "#b8883a" : glow(pen, region.middle, radius, "#dcb058", "#d0a044", "#c08c30", "#a06c18"),
    );
  }
  return pen.canvas;
}

/** Dodging multiplies what is there, so that lit ground keeps its detail and shadows stay black. */
function brighten(brush: Brush, seen: readonly Region[], pools: readonly Pool[]): void {
  const { pen } = brush;
  pen.save();
  pen.globalCompositeOperation = "color-dodge";
  if (pools.length === 0) {
    fill(pen, areaOf(seen), moonlight);
  } else {
    const light = exposure(brush, seen, pools);
    pen.resetTransform();
    pen.drawImage(light, 0, 0);
  }
  pen.restore();
}

/** It stops well short of noon, so that pale counters and lettering still stand out. */
export function daylight({ pen }: Brush, area: Path2D, sky: "day" | "dusk"): void {
  pen.globalCompositeOperation = "color-dodge";
  fill(pen, area, sky === "day" ? "#403c08" : "#381c08");
  pen.globalCompositeOperation = "screen";
  fill(pen, area, sky === "day" ? "#141a04" : "#100804");
  pen.globalCompositeOperation = "source-over";
}

export function snow(brush: Brush, area: Path2D): void {
  shine(brush, area, "#3e4042");
}

/** Ground that is `seen` is paler, and pools of light are warm. */
export function illuminate(brush: Brush, seen: readonly Region[], pools: readonly Pool[]): void {
  const { pen } = brush;
  brighten(brush, seen, pools);
  for (const { region, radius } of pools) {
    const area = areaOf([region]);
    haze(brush, region);
    if (region.shape === Feature_Shape.CELLS) {
      shine(brush, area, "#ff7a1820");
      for (const outline of region.rings) {
        const reach = spanOf(boxAround(outline)) * 0.7;
        shine(brush, ring(outline), glow(pen, middleOf(outline), reach, "#ffb8603c", "#ffa04024", "#ff902000"));
      }
    } else {
      shine(brush, area, glow(pen, region.middle, radius, "#ffb05088", "#ff94304a", "#ff841c26", "#ff741012"));
      flame(brush, region.middle);
    }
  }
}

export const deadLights: Painter = ({ pen, pixel }, regions) => {
  const size = Math.max(7, 5 * pixel);
  for (const { middle } of regions) {
    const sticks = new Path2D();
    for (const angle of [0.3, 1.4, 2.4]) addLine(sticks, [ahead(middle, angle, -size), ahead(middle, angle, size)]);
    fill(pen, disc(middle, size * 1.2), "#07080a");
    stroke(pen, disc(middle, size * 1.2), "#6d6d68", size * 0.35, [0, size * 0.7]);
    stroke(pen, sticks, "#54463c", size * 0.22);
  }
};

export const smoke: Painter = (brush, regions) => {
  const { pen, pixel } = brush;
  const spacing = grain(brush, 20);
  fill(pen, areaOf(regions), "#aab2ba28");
  for (const puff of strewn(brush, regions, spacing)) {
    const radius = spacing * (0.8 + puff.luck * 0.6);
    const grey = puff.luck > 0.4 ? "#c4cad0" : "#7f8890";
    fill(pen, disc(puff, radius), glow(pen, puff, radius, `${grey}54`, `${grey}30`, `${grey}00`));
  }
  stroke(pen, edgeOf(regions), "#c4cad044", pixel, [3 * pixel, 4 * pixel]);
};

/** In a cell it sits in a corner, clear of the counters. */
export const flashes: Painter = (brush, regions) => {
  const size = Math.max(11, 7 * brush.pixel);
  for (const { shape, rings, middle } of regions) {
    const places = shape === Feature_Shape.CELLS ? rings.map((cell) => ahead(middleOf(cell), -0.85, 46)) : [middle];
    for (const at of places) {
      shine(brush, disc(at, size * 2.2), glow(brush.pen, at, size * 2.2, "#ffd060aa", "#ff902030", "#ff902000"));
      fill(brush.pen, star(at, size, 8), "#fff0a8");
    }
  }
};
