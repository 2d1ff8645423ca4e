// A game that is only looked at. Whoever makes one decides what it shows, by stepping and jumping.
import type { Feature, Offer, Update, View } from "../wire";
import { applied } from "./apply";
import { Chronicle } from "./chronicle";
import type { Change, Game } from "./game";
import { Listeners } from "./listeners";
import { Refusal } from "./refusal";

export class WatchedGame implements Game {
  readonly readOnly = true;
  readonly chronicle = new Chronicle();

  private readonly changes = new Listeners<Change>();
  readonly onChange = this.changes.add;

  constructor(
    readonly key: string,
    public view: View,
    readonly backdrop: Game["backdrop"] = async () => new Uint8Array(),
  ) {}

  get past(): readonly Update[] {
    return this.chronicle.standing;
  }

  step(update: Update): void {
    const before = this.view;
    this.chronicle.add(update);
    this.view = applied(before, update);
    this.changes.tell({ before, update });
  }

  jump(view: View): void {
    const before = this.view;
    this.view = view;
    this.changes.tell({ before });
  }

  onSignal = () => () => {};
  offers = async (): Promise<Offer[]> => [];
  survey = async (_piece?: number): Promise<Feature[]> => [];
  order = refuse;
  odds = refuse;
  signal = refuse;
  advice = refuse;
}

async function refuse(): Promise<never> {
  throw new Refusal("This view is only for looking at.");
}
