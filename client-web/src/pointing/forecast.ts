// Asks the server what an order would come to, before it is given.
import { create } from "@bufbuild/protobuf";
import { isUmpire } from "../parts/standing";
import type { Game } from "../session/game";
import { reasonOf } from "../session/refusal";
import { type Odds, OddsSchema, type View } from "../wire";
import type { Choice } from "./choices";
import { type Aim, wordingsOf } from "./wording";

export interface Forecast {
  readonly choice: Choice;
  readonly order: string;
  /** Absent if it would be refused. */
  readonly odds?: Odds;
  /** Why what was pointed at cannot be done. Beside odds, it means that they are for going part of the way. */
  readonly refusal?: string;
  /** What else the same pointing could mean. */
  readonly others: readonly Choice[];
}

const mostKept = 500;

/** Nothing in it should make a player think twice. */
export function isPlain({ odds, refusal }: Forecast): boolean {
  return odds !== undefined && !refusal && odds.chances.length <= 1 && odds.dangers.length === 0;
}

/** A player who has seen one knows what he risks by the other. */
export function sameRisks(a: Forecast, b: Forecast): boolean {
  const risks = ({ choice, odds, refusal }: Forecast) =>
    JSON.stringify([choice.action.label, odds?.chances, odds?.dangers, refusal === undefined]);
  return risks(a) === risks(b);
}

export class Forecaster {
  private answers = new Map<string, Promise<Odds>>();
  private answersFor?: View;

  constructor(private readonly game: Game) {}

  /** For the first of the choices that would be accepted, or else the first's refusal. */
  async of(choices: readonly Choice[], aim: Aim): Promise<Forecast | undefined> {
    const all = (await Promise.all(choices.map((choice) => this.one(choice, aim)))).flatMap((one) => one ?? []);
    const [first, ...rest] = all.filter((forecast) => forecast.odds);
    return first ? { ...first, others: rest.map((forecast) => forecast.choice) } : all[0];
  }

  private async one(choice: Choice, aim: Aim): Promise<Forecast | undefined> {
    let refused: Forecast | undefined;
    for (const order of wordingsOf(this.game.view, choice, aim)) {
      try {
        return { choice, order, odds: await this.odds(order), refusal: refused?.refusal, others: [] };
      } catch (error) {
        refused ??= { choice, order, refusal: reasonOf(error), others: [] };
      }
    }
    return refused;
  }

  private async odds(order: string): Promise<Odds> {
    const { view } = this.game;
    // A ruling has no odds.
    if (isUmpire(view)) return create(OddsSchema, { summary: order });
    if (this.answersFor !== view || this.answers.size > mostKept) this.answers = new Map();
    this.answersFor = view;
    const answer = this.answers.get(order) ?? this.game.odds(order);
    this.answers.set(order, answer);
    return answer;
  }
}
