// The reports, with their dice. One that happened somewhere can be pressed to find it on the table.
import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import { Dice } from "../parts/dice";
import { isOver, isUmpire } from "../parts/standing";
import { type Draft, type Sitting, useSitting } from "../play/sitting";
import { type Entry, isOfPlay } from "../session/chronicle";
import type { TableHandle } from "../table/handle";
import { placesIn } from "../table/past";
import { type Report, Report_Kind, type View } from "../wire";

const pageOfReports = 300;

export interface Told {
  key: string;
  report: Report;
  undone: boolean;
}

export function toldIn(entries: readonly Entry[], wanted: (report: Report) => boolean): Told[] {
  return entries.flatMap(({ update, undone }) =>
    update.reports.flatMap((report, index) =>
      wanted(report) ? { key: `${update.sequence}.${index}`, report, undone: undone && isOfPlay(report) } : [],
    ),
  );
}

/** A list that stays at its newest line unless it has been scrolled back, and that holds back a long past. */
export function Scroll({ told, draw, empty }: { told: Told[]; draw(told: Told): ComponentChildren; empty: string }) {
  const [most, setMost] = useState(pageOfReports);
  return (
    <div class="scroll">
      <div>
        {told.length > most && (
          <button type="button" class="quiet" onClick={() => setMost(most + pageOfReports)}>
            Show earlier
          </button>
        )}
        {told.length === 0 ? <p class="dim">{empty}</p> : <ol>{told.slice(-most).map(draw)}</ol>}
      </div>
    </div>
  );
}

const isReported = (report: Report) => report.kind !== Report_Kind.CHAT;

function happenedSomewhere(report: Report, view: View): boolean {
  return Boolean(report.track) || report.pieces.length > 0 || placesIn(report, view, () => undefined).length > 0;
}

export function Reports() {
  const { shown, table, draft } = useSitting();
  const ruling = isUmpire(shown.view) && !isOver(shown.view);
  return <ReportList game={shown} table={table} wanted={isReported} draft={ruling ? draft : undefined} />;
}

interface ReportListProps {
  game: Sitting["shown"];
  table: TableHandle;
  wanted(report: Report): boolean;
  draft?(draft: Draft): void;
}

export function ReportList({ game, table, wanted, draft }: ReportListProps) {
  return (
    <Scroll
      told={toldIn(game.chronicle.entries, wanted)}
      empty="Nothing has happened yet."
      draw={({ key, report, undone }) => (
        <ReportLine
          key={key}
          report={report}
          undone={undone}
          table={!undone && happenedSomewhere(report, game.view) ? table : undefined}
          draft={undone ? undefined : draft}
        />
      )}
    />
  );
}

interface ReportLineProps {
  report: Report;
  undone: boolean;
  /** If the report can be found on it. */
  table?: TableHandle;
  /** If the reader may rewind to the report or amend its rolls. */
  draft?(draft: Draft): void;
}

// Hundreds of these are on the page, and each update adds only a few.
function ReportLine(props: ReportLineProps) {
  return useMemo(() => lineOf(props), [props.report, props.undone, props.table, props.draft]);
}

function lineOf({ report, undone, table, draft }: ReportLineProps) {
  const orderNumber = report.kind === Report_Kind.EVENT ? /^Order (\d+), /.exec(report.text)?.[1] : undefined;
  const rule = (name: string, verb: string, number: string | number) =>
    draft && (
      <button type="button" class="inline" onClick={() => draft({ verb, slots: { NUMBER: String(number) } })}>
        {name}
      </button>
    );
  return (
    <li class={undone ? "report undone" : "report"} data-kind={Report_Kind[report.kind]?.toLowerCase()}>
      {undone && <span class="unseen">Undone: </span>}
      {table ? (
        <button type="button" class="told" title="Find it on the table" onClick={() => table.showReport(report)}>
          {report.text}
        </button>
      ) : (
        <span class="told">{report.text}</span>
      )}
      {orderNumber && rule("Rewind", "rewind", orderNumber)}
      {report.rolls.map((roll) => (
        <p key={roll.number} class="roll">
          <Dice roll={roll} />
          <span>
            {roll.text} {rule("Amend", "amend", roll.number)}
          </span>
        </p>
      ))}
    </li>
  );
}

/** For a phone with its panels closed: the newest report on one line. */
export function LatestReport({ onClick }: { onClick(): void }) {
  const { shown } = useSitting();
  const isNews = (report: Report) => isReported(report) && report.kind !== Report_Kind.TURN;
  const report = shown.past.findLast(({ reports }) => reports.some(isNews))?.reports.findLast(isNews);
  const roll = report?.rolls.at(-1);
  return (
    <button type="button" class="latest" onClick={onClick}>
      {roll && <Dice roll={roll} />}
      <span>{report?.text ?? "Nothing has happened yet."}</span>
    </button>
  );
}
