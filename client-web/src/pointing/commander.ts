// The order that a player is making up, from choosing it to giving it. It knows nothing of screens or fingers.
import { isUmpire } from "../parts/standing";
import type { Game } from "../session/game";
import { Listeners } from "../session/listeners";
import { reasonOf } from "../session/refusal";
import { hasCells } from "../table/board";
import type { TableHandle } from "../table/handle";
import { same, type Vec } from "../table/plane";
import type { Feature, Offer, Piece } from "../wire";
import {
  type Button,
  buttonsFor,
  type Choice,
  carrierIn,
  choicesFor,
  commands,
  isAttack,
  isListed,
  meaningsOf,
  type Spot,
  targetsOf,
  vainAttack,
} from "./choices";
import { type Forecast, Forecaster, isPlain, sameRisks } from "./forecast";
import { can, carries, hasAim, isAimed, isImmediate } from "./patterns";
import { type Aim, waypointsFor } from "./wording";

export interface Draft {
  readonly aim: Aim;
  readonly choices: readonly Choice[];
  /** A `held` draft stays when the pointer moves, and waits to be confirmed. */
  readonly state: "loose" | "held" | "sent";
  /** While a loose draft's own is on its way, that of the one before. */
  readonly forecast?: Forecast;
}

const mostTargetsTried = 40;

export class Commander {
  readonly changes = new Listeners<void>();
  choices: readonly Choice[] = [];
  /** What a lone selected piece can see and reach. */
  areas: readonly Feature[] = [];
  waypoints: readonly Vec[] = [];
  blanks: Readonly<Record<string, string>> = {};
  draft?: Draft;
  /** What the chosen order, or else any of the selection's, could be aimed at. */
  targets: readonly Spot[] = [];

  private offers: readonly Offer[] = [];
  private offersIn: Promise<unknown> = Promise.resolve();
  private armedLabel?: string;
  /** The verb whose choices have been opened out. */
  opened?: string;
  /** The way of moving that was last chosen in this go. */
  private habit?: string;
  private forecasting = false;
  private readonly forecaster: Forecaster;
  private readonly stops: (() => void)[];

  constructor(
    readonly game: Game,
    readonly handle: TableHandle,
  ) {
    this.forecaster = new Forecaster(game);
    this.stops = [
      handle.onSelect(() => this.followSelection()),
      game.onChange(({ before }) => {
        if (before.status?.go !== game.view.status?.go) this.beginGo();
        this.followView();
      }),
    ];
    this.followView();
  }

  close(): void {
    for (const stop of this.stops) stop();
  }

  get selected(): Piece[] {
    const ids = new Set(this.handle.selection);
    return this.game.view.pieces.filter((piece) => ids.has(piece.id));
  }

  /** The order that has been chosen, and is waiting for its aim. */
  get armed(): Choice | undefined {
    return this.choices.find(({ action }) => action.label === this.armedLabel);
  }

  /** What pointing at the ground does. */
  get onGround(): Choice | undefined {
    return this.armed ?? carrierIn(this.choices, this.habit);
  }

  get takesWaypoints(): boolean {
    const choice = this.onGround;
    return choice !== undefined && this.waypoints.length < waypointsFor(choice);
  }

  /** The seat's pieces that have yet to act; or all of them, if none has. */
  get due(): Piece[] {
    const own = this.game.view.pieces.filter((piece) => commands(this.game.view, piece));
    const ready = own.filter((piece) => piece.ready);
    return ready.length > 0 ? ready : own;
  }

  /** Whether dragging the piece could mean an order. */
  canAim(piece: Piece): boolean {
    const choices = this.game.readOnly ? [] : choicesFor(this.game.view, this.offers, [piece]);
    return choices.some(({ action, pieces, spot }) => pieces.length > 0 && isAimed(action) && !spot);
  }

  meaningsOf(spot: Spot): readonly Choice[] {
    const { armed } = this;
    const { view, readOnly } = this.game;
    const meanings = armed ? [armed] : meaningsOf(view, this.choices, spot, this.habit);
    return meanings.length > 0 || readOnly || isUmpire(view)
      ? meanings
      : vainAttack(view, this.offers, this.selected, spot);
  }

  get buttons(): Button[] {
    return buttonsFor(this.choices, this.opened);
  }

  press({ choices: [choice, another] }: Button): void {
    if (!choice) return;
    if (another) {
      this.opened = choice.action.verb;
      this.drop();
    } else if (choice.spot || isImmediate(choice.action)) {
      this.commit(choice.spot ?? {}, [choice]);
    } else {
      this.arm(choice);
    }
  }

  /** What is already being pointed at becomes its aim. Chosen a second time, it is put down. */
  private arm(choice: Choice): void {
    const { action, targets } = choice;
    const { draft } = this;
    if (can(action, "via")) this.habit = action.label;
    this.armedLabel = this.armedLabel === action.label ? undefined : action.label;
    this.draft = undefined;
    this.findTargets().then(() => this.holdSoleFeature(choice));
    if (!this.armedLabel) return;
    const needsNoAim = action.forms.some((form) => !hasAim(form)) && !(isAimed(action) && targets.length > 0);
    if (needsNoAim) this.hold({});
    else if (draft?.aim.place && !draft.choices[0]?.spot)
      this.propose(draft.aim, [choice], draft.state === "held" ? "held" : "loose");
  }

