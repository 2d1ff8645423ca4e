// What every panel round the table shares.
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Chronicle } from "../session/chronicle";
import type { Game } from "../session/game";
import type { LiveGame } from "../session/live-game";
import type { TableHandle } from "../table/handle";
import type { Offer } from "../wire";

/** Something to fill in on the umpire's form. */
export interface Draft {
  verb: string;
  slots: Record<string, string>;
}

export type Sheet = "briefing" | "rules" | "seat" | "result" | "replay";

export interface Sitting {
  /** The seat's own game, to which every order goes. */
  live: LiveGame;
  /** The game on the table: the same, unless the umpire is looking through another seat. */
  shown: Game & { chronicle: Chronicle };
  table: TableHandle;
  offers: Offer[];
  /** The screen is a phone's. */
  narrow: boolean;
  /** Gives an order, asking first if it is a grave one, and shows any refusal. Settles with whether it was played. */
  give(order: string): Promise<boolean>;
  /** Shows a message above the prompt, until the next order. */
  warn(text: string): void;
  open(sheet: Sheet): void;
  /** Opens the umpire's form. */
  draft(draft: Draft): void;
}

export const SittingContext = createContext<Sitting | undefined>(undefined);

export function useSitting(): Sitting {
  const sitting = useContext(SittingContext);
  if (!sitting) throw new Error("A panel is drawn outside a game's page.");
  return sitting;
}

export const isOffered = (offers: Offer[], verb: string) => offers.some((offer) => offer.verb === verb);
