// Paints the lie of the land by moonlight: hills, fields, rough ground, water, roads, woods and hedges.
import { Feature_Shape } from "../wire";
import { areaOf, type Brush, edgeOf, grain, hatching, type Painter, type Speck, strewn, strung, within } from "./brush";
import { addDisc, addLine, addRing, disc, fill, noise, ring, stroke } from "./ink";
import { ahead, between, fullTurn, middleOf, plus, type Vec } from "./plane";
import { distanceToEdge } from "./region";

/** The moon stands at the top left. */
const shadowFall = { x: 0.3, y: 0.38 };

/** A closed curve that cuts a ring's corners. */
function rounded(outline: readonly Vec[]): Path2D {
  const path = new Path2D();
  const start = between(outline.at(-1) as Vec, outline[0] as Vec, 0.5);
  path.moveTo(start.x, start.y);
  for (const [i, corner] of outline.entries()) {
    const end = between(corner, outline[(i + 1) % outline.length] as Vec, 0.5);
    path.quadraticCurveTo(corner.x, corner.y, end.x, end.y);
  }
  return path;
}

export const hills: Painter = (brush, regions) => {
  const { pen, pixel } = brush;
  const area = areaOf(regions);
  fill(pen, area, "#262723");
  within(brush, area, () => {
    for (const outline of regions.flatMap((region) => region.rings)) {
      if (outline.length < 3) continue;
      const top = middleOf(outline);
      for (const share of [0.92, 0.68, 0.42]) {
        const rise = (corner: Vec) =>
          between(top, corner, share * (0.93 + noise(corner.x, corner.y, share * 50) * 0.14));
        const contour = rounded(outline.map(rise));
        fill(pen, contour, "#b39b6a17");
        stroke(pen, contour, "#b39b6a66", pixel);
      }
    }
  });
  stroke(pen, edgeOf(regions), "#b39b6a55", 1.2 * pixel);
};

export const fields: Painter = (brush, regions) => {
  const { pen, pixel } = brush;
  const spacing = grain(brush, 9);
  for (const region of regions) {
    const area = areaOf([region]);
    const slope = noise(region.middle.x, region.middle.y) - 0.5;
    fill(pen, area, "#252b1b");
    within(brush, area, () => {
      stroke(pen, hatching(brush, region.box, spacing, slope), "#79814477", spacing / 4, [spacing / 2, spacing / 4]);
    });
  }
  stroke(pen, edgeOf(regions), "#5d6238", 1.5 * pixel);
};

export const rough: Painter = (brush, regions) => {
  const { pen, pixel } = brush;
  const size = grain(brush, 17);
  const [stones, shadows, tufts] = [new Path2D(), new Path2D(), new Path2D()];
  for (const speck of strewn(brush, regions, size)) {
    if (speck.luck < 0.45) {
      const corners = [0, 1, 2, 3, 4].map((i) =>
        ahead(speck, (i * fullTurn) / 5 + speck.luck * 9, size * (0.1 + noise(speck.x, speck.y, i) * 0.16)),
      );
      addRing(stones, corners);
      addDisc(shadows, plus(speck, { x: size * 0.07, y: size * 0.09 }), size * 0.19);
    } else {
      for (const lean of [-0.6, 0, 0.6]) addLine(tufts, [speck, ahead(speck, lean - Math.PI / 2, size * 0.28)]);
    }
  }
  fill(pen, areaOf(regions), "#4a453359");
  stroke(pen, edgeOf(regions), "#857c5f77", pixel, [2 * pixel, 4 * pixel]);
  fill(pen, shadows, "#0007");
  fill(pen, stones, "#5d5d54");
  stroke(pen, tufts, "#6d7348", Math.max(pixel, size / 22));
};

