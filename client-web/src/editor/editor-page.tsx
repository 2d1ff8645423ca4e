// The scenario editor's page: the table, the panels beside it, and the list of mistakes.
import "./editor.css";
import { useEffect, useMemo, useState } from "preact/hooks";
import { savedHostKey, type Terms } from "../home/hosting";
import { Dialog } from "../parts/dialog";
import { useErrand, useNews } from "../parts/hooks";
import { Card, Porch, Refused } from "../parts/porch";
import { saveFile } from "../parts/save-file";
import { useTabTitle } from "../parts/tab-title";
import { Tabs } from "../parts/tabs";
import { countOf, folded, rulesTitle } from "../parts/words";
import { Checker, type Mistake } from "./checker";
import { Desk, keptWork, type Work } from "./desk";
import { DrawingBoard } from "./drawing-board";
import { ForcesPanel } from "./forces-panel";
import { GamePanel, NamedHouseRules } from "./game-panel";
import { drawnRules, forms } from "./keys";
import { MapPanel } from "./map-panel";
import type { Pencil } from "./pencil";
import { hasComputer, thingAt } from "./plan";
import { PlayNow } from "./play-now";
import { type Sought, Source } from "./source";
import { Start } from "./start";
import { StudioContext, useStudio } from "./studio";
import { textAt } from "./tree";
import { scenarioBytes } from "./uploads";
import { withPicture } from "./writing";

export function EditorPage() {
  const hostKey = savedHostKey();
  const [desk, setDesk] = useState(() => {
    const work = keptWork();
    return work && new Desk(work);
  });
  if (hostKey && desk) return <Editor hostKey={hostKey} desk={desk} />;
  return (
    <Porch wide={hostKey !== ""}>
      {hostKey ? (
        <section class="stack">
          <h2>Make a scenario from</h2>
          <Start hostKey={hostKey} onStart={(work, daylight) => setDesk(new Desk(work, daylight))} />
        </section>
      ) : (
        <Card title="The editor is for the host">Open the host link in this browser, and then come back.</Card>
      )}
    </Porch>
  );
}

const titleOn = ({ reading }: Desk) => (reading.tree && textAt(reading.tree, ["title"]).trim()) || "A scenario";
const fileNameOf = (title: string) =>
  `${
    folded(title)
      .replaceAll(/['’]/g, "")
      .match(/[\p{L}\d]+/gu)
      ?.join("-") ?? "scenario"
  }.toml`;
const never = () => () => {};

function Editor({ hostKey, desk }: { hostKey: string; desk: Desk }) {
  const checker = useMemo(() => new Checker(desk, hostKey), []);
  const [pencil, setPencil] = useState<Pencil>();
  const [tab, setTab] = useState("Map");
  const [sought, setSought] = useState<Sought>();
  useNews(desk.changes.add);
  useNews(checker.changes.add);
  useNews(pencil?.changes.add ?? never);
  useTabTitle(`${titleOn(desk)} · Editor`);
  useUndoKeys(desk, pencil);
  const { plan, reading, selected, selection } = desk;
  // What is picked on the table has its keys in view, unless they are already.
  useEffect(() => {
    if (selected && (tab === "Game" || (tab === "Forces" && selected.side === undefined))) setTab("Map");
  }, [selection]);
  // Half-typed text is seldom TOML, and the table must not come and go with it.
  const drawn = plan !== undefined || (pencil !== undefined && !reading.tree && tab === "Text");

  const reveal = ({ path, line }: Mistake) => {
    const thing = plan && thingAt(plan, path);
    const inForm =
      path && [...forms.scenario, ...forms.conditions].some(({ key }) => key === path.at(-1)) && path.length <= 2;
    const to =
      thing || path?.[0] === "table"
        ? "Map"
        : path?.[0] === "sides"
          ? "Forces"
          : inForm || path?.[0] === "house_rules"
            ? "Game"
            : "Text";
    pencil?.take("select");
    if (thing) pencil?.stage.bringIntoView(thing);
    desk.select(path);
    if (tab === "Text" || to === "Text" || !plan) setSought({ line });
    if (tab !== "Text") setTab(to);
  };
  const source = <Source sought={sought} />;
  const mend = <p class="aside">The text has a mistake on line {reading.brokenAt}. Mend or undo it first.</p>;
  const tabs = [
    { name: "Map", panel: plan ? <MapPanel plan={plan} /> : mend },
    { name: "Game", panel: plan ? <GamePanel /> : mend },
    { name: "Forces", panel: plan ? <ForcesPanel plan={plan} /> : mend },
    { name: "Text", panel: source },
  ];
  const choose = (name: string) => {
    setSought(undefined);
    setTab(name);
  };
  return (
    <StudioContext.Provider value={{ hostKey, desk, checker, pencil }}>
      <div class="editor" data-panel={drawn ? tab : "alone"} data-checked={checker.current || undefined}>
        <TopBar />
        {drawn && <DrawingBoard onPencil={setPencil} />}
        <aside>
          {drawn ? <Tabs label="The scenario" tabs={tabs} chosen={tab} onChoose={choose} /> : <TextOnly />}
          {!drawn && <NamedHouseRules />}
          {!drawn && source}
          <Verdict onReveal={reveal} />
        </aside>
      </div>
    </StudioContext.Provider>
  );
}

