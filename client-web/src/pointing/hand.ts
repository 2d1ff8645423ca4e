// What a player's taps and drags mean, with whichever tool he holds. Mouse, finger and keyboard all come here.

import { create } from "@bufbuild/protobuf";
import { isUmpire } from "../parts/standing";
import { reasonOf } from "../session/refusal";
import { keep, recall } from "../session/storage";
import { hasCells, nearestOn, placeAt } from "../table/board";
import { offScreen } from "../table/camera";
import { isGhost } from "../table/counters";
import { boxAround, distance, holds, same, type Vec } from "../table/plane";
import type { Stage } from "../table/stage";
import { type Piece, Piece_Symbol, PointSchema } from "../wire";
import { commands, type Spot } from "./choices";
import type { Commander } from "./commander";
import { carries, isAimed } from "./patterns";
import { screenOf, spotAt } from "./spots";

export type Tool = "pointer" | "box" | "ruler" | "team" | "all";

export interface Touch {
  /** On the screen. */
  readonly at: Vec;
  readonly finger: boolean;
  readonly shift: boolean;
}

/** What a drag does, once it has begun. */
export interface Drag {
  move(at: Vec): void;
  /** With no point, it was given up. */
  end(at?: Vec): void;
}

const longestTag = 24;
const slackOf = ({ finger }: Touch) => (finger ? 12 : 2);

export class Hand {
  tool: Tool = "pointer";
  hover?: Spot;
  /** A spot that is pointed at by keys. */
  cursor?: Spot;
  /** Two corners, on the screen. */
  box?: readonly Vec[];
  /** Places: the ruler's, or an arrow's as it is drawn. */
  line: readonly Vec[] = [];
  /** The line's last place follows the pointer. */
  lineOpen = false;
  showsTrails = false;
  showsHelp = false;
  /** Why a signal could not be sent. */
  trouble = "";
  /** The player's own notes on pieces, by id. They never leave this browser. */
  readonly tags: Map<number, string>;

  constructor(
    readonly stage: Stage,
    readonly commander: Commander,
  ) {
    const saved = Object.entries(recall<Record<string, unknown>>(this.tagsName, {}));
    this.tags = new Map(saved.map(([id, tag]) => [Number(id), String(tag).slice(0, longestTag)]));
  }

  changed(): void {
    this.commander.changes.tell();
  }

  /** An empty tag removes it. */
  tag(piece: Piece, text: string): void {
    if (text) this.tags.set(piece.id, text.slice(0, longestTag));
    else this.tags.delete(piece.id);
    keep(this.tagsName, Object.fromEntries(this.tags));
    this.changed();
  }

  /** Taking up the tool that is held puts it down. */
  take(tool: Tool): void {
    this.tool = this.tool === tool ? "pointer" : tool;
    this.line = [];
    this.lineOpen = false;
    this.trouble = "";
    this.commander.drop();
  }

  /** Takes one step back. Returns whether there was one to take. */
  back(): boolean {
    if (this.stage.caption !== undefined) this.stage.skip();
    else if (this.showsHelp) this.showsHelp = false;
    else if (this.tool !== "pointer") this.take("pointer");
    else if (this.commander.back()) this.hover = undefined;
    else if (this.cursor) this.cursor = undefined;
    else return false;
    this.changed();
    return true;
  }

  select(pieces: readonly Piece[]): void {
    this.commander.handle.select(pieces.map((piece) => piece.id));
  }

  /** With no spot, the pointer has left the table. */
  pointAt(spot: Spot | undefined): void {
    this.hover = spot;
    if (this.tool === "pointer") this.commander.point(spot && !this.picks(spot) ? spot : undefined);
    else if (this.lineOpen && spot?.place) this.line = [...this.line.slice(0, -1), this.anchored(spot)];
    this.changed();
  }

  moveOver(touch: Touch): void {
    this.cursor = undefined;
    this.pointAt(spotAt(this.stage, touch.at, slackOf(touch)));
  }