export const water: Painter = (brush, regions) => {
  const { pen, pixel } = brush;
  const area = areaOf(regions);
  const size = grain(brush, 22);
  const ripples = new Path2D();
  for (const { x, y, luck } of strewn(brush, regions, size)) {
    const half = size * (0.14 + luck * 0.16);
    ripples.moveTo(x - half, y);
    ripples.bezierCurveTo(x - half / 3, y - half * 0.6, x + half / 3, y + half * 0.6, x + half, y);
  }
  const shore = edgeOf(regions.filter((region) => region.shape !== Feature_Shape.LINE));
  stroke(pen, area, "#33566b", 2.5 * pixel);
  fill(pen, area, "#0f2a40");
  within(brush, area, () => {
    stroke(pen, shore, "#2d5f8033", 14);
    stroke(pen, ripples, "#6fa5cc77", pixel);
  });
};

export const roads: Painter = (brush, regions) => {
  const { pen, pixel } = brush;
  const area = areaOf(regions);
  const lanes = edgeOf(regions.filter((region) => region.shape === Feature_Shape.LINE));
  stroke(pen, area, "#514b3e", 2.5 * pixel);
  fill(pen, area, "#35322a");
  stroke(pen, lanes, "#29271f", 13);
  stroke(pen, lanes, "#35322a", 8);
};

/** Each crown is a few lobes, with a shadow below it and moonlight on top. */
function crowns({ pen }: Brush, trees: readonly Speck[], size: number): void {
  const radiusOf = (tree: Speck) => size * (0.75 + tree.luck * 0.45);
  for (const tree of trees) {
    const radius = radiusOf(tree);
    fill(pen, disc({ x: tree.x + radius * shadowFall.x, y: tree.y + radius * shadowFall.y }, radius), "#020605a0");
  }
  for (const tree of trees) {
    const radius = radiusOf(tree);
    const [crown, lit] = [disc(tree, radius * 0.7), new Path2D()];
    for (let lobe = 0; lobe < 6; lobe++) {
      addDisc(crown, ahead(tree, lobe * 1.05 + tree.luck * 20, radius * 0.58), radius * 0.42);
    }
    const top = ahead(tree, -2.3, radius * 0.26);
    for (let lobe = 0; lobe < 3; lobe++) {
      addDisc(lit, ahead(top, lobe * 2.1 + tree.luck * 30, radius * 0.24), radius * 0.31);
    }
    const kind = Math.floor(noise(tree.x, tree.y) * 3);
    fill(pen, crown, ["#17332a", "#1b3a2b", "#1e3b27"][kind] as string);
    fill(pen, lit, ["#244a3b", "#29523b", "#2f5436"][kind] as string);
  }
}

export const woods: Painter = (brush, regions) => {
  const { pen, pixel } = brush;
  const spacing = grain(brush, 21);
  fill(pen, areaOf(regions), "#0d1d17");
  stroke(pen, edgeOf(regions), "#3a664a99", 1.2 * pixel);
  // Trees keep inside the edge, since the edge is what the rules go by.
  const trees = regions.flatMap((region) => {
    const margin = region.shape === Feature_Shape.LINE ? 0 : spacing * 0.25;
    const inside = strewn(brush, [region], spacing).filter((tree) => distanceToEdge(region, tree) >= margin);
    return inside.length > 0 ? inside : [{ ...region.middle, luck: 0.5 }];
  });
  crowns(brush, trees, spacing * 0.56);
};

export const hedges: Painter = (brush, regions) => {
  const spacing = Math.max(6.5, 4 * brush.pixel);
  const bushes = strung(brush, regions, spacing).map((bush) => ({
    ...ahead(bush, bush.angle + Math.PI / 2, (noise(bush.x, bush.y, 4) - 0.5) * spacing * 0.4),
    luck: bush.luck,
  }));
  crowns(brush, bushes, spacing);
  stroke(brush.pen, edgeOf(regions), "#5c8f5877", spacing * 0.3, [0, spacing * 0.7]);
};

export const burrows: Painter = ({ pen, pixel }, regions) => {
  for (const region of regions) {
    if (region.shape === Feature_Shape.LINE) {
      stroke(pen, edgeOf([region]), "#a88a5e99", Math.max(3, 2 * pixel), [5 * pixel, 5 * pixel]);
      continue;
    }
    for (const outline of region.rings) {
      stroke(pen, ring(outline), "#6b5638", Math.max(5, 4 * pixel));
      fill(pen, ring(outline), "#040404");
      stroke(pen, ring(outline), "#a88a5e", pixel);
    }
  }
};
