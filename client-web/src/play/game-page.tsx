// A game's page: the table, with the bars and panels round it.
import "./play.css";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { FirstBriefing, needsBriefing } from "../panels/briefing";
import { RulesSheet } from "../panels/rules";
import { SeatSheet } from "../panels/seat";
import { useAnswer, useMedia, useNews } from "../parts/hooks";
import { isAwaited, isOver, isUmpire, standingOf } from "../parts/standing";
import { useTabTitle } from "../parts/tab-title";
import { ReplayPage } from "../replay/replay-page";
import type { LiveGame } from "../session/live-game";
import { useView } from "../session/use-view";
import { TableHandle } from "../table/handle";
import { Table } from "../table/table";
import { Eyes, useBorrowedGame } from "../umpire/eyes";
import { useGiving } from "./giving";
import { Notices } from "./notices";
import { PromptBar } from "./prompt-bar";
import { ResultSheet } from "./result";
import { SidePanels } from "./side-panels";
import { type Draft, type Sheet, type Sitting, SittingContext } from "./sitting";
import { TopBar } from "./top-bar";

export function GamePage({ live }: { live: LiveGame }) {
  const view = useView(live);
  useNews(live.onStanding);
  useTabTitle(view.title, isAwaited(view) ? standingOf(view) : "");
  // These are the sizes of the rules for a phone in play.css.
  const narrow = useMedia("(max-width: 799px), (max-height: 499px)");

  const table = useMemo(() => new TableHandle(), []);
  const [eyes, setEyes] = useState("");
  const shown = useBorrowedGame(live, eyes) ?? live;
  useView(shown);
  const offers = useAnswer(() => live.offers(), [view]).answer ?? [];
  const { give, warn, warning, dialog } = useGiving(live);
  const [draft, setDraft] = useState<Draft>();
  const [sheet, setSheet] = useState<Sheet | undefined>(() => (needsBriefing(live) ? "briefing" : undefined));
  const close = () => setSheet(undefined);
  const over = isOver(view);
  useEffect(() => {
    if (over) setSheet("result");
  }, [over]);

  if (sheet === "replay") return <ReplayPage live={live} onClose={close} />;
  const sitting: Sitting = { live, shown, table, offers, narrow, give, warn, open: setSheet, draft: setDraft };
  return (
    <SittingContext.Provider value={sitting}>
      <div class="game" data-caught-up={live.caughtUp || undefined}>
        <TopBar />
        <main class="field-of-play">
          {isUmpire(view) && <Eyes chosen={eyes} onChoose={setEyes} />}
          <div class="table-frame">
            <Table game={shown} handle={table} />
            <Notices warning={warning} />
          </div>
          <PromptBar />
        </main>
        <SidePanels draft={draft} />
        <Crier live={live} />
      </div>
      {sheet === "briefing" && <FirstBriefing onClose={close} />}
      {sheet === "rules" && <RulesSheet onClose={close} />}
      {sheet === "seat" && <SeatSheet onClose={close} />}
      {sheet === "result" && <ResultSheet onClose={close} />}
      {dialog}
    </SittingContext.Provider>
  );
}

const mostCried = 20;

/** Gives a screen reader each report as it arrives, whichever panel is open. */
function Crier({ live }: { live: LiveGame }) {
  const log = useRef<HTMLDivElement>(null);
  useEffect(
    () =>
      live.onChange(({ update }) => {
        if (!log.current || !update?.reports.length) return;
        const line = document.createElement("p");
        line.textContent = update.reports
          .flatMap((report) => [report.text, ...report.rolls.map(({ text }) => text)])
          .join(" ");
        log.current.append(line);
        if (log.current.children.length > mostCried) log.current.firstChild?.remove();
      }),
    [live],
  );
  return <div ref={log} class="unseen" role="log" aria-label="News" />;
}
