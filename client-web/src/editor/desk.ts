// The scenario being edited: its text and picture, their history, what is selected, and the copy that the browser keeps.
import { Listeners } from "../session/listeners";
import { forget, keep, recall } from "../session/storage";
import { conditionsOf } from "./house-rules";
import { isDrawable, type Plan, planOf, type Thing, thingAt } from "./plan";
import { type Reading, read } from "./reading";
import { type Path, type Table, textAt, type Value, withValue } from "./tree";
import { written } from "./writing";

export interface Work {
  /** The file, without its picture. */
  readonly text: string;
  /** In base64; empty for none. */
  readonly picture: string;
  /** The last that were chosen, and the name by which the scenario then asked for them. */
  readonly houseRules?: { readonly name: string; readonly text: string };
}

const mostUndone = 200;
const keepAfterMs = 400;
const typingPauseMs = 1200;

export function keptWork(): Work | undefined {
  const text = recall("draft", "");
  const houseRules = { name: recall("draft-rules-name", ""), text: recall("draft-rules", "") };
  return text ? { text, picture: recall("draft-picture", ""), houseRules } : undefined;
}

export class Desk {
  reading: Reading = { paths: [] };
  /** Absent for a file that can only be edited as text. */
  plan?: Plan;
  selection?: Path;
  /** Which of the selected thing's points is picked out. */
  corner?: number;
  /** Whether the browser took the last copy that it was given. */
  kept = true;
  readonly changes = new Listeners<void>();
  readonly earlier: Work[] = [];
  readonly later: Work[] = [];

  private stroke: unknown;
  private changedAt = 0;
  private keeping?: ReturnType<typeof setTimeout>;

  /** By `daylight` the picture is shown as it is, to be traced, and the lights as outlines. */
  constructor(
    public work: Work,
    public daylight = false,
  ) {
    this.show(work);
    addEventListener("pagehide", () => this.keeping !== undefined && this.keepNow());
  }

  get selected(): Thing | undefined {
    return this.plan && thingAt(this.plan, this.selection);
  }

  /** The file that the scenario names as its house rules; empty if it names none. */
  get houseRulesName(): string {
    return this.reading.tree ? textAt(this.reading.tree, ["house_rules"]).trim() : "";
  }

  /** That file's text; empty until it has been chosen. */
  get houseRules(): string {
    const { houseRules } = this.work;
    return houseRules?.name === this.houseRulesName ? houseRules.text : "";
  }

  /** The scenario's own, over those of its house rules. */
  get conditions(): Table {
    return conditionsOf(this.reading.tree ?? {}, read(this.houseRules).tree ?? {});
  }

  select(path: Path | undefined, corner?: number): void {
    this.selection = path;
    this.corner = corner;
    this.changes.tell();
  }

  /** Changes in a row with the same `stroke`, such as a drag's, are undone as one. A pause ends one that is a string. */
  change(change: Partial<Work>, stroke?: unknown): void {
    const work = { ...this.work, ...change };
    if (work.text === this.work.text && work.picture === this.work.picture && work.houseRules === this.work.houseRules)
      return;
    const paused = typeof stroke === "string" && Date.now() - this.changedAt > typingPauseMs;
    this.changedAt = Date.now();
    if (stroke === undefined || stroke !== this.stroke || paused) this.earlier.push(this.work);
    if (this.earlier.length > mostUndone) this.earlier.shift();
    this.later.length = 0;
    this.stroke = stroke;
    this.show(work);
  }

  write(tree: Table, stroke?: unknown): void {
    this.change({ text: written(tree) }, stroke);
  }

  set(path: Path, value: Value | undefined, stroke?: unknown): void {
    if (this.reading.tree) this.write(withValue(this.reading.tree, path, value), stroke);
  }

  /** Takes back a stroke that was given up, and leaves nothing to redo. */
  abandon(stroke: unknown): void {
    if (stroke === this.stroke) this.travel(this.earlier, []);
  }

  undo = () => this.travel(this.earlier, this.later);
  redo = () => this.travel(this.later, this.earlier);

  private travel(from: Work[], to: Work[]): void {
    const work = from.pop();
    if (!work) return;
    to.push(this.work);
    const count = this.plan?.things.length;
    this.stroke = undefined;
    this.corner = undefined;
    this.show(work);
    // Its path may now lead to something else.
    if (this.plan?.things.length !== count) this.select(undefined);
  }

  private show(work: Work): void {
    this.work = work;
    this.reading = read(work.text);
    const { tree } = this.reading;
    this.plan = tree && isDrawable(tree) ? planOf(tree) : undefined;
    clearTimeout(this.keeping);
    this.keeping = setTimeout(() => this.keepNow(), keepAfterMs);
    this.changes.tell();
  }

  private keepNow(): void {
    this.keeping = undefined;
    const { text, picture, houseRules } = this.work;
    const isKept = recall("draft-picture", "") === picture;
    // No picture is better than the last scenario's.
    if (!isKept) forget("draft-picture");
    const kept =
      keep("draft", text) &&
      keep("draft-rules", houseRules?.text ?? "") &&
      keep("draft-rules-name", houseRules?.name ?? "") &&
      (isKept || keep("draft-picture", picture));
    if (kept === this.kept) return;
    this.kept = kept;
    this.changes.tell();
  }
}
