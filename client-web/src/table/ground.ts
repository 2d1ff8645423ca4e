// Draws all that is not a piece, from the ground up: the cloth, terrain, light, smoke, zones, objectives and names.
import { type Board, type Feature, Feature_Shape, Feature_Look as Look } from "../wire";
import { daylight, deadLights, flashes, illuminate, smoke, snow } from "./air";
import { cellsOf, extentOf, type Grid, hasCells, outlineOf, unitOf } from "./board";
import { areaOf, type Brush, edgeOf, grain, hatching, type Painter, spanOf, strewn, within } from "./brush";
import { type Camera, shownIn } from "./camera";
import { burrows, fields, hedges, hills, roads, rough, water, woods } from "./country";
import {
  addLine,
  addRing,
  blankCanvas,
  colours,
  disc,
  fill,
  glow,
  line,
  noise,
  type Pen,
  ring,
  stroke,
  write,
} from "./ink";
import { nameSize, namesOf } from "./names";
import { ahead, type Box, boxAround, overlap, plus, ringAround, type Vec } from "./plane";
import { type Region, regionOf } from "./region";
import type { Sky } from "./sky";
import { buildings, doors, hazards, openDoors, walls, windows, wire } from "./works";

export interface Ground {
  readonly board: Board;
  readonly features: readonly Feature[];
  /** What the side can see, from a survey. */
  readonly sight: readonly Feature[];
  /** Night unless given. */
  readonly sky?: Sky;
  /** Lies in place of the cloth, stretched over the board. */
  readonly picture?: CanvasImageSource;
}

const gold = "#e6d27a";

const zones: Painter = (brush, regions) => {
  const { pen, pixel } = brush;
  for (const region of regions) {
    const area = areaOf([region]);
    fill(pen, area, "#9cc4ea14");
    within(brush, area, () => stroke(pen, hatching(brush, region.box, 14 * pixel, -1), "#9cc4ea1c", pixel));
  }
  stroke(pen, edgeOf(regions), "#9cc4eabb", 1.5 * pixel, [8 * pixel, 5 * pixel]);
};

const objectives: Painter = ({ pen, pixel }, regions) => {
  fill(pen, areaOf(regions), `${gold}0d`);
  stroke(pen, edgeOf(regions), `${gold}bb`, 2 * pixel, [0, 5 * pixel]);
  for (const { shape, middle, rings } of regions) {
    const first = rings[0]?.[0];
    const foot = shape === Feature_Shape.CELLS && first ? plus(first, { x: 6 * pixel, y: 24 * pixel }) : middle;
    const at = (x: number, y: number) => plus(foot, { x: x * pixel, y: y * pixel });
    stroke(pen, line([foot, at(0, -18)]), gold, 1.5 * pixel);
    fill(pen, ring([at(0, -18), at(12, -13.5), at(0, -9)]), gold);
  }
};

const marks: Painter = ({ pen, pixel }, regions) => {
  for (const region of regions) {
    if (region.shape !== Feature_Shape.SPOT) stroke(pen, edgeOf([region]), "#c9c2aeaa", pixel, [5 * pixel, 4 * pixel]);
    stroke(pen, ring(ringAround(region.middle, 6 * pixel, 4)), "#c9c2ae", 1.5 * pixel);
  }
};

type Layers = readonly (readonly [Look, Painter])[];

const underLight: Layers = [
  [Look.HILL, hills],
  [Look.FIELD, fields],
  [Look.ROUGH, rough],
  [Look.WATER, water],
  [Look.ROAD, roads],
  [Look.WOOD, woods],
  [Look.BUILDING, buildings],
  [Look.HEDGE, hedges],
  [Look.BURROW, burrows],
  [Look.UNLIT, deadLights],
];

const overLight: Layers = [
  [Look.HAZARD, hazards],
  [Look.WIRE, wire],
  [Look.WALL, walls],
  [Look.WINDOW, windows],
  [Look.DOOR, doors],
  [Look.OPEN_DOOR, openDoors],
  [Look.SMOKE, smoke],
  [Look.ZONE, zones],
  [Look.OBJECTIVE, objectives],
  [Look.MARK, marks],
  [Look.FLASH, flashes],
];

/** Only a hole that can be got into is drawn as one. */
function lookOf({ look, kind, shape }: Feature): Look {
  if (look === Look.BURROW && kind.startsWith("blocked")) return Look.UNLIT;
  if (look === Look.BURROW && kind === "tunnel" && shape === Feature_Shape.SPOT) return Look.MARK;
  return look in Look ? look : Look.MARK;
}

let mottledTile: HTMLCanvasElement | undefined;

/** Patches of lighter and darker turf, which repeat without a seam. */
function mottling(): HTMLCanvasElement {
  if (mottledTile) return mottledTile;
  const size = 512;
  const pen = blankCanvas(size, size);
  pen.fillStyle = colours.ground;
  pen.fillRect(0, 0, size, size);
  for (let patch = 0; patch < 150; patch++) {
    const radius = 12 + noise(patch, 0) ** 2 * 70;
    const tint = ["#22302a", "#0b1116", "#1d272e"][patch % 3] as string;
    const [x, y] = [noise(patch, 1) * size, noise(patch, 2) * size];
    for (const across of [x, x + (x < size / 2 ? size : -size)]) {
      for (const down of [y, y + (y < size / 2 ? size : -size)]) {
        const at = { x: across, y: down };
        fill(pen, disc(at, radius), glow(pen, at, radius, `${tint}58`, `${tint}00`));
      }
    }
  }
  for (let grit = 0; grit < 9000; grit++) {
    pen.fillStyle = grit % 2 ? "#00000024" : "#7d9a8a12";
    pen.fillRect(Math.floor(noise(grit, 3) * size), Math.floor(noise(grit, 4) * size), 1, 1);
  }
  mottledTile = pen.canvas;
  return mottledTile;
}

