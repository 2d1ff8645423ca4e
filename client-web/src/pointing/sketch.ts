// Draws what the player is doing: his selection and its reach, targets, the order in the making, and the ruler.
import { extentOf, hasCells, measure, onPlane, outlineOf } from "../table/board";
import { onScreen } from "../table/camera";
import { type Counter, radiusOnTable } from "../table/counters";
import { drawTrails } from "../table/draw";
import { drawCounter, rimOf } from "../table/faces";
import { addLine, addRing, arrow, colours, disc, faded, fill, line, type Pen, ring, stroke, write } from "../table/ink";
import { trailsOf } from "../table/past";
import { ahead, angleOf, boxAround, distance, fullTurn, heightOf, same, type Vec, widthOf } from "../table/plane";
import { type Region, regionOf } from "../table/region";
import type { Overlay } from "../table/stage";
import { type Board, Feature_Look, type Piece } from "../wire";
import type { Choice } from "./choices";
import type { Draft } from "./commander";
import type { Hand } from "./hand";
import { can, carries, pivots } from "./patterns";
import { screenOf } from "./spots";
import { type Aim, formationAt } from "./wording";

/** Where the pieces would go, for an order whose odds show no path. */
function guessedPaths(board: Board, { action, pieces }: Choice, aim: Aim): { piece: Piece; points: Vec[] }[] {
  const { place, waypoints = [], leader } = aim;
  if (pivots(action)) return pieces.map((piece) => ({ piece, points: piece.at ? [piece.at] : [] }));
  if (!carries(action) || !place) return [];
  const stages = can(action, "facing") && waypoints.length > 0 ? waypoints : [...waypoints, place];
  const goal = stages.at(-1) as Vec;
  const apart = can(action, "places") || !hasCells(board);
  const ends = apart ? formationAt(board, pieces, goal, leader) : pieces.map(() => goal);
  return pieces.map((piece, i) => ({ piece, points: [piece.at ?? [], stages.slice(0, -1), ends[i] as Vec].flat() }));
}

export class Sketch implements Overlay {
  constructor(private readonly hand: Hand) {}

  get tags(): ReadonlyMap<number, string> {
    return this.hand.tags;
  }

  get raised(): readonly number[] {
    return this.hand.commander.handle.selection;
  }

  under(pen: Pen): void {
    const { commander, stage, showsTrails } = this.hand;
    const { past, view } = commander.game;
    pen.save();
    pen.clip(this.boardOutline());
    this.areas(pen);
    pen.restore();

    for (const { at } of hasCells(stage.board) ? commander.selected : [])
      if (at) stroke(pen, this.cell(at), colours.white, 2);

    if (showsTrails) drawTrails(pen, stage.board, stage.camera, trailsOf(past, view.pieces));
    else if (commander.selected.length === 1)
      drawTrails(pen, stage.board, stage.camera, trailsOf(past, commander.selected));
  }

  over(pen: Pen): void {
    const { commander, hover, cursor, box } = this.hand;
    if (hover?.piece) this.outline(pen, hover.piece, faded(colours.white, 0.45), 1.5);
    for (const piece of commander.selected) this.outline(pen, piece, colours.white, 2);
    this.targets(pen);
    this.waypoints(pen);
    if (commander.draft) this.draft(pen, commander.draft);
    this.line(pen);
    if (cursor?.place) this.cursor(pen, cursor.place);
    if (box) {
      const area = boxAround(box);
      const path = new Path2D();
      path.rect(area.left, area.top, widthOf(area), heightOf(area));
      fill(pen, path, faded(colours.moon, 0.1));
      stroke(pen, path, colours.moon, 1, [4, 3]);
    }
  }

  private at(place: Vec): Vec {
    const { stage } = this.hand;
    return onScreen(stage.camera, onPlane(stage.board, place));
  }

  private counterOf(piece: Piece): Counter | undefined {
    return this.hand.stage.counters.find((counter) => counter.piece.id === piece.id);
  }

  private cell(place: Vec): Path2D {
    const { board, camera } = this.hand.stage;
    return ring(outlineOf(board, place).map((corner) => onScreen(camera, corner)));
  }

  private boardOutline(): Path2D {
    const { board, camera } = this.hand.stage;
    const { right, bottom } = extentOf(board);
    const path = new Path2D();
    path.rect(camera.x - 1, camera.y - 1, right * camera.scale + 2, bottom * camera.scale + 2);
    return path;
  }