  tap(touch: Touch): void {
    this.cursor = undefined;
    const spot = spotAt(this.stage, touch.at, slackOf(touch));
    if (touch.finger) this.hover = spot.piece || this.commander.selected.length > 0 ? undefined : spot;
    this.press(spot, touch);
    const { piece } = spot;
    if (touch.finger && piece?.at && this.commander.onGround?.pieces[0] === piece && this.tool === "pointer")
      this.stage.closeIn(piece.at);
  }

  press(spot: Spot, { finger, shift }: Omit<Touch, "at">): void {
    const { commander, tool } = this;
    if (this.stage.caption !== undefined) this.stage.skip();
    else if (tool === "ruler") this.extendLine(spot, shift, finger);
    else if (tool === "team" || tool === "all") this.signalAt(spot, shift);
    else if (spot.piece && (tool === "box" || this.picks(spot))) this.pick(spot.piece, shift || tool === "box");
    else if (shift && spot.place && commander.takesWaypoints) commander.addWaypoint(spot.place);
    else if (this.isHeld(spot, finger)) this.confirmOrInspect(spot);
    else if (commander.meaningsOf(spot).length === 0) this.select([]);
    else if (finger || isUmpire(commander.game.view)) commander.hold(spot);
    else commander.commit(spot);
    this.changed();
  }

  /** Nothing, if the drag should pan the table. */
  beginDrag(touch: Touch): Drag | undefined {
    const spot = spotAt(this.stage, touch.at, slackOf(touch));
    this.cursor = undefined;
    if (this.stage.caption !== undefined) return undefined;
    if (this.tool === "box" || (this.tool === "pointer" && touch.shift)) return this.boxFrom(touch);
    if (this.tool !== "pointer") return spot.place && this.lineFrom(spot);
    return spot.piece && this.carry(spot.piece, touch);
  }

  private get tagsName(): string {
    return `tags.${this.commander.game.key}`;
  }

  /** Pressing here selects the piece, and aims nothing at it. */
  private picks(spot: Spot): boolean {
    const { armed, game } = this.commander;
    if (!spot.piece) return false;
    if (!commands(game.view, spot.piece)) return this.commander.meaningsOf(spot).length === 0;
    if (!armed || !isAimed(armed.action)) return true;
    return carries(armed.action) && !(spot.place && hasCells(this.stage.board));
  }

  /** A piece in a cell comes with its stack, and alone at the next press. One in the open, or in the tray,
   * comes alone and then with its group. */
  private pick(piece: Piece, adding: boolean): void {
    const { selected, game } = this.commander;
    const own = (one: Piece) => commands(game.view, one);
    if (adding && own(piece)) {
      this.select(
        selected.includes(piece) ? selected.filter((one) => one !== piece) : [...selected.filter(own), piece],
      );
      return;
    }
    const stacked = piece.at !== undefined && hasCells(this.stage.board);
    const grouped = piece.group !== "" && (!piece.at || piece.symbol > Piece_Symbol.REAL_MARKER);
    const fellows = game.view.pieces.filter((one) => {
      const together = stacked ? same(one.at, piece.at) : grouped && one.group === piece.group && !one.at === !piece.at;
      return together && own(one) && one.side === piece.side;
    });
    const alone = selected.length === 1 && selected[0] === piece;
    if (fellows.length < 2 || isUmpire(game.view)) this.select(alone ? [] : [piece]);
    else if (stacked) this.select(selected.includes(piece) && !alone ? [piece] : fellows);
    else this.select(alone ? fellows : [piece]);
  }

  private isHeld(spot: Spot, finger: boolean): boolean {
    const { draft } = this.commander;
    if (draft?.state !== "held" || draft.choices[0]?.spot) return false;
    if (spot.piece || draft.aim.piece) return spot.piece === draft.aim.piece;
    const [was, is] = [screenOf(this.stage, draft.aim), screenOf(this.stage, spot)];
    return was !== undefined && is !== undefined && distance(was, is) <= (finger ? 10 : 3);
  }

