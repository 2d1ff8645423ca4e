// The editor's canvas: holds the camera, and draws the plan as the table will look in play.
import { create } from "@bufbuild/protobuf";
import { Backdrop } from "../table/backdrop";
import { extentOf } from "../table/board";
import { type Camera, fitting, including, keptOn, offScreen, onScreen, panned, zoomed } from "../table/camera";
import { layOut } from "../table/counters";
import { drawCoordinates, drawPieces, roomIn } from "../table/draw";
import type { Ground } from "../table/ground";
import type { Pen } from "../table/ink";
import { atNight, decoded } from "../table/nightfall";
import { type Box, boxAround, centreOf, times, type Vec } from "../table/plane";
import {
  type Board,
  Board_Unit,
  Feature_Look as Look,
  Piece_Symbol,
  Feature_Shape as Shape,
  type View,
  ViewSchema,
} from "../wire";
import type { Checker } from "./checker";
import type { Desk } from "./desk";
import { terrainLooks } from "./keys";
import { bytesIn } from "./picture";
import type { Plan, Thing } from "./plan";
import { valueAt } from "./tree";

/** The ground is redrawn once the camera has been still for this many milliseconds. */
const restTime = 140;
/** Pixels along the foot that the buttons for zooming lie over. */
const lensesHeight = 38;

/** Of the surname. */
const initialOf = (name: string) => [...(name.trim().split(" ").at(-1) ?? "")][0] ?? "";

/** It is made here, and not by the server, so that a scenario with mistakes can be seen. */
function viewOf({ tree, things, corner, unit, inches }: Plan): View {
  const inMillimetres = ({ points }: Thing) => points.map((point) => times(point, unit));
  const terrain = things.flatMap((thing) => {
    const { sort, shape, kind, name, radius = 0 } = thing;
    const points = inMillimetres(thing);
    if (sort === "objective") {
      return [{ look: Look.OBJECTIVE, shape: Shape.CIRCLE, name, at: points[0], radius: Math.max(0, radius * unit) }];
    }
    if (shape === "spot" || sort === "zone") return [];
    const open = sort === "door" && valueAt(tree, [...thing.path, "open"]) === true;
    const look = open ? Look.OPEN_DOOR : Object.hasOwn(terrainLooks, kind) ? terrainLooks[kind] : Look.MARK;
    return [{ look, shape: shape === "area" ? Shape.POLYGON : Shape.LINE, name, points } as object];
  });
  const pieces = things
    .filter(({ sort }) => sort === "figure" || sort === "false marker")
    .map((thing, id) => ({
      id,
      side: thing.side,
      name: thing.name,
      label: String(valueAt(tree, [...thing.path, "marker"]) ?? initialOf(thing.name)).slice(0, 3),
      symbol: thing.sort === "figure" ? Piece_Symbol.REAL_MARKER : Piece_Symbol.FALSE_MARKER,
      at: inMillimetres(thing)[0],
    }));
  const size = { width: corner.x * unit, height: corner.y * unit };
  const board = { ...size, terrain, unit: inches ? Board_Unit.INCHES : Board_Unit.CENTIMETRES };
  return create(ViewSchema, { board, pieces });
}

export class Easel {
  camera: Camera = { x: 0, y: 0, scale: 1 };
  /** Draws over the table, in CSS pixels. */
  overlay = (_pen: Pen) => {};
  plan: Plan;
  /** The picture is being shown by day. */
  daylight = false;

  private view: View;
  private ground?: Ground;
  private frame: Box = { left: 0, top: 0, right: 0, bottom: 0 };
  private picture: { text: string; day?: ImageBitmap; night?: HTMLCanvasElement } = { text: "" };
  private readonly backdrop = new Backdrop();
  private readonly stops: (() => void)[];
  private fitted = true;
  private movedAt = -Infinity;
  private request = 0;

  /** The desk must have a plan. */
  constructor(
    readonly canvas: HTMLCanvasElement,
    readonly desk: Desk,
    readonly checker: Checker,
  ) {
    this.plan = desk.plan as Plan;
    this.view = viewOf(this.plan);
    const sizes = new ResizeObserver(() => this.resize());
    sizes.observe(canvas);
    this.stops = [
      () => sizes.disconnect(),
      desk.changes.add(() => this.follow()),
      checker.changes.add(() => this.repaint()),
    ];
    this.follow();
  }

