// Asks the server about the scenario whenever it changes: its mistakes, its pools of light, and what an eye would see.
import { Listeners } from "../session/listeners";
import { isPassing, reasonOf } from "../session/refusal";
import { Socket } from "../session/socket";
import type { Vec } from "../table/plane";
import { type Drafted, type Feature, Feature_Look as Look, type Side } from "../wire";
import type { Desk } from "./desk";
import { keyOrder, usualKey } from "./keys";
import { type Plan, pairOf } from "./plan";
import type { Reading } from "./reading";
import { isTable, listAt, type Path, startsWith, type Table, valueAt, withValue } from "./tree";
import { scenarioBytes } from "./uploads";
import { written } from "./writing";

export interface Mistake {
  /** 0 if it belongs to no line. */
  readonly line: number;
  readonly cause: string;
  readonly path?: Path;
}

interface Question {
  readonly text: string;
  readonly houseRules: string;
  readonly eye?: Vec;
}

const pauseMs = 60;
const retryMs = 2000;
const eyeName = "The editor's eye";

/** The server puts a missing key on its table's line, and names it in quotes. */
function placed({ line, cause }: Mistake, { tree, paths }: Reading): Mistake {
  const path = paths[line];
  const key = usualKey(/"([^"]+)"/.exec(cause)?.[1] ?? "");
  const named = path && isTable(valueAt(tree, path)) && keyOrder.includes(key);
  const missingAtTop = line <= 1 && keyOrder.includes(key) && valueAt(tree, [key]) === undefined;
  return { line, cause, path: named ? [...path, key] : missingAtTop ? [key] : path };
}

/** The ground and its lights, without whatever is at fault, so that light can be shown while there are mistakes. */
function groundOf(plan: Plan, mistakes: readonly Mistake[], eye: Vec | undefined): Table {
  const isSound = (path: Path) => !mistakes.some((mistake) => mistake.path && startsWith(mistake.path, path));
  const sound = (key: string) => listAt(plan.tree, [key]).filter((_, index) => isSound([key, index]));
  const { x, y } = plan.corner;
  const zone = [
    [0, 0],
    [x, 0],
    [x, y],
    [0, y],
  ];
  const side = (id: string) => ({ id, zone, false_markers: [], sections: [{ figures: [{ name: id }] }] });
  const radius = Math.floor(Math.min(Math.hypot(x, y) + 1, 20_000 / plan.unit));
  const lights = [...sound("lights"), ...(eye ? [{ name: eyeName, at: pairOf(eye), radius }] : [])];
  const kept = Object.keys(plan.tree).filter(
    (key) => isSound([key]) && !["objectives", "events", "house_rules"].includes(key),
  );
  const ground = { title: "Ground", turns: 1, terrain: sound("terrain"), lights, sides: [side("a"), side("b")] };
  const tree: Table = { ...Object.fromEntries(kept.map((key) => [key, plan.tree[key]])), ...ground };
  return withValue(tree, ["table"], { width: x, height: y });
}

export class Checker {
  mistakes: readonly Mistake[] = [];
  /** Pools with their shadows, and lights that are out. */
  lights: readonly Feature[] = [];
  sight: readonly Feature[] = [];
  /** Empty while there are mistakes. */
  sides: readonly Side[] = [];
  /** Why there is no answer, if there is none. */
  trouble = "";
  eye?: Vec;
  readonly changes = new Listeners<void>();

  private answered?: Question;
  private socket?: Socket;
  private busy = false;

  constructor(
    private readonly desk: Desk,
    private readonly hostKey: string,
  ) {
    desk.changes.add(() => void this.keepUp());
    void this.keepUp();
  }

  /** What it holds is true of the scenario as it stands. */
  get current(): boolean {
    const { answered, desk } = this;
    return answered?.text === desk.work.text && answered.houseRules === desk.houseRules && answered.eye === this.eye;
  }

  lookFrom(eye: Vec | undefined): void {
    this.eye = eye;
    this.changes.tell();
    void this.keepUp();
  }

  /** One request at a time, however fast the changes come. */
  private async keepUp(): Promise<void> {
    if (this.busy) return;
    this.busy = true;
    while (!this.current) {
      const asked = { text: this.desk.work.text, houseRules: this.desk.houseRules, eye: this.eye };
      try {
        await this.check(asked);
        [this.answered, this.trouble] = [asked, ""];
      } catch (error) {
        this.trouble = reasonOf(error);
        if (!isPassing(error)) [this.answered, this.mistakes, this.sides] = [asked, [], []];
      }
      this.changes.tell();
      await new Promise((resolve) => setTimeout(resolve, this.answered === asked ? pauseMs : retryMs));
    }
    this.busy = false;
  }

  private async check({ text, houseRules, eye }: Question): Promise<void> {
    const { reading, plan } = this.desk;
    const drafted = await this.ask(text, houseRules);
    const mistakes = drafted.mistakes.map((mistake) => placed(mistake, reading));
    // Only a mistake in the house rules has no line.
    const soundRules = mistakes.every(({ line }) => line > 0) ? houseRules : "";
    const lit =
      plan && (eye || !drafted.view) ? await this.ask(written(groundOf(plan, mistakes, eye)), soundRules) : drafted;
    const lights = lit.view?.features.filter(({ look }) => look === Look.LIGHT || look === Look.UNLIT) ?? [];
    this.mistakes = mistakes;
    this.sides = drafted.view?.sides ?? [];
    this.lights = lights.filter(({ name }) => name !== eyeName);
    this.sight = lights.filter(({ name }) => name === eyeName);
  }

  private ask(text: string, houseRules: string): Promise<Drafted> {
    const scenario = { case: "file" as const, value: scenarioBytes(text) };
    if (!this.socket) {
      this.socket = new Socket();
      void this.socket.closed.then(() => {
        this.socket = undefined;
      });
    }
    const value = { hostKey: this.hostKey, scenario, houseRules: new TextEncoder().encode(houseRules) };
    return this.socket.ask({ case: "draft", value }, "drafted");
  }
}