function outlinesOf(board: Board): Vec[][] {
  if (hasCells(board)) return cellsOf(board).map((cell) => outlineOf(board, cell));
  const { width: x, height: y } = board;
  return [
    [
      { x: 0, y: 0 },
      { x, y: 0 },
      { x, y },
      { x: 0, y },
    ],
  ];
}

function cloth(brush: Brush, area: Path2D, whole: Region): void {
  const { pen, pixel } = brush;
  stroke(pen, area, "#4b4636", 3 * pixel);
  const turf = pen.createPattern(mottling(), "repeat") as CanvasPattern;
  turf.setTransform(new DOMMatrix().scale(2));
  fill(pen, area, turf);
  const spacing = grain({ ...brush, pixel: pixel * 3 }, 16);
  const grass = new Path2D();
  for (const tuft of strewn(brush, [whole], spacing, 1)) {
    if (tuft.luck > 0.4) continue;
    for (const lean of [-0.45, 0.3])
      addLine(grass, [tuft, ahead(tuft, lean - Math.PI / 2, (2 + tuft.luck * 6) * pixel)]);
  }
  within(brush, area, () => stroke(pen, grass, "#6f8f7a26", pixel));
}

/** Millimetres between a table's ruled lines: a round figure, at least 44 pixels on the screen. */
export function rulingAt(board: Grid, scale: number): number {
  const { symbol, mm } = unitOf(board);
  const steps = symbol === "in" ? [1, 3, 6, 12, 24, 48, 120] : [5, 10, 20, 50, 100, 200, 500];
  return steps.map((step) => step * mm).find((step) => step * scale >= 44) ?? 10_000;
}

function ruling({ pen, pixel }: Brush, board: Board, cells: Path2D): void {
  if (hasCells(board)) {
    stroke(pen, cells, "#9cb4c02e", pixel);
    return;
  }
  const step = rulingAt(board, 1 / pixel);
  const lines = new Path2D();
  for (let x = step; x < board.width; x += step)
    addLine(lines, [
      { x, y: 0 },
      { x, y: board.height },
    ]);
  for (let y = step; y < board.height; y += step)
    addLine(lines, [
      { x: 0, y },
      { x: board.width, y },
    ]);
  stroke(pen, lines, "#9cb4c00e", pixel);
}

/** `frame` is the part of the screen to cover. The pen is set to CSS pixels. */
export function drawGround(pen: Pen, ground: Ground, camera: Camera, frame: Box): void {
  const { board } = ground;
  const seen = shownIn(camera, frame);
  const pixel = 1 / camera.scale;
  const corners = [
    { x: seen.left, y: seen.top },
    { x: seen.right, y: seen.bottom },
  ];
  const brush = { pen, pixel, shown: boxAround(corners, 40 + 20 * pixel) };
  const features = [...board.terrain, ...ground.features].filter((feature) =>
    overlap(regionOf(board, feature).box, brush.shown),
  );
  const paint = (layers: Layers) => {
    for (const [look, painter] of layers) {
      const regions = features.filter((feature) => lookOf(feature) === look).map((feature) => regionOf(board, feature));
      if (regions.length > 0) painter(brush, regions);
    }
  };
  const outlines = outlinesOf(board);
  const area = outlines.reduce(addRing, new Path2D());
  const box = extentOf(board);

  pen.fillStyle = colours.surround;
  pen.fillRect(frame.left, frame.top, frame.right - frame.left, frame.bottom - frame.top);
  pen.save();
  pen.translate(camera.x, camera.y);
  pen.scale(camera.scale, camera.scale);
  cloth(brush, area, { rings: outlines, edges: [], shape: Feature_Shape.POLYGON, middle: { x: 0, y: 0 }, box });
  pen.beginPath();
  pen.rect(-2 * pixel, -2 * pixel, box.right + 4 * pixel, box.bottom + 4 * pixel);
  pen.clip();
  if (ground.picture) pen.drawImage(ground.picture, 0, 0, box.right, box.bottom);
  // A picture has woods and water of its own, which should show through ours.
  pen.globalAlpha = ground.picture ? 0.5 : 1;
  paint(underLight);
  pen.globalAlpha = 1;
  if (ground.sky === "day" || ground.sky === "dusk") daylight(brush, area, ground.sky);
  if (ground.sky === "snow") snow(brush, area);
  const pools = features
    .filter(({ look }) => look === Look.LIGHT)
    .map((light) => ({
      region: regionOf(board, light),
      radius: light.radius || spanOf(regionOf(board, light).box) / 2,
    }));
  illuminate(
    brush,
    ground.sight.map((area) => regionOf(board, area)),
    pools,
  );
  ruling(brush, board, area);
  paint(overLight);
  pen.restore();
  for (const { text, at, isObjective } of namesOf(board, features, camera))
    write(pen, text, at, isObjective ? gold : "#d0d6d3", nameSize, 500);
}