  close(): void {
    for (const stop of this.stops) stop();
    cancelAnimationFrame(this.request);
  }

  /** The length of a CSS pixel, in the plan's units. */
  get pixel(): number {
    return 1 / (this.camera.scale * this.plan.unit);
  }

  onScreen = (point: Vec): Vec => onScreen(this.camera, times(point, this.plan.unit));
  onPlan = (point: Vec): Vec => times(offScreen(this.camera, point), 1 / this.plan.unit);

  pan(by: Vec): void {
    this.look(panned(this.camera, by));
  }

  zoom(factor: number, about = centreOf(this.room)): void {
    this.look(zoomed(this.camera, factor, about, this.extent, this.room));
  }

  fit(): void {
    this.look(fitting(this.extent, this.room));
    this.fitted = true;
  }

  bringIntoView({ points }: Thing): void {
    const subject = boxAround(
      points.map((point) => times(point, this.plan.unit)),
      40 / this.camera.scale,
    );
    if (!this.fitted) this.look(including(this.camera, subject, this.room));
  }

  redraw(): void {
    this.request ||= requestAnimationFrame(() => {
      this.request = 0;
      this.draw();
    });
  }

  /** Something on the ground has changed. */
  repaint(): void {
    this.ground = undefined;
    this.redraw();
  }

  private get board(): Board {
    return this.view.board as Board;
  }

  private get extent(): Box {
    return extentOf(this.board);
  }

  private get room(): Box {
    return roomIn(this.view, { ...this.frame, bottom: this.frame.bottom - lensesHeight });
  }

  private look(camera: Camera): void {
    this.camera = keptOn(camera, this.extent, this.room);
    this.fitted = false;
    this.movedAt = performance.now();
    this.redraw();
  }

  private resize(): void {
    this.frame = { left: 0, top: 0, right: this.canvas.clientWidth, bottom: this.canvas.clientHeight };
    if (this.fitted) this.fit();
    this.draw();
  }

  private follow(): void {
    const { plan, work } = this.desk;
    if (work.picture !== this.picture.text) void this.hang(work.picture);
    const daylight = this.desk.daylight && work.picture !== "";
    if (daylight !== this.daylight) this.repaint();
    this.daylight = daylight;
    if (plan && plan !== this.plan) {
      const before = this.board;
      [this.plan, this.view] = [plan, viewOf(plan)];
      if (before.width !== this.board.width || before.height !== this.board.height) this.fit();
      this.repaint();
    }
    this.redraw();
  }

  private async hang(text: string): Promise<void> {
    this.picture = { text };
    const day = await decoded(bytesIn(text) ?? new Uint8Array());
    if (this.picture.text === text) this.picture = { text, day, night: day && atNight(day) };
    this.repaint();
  }

  private groundNow(): Ground {
    const { board, checker, picture } = this;
    if (this.daylight && picture.day) return { board, features: [], sight: [], picture: picture.day };
    // The server names every light, and only the author's names are wanted here.
    const names = new Set(this.plan.things.map(({ name }) => name));
    const features = checker.lights.map((light) => (names.has(light.name) ? light : { ...light, name: "" }));
    return { board, features, sight: checker.sight, picture: picture.night };
  }

  private draw(): void {
    const { canvas, frame, camera, view } = this;
    if (frame.right === 0 || frame.bottom === 0) return;
    const density = Math.min(3, devicePixelRatio);
    const [width, height] = [Math.round(frame.right * density), Math.round(frame.bottom * density)];
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const pen = canvas.getContext("2d", { alpha: false }) as Pen;
    pen.setTransform(density, 0, 0, density, 0, 0);
    this.ground ??= this.groundNow();
    const sharp = this.backdrop.draw(
      pen,
      this.ground,
      camera,
      frame,
      density,
      performance.now() - this.movedAt < restTime,
    );
    drawCoordinates(pen, this.board, camera, frame);
    drawPieces(pen, view, layOut(view, camera, frame), frame);
    this.overlay(pen);
    if (!sharp) this.redraw();
  }
}
