// A finished game on a slider, through any seat's eyes or with the truth laid open.
import "./replay.css";
import { useEffect, useMemo, useState } from "preact/hooks";
import { ReportList } from "../panels/reports";
import { useAnswer } from "../parts/hooks";
import { Card, Porch, Refused } from "../parts/porch";
import { saveFile } from "../parts/save-file";
import { isOver, sideName, turnOf } from "../parts/standing";
import { listing } from "../parts/words";
import type { LiveGame } from "../session/live-game";
import { fetchRecord } from "../session/record";
import { useView } from "../session/use-view";
import { TableHandle } from "../table/handle";
import { nightOver } from "../table/nightfall";
import { Table } from "../table/table";
import { type Record as GameRecord, Report_Kind, type View } from "../wire";
import { battleReport } from "./battle-report";
import { eyesIn, type Frame, filmOf, frameFor, landmarksOf } from "./film";
import { Projector } from "./projector";

export async function saveBattleReport(live: LiveGame, record: GameRecord, viewer = eyesIn(record)[0]?.viewer ?? 0) {
  const picture = await live.backdrop().then(nightOver, () => undefined);
  saveFile(`battle-report-${record.game}.html`, battleReport(record, viewer, picture), "text/html");
}

export function ReplayPage({ live, onClose }: { live: LiveGame; onClose(): void }) {
  const { answer: record, refusal } = useAnswer(() => fetchRecord(live), [live]);
  if (record) return <Replay live={live} record={record} onClose={onClose} />;
  return (
    <Porch>
      <Card title={refusal ? "There is no replay" : "Fetching the record…"}>
        <Refused reason={refusal ?? ""} />
        <button type="button" onClick={onClose}>
          Back to the game
        </button>
      </Card>
    </Porch>
  );
}

function projectorFor(live: LiveGame, record: GameRecord, viewer: number, entry: number): Projector {
  const film = filmOf(record, viewer);
  return new Projector(`replay.${record.game}.${viewer}`, film, frameFor(film, entry), () => live.backdrop());
}

function momentOf(view: View): string {
  if (isOver(view)) return "The end";
  const playing = listing(view.status?.awaited.map((side) => sideName(view, side)) ?? []);
  return playing ? `${turnOf(view)} · ${playing}` : turnOf(view);
}

/** Milliseconds: long enough to see a move, and to read what was found or fought. */
function dwellOn({ updates }: Frame): number {
  const reports = updates.flatMap((update) => update.reports);
  const notable = reports.filter(({ kind }) => kind === Report_Kind.SIGHTING || kind === Report_Kind.COMBAT).length;
  return (reports.some(({ track }) => track) ? 550 : 250) + Math.min(notable, 3) * 900;
}

function Replay({ live, record, onClose }: { live: LiveGame; record: GameRecord; onClose(): void }) {
  const eyes = useMemo(() => eyesIn(record), [record]);
  const [viewer, setViewer] = useState(eyes[0]?.viewer ?? 0);
  const [projector, setProjector] = useState(() => projectorFor(live, record, viewer, 1));
  // Changing eyes and back must not lose one's place, though the other viewer was told less.
  const [entry, setEntry] = useState<{ at: number; number: number }>();
  const view = useView(projector);
  const table = useMemo(() => new TableHandle(), []);
  const look = (through: number) => {
    const number = entry?.at === projector.at ? entry.number : projector.frame.entry;
    const next = projectorFor(live, record, through, number);
    table.select([]);
    setViewer(through);
    setProjector(next);
    setEntry({ at: next.at, number });
  };
  return (
    <div class="game replay">
      <header class="top-bar">
        <button type="button" onClick={onClose}>
          Back
        </button>
        <div class="billing">
          <h1>{record.title}</h1>
          <p>{momentOf(view)}</p>
        </div>
        <button type="button" onClick={() => saveBattleReport(live, record, viewer)}>
          Battle report
        </button>
      </header>
      <main class="field-of-play">
        <fieldset class="eyes" aria-label="Whose view">
          {eyes.map((eye) => (
            <button
              key={eye.viewer}
              type="button"
              class="quiet"
              aria-pressed={eye.viewer === viewer}
              onClick={() => look(eye.viewer)}
            >
              {eye.name}
            </button>
          ))}
        </fieldset>
        <div class="table-frame">
          <Table game={projector} handle={table} />
        </div>
        <Transport projector={projector} />
      </main>
      <aside class="replay-reports" aria-label="Reports">
        <ReportList game={projector} table={table} wanted={() => true} />
      </aside>
    </div>
  );
}

function Transport({ projector }: { projector: Projector }) {
  const view = useView(projector);
  const [running, setRunning] = useState(false);
  const { at, last } = projector;
  const landmarks = useMemo(() => landmarksOf(projector.film), [projector]);
  useEffect(() => {
    if (!running) return;
    if (at === last) return setRunning(false);
    const timer = setTimeout(() => projector.advance(), dwellOn(projector.frame));
    return () => clearTimeout(timer);
  }, [running, at, projector]);
  const run = () => {
    if (!running) at === last ? projector.seek(0) : projector.advance();
    setRunning(!running);
  };
  const key = (name: string, face: string, disabled: boolean, act: () => void) => (
    <button type="button" class="quiet" aria-label={name} title={name} aria-disabled={disabled} onClick={act}>
      {face}
    </button>
  );
  const seek = (to: number) => {
    setRunning(false);
    projector.seek(to);
  };
  return (
    <div class="transport">
      <input
        type="range"
        aria-label="Moment"
        aria-valuetext={`${momentOf(view)}, step ${at} of ${last}`}
        max={last}
        value={at}
        onInput={(event) => seek(event.currentTarget.valueAsNumber)}
      />
      <div>
        {key("Turn back", "«", at === 0, () => seek(landmarks.findLast((frame) => frame < at) ?? 0))}
        {key("Step back", "‹", at === 0, () => seek(at - 1))}
        <button type="button" class="primary" onClick={run}>
          {running ? "Pause" : "Play"}
        </button>
        {key("Step on", "›", at === last, () => projector.advance())}
        {key("Turn on", "»", at === last, () => seek(landmarks.find((frame) => frame > at) ?? last))}
      </div>
    </div>
  );
}