  private outline(pen: Pen, piece: Piece, colour: string, width: number): void {
    const counter = this.counterOf(piece);
    if (!counter) return;
    const crowded = counter.block || (piece.at && hasCells(this.hand.stage.board));
    pen.save();
    pen.translate(counter.at.x, counter.at.y);
    stroke(pen, rimOf(counter, crowded ? 0.5 : 3), colour, width);
    pen.restore();
  }

  private paths({ rings, edges }: Region): { area: Path2D; edge: Path2D } {
    const shown = (points: readonly Vec[]) => points.map((point) => onScreen(this.hand.stage.camera, point));
    return {
      area: rings.map(shown).reduce(addRing, new Path2D()),
      edge: edges.map(shown).reduce(addLine, new Path2D()),
    };
  }

  /** Reach is shown while pointing would move the piece, and its own sight otherwise. */
  private areas(pen: Pen): void {
    const { commander, stage } = this.hand;
    const moving = commander.onGround !== undefined && carries(commander.onGround.action);
    const named = new Set<string>();
    for (const feature of commander.areas) {
      const region = regionOf(stage.board, feature);
      const { area, edge } = this.paths(region);
      if (feature.look === Feature_Look.SIGHT && stage.showsSight) {
        fill(pen, area, faded(colours.white, moving ? 0.03 : 0.06));
        stroke(pen, edge, faded(colours.white, moving ? 0.1 : 0.2), 1);
      }
      if (feature.look !== Feature_Look.REACH || !moving) continue;
      fill(pen, area, faded(colours.moon, hasCells(stage.board) ? 0.14 : 0.07));
      stroke(pen, edge, faded(colours.moon, 0.75), 1.25);
      if (hasCells(stage.board) || named.has(feature.kind)) continue;
      named.add(feature.kind);
      const top = region.rings.flat().reduce((a, b) => (b.y < a.y ? b : a), region.middle);
      if (heightOf(region.box) * stage.camera.scale > 70)
        write(
          pen,
          feature.kind,
          onScreen(stage.camera, { x: top.x, y: Math.max(top.y, 9 / stage.camera.scale) }),
          colours.moon,
          10,
        );
    }
  }

  private reticle(pen: Pen, at: Vec, piece: Piece | undefined, colour: string, width: number): void {
    const radius = ((piece && this.counterOf(piece)?.radius) || 8) * 1.2 + 6;
    const arcs = new Path2D();
    for (let quarter = 0; quarter < 4; quarter++) {
      const from = (quarter * fullTurn) / 4 + 0.35;
      const start = ahead(at, from, radius);
      arcs.moveTo(start.x, start.y);
      arcs.arc(at.x, at.y, radius, from, from + 0.87);
    }
    stroke(pen, arcs, colour, width);
  }

  private targets(pen: Pen): void {
    const { commander, stage } = this.hand;
    const { armed, targets } = commander;
    if (armed && carries(armed.action)) return;
    for (const spot of targets) {
      const at = screenOf(stage, spot);
      const area = spot.onFeature ? undefined : spot.features?.[0];
      if (area) {
        stroke(pen, this.paths(regionOf(stage.board, area)).edge, faded(colours.lamp, 0.8), 1.5, [7, 5]);
      } else if (spot.place && hasCells(stage.board)) {
        stroke(pen, this.cell(spot.place), faded(colours.lamp, 0.8), 1.5, [7, 5]);
      } else if (at) {
        this.reticle(pen, at, spot.piece, faded(colours.lamp, armed ? 0.95 : 0.6), 1.5);
      }
    }
  }

  private waypoints(pen: Pen): void {
    const { waypoints, selected, draft } = this.hand.commander;
    const points = waypoints.map((place) => this.at(place));
    const start = selected[0]?.at;
    if (!draft) stroke(pen, line([...(start ? [this.at(start)] : []), ...points]), colours.white, 2, [6, 4]);
    for (const point of points) fill(pen, disc(point, 4), colours.white);
  }

  /** Where a piece would stand. One that has a front faces along `heading`, if that is given. */
  private ghost(pen: Pen, piece: Piece, place: Vec, heading?: number): void {
    const { stage } = this.hand;
    const counter = this.counterOf(piece);
    if (!counter) return;
    const { scale } = stage.camera;
    const radius = piece.at || hasCells(stage.board) ? counter.radius : radiusOnTable(scale);
    const block = piece.footprint && { x: piece.footprint.width * scale, y: piece.footprint.depth * scale };
    const turns = piece.facing !== undefined && heading !== undefined;
    const facing = turns ? heading + Math.PI / 2 : ((piece.facing ?? Number.NaN) * Math.PI) / 180;
    const pose = { radius, block, opacity: 0.7, facing: piece.facing === undefined ? undefined : facing };
    const dress = { spent: false, due: false, word: "" };
    drawCounter(pen, { ...counter, at: this.at(place), ...pose }, dress, pen.getTransform().a);
  }

