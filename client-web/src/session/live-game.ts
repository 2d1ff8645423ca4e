// A seat's game as the server has it now.
import {
  type Accepted,
  type Advice,
  Failure_Code,
  type Feature,
  type Odds,
  type Offer,
  type Point,
  type Presence,
  type Response,
  Seat_Role,
  type Signal,
  type Update,
  type View,
} from "../wire";
import { applied } from "./apply";
import { fromHex } from "./bytes";
import { Chronicle } from "./chronicle";
import type { Change, Game } from "./game";
import { type HeldSeat, nameOf } from "./keyring";
import type { Line } from "./line";
import { Listeners } from "./listeners";
import { Outbox, type SavedOrder } from "./outbox";
import { isPassing, Refusal, reasonOf } from "./refusal";
import type { Answer, AnswerKind, Question } from "./socket";

export const longestOrderBytes = 2000;
const resendMs = 1000;

export class LiveGame implements Game {
  readonly key: string;
  readonly readOnly: boolean;
  readonly chronicle = new Chronicle();

  // Any change in these four, or in the line's state, is told to `onStanding`.
  presence: Presence | undefined;
  /** The texts of the orders that have yet to be answered. */
  unanswered: readonly string[] = [];
  /** Why the game takes no orders just now, if the server has said that it cannot. */
  trouble = "";
  /** The chronicle has every update up to the view with which this page last joined. */
  caughtUp = false;

  private readonly changes = new Listeners<Change>();
  private readonly signals = new Listeners<Signal>();
  private readonly standings = new Listeners<void>();
  readonly onChange = this.changes.add;
  readonly onSignal = this.signals.add;
  readonly onStanding = this.standings.add;

  private readonly outbox: Outbox;
  private lastOrder: Promise<unknown> = Promise.resolve();
  private picture: Uint8Array | undefined;
  private offered: { view: View; offers: Promise<Offer[]> } | undefined;

  /** The line has just joined, and been given this view. */
  constructor(
    readonly seat: HeldSeat,
    readonly line: Line,
    public view: View,
  ) {
    this.key = nameOf(seat);
    this.readOnly = view.seat?.role === Seat_Role.SPECTATOR;
    this.outbox = new Outbox(this.key);
    line.changes.add(() => this.standings.tell());
    line.news.add((response) => this.hear(response));
    line.joinings.add((fresh) => this.rejoin(fresh));
    this.rejoin(view);
  }

  get past(): readonly Update[] {
    return this.chronicle.standing;
  }

  async ask<Kind extends AnswerKind>(question: Question, kind: Kind): Promise<Answer<Kind>> {
    return this.line.socket.ask(question, kind);
  }

  async order(text: string): Promise<Accepted> {
    checkLength(text);
    return this.send(this.outbox.add(text, this.view.status?.go ?? 0));
  }

  /** Sends the orders that an earlier visit left unanswered. Gives the words for each that was then refused. */
  async settleSavedOrders(): Promise<string[]> {
    const refusals = this.outbox.saved().map((order) =>
      this.send(order).then(
        () => [],
        (error) => [`Your earlier order “${order.text}” was not played. ${reasonOf(error)}`],
      ),
    );
    return (await Promise.all(refusals)).flat();
  }

  async odds(text: string): Promise<Odds> {
    checkLength(text);
    return this.ask({ case: "odds", value: text }, "odds");
  }

  offers(): Promise<Offer[]> {
    if (this.readOnly || this.view.offers.length > 0) return Promise.resolve(this.view.offers);
    if (this.offered?.view !== this.view) {
      const offers = this.ask({ case: "offers", value: {} }, "offers").then((answer) => answer.offers);
      this.offered = { view: this.view, offers };
    }
    return this.offered.offers;
  }

  async survey(piece?: number): Promise<Feature[]> {
    return (await this.ask({ case: "survey", value: { piece } }, "areas")).areas;
  }

  async signal(points: Point[], toAll: boolean): Promise<void> {
    await this.ask({ case: "signal", value: { points, toAll } }, "pong");
  }

  advice(): Promise<Advice> {
    return this.ask({ case: "advice", value: { hard: this.view.status?.phase !== "deployment" } }, "advice");
  }

  async backdrop(): Promise<Uint8Array> {
    if (!this.view.hasBackdrop) return new Uint8Array();
    this.picture ??= await this.ask({ case: "backdrop", value: {} }, "backdrop");
    return this.picture;
  }

  // Orders go one at a time, since one that was not saved must not be overtaken by the next.
  private send(order: SavedOrder): Promise<Accepted> {
    this.unanswered = [...this.unanswered, order.text];
    this.standings.tell();
    const answer = this.lastOrder
      .then(() => this.deliver(order))
      .finally(() => {
        this.unanswered = this.unanswered.slice(1);
        this.standings.tell();
      });
    this.lastOrder = answer.catch(() => {});
    return answer;
  }

  private async deliver(order: SavedOrder): Promise<Accepted> {
    const value = { id: fromHex(order.id), text: order.text, go: order.go };
    for (;;) {
      await this.line.settled();
      // It stays in the outbox, for the next time that the seat is opened.
      if (this.line.state.is === "shut") throw new Refusal(this.line.state.why, Failure_Code.NOT_ALLOWED);
      try {
        const accepted = await this.ask({ case: "order", value }, "accepted");
        this.outbox.remove(order);
        this.trouble = "";
        return accepted;
      } catch (error) {
        if (!isPassing(error)) {
          this.outbox.remove(order);
          throw error;
        }
        this.trouble = reasonOf(error);
        this.standings.tell();
        await new Promise((resolve) => setTimeout(resolve, resendMs));
      }
    }
  }

  private show(view: View, update?: Update): void {
    const before = this.view;
    this.view = view;
    this.changes.tell({ before, update });
  }

  private rejoin(view: View): void {
    if (view.sequence < this.view.sequence || eraOf(view) !== eraOf(this.view)) this.chronicle.clear();
    this.trouble = "";
    this.caughtUp = false;
    this.show(view);
    const socket = this.line.socket;
    // If either fails for want of a connection, the next joining asks again.
    socket.ask({ case: "attend", value: {} }, "presence").then(
      (presence) => this.notePresence(presence),
      () => {},
    );
    this.chronicle.fill(socket, view.sequence).then(
      () => {
        this.caughtUp = true;
        this.show({ ...this.view });
        this.standings.tell();
      },
      () => socket.close(),
    );
  }

  private notePresence(presence: Presence): void {
    this.presence = presence;
    this.standings.tell();
  }

  private hear({ update, tag, body }: Response): void {
    if (update && update.sequence > this.view.sequence) {
      this.chronicle.add(update);
      this.show(applied(this.view, update), update);
    }
    if (tag !== 0) return;
    if (body.case === "presence") this.notePresence(body.value);
    if (body.case === "signal") this.signals.tell(body.value);
    if (body.case === "failure") {
      this.trouble = body.value.reason;
      this.standings.tell();
    }
  }
}

// It changes when the game is restored from a saved copy, after which sequence numbers are used again.
function eraOf(view: View): number {
  return Math.floor((view.status?.go ?? 0) / 100_000);
}

// The server hangs up on a request that is far too long, and a saved one would be sent again for ever.
function checkLength(text: string): void {
  const bytes = new TextEncoder().encode(text).length;
  if (bytes > longestOrderBytes) {
    throw new Refusal(`An order may be at most ${longestOrderBytes} bytes; that one is ${bytes}.`);
  }
}
