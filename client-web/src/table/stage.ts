// The live canvas: follows a game, holds the camera, and draws a frame whenever something has changed or is moving.
import { applied } from "../session/apply";
import type { Change, Game } from "../session/game";
import { type Board, type Feature, Feature_Look, type Signal, type Update, type View } from "../wire";
import { Backdrop } from "./backdrop";
import { extentOf, hasCells, onPlane } from "./board";
import { type Camera, fitting, including, keptOn, lookingAt, panned, partWay, zoomed } from "./camera";
import { type Counter, layOut, trayIn } from "./counters";
import { drawCoordinates, drawPieces, roomIn } from "./draw";
import { drawEffects } from "./effects";
import type { Pen } from "./ink";
import { nightOver } from "./nightfall";
import { viewBefore } from "./past";
import { type Box, boxAround, centreOf, clamp, type Vec } from "./plane";
import { Reel } from "./reel";
import { sceneOf } from "./scene";
import { skyOf } from "./sky";

/** What a player has put on the table: drawn under the counters and over them. */
export interface Overlay {
  readonly tags: ReadonlyMap<number, string>;
  /** The ids of the pieces whose counters lie on top. */
  readonly raised: readonly number[];
  under(pen: Pen): void;
  over(pen: Pen): void;
}

const glideTime = 280;
/** The ground is redrawn once the camera has been still for this many milliseconds. */
const restTime = 140;
/** Pixels to a millimetre at which counters can be told apart by touch. */
const fingerScale = 0.7;
const noSight: readonly Feature[] = [];

export class Stage {
  camera: Camera = { x: 0, y: 0, scale: 1 };
  frame: Box = { left: 0, top: 0, right: 0, bottom: 0 };
  /** As they were last drawn. */
  counters: readonly Counter[] = [];
  overlay?: Overlay;
  showsSight = true;
  /** While old updates are being played again: the words of the present one. */
  caption?: string;
  /** Called when the camera or the caption has changed. */
  onChange = () => {};

  private readonly backdrop = new Backdrop();
  private readonly lessMotion = matchMedia("(prefers-reduced-motion: reduce)");
  private readonly reel = new Reel(() => this.lessMotion.matches);
  private readonly stops: (() => void)[];
  private picture?: HTMLCanvasElement;
  private sight = noSight;
  private shownSight = noSight;
  /** The camera shows the whole board, and goes on doing so when the frame changes. */
  private fitted = true;
  private glide?: { from: Camera; to: Camera; start: number };
  private movedAt = -Infinity;
  private request = 0;
  private surveying = false;
  private closed = false;
  private whenPlayed?: () => void;

  /** It takes over the camera of an `earlier` stage on a board of the same size. */
  constructor(
    readonly canvas: HTMLCanvasElement,
    readonly game: Game,
    earlier?: Stage,
  ) {
    if (earlier?.board.width === this.board.width && earlier.board.height === this.board.height) {
      this.camera = earlier.camera;
      this.fitted = earlier.fitted;
      this.picture = earlier.picture;
    }
    const sizes = new ResizeObserver(() => this.resize());
    sizes.observe(canvas);
    this.stops = [
      () => sizes.disconnect(),
      game.onChange((change) => this.follow(change)),
      game.onSignal((signal) => this.signal(signal)),
    ];
    this.survey();
  }

  get board(): Board {
    return this.game.view.board as Board;
  }

  /** Nothing is being played, and the camera is at rest. */
  get settled(): boolean {
    return !this.reel.busy && !this.glide && this.frame.right > 0;
  }

  close(): void {
    this.closed = true;
    for (const stop of this.stops) stop();
    cancelAnimationFrame(this.request);
    this.whenPlayed?.();
  }

  redraw(): void {
    if (this.closed) return;
    this.request ||= requestAnimationFrame(() => {
      this.request = 0;
      this.draw(performance.now());
    });
  }

  toggleSight(): void {
    this.showsSight = !this.showsSight;
    this.redraw();
  }

  pan(by: Vec): void {
    this.look(panned(this.camera, by));
  }

  zoom(factor: number, about?: Vec): void {
    const from = about ? this.camera : (this.glide?.to ?? this.camera);
    const to = zoomed(from, factor, about ?? centreOf(this.room), extentOf(this.board), this.room);
    if (about) this.look(to);
    else this.glideTo(to);
  }

  fit(): void {
    this.glideTo(fitting(extentOf(this.board), this.room));
    this.fitted = true;
  }

  /** Moves the camera as little as will show these points of the plane. */
  bringIntoView(points: readonly Vec[]): void {
    if (points.length === 0 || this.fitted) return;
    const from = this.glide?.to ?? this.camera;
    this.glideTo(including(from, boxAround(points, 40 / from.scale), this.room));
  }

  /** On a table so small that a finger would cover several counters, comes in closer on a place. */
  closeIn(place: Vec): void {
    if (!hasCells(this.board) && this.camera.scale < fingerScale * 0.75)
      this.glideTo(lookingAt(place, fingerScale, this.room));
  }

  /** Draws the eye to places of the board: a ripple at each, or an arrow along them if they are a path. */
  pointOut(places: readonly Vec[], asPath = false): void {
    const points = places.map((place) => onPlane(this.board, place));
    // It is half spent, so as not to linger like a player's signal.
    const start = performance.now() - 2500;
    for (const path of asPath ? [points] : points.map((point) => [point])) {
      this.reel.effects.push({ kind: "signal", path, start });
    }
    this.bringIntoView(points);
    this.redraw();
  }

