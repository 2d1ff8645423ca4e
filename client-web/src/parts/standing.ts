// Where a game stands for one seat, in a few words.
import { type Piece, Seat_Role, type View } from "../wire";
import { capitalised, listing } from "./words";

/** The seat's side, if it is a player's. */
export const sideOf = (view: View) => (view.seat?.role === Seat_Role.PLAYER ? view.seat.side : undefined);

export const isUmpire = (view: View) => view.seat?.role === Seat_Role.UMPIRE;

export const isOver = (view: View) => view.status?.phase === "over";

export const sideName = (view: View, side: number) => view.sides[side]?.name ?? "";

/** Whether the game is waiting for this seat: for a player's orders, or an umpire's ruling. */
export function isAwaited(view: View): boolean {
  const { status } = view;
  if (!status) return false;
  if (isUmpire(view)) return status.held || status.phase === "judgement";
  return status.awaited.some((side) => side === sideOf(view));
}

/** A seat can be handed to the computer only if that can play the game. */
export const hasComputer = ({ verbs }: View) =>
  verbs.some(({ name, patterns }) => name === "hand" && patterns.some((pattern) => pattern.endsWith("computer")));

/** The players say whose go it is, and each piece acts as often as it likes. */
export const isFree = ({ status, verbs }: View) => status?.phase === "play" && verbs.some(({ name }) => name === "go");

export const isYetToAct = (view: View, piece: Piece) => piece.ready && !isFree(view);

export function turnOf({ status }: View): string {
  if (!status) return "";
  if (status.phase === "deployment") return "Deployment";
  return `Turn ${status.turn}${status.turns > 0 ? ` of ${status.turns}` : ""}`;
}

const victoryFor = (view: View, winners: number[]) =>
  `Victory for ${listing(winners.map((winner) => sideName(view, winner)))}`;

export function verdictOf(view: View): string {
  const winners = view.status?.result?.winners ?? [];
  const side = sideOf(view);
  if (winners.length === 0) return "A draw";
  if (side === undefined) return victoryFor(view, winners);
  return winners.includes(side) ? "Victory" : "Defeat";
}

/** The result in the server's words, less whatever the verdict has said already. */
export function groundsOf(view: View): string {
  const { text = "", winners = [] } = view.status?.result ?? {};
  const said = winners.length === 0 ? "A draw" : victoryFor(view, winners);
  const rest = verdictOf(view) !== "Defeat" && text.startsWith(said) && /^[,:] (.+)/s.exec(text.slice(said.length));
  return rest ? capitalised(rest[1] as string) : text;
}

export function standingOf(view: View): string {
  const { status } = view;
  if (!status) return "";
  if (isOver(view)) return verdictOf(view);
  if (isAwaited(view)) return isUmpire(view) ? "Your ruling" : "Your turn";
  if (status.paused) return "Paused";
  if (status.awaited.length === 0 || status.held) return "With the umpire";
  return `Waiting for ${listing(status.awaited.map((side) => sideName(view, side)))}`;
}
