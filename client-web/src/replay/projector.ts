// Shows a film on a table: one frame on is animated, and any other is jumped to.
import type { Game } from "../session/game";
import { WatchedGame } from "../session/watched-game";
import type { Frame } from "./film";

export class Projector extends WatchedGame {
  at = 0;

  /** The film must have the frame. */
  constructor(
    key: string,
    readonly film: readonly Frame[],
    start: number,
    backdrop: Game["backdrop"],
  ) {
    super(key, (film[start] as Frame).view, backdrop);
    this.seek(start);
  }

  get last(): number {
    return this.film.length - 1;
  }

  get frame(): Frame {
    return this.film[this.at] as Frame;
  }

  /** Stops at either end. */
  seek(to: number): void {
    this.at = Math.max(0, Math.min(this.last, to));
    this.chronicle.clear();
    for (const { updates } of this.film.slice(0, this.at + 1)) for (const update of updates) this.chronicle.add(update);
    this.jump(this.frame.view);
  }

  advance(): void {
    if (this.at === this.last) return;
    ++this.at;
    for (const update of this.frame.updates) this.step(update);
  }
}