function useUndoKeys(desk: Desk, pencil: Pencil | undefined): void {
  useEffect(() => {
    const listen = (event: KeyboardEvent) => {
      const key = event.key.toLowerCase();
      if (
        !(event.ctrlKey || event.metaKey) ||
        event.altKey ||
        !"zy".includes(key) ||
        document.querySelector("dialog[open]")
      )
        return;
      event.preventDefault();
      if (key === "y" || event.shiftKey) desk.redo();
      else if (pencil?.trace.length) pencil.unpick();
      else desk.undo();
    };
    addEventListener("keydown", listen);
    return () => removeEventListener("keydown", listen);
  }, [pencil]);
}

function TopBar() {
  const { hostKey, desk, checker, pencil } = useStudio();
  const [sheet, setSheet] = useState<"new" | Terms>();
  const errand = useErrand();
  const title = titleOn(desk);
  const file = () => {
    pencil?.finish();
    return withPicture(desk.work.text, desk.work.picture);
  };
  const play = async () =>
    setSheet({
      scenario: { case: "file", value: scenarioBytes(file()) },
      fileName: fileNameOf(title),
      houseRules: new TextEncoder().encode(desk.houseRules),
      houseRulesName: desk.houseRulesName,
    });
  const start = (work: Work, daylight = false) => {
    pencil?.take("select", 0);
    checker.lookFrom(undefined);
    desk.daylight = daylight;
    desk.select(undefined);
    desk.change(work);
    setSheet(undefined);
  };
  return (
    <header class="top-bar">
      <a class="home" href="/" aria-label="Home">
        <img src="/assets/icon.svg" alt="" />
      </a>
      <div class="billing">
        <h1>{title}</h1>
        <p>{desk.kept ? "A draft, kept in this browser" : "A draft"}</p>
      </div>
      <button type="button" class="quiet" disabled={desk.earlier.length === 0} onClick={desk.undo}>
        Undo
      </button>
      <button type="button" class="quiet" disabled={desk.later.length === 0} onClick={desk.redo}>
        Redo
      </button>
      <button type="button" class="quiet" onClick={() => setSheet("new")}>
        New
      </button>
      <button type="button" onClick={() => saveFile(fileNameOf(title), file(), "application/toml")}>
        Save
      </button>
      <button type="button" class="primary" disabled={checker.sides.length === 0} onClick={() => errand.run(play)}>
        Play
      </button>
      <Refused
        reason={errand.refusal || (desk.kept ? "" : "This browser will not keep the draft. Save it before you leave.")}
      />
      {sheet === "new" && (
        <Dialog title="Make a scenario from" onClose={() => setSheet(undefined)}>
          <p class="aside">It takes the place of the present draft. Save that first if you want to keep it.</p>
          <Start hostKey={hostKey} onStart={start} />
        </Dialog>
      )}
      {typeof sheet === "object" && (
        <PlayNow
          hostKey={hostKey}
          title={title}
          terms={sheet}
          sides={hasComputer(desk.conditions) ? checker.sides : []}
          onClose={() => setSheet(undefined)}
        />
      )}
    </header>
  );
}

function TextOnly() {
  const { tree, brokenAt } = useStudio().desk.reading;
  const rules = tree ? textAt(tree, ["rules"]) : "";
  const others = rules ? `This is a scenario for ${rulesTitle(rules)}` : "This file names no rules";
  return (
    <p class="text-only">
      {tree
        ? `${others}, so it can be edited only as text. The drawing tools and forms are for ${rulesTitle(drawnRules)}.`
        : `This file stops being TOML on line ${brokenAt}, so until that is mended it can be edited only as text.`}
    </p>
  );
}

function Verdict({ onReveal }: { onReveal(mistake: Mistake): void }) {
  const { mistakes, trouble, sides } = useStudio().checker;
  const sound = sides.length > 0 ? "✓ No mistakes. It is ready to play." : "Checking…";
  return (
    <section
      class="verdict-list"
      aria-label="Mistakes"
      data-faulty={mistakes.length > 0 || trouble !== "" || undefined}
    >
      <p role="status">
        {trouble ? `Not checked. ${trouble}` : mistakes.length > 0 ? countOf(mistakes.length, "mistake") : sound}
      </p>
      <ul>
        {mistakes.map((mistake) => (
          <li key={mistake.line + mistake.cause}>
            <button type="button" class="quiet" onClick={() => onReveal(mistake)}>
              {mistake.line > 0 && <span class="dim">Line {mistake.line} </span>}
              {mistake.cause}
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
