// Finding turns in a viewer's past.
import { sideOf } from "../parts/standing";
import { isOfPlay } from "../session/chronicle";
import type { Game } from "../session/game";
import { Report_Kind, type Update } from "../wire";

type Past = Pick<Game, "view" | "past">;

/** Whether anything has been played since the present turn was announced. */
export function hasActed({ past }: Past): boolean {
  const began = past.findLastIndex(({ reports }) => reports.some(({ kind }) => kind === Report_Kind.TURN));
  return past.slice(began + 1).some(({ reports }) => reports.some(isOfPlay));
}

/** The update that ended a player's last turn, and those from then until his next began. None for other seats. */
export function sinceMyLastTurn({ view, past }: Past): Update[] {
  const side = sideOf(view);
  if (side === undefined) return [];
  let between: Update[] = [];
  let mine = false;
  for (const update of past) {
    const { status } = update;
    // A pause or a held order leaves nobody awaited, and ends no turn.
    const minded = status && !status.paused && !status.held ? status : undefined;
    const nowMine: boolean = minded ? minded.awaited.includes(side) : mine;
    if (mine && !nowMine) between = [];
    if (!mine || !nowMine) between.push(update);
    mine = nowMine;
  }
  return between;
}

/** Whether the table would have anything to show of them. */
export function areWorthWatching(updates: readonly Update[]): boolean {
  const shown = [Report_Kind.MOVE, Report_Kind.SIGHTING, Report_Kind.COMBAT];
  return updates.some(({ reports }) => reports.some(({ kind }) => shown.includes(kind)));
}