  /** A second press on an enemy that nothing can be done to selects it, to be tagged. */
  private confirmOrInspect({ piece }: Spot): void {
    const { forecast } = this.commander.draft ?? {};
    if (piece && forecast && !forecast.odds) this.select([piece]);
    else this.commander.confirm();
  }

  private carry(piece: Piece, touch: Touch): Drag | undefined {
    const { commander, stage } = this;
    if (!commander.canAim(piece)) return undefined;
    if (!commander.selected.includes(piece)) this.select([piece]);
    commander.drop();
    const aimAt = (at: Vec) => {
      const spot = spotAt(stage, at, touch.finger ? 4 : 0);
      const onItself = spot.piece?.id === piece.id && commander.waypoints.length === 0;
      const inOwnCell = hasCells(stage.board) && piece.at && same(spot.place, piece.at);
      if (onItself || inOwnCell || (!spot.place && !spot.piece)) return undefined;
      return { ...spot, piece: spot.piece && isGhost(spot.piece) ? undefined : spot.piece, leader: piece };
    };
    return {
      move: (at) => {
        this.hover = aimAt(at);
        commander.point(this.hover);
      },
      end: (at) => {
        const aim = at && aimAt(at);
        this.hover = undefined;
        if (aim) commander.commit(aim);
        else commander.drop();
      },
    };
  }

  private boxFrom({ at: corner }: Touch): Drag {
    const { view } = this.commander.game;
    return {
      move: (at) => {
        this.box = [corner, at];
        this.changed();
      },
      end: (at) => {
        this.box = undefined;
        if (at) {
          const inside = this.stage.counters.filter((counter) => holds(boxAround([corner, at]), counter.at));
          this.select(inside.map(({ piece }) => piece).filter((piece) => commands(view, piece)));
          this.tool = "pointer";
        }
        this.changed();
      },
    };
  }

  /** A ruler measures from a piece's middle. */
  private anchored({ piece, place }: Spot): Vec {
    return piece?.at ?? (place as Vec);
  }

  private lineFrom(spot: Spot): Drag {
    const { stage } = this;
    const start = this.anchored(spot);
    const reach = (at: Vec) => {
      const place = nearestOn(stage.board, placeAt(stage.board, offScreen(stage.camera, at)));
      this.line = [start, this.anchored({ place, ...spotAt(stage, at, 2) })];
      this.lineOpen = false;
      this.changed();
    };
    return {
      move: reach,
      end: (at) => {
        if (at) reach(at);
        if (at && this.tool !== "ruler") this.signal(this.line);
      },
    };
  }

  /** The first press starts the ruler and the next ends it, or with `bending` puts a bend in it. */
  private extendLine(spot: Spot, bending: boolean, finger: boolean): void {
    if (!spot.place) return;
    const place = this.anchored(spot);
    const starts = !this.lineOpen;
    this.line = [...(starts ? [] : this.line.slice(0, -1)), place];
    this.lineOpen = starts || (bending && !finger);
    if (this.lineOpen) this.line = [...this.line, place];
  }

  /** A press is a ping. With `starting`, it begins an arrow that the next press ends. */
  private signalAt(spot: Spot, starting: boolean): void {
    if (!spot.place) return;
    if (starting && !this.lineOpen) this.extendLine(spot, false, false);
    else this.signal([...this.line.slice(0, -1), this.anchored(spot)]);
  }

  private signal(places: readonly Vec[]): void {
    const points = places.map(({ x, y }) => create(PointSchema, { x, y }));
    this.line = [];
    this.lineOpen = false;
    this.trouble = "";
    this.commander.game.signal(points, this.tool === "all").catch((error) => {
      this.trouble = reasonOf(error);
      this.changed();
    });
    this.changed();
  }
}