  /** Plays updates from the game's past again, and then returns to the present. */
  play(updates: readonly Update[]): Promise<void> {
    this.skip();
    if (!updates[0]) return Promise.resolve();
    let before = viewBefore(this.game.view, this.game.past, updates[0].sequence);
    for (const update of updates) {
      const scene = sceneOf(before, applied(before, update), update);
      const words = update.reports.map((report) => report.text).join(" ");
      const onStart = () => {
        this.caption = words || this.caption;
        this.bringIntoView(scene.places);
        this.onChange();
      };
      this.reel.add({ scene, onStart, dwell: words ? clamp(words.length * 16 - scene.length, 250, 2200) : 1 });
      before = scene.after;
    }
    this.caption = "";
    this.canvas.focus();
    this.redraw();
    return new Promise((resolve) => {
      this.whenPlayed = resolve;
    });
  }

  skip(): void {
    this.reel.skip();
    this.endPlaying();
    this.redraw();
  }

  private endPlaying(): void {
    this.whenPlayed?.();
    this.whenPlayed = undefined;
    if (this.caption === undefined) return;
    this.caption = undefined;
    this.onChange();
  }

  private get room(): Box {
    return roomIn(this.game.view, this.frame);
  }

  private look(camera: Camera): void {
    this.glide = undefined;
    this.fitted = false;
    this.place(keptOn(camera, extentOf(this.board), this.room));
  }

  private place(camera: Camera): void {
    this.camera = camera;
    this.movedAt = performance.now();
    this.onChange();
    this.redraw();
  }

  private glideTo(to: Camera): void {
    const start = this.lessMotion.matches ? -Infinity : performance.now();
    this.glide = { from: this.camera, to: keptOn(to, extentOf(this.board), this.room), start };
    this.fitted = false;
    this.redraw();
  }

  private resize(): void {
    this.frame = { left: 0, top: 0, right: this.canvas.clientWidth, bottom: this.canvas.clientHeight };
    if (this.frame.right === 0 || this.frame.bottom === 0) return;
    if (this.fitted) {
      this.glide = undefined;
      this.place(fitting(extentOf(this.board), this.room));
    }
    this.draw(performance.now());
  }

  private follow({ before, update }: Change): void {
    const { view } = this.game;
    if (update && !document.hidden) this.reel.add({ scene: sceneOf(before, view, update) });
    else if (before.sequence !== view.sequence) this.skip();
    if (this.fitted && trayIn(before, this.frame).top !== trayIn(view, this.frame).top) this.fit();
    this.survey();
    this.redraw();
  }

  /** One request at a time, however fast the updates come. */
  private async survey(): Promise<void> {
    if (this.surveying) return;
    this.surveying = true;
    for (let asked: View | undefined; asked !== this.game.view; ) {
      asked = this.game.view;
      const areas = await this.game.survey().catch(() => []);
      const sight = areas.filter((area) => area.look === Feature_Look.SIGHT);
      if (JSON.stringify(sight) !== JSON.stringify(this.sight)) this.sight = sight;
    }
    this.surveying = false;
    this.redraw();
    this.picture ??= await this.game.backdrop().then(nightOver, () => undefined);
    this.redraw();
  }

  private signal({ points, from }: Signal): void {
    if (points.length === 0) return;
    const path = points.map((point) => onPlane(this.board, point));
    this.reel.effects.push({ kind: "signal", path, side: from?.side, words: from?.name, start: performance.now() });
    this.redraw();
  }

  private draw(now: number): void {
    const { canvas, frame } = this;
    if (frame.right === 0 || frame.bottom === 0) return;
    if (this.glide) {
      const { from, to, start } = this.glide;
      const part = Math.min(1, (now - start) / glideTime);
      if (part === 1) this.glide = undefined;
      this.place(part === 1 ? to : partWay(from, to, 1 - (1 - part) ** 3));
    }
    const playing = this.reel.frameAt(now);
    if (!playing) {
      this.endPlaying();
      this.shownSight = this.sight;
    }
    const view = playing?.view ?? this.game.view;
    const { camera, board } = this;

    const density = Math.min(3, devicePixelRatio);
    const [width, height] = [Math.round(frame.right * density), Math.round(frame.bottom * density)];
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const pen = canvas.getContext("2d", { alpha: false }) as Pen;
    pen.setTransform(density, 0, 0, density, 0, 0);

    const present = this.caption === undefined;
    const sight = this.showsSight && present ? this.shownSight : noSight;
    const ground = { board, features: view.features, sight, sky: skyOf(view), picture: this.picture };
    const sharp = this.backdrop.draw(pen, ground, camera, frame, density, now - this.movedAt < restTime);
    const raised = new Set(this.overlay?.raised);
    const level = ({ piece, block }: Counter) => Number(raised.has(piece.id) && !block);
    this.counters = layOut(view, camera, frame, playing?.poses).sort((a, b) => level(a) - level(b));
    drawCoordinates(pen, board, camera, frame);
    if (present) this.overlay?.under(pen);
    drawPieces(pen, view, this.counters, frame, { camera, tags: this.overlay?.tags });
    if (present) this.overlay?.over(pen);
    drawEffects(pen, camera, this.reel.effects, now, this.lessMotion.matches);
    if (playing || !sharp || this.reel.effects.length > 0) this.redraw();
  }
}