  /** An arrow that stops short of the counters at its ends. */
  private route(pen: Pen, points: readonly Vec[], colour: string, dashes: number[]): void {
    const { board, camera } = this.hand.stage;
    const clear = hasCells(board) ? 14 : radiusOnTable(camera.scale) + 3;
    const [first, second] = points;
    const [beforeLast, last] = points.slice(-2);
    if (!first || !second || !beforeLast || !last || (points.length === 2 && distance(first, last) < clear * 2.5))
      return;
    const from = ahead(first, angleOf(first, second), clear);
    arrow(pen, [from, ...points.slice(1, -1), ahead(last, angleOf(last, beforeLast), clear)], colour, 2, dashes);
  }

  private draft(pen: Pen, draft: Draft): void {
    const { stage, commander } = this.hand;
    const { aim, choices, forecast } = draft;
    const choice = forecast?.choice ?? choices[0];
    if (!choice || choice.spot) return;
    const refused = forecast !== undefined && !forecast.odds;
    const colour = refused ? colours.danger : forecast?.odds?.dangers.length ? colours.lamp : colours.white;
    const tracks = forecast?.odds?.tracks ?? [];
    const faced =
      pivots(choice.action) || (can(choice.action, "facing") && aim.waypoints?.length) ? aim.place : undefined;
    const paths = tracks.flatMap(({ piece: id, points }) => {
      const piece = commander.game.view.pieces.find((one) => one.id === id);
      return piece ? { piece, points } : [];
    });
    for (const { piece, points } of paths.length > 0 ? paths : guessedPaths(stage.board, choice, aim)) {
      const [before, last] = [points.at(-2), points.at(-1)];
      this.route(
        pen,
        points.map((place) => this.at(place)),
        colour,
        paths.length > 0 ? [] : [6, 4],
      );
      const travel =
        before && last && !same(before, last) && paths.length > 0 && aim.place ? angleOf(before, last) : undefined;
      if (last && !refused) this.ghost(pen, piece, last, faced ? angleOf(last, faced) : travel);
      if (last && faced) this.route(pen, [this.at(last), this.at(faced)], faded(colour, 0.7), [2, 5]);
    }

    const end = screenOf(stage, carries(choice.action) ? { place: aim.place } : aim);
    if (!end || faced) return;
    if (aim.place && hasCells(stage.board)) stroke(pen, this.cell(aim.place), colour, 2);
    if (carries(choice.action)) {
      if (forecast?.refusal) this.cross(pen, end);
      return;
    }
    for (const piece of paths.length > 0 ? [] : choice.pieces) {
      const from = this.counterOf(piece)?.at;
      if (from) this.route(pen, [from, end], faded(colour, 0.85), [2, 5]);
    }
    this.reticle(pen, end, aim.piece, colour, 2.5);
  }

  private cross(pen: Pen, at: Vec): void {
    const arms = new Path2D();
    for (const angle of [0.785, -0.785]) addLine(arms, [ahead(at, angle, -7), ahead(at, angle, 7)]);
    stroke(pen, arms, colours.danger, 2.5);
  }

  private line(pen: Pen): void {
    const { line: places, tool, stage } = this.hand;
    const points = places.map((place) => this.at(place));
    const end = points.at(-1);
    if (!end) return;
    if (tool !== "ruler") {
      arrow(pen, points, colours.white, 3);
      return;
    }
    stroke(pen, line(points), colours.shadow, 4.5);
    stroke(pen, line(points), colours.lamp, 2);
    for (const point of points) fill(pen, disc(point, 3.5), colours.lamp);
    write(pen, measure(stage.board, places), { x: end.x, y: end.y - 24 }, colours.lamp, 15, 700);
  }

  private cursor(pen: Pen, place: Vec): void {
    const at = this.at(place);
    const hairs = new Path2D();
    for (let quarter = 0; quarter < 4; quarter++) {
      addLine(hairs, [ahead(at, (quarter * fullTurn) / 4, 13), ahead(at, (quarter * fullTurn) / 4, 22)]);
    }
    stroke(pen, hairs, colours.shadow, 4);
    stroke(pen, hairs, colours.white, 2);
  }
}