  /** An order that can be done to only one feature need not be pointed at it. */
  private holdSoleFeature({ action }: Choice): void {
    const [sole, second] = this.targets;
    const idle = this.armed?.action === action && !this.draft;
    if (idle && sole?.features && !second && !can(action, "place", "places", "target")) this.hold(sole);
  }

  type(blank: string, text: string): void {
    this.blanks = { ...this.blanks, [blank]: text };
    const { armed, draft } = this;
    if (armed && (draft || !isAimed(armed.action))) this.propose(draft?.aim ?? {}, [armed], "held");
    this.changes.tell();
  }

  /** Shows what an order would come to, unless one is being held. */
  point(aim: Aim | undefined, choices = aim ? this.meaningsOf(aim) : []): void {
    const { draft } = this;
    if (draft?.state === "sent" || (draft?.state === "held" && (draft.forecast?.odds || !draft.forecast))) return;
    if (aim && choices.length > 0) this.propose(aim, choices, "loose");
    else if (draft?.state === "loose") this.drop();
  }

  /** Shows what an order would come to, and keeps it there to be confirmed. */
  hold(aim: Aim, choices = this.meaningsOf(aim)): void {
    if (this.draft?.state !== "sent") this.propose(aim, choices, "held");
  }

  /** Gives an order if it is plain or its risks are those on show, and otherwise holds it. */
  async commit(aim: Aim, choices = this.meaningsOf(aim)): Promise<void> {
    if (this.draft?.state === "sent") return;
    // Odds that were shown for no aim are no warning of those for an aim.
    const shown = !aim.place === !this.draft?.aim.place ? this.draft?.forecast : undefined;
    const draft = this.set({ aim: this.whole(aim), choices, state: "sent", forecast: shown });
    const forecast = await this.forecaster.of(choices, draft.aim);
    const agreed =
      forecast?.odds && forecast.others.length === 0 && (isPlain(forecast) || (shown && sameRisks(shown, forecast)));
    if (agreed) await this.give(draft, forecast);
    else if (this.draft === draft) this.set(forecast && { ...draft, state: "held", forecast });
  }

  /** Gives the order that is being held. */
  async confirm(): Promise<void> {
    const { draft } = this;
    if (draft?.state !== "held") return;
    // Enter may follow the last letter of a blank sooner than the answer about it.
    const typed = draft.choices.some(({ action }) => can(action, "blank"));
    const forecast = draft.forecast ?? (typed ? await this.forecaster.of(draft.choices, draft.aim) : undefined);
    const stands = this.draft?.state === "held" && this.draft.aim === draft.aim;
    if (stands && forecast?.odds) await this.give(this.set({ ...draft, state: "sent" }), forecast);
  }

  addWaypoint(place: Vec): void {
    if (!this.takesWaypoints || same(place, this.waypoints.at(-1))) return;
    this.waypoints = [...this.waypoints, place];
    this.drop();
  }

  /** Takes one step back: the held order, the last waypoint, the chosen order, the selection. */
  back(): boolean {
    const { draft } = this;
    if (draft?.state === "held" && draft.aim.place && !draft.choices[0]?.spot) this.draft = undefined;
    else if (this.waypoints.length > 0) this.waypoints = this.waypoints.slice(0, -1);
    else if (this.armed) this.armedLabel = undefined;
    else if (this.opened) this.opened = undefined;
    else if (this.handle.selection.length > 0) this.handle.select([]);
    else return false;
    this.drop();
    this.findTargets();
    return true;
  }

  closeMenu(): void {
    this.startAfresh();
    this.findTargets();
  }

  drop(): void {
    this.set(undefined);
  }

  private set<Next extends Draft | undefined>(draft: Next): Next {
    this.draft = draft;
    this.changes.tell();
    return draft;
  }

  private whole(aim: Aim): Aim {
    return { ...aim, waypoints: this.waypoints, blanks: this.blanks };
  }

  private propose(aim: Aim, choices: readonly Choice[], state: "loose" | "held"): void {
    const last = this.draft;
    const alike = state === "loose" && last?.choices[0]?.action === choices[0]?.action && last?.aim.piece === aim.piece;
    this.set({ aim: this.whole(aim), choices, state, forecast: alike ? last?.forecast : undefined });
    this.forecast();
  }

  /** One question at a time, always about the latest draft, however fast the pointer moves. */
  private async forecast(): Promise<void> {
    if (this.forecasting) return;
    this.forecasting = true;
    for (let asked = this.draft; asked && asked.state !== "sent"; asked = this.draft) {
      const forecast = await this.forecaster.of(asked.choices, asked.aim);
      const now = this.draft;
      if (now === asked) {
        this.set(forecast && { ...asked, forecast });
        break;
      }
      const alike = now?.state === "loose" && now.choices[0] === asked.choices[0] && now.aim.piece === asked.aim.piece;
      if (alike) this.set({ ...now, forecast });
    }
    this.forecasting = false;
  }

