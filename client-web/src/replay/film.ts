// A finished game as one viewer saw it, step by step.
import { applied } from "../session/apply";
import { entriesOf, isOfPlay } from "../session/chronicle";
import type { Record as GameRecord, Update, View } from "../wire";

/** The record's numbers for the viewers that are not sides. */
export const spectators = 8;
export const truth = 9;

export interface Frame {
  /** The record's entry that led to it. */
  readonly entry: number;
  /** The viewer's updates since the frame before. Only the last changes the table. */
  readonly updates: readonly Update[];
  readonly view: View;
  /** The game was later taken back to before it. */
  readonly undone: boolean;
}

export interface Eye {
  readonly viewer: number;
  readonly name: string;
}

export function eyesIn(record: GameRecord): Eye[] {
  const all = [{ viewer: truth, name: "The truth" }, ...record.sides.map(({ name }, viewer) => ({ viewer, name }))];
  return [...all, { viewer: spectators, name: "Spectators" }].filter(({ viewer }) => {
    return record.openings.some((opening) => opening.viewer === viewer);
  });
}

/** Talk and notices have no frame of their own, and go with the next. */
export function filmOf(record: GameRecord, viewer: number): Frame[] {
  let view = record.openings.find((opening) => opening.viewer === viewer)?.view;
  if (!view) return [];
  const told = record.entries.flatMap((entry) => {
    const update = (viewer === truth && entry.truth) || entry.told.find((one) => one.viewer === viewer)?.update;
    return update ? { entry: entry.number, update } : [];
  });
  const fates = entriesOf(told.map(({ update }) => update));
  const opening = told[0]?.entry === 1 ? [told[0].update] : [];
  const frames: Frame[] = [{ entry: 1, updates: opening, view, undone: false }];
  let updates: Update[] = [];
  for (const [index, { entry, update }] of told.entries()) {
    if (entry === 1) continue;
    updates.push(update);
    view = applied(view, update);
    const changes = update.status || update.pieces.length + update.shifts.length + update.piecesGone.length > 0;
    if (!changes && !update.reports.some(isOfPlay) && update.features.length + update.featuresGone.length === 0)
      continue;
    frames.push({ entry, updates, view, undone: fates[index]?.undone ?? false });
    updates = [];
  }
  return frames;
}

/** The frame that a viewer had reached when that entry had been made. */
export function frameFor(film: readonly Frame[], entry: number): number {
  return Math.max(
    0,
    film.findLastIndex((frame) => frame.entry <= entry),
  );
}

/** The frames at which a side's turn begins, with the first and the last. */
export function landmarksOf(film: readonly Frame[]): number[] {
  return film.flatMap(({ view }, at) => {
    return at === 0 || at === film.length - 1 || view.status?.go !== film[at - 1]?.view.status?.go ? at : [];
  });
}
