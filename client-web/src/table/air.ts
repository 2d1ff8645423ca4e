// Paints what lies over the ground: moonlit sight, pools of light, smoke and flashes.
import { type Feature, Feature_Shape } from "../wire";
import { areaOf, type Brush, edgeOf, grain, type Painter, spanOf, strewn } from "./brush";
import { addLine, disc, fill, glow, noise, ring, stroke } from "./ink";
import { ahead, boxAround, fullTurn, middleOf, type Vec } from "./plane";
import type { Region } from "./region";

/** Dodging multiplies what is there, so that lit ground keeps its detail and shadows stay black. */
function brighten({ pen }: Brush, area: Path2D, paint: string | CanvasGradient): void {
  pen.globalCompositeOperation = "color-dodge";
  fill(pen, area, paint);
  pen.globalCompositeOperation = "source-over";
}

function shine({ pen }: Brush, area: Path2D, paint: string | CanvasGradient): void {
  pen.globalCompositeOperation = "lighter";
  fill(pen, area, paint);
  pen.globalCompositeOperation = "source-over";
}

export const sight: Painter = (brush, regions) => brighten(brush, areaOf(regions), "#4a5462");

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
  pen.globalCompositeOperation = "lighter";
  for (const pixels of [4, 9, 15, 22]) stroke(pen, edge, "#ff8a3006", pixels * pixel);
  pen.globalCompositeOperation = "source-over";
}

export function light(brush: Brush, region: Region, feature: Feature): void {
  const { pen } = brush;
  const area = areaOf([region]);
  if (region.shape === Feature_Shape.CELLS) {
    brighten(brush, area, "#9a6a20");
    shine(brush, area, "#ff8a2018");
    for (const outline of region.rings) {
      const reach = spanOf(boxAround(outline)) * 0.7;
      shine(brush, ring(outline), glow(pen, middleOf(outline), reach, "#ffb8603c", "#ffa04024", "#ff902000"));
    }
  } else {
    const reach = feature.radius || spanOf(region.box) / 2;
    brighten(brush, area, glow(pen, region.middle, reach, "#d0a050", "#c08c38", "#ac7420", "#8a5408"));
    shine(brush, area, glow(pen, region.middle, reach, "#ffa04870", "#ff882c3c", "#ff741c20", "#ff601010"));
    flame(brush, region.middle);
  }
  haze(brush, region);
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
