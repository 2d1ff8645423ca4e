// Paints what people have made: buildings, walls, doors, windows, wire and traps.
import { Feature_Shape } from "../wire";
import { areaOf, type Brush, edgeOf, grain, hatching, type Painter, spanOf, strewn, strung, within } from "./brush";
import { addDisc, addLine, addRing, fill, line, noise, ring, stroke } from "./ink";
import { ahead, angleOf, between, boxAround, distance, middleOf, plus, ringAround, turned, type Vec } from "./plane";
import { distanceToEdge, type Region } from "./region";

/** Anything broader is a village, and has houses on it in place of one roof. */
const broadestRoof = 170;

/** A pitched roof over four corners, with its ridge along the longer way. */
function roof({ pen, pixel }: Brush, corners: readonly Vec[]): void {
  const [p, q, r, s] = corners as [Vec, Vec, Vec, Vec];
  const [a, b, c, d] = distance(p, q) >= distance(q, r) ? [p, q, r, s] : [q, r, s, p];
  const [from, to] = [between(a, d, 0.5), between(b, c, 0.5)];
  const moonward = a.x + a.y + b.x + b.y < c.x + c.y + d.x + d.y;
  const tiles = new Path2D();
  for (const part of [0.125, 0.25, 0.375, 0.625, 0.75, 0.875])
    addLine(tiles, [between(a, d, part), between(b, c, part)]);
  fill(pen, ring(corners.map((corner) => plus(corner, { x: 3.5, y: 4.5 }))), "#000000a0");
  fill(pen, ring([a, b, to, from]), moonward ? "#54443a" : "#332a25");
  fill(pen, ring([d, c, to, from]), moonward ? "#332a25" : "#54443a");
  stroke(pen, tiles, "#00000030", pixel);
  stroke(pen, ring(corners), "#1a1413", pixel);
  stroke(pen, line([from, to]), "#77655a", 1.3 * pixel);
}

function house(brush: Brush, at: Vec, length: number, breadth: number, angle: number): void {
  const [x, y] = [length / 2, breadth / 2];
  const corners = [
    { x: -x, y: -y },
    { x, y: -y },
    { x, y },
    { x: -x, y },
  ];
  roof(
    brush,
    corners.map((corner) => plus(at, turned(corner, angle))),
  );
}

/** A house and a barn at an angle to it, round a yard. */
function farmstead(brush: Brush, middle: Vec): void {
  const angle = Math.floor(noise(middle.x, middle.y) * 4) * (Math.PI / 2) + (noise(middle.x, middle.y, 1) - 0.5) * 0.3;
  house(brush, plus(middle, turned({ x: -4, y: -23 }, angle)), 58, 28, angle);
  house(brush, plus(middle, turned({ x: 25, y: 17 }, angle)), 38, 21, angle + Math.PI / 2);
  house(brush, plus(middle, turned({ x: -24, y: 22 }, angle)), 22, 16, angle);
}

function village(brush: Brush, region: Region): void {
  const spacing = grain(brush, 46);
  const plots = strewn(brush, [region], spacing, 0.25).filter((plot) => distanceToEdge(region, plot) > spacing * 0.3);
  for (const plot of plots) {
    house(brush, plot, spacing * 0.66, spacing * 0.42, (plot.luck < 0.5 ? 0 : Math.PI / 2) + (plot.luck % 0.25) - 0.12);
  }
  if (plots.length === 0) house(brush, region.middle, spanOf(region.box) * 0.5, spanOf(region.box) * 0.32, 0);
}

export const buildings: Painter = (brush, regions) => {
  fill(brush.pen, areaOf(regions), "#292826");
  stroke(brush.pen, edgeOf(regions), "#6a665c99", 1.2 * brush.pixel);
  for (const region of regions) {
    for (const outline of region.rings) {
      if (region.shape === Feature_Shape.CELLS) farmstead(brush, middleOf(outline));
      else if (outline.length === 4 && spanOf(boxAround(outline)) <= broadestRoof) roof(brush, outline);
      else village(brush, { ...region, rings: [outline] });
    }
  }
};