  private async give(draft: Draft, forecast: Forecast): Promise<void> {
    try {
      await this.game.order(forecast.order);
    } catch (error) {
      this.set({ ...draft, state: "held", forecast: { ...forecast, odds: undefined, refusal: reasonOf(error) } });
      return;
    }
    await this.offersIn;
    // The player may have gone on to another piece meanwhile.
    if (this.draft !== draft) return;
    this.startAfresh();
    this.drop();
    this.findTargets();
    this.handle.select(this.nextAfter(forecast.choice, draft.aim).map((piece) => piece.id));
  }

  /** Who stays selected after an order: the next to come on, those who can go on acting, or nobody. */
  private nextAfter({ action, pieces }: Choice, { place }: Aim): Piece[] {
    const { view } = this.game;
    if (action.anyTime) return this.selected;
    const canGo = (group: Piece[]) => carrierIn(choicesFor(view, this.offers, group))?.pieces ?? [];
    if (carries(action) && pieces.some((piece) => !piece.at)) {
      const waiting = canGo(view.pieces.filter((piece) => !piece.at));
      return pieces.length > 1
        ? waiting.filter(({ group }) => group && group === waiting[0]?.group)
        : waiting.slice(0, 1);
    }
    if (view.status?.phase !== "play" || view.seat?.side === undefined) return [];
    if (!isAimed(action)) return pieces.length > 0 ? this.selected.filter((piece) => piece.ready) : [];
    const inCell = view.board && hasCells(view.board) ? view.pieces.filter(({ at }) => at && same(at, place)) : [];
    const group = this.selected.length > 0 ? this.selected : inCell;
    const aimed = choicesFor(view, this.offers, group).filter((choice) => carries(choice.action) || isAttack(choice));
    return group.filter((piece) => aimed.some((choice) => choice.pieces.includes(piece)));
  }

  private startAfresh(): void {
    this.armedLabel = undefined;
    this.opened = undefined;
    this.waypoints = [];
    this.blanks = {};
    this.draft = undefined;
  }

  /** An order that was left half made belongs to the go that is over. */
  private beginGo(): void {
    this.habit = undefined;
    if (this.draft?.state !== "sent") this.startAfresh();
  }

  private followSelection(): void {
    this.startAfresh();
    this.areas = [];
    this.reconsider();
    this.survey();
    const implied = this.choices.find(({ spot, pieces }) => spot && pieces.length > 0);
    if (implied?.spot) this.hold(implied.spot, [implied]);
  }

  private followView(): void {
    const { view } = this.game;

    this.handle.select(this.selected.map((piece) => piece.id));
    this.reconsider();
    this.survey();
    // The old offers stand in until the new ones come, so that a quick player is never kept waiting.
    this.offersIn = this.game.offers().then(
      (offers) => {
        if (view !== this.game.view) return;
        this.offers = offers;
        this.reconsider();
        this.renewDraft();
      },
      () => {},
    );
  }

  /** After a change in the game, the same order is asked about again if it is still on offer. */
  private renewDraft(): void {
    const { draft } = this;
    if (!draft || draft.state === "sent") return;
    const labels = draft.choices.map(({ action }) => action.label);
    const choices = labels.flatMap((label) => this.choices.find(({ action }) => action.label === label) ?? []);
    const piece = this.game.view.pieces.find(({ id }) => id === draft.aim.piece?.id);
    if (choices.length === 0 || (draft.aim.piece && !piece)) this.drop();
    else this.propose({ ...draft.aim, piece }, choices, draft.state);
  }

  private reconsider(): void {
    this.choices = this.game.readOnly ? [] : choicesFor(this.game.view, this.offers, this.selected);
    this.findTargets();
  }

  /** An offer lists the targets of all its pieces together, so each is tried, and struck off if it would be refused. */
  private async findTargets(): Promise<void> {
    const { armed } = this;
    const { view } = this.game;
    const choices = armed ? [armed] : this.choices.filter(isAttack);
    const listed = targetsOf(view, choices).filter(({ features, onFeature }) => armed || !features || onFeature);
    let targets = listed;
    this.targets = targets;
    this.changes.tell();
    if (armed && !isAttack(armed)) return;
    for (const spot of listed.slice(0, mostTargetsTried)) {
      const listing = armed ? choices : choices.filter((choice) => isListed(view, choice.targets, spot));
      const forecast = await this.forecaster.of(listing, spot);
      if (this.targets !== targets) return;
      if (!forecast || forecast.odds) continue;
      targets = targets.filter((other) => other !== spot);
      this.targets = targets;
      this.changes.tell();
    }
  }

  private async survey(): Promise<void> {
    const { view } = this.game;
    const { selection } = this.handle;
    const [piece, second] = this.selected;
    const alone = piece && commands(view, piece) && (!second || (view.board && hasCells(view.board)));
    const areas = alone ? await this.game.survey(piece.id).catch(() => []) : [];
    if (view !== this.game.view || selection !== this.handle.selection) return;
    this.areas = areas;
    this.changes.tell();
  }
}
