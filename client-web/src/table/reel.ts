// Plays scenes one after another against the clock, and hurries when live play gets ahead of it.
import type { View } from "../wire";
import type { Pose } from "./counters";
import { lifetimes } from "./effects";
import { type Effect, frameOf, type Scene } from "./scene";

export interface Cue {
  readonly scene: Scene;
  /** Milliseconds to dwell on its last frame. A scene with some is being watched, and is never hurried. */
  readonly dwell?: number;
  readonly onStart?: () => void;
}

/** Live play is never shown more than about this many milliseconds late. */
const longestLag = 2500;

export class Reel {
  effects: Effect[] = [];
  private cues: Cue[] = [];
  private playing?: Cue & { start: number; speed: number };

  /** `still` says whether the viewer has asked for less motion. */
  constructor(private readonly still: () => boolean) {}

  get busy(): boolean {
    return this.playing !== undefined || this.cues.length > 0;
  }

  add(cue: Cue): void {
    this.cues.push(cue);
  }

  skip(): void {
    this.cues = [];
    this.playing = undefined;
    this.effects = this.effects.filter((effect) => effect.kind === "signal");
  }

  /** Nothing once every scene is over. */
  frameAt(now: number): { view: View; poses?: Map<number, Pose> } | undefined {
    this.effects = this.effects.filter((effect) => now < effect.start + lifetimes[effect.kind]);
    for (this.playing ??= this.next(now); this.playing; this.playing = this.next(now)) {
      const { scene, start, speed, dwell = 0 } = this.playing;
      const length = this.still() ? 0 : scene.length / speed;
      if (now - start < length) return frameOf(scene, (now - start) * speed);
      if (now - start < length + dwell) return { view: scene.after };
    }
    return undefined;
  }

  private next(now: number): Reel["playing"] {
    const backlog = this.cues.reduce((sum, { scene }) => sum + scene.length, 0);
    const cue = this.cues.shift();
    if (!cue) return undefined;
    const speed = cue.dwell ? 1 : Math.max(1, backlog / longestLag) ** 2;
    for (const effect of cue.scene.effects) {
      this.effects.push({ ...effect, start: now + (this.still() ? 0 : effect.start / speed) });
    }
    cue.onStart?.();
    return { ...cue, start: now, speed };
  }
}