const thicknessOf = ({ pixel }: Brush) => Math.max(6, 2.5 * pixel);

export const walls: Painter = (brush, regions) => {
  const { pen, pixel } = brush;
  const thickness = thicknessOf(brush);
  const runs = regions.map((region) => edgeOf([region]));
  pen.save();
  pen.translate(thickness * 0.4, thickness * 0.5);
  for (const run of runs) stroke(pen, run, "#000000a0", thickness * 1.2);
  pen.restore();
  for (const run of runs) stroke(pen, run, "#8b9094", thickness);
  if (thickness < 4 * pixel) return;
  for (const run of runs) stroke(pen, run, "#50555b", thickness, [pixel * 0.8, thickness * 1.7]);
};

export const windows: Painter = (brush, regions) => {
  const panes = edgeOf(regions);
  stroke(brush.pen, panes, "#8b9094", thicknessOf(brush));
  stroke(brush.pen, panes, "#10202e", thicknessOf(brush) * 0.7);
  stroke(brush.pen, panes, "#a9dcff", thicknessOf(brush) * 0.25);
};

function leaves(brush: Brush, path: Path2D): void {
  stroke(brush.pen, path, "#1c1208", thicknessOf(brush) * 1.2);
  stroke(brush.pen, path, "#b9793c", thicknessOf(brush) * 0.8);
}

export const doors: Painter = (brush, regions) => leaves(brush, edgeOf(regions));

/** As on a builder's plan: the leaf swung back, and the arc that it swept. */
export const openDoors: Painter = (brush, regions) => {
  const [swung, swept] = [new Path2D(), new Path2D()];
  for (const edge of regions.flatMap((region) => region.edges)) {
    const [hinge, latch] = [edge[0], edge.at(-1)];
    if (!hinge || !latch) continue;
    const [shut, width] = [angleOf(hinge, latch), distance(hinge, latch)];
    addLine(swung, [hinge, ahead(hinge, shut - 1.3, width)]);
    swept.moveTo(latch.x, latch.y);
    swept.arc(hinge.x, hinge.y, width, shut, shut - 1.3, true);
  }
  stroke(brush.pen, swept, "#b9793caa", brush.pixel, [3 * brush.pixel, 3 * brush.pixel]);
  leaves(brush, swung);
};

export const wire: Painter = (brush, regions) => {
  const size = Math.max(5, 3.5 * brush.pixel);
  const [coils, pickets] = [new Path2D(), new Path2D()];
  const belts = regions.filter((region) => region.shape !== Feature_Shape.LINE);
  const inner = belts.flatMap((belt) =>
    strewn(brush, [belt], size * 5, 0.3).filter((post) => distanceToEdge(belt, post) > size * 2.5),
  );
  for (const coil of strung(brush, regions, size * 1.3)) addDisc(coils, coil, size * (0.85 + coil.luck * 0.25));
  for (const post of [...strung(brush, regions, size * 7), ...inner]) {
    for (const angle of [0.8, -0.8]) addLine(pickets, [ahead(post, angle, -size), ahead(post, angle, size)]);
  }
  stroke(brush.pen, coils, "#9aa3a899", brush.pixel * 0.9);
  stroke(brush.pen, pickets, "#c4c9c9", brush.pixel * 1.4);
};

export const hazards: Painter = (brush, regions) => {
  const { pen, pixel } = brush;
  for (const region of regions) {
    const area = areaOf([region]);
    fill(pen, area, "#5a201433");
    within(brush, area, () => stroke(pen, hatching(brush, region.box, grain(brush, 12), 1), "#e0704a44", 1.5 * pixel));
    const size = Math.max(7, 7 * pixel);
    const sign = new Path2D();
    const places = region.shape === Feature_Shape.CELLS ? region.rings.map(middleOf) : [region.middle];
    for (const at of places) addRing(sign, ringAround(at, size, 3, -Math.PI / 2));
    fill(pen, sign, "#1c0d08");
    stroke(pen, sign, "#f08a5e", 1.5 * pixel);
  }
  stroke(pen, edgeOf(regions), "#e0704aaa", 1.3 * pixel, [6 * pixel, 3 * pixel]);
};
