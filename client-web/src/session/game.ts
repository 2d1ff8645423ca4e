// One seat's game as the table and the panels see it. A live seat, a view that the umpire has borrowed and a replay
// all have this shape.
import type { Accepted, Advice, Feature, Odds, Offer, Point, Signal, Update, View } from "../wire";

export interface Change {
  /** The view that has just been replaced. */
  before: View;
  /** What led from it to the present view. Absent for a jump, which is shown at once: a reconnection, a seek. */
  update?: Update;
}

export interface Game {
  /** Names the game and the seat, to keep private notes under in the browser's storage. */
  readonly key: string;
  /** Never altered: a change replaces it, and keeps whichever pieces, features and board stayed the same. */
  readonly view: View;
  /** This viewer's updates up to `view`, oldest first, without those undone. Old ones may arrive later, in a jump. */
  readonly past: readonly Update[];
  /** It is only for looking at: `order`, `odds` and `advice` would be refused, and there are no offers. */
  readonly readOnly: boolean;

  /** Calls the listener after each change of `view`, until the function that it returns is called. */
  onChange(listener: (change: Change) => void): () => void;
  /** The same for pings and arrows. */
  onSignal(listener: (signal: Signal) => void): () => void;

  /**
   * Gives an order, as it would be typed. Settles once `view` shows what it did, however many reconnections that
   * takes. Like each request below, it rejects with a `Refusal`, which the caller shows.
   */
  order(text: string): Promise<Accepted>;
  odds(text: string): Promise<Odds>;
  /** What may be ordered now. The server is asked once for each view. */
  offers(): Promise<Offer[]>;
  /** What the seat can see or, given the id of a piece of its own, what that piece can see and reach. */
  survey(piece?: number): Promise<Feature[]>;
  /** One point is a ping, and more are an arrow. */
  signal(points: Point[], toAll: boolean): Promise<void>;
  advice(): Promise<Advice>;
  /** The file of the scenario's picture of its table, which is empty if there is none. The server is asked once. */
  backdrop(): Promise<Uint8Array>;
}
