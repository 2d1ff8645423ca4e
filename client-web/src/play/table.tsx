// The part of src/table that the page uses. Once that folder is here, import from it and delete this file.
import type { Game } from "../session/game";
import type { Point, Report, Update, View } from "../wire";

export class TableHandle {
  stage?: { pointOut(places: Point[], asPath: boolean): void };
  selection: readonly number[] = [];
  select(_pieces: readonly number[]): void {}
  onSelect(_listener: () => void): () => void {
    return () => {};
  }
  showPlace(_place: Point): void {}
  showPiece(_id: number): void {}
  showReport(_report: Report): void {}
  async play(_updates: readonly Update[]): Promise<void> {}
}

export const placesIn = (_report: Report, _view: View, _whereIs: () => undefined): Point[] => [];

export const Table = (_props: { game: Game; handle: TableHandle }) => null;
