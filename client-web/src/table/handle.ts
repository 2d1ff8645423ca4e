// What the panels round a table can ask of it: the selection, to show something, and to play updates again.
import type { Game } from "../session/game";
import { Listeners } from "../session/listeners";
import type { Report, Update } from "../wire";
import { placesIn, viewBefore } from "./past";
import type { Vec } from "./plane";
import type { Stage } from "./stage";

function updateWith(game: Game, report: Report): Update | undefined {
  return game.past.find((update) => update.reports.includes(report));
}

/** Make one, give it to a `<Table>`, and share it with the panels. */
export class TableHandle {
  /** Set by the table while it is mounted. */
  stage?: Stage;
  private chosen: readonly number[] = [];
  private readonly selections = new Listeners<void>();
  /** Calls the listener after each change of selection, until the function that it returns is called. */
  readonly onSelect = this.selections.add;

  /** The ids of the selected pieces. */
  get selection(): readonly number[] {
    return this.chosen;
  }

  select(pieces: readonly number[]): void {
    if (pieces.join() === this.chosen.join()) return;
    this.chosen = pieces;
    this.selections.tell();
  }

  showPlace(place: Vec): void {
    this.stage?.pointOut([place]);
  }

  showPiece(id: number): void {
    const at = this.stage?.game.view.pieces.find((piece) => piece.id === id)?.at;
    if (at) this.showPlace(at);
  }

  /** Points out where a report happened. Returns whether it names anywhere. */
  showReport(report: Report): boolean {
    if (!this.stage) return false;
    if (report.track && report.track.points.length > 0) {
      this.stage.pointOut(report.track.points, true);
      return true;
    }
    const { game } = this.stage;
    const sequence = updateWith(game, report)?.sequence;
    const then =
      sequence === undefined ? [] : [sequence + 1n, sequence].map((at) => viewBefore(game.view, game.past, at));
    const pieces = [...then, game.view].flatMap((view) => view.pieces);
    const places = placesIn(report, game.view, (id) => pieces.find((piece) => piece.id === id && piece.at)?.at);
    this.stage.pointOut(places);
    return places.length > 0;
  }

  /** Plays a run of the game's `past` as animation, with its reports as captions. Settles when it ends or is skipped. */
  play(updates: readonly Update[]): Promise<void> {
    return this.stage?.play(updates) ?? Promise.resolve();
  }
}
