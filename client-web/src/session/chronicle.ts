// All that one viewer has been told, put in order as news and pages of history arrive.
import { type Report, Report_Kind, type Update } from "../wire";
import type { Socket } from "./socket";

export interface Entry {
  update: Update;
  /** The game has since been taken back to before it. */
  undone: boolean;
}

/** Talk and notices stand when play is taken back. */
export function isOfPlay(report: Report): boolean {
  return report.kind !== Report_Kind.CHAT && report.kind !== Report_Kind.NOTICE;
}

export function entriesOf(updates: readonly Update[]): Entry[] {
  let undoneFrom: bigint | undefined;
  const entries = [...updates].reverse().map((update) => {
    const undone = undoneFrom !== undefined && update.sequence >= undoneFrom;
    const from = update.undoneFrom;
    if (from !== undefined && (undoneFrom === undefined || from < undoneFrom)) undoneFrom = from;
    return { update, undone };
  });
  return entries.reverse();
}

export class Chronicle {
  // Update number n is at n - 1. There are holes while history is on its way.
  private readonly updates: Update[] = [];
  private made: { entries: Entry[]; standing: Update[] } | undefined;

  /** Oldest first. It is the same array until something is added. */
  get entries(): readonly Entry[] {
    return this.make().entries;
  }

  get standing(): readonly Update[] {
    return this.make().standing;
  }

  add(update: Update): void {
    this.updates[Number(update.sequence) - 1] = update;
    this.made = undefined;
  }

  /** Fetches whatever is missing up to a sequence number. `asSeat` is for the umpire. */
  async fill(socket: Socket, upTo: bigint, asSeat = ""): Promise<void> {
    for (let after = 0; after < upTo; ) {
      if (this.updates[after]) {
        ++after;
        continue;
      }
      const page = await socket.ask({ case: "history", value: { after: BigInt(after), asSeat } }, "updates");
      for (const update of page.updates) if (update.sequence <= upTo) this.add(update);
      if (!this.updates[after]) return;
    }
  }

  /** For a server that has gone back to an older copy of the game. */
  clear(): void {
    this.updates.length = 0;
    this.made = undefined;
  }

  private make() {
    if (!this.made) {
      const entries = entriesOf(this.updates.filter(() => true));
      this.made = { entries, standing: entries.filter((entry) => !entry.undone).map((entry) => entry.update) };
    }
    return this.made;
  }
}
