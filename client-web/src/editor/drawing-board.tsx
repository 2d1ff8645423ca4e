// The table that is drawn on, with its tools, its keys, and a line that says what the tool in hand does.
import { useLayoutEffect, useRef } from "preact/hooks";
import { capitalised } from "../parts/words";
import { watchPointers } from "../pointing/gestures";
import type { Vec } from "../table/plane";
import { Easel } from "./easel";
import { removeSelected, shifted } from "./grip";
import { drawMarkings } from "./markings";
import { Pencil, type Tool } from "./pencil";
import { finestStep, sideName } from "./plan";
import { useStudio } from "./studio";
import { tablesAt, textAt } from "./tree";

/** The canvas carries its easel, so that a test can find where things are drawn. */
export type EditorCanvas = HTMLCanvasElement & { easel: Easel };

const lineHelp = "Drag, or press at each corner. Ends that come near each other join.";
const openingHelp = "Press on a wall, or drag along one. The wall parts to take it.";
const areaHelp = "Drag round it, or press at each corner.";

/** An outline on a grid of 20, and what to do. */
const tools: Record<Tool, [icon: string, help: string]> = {
  select: [
    "M5 3v13l4-4 3 6 2-1-3-5h5z",
    "Press a thing to change it, and drag it or its corners. Drag the ground to pan.",
  ],
  room: ["M3 4h14v12H3z", "Drag from corner to corner, or press at each."],
  wall: ["M3 17V8h7V3h7", lineHelp],
  door: ["M2 16h4M15 16h3M6 16V7a9 9 0 0 1 9 9", openingHelp],
  window: ["M1 10h4M15 10h4M5 7h10v6H5zM5 10h10", openingHelp],
  hedge: ["M2 14q-1-6 4-5 1-5 5-2 4-2 4 2 4 0 3 5z", lineHelp],
  wood: ["M10 2 5 9h2l-3 5h12l-3-5h2zM10 14v4", areaHelp],
  rough: ["M2 16l3-6 4 2 1 4zM11 11l2-6 4 1 1 5zM13 16h3", areaHelp],
  water: ["M2 7q2-3 4 0t4 0 4 0 4 0M2 13q2-3 4 0t4 0 4 0 4 0", areaHelp],
  light: ["M10 2q6 6 5 11a5 5 0 0 1-10 0q0-3 2-5l1 3q3-3 2-9z", "Press where it stands."],
  objective: ["M5 18V2l11 4-11 5", "Press on the ground to be held."],
  zone: ["M3 7V3h4M13 3h4v4M17 13v4h-4M7 17H3v-4", "Drag a box, or press at each corner. It replaces the side's zone."],
  figure: ["M7 6a3 3 0 1 0 6 0 3 3 0 1 0-6 0M4 18q0-6 6-6t6 6z", "Press to add a figure."],
  "false marker": [
    "M8 3h4M17 8v4M12 17H8M3 12V8M5 5v.1M15 5v.1M15 15v.1M5 15v.1",
    "Press to add one. A side with any of these gets none from the night.",
  ],
  eye: [
    "M2 10q8-11 16 0-8 11-16 0zM8 10a2 2 0 1 0 4 0 2 2 0 1 0-4 0",
    "Press or drag to see what is in line of sight from there.",
  ],
};

const arrows: Record<string, Vec> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** Returns whether the key means anything. */
function pressKey(pencil: Pencil, { key, shiftKey }: KeyboardEvent): boolean {
  const { stage: easel } = pencil;
  const { desk, plan } = easel;
  const way = arrows[key];
  const step = shiftKey ? finestStep(plan) : 1;
  if (way && desk.selected)
    desk.write(shifted(plan, desk.selected, { x: way.x * step, y: way.y * step }, false), "nudging");
  else if (way) easel.pan({ x: -way.x * 60, y: -way.y * 60 });
  else if (key === "Delete" || key === "Backspace") pencil.trace.length > 0 ? pencil.unpick() : removeSelected(desk);
  else if (key === "Escape") pencil.trace.length > 0 ? pencil.discard() : pencil.back();
  else if (key === "Enter") pencil.finish();
  else if (key === "+" || key === "=" || key === "-") easel.zoom(key === "-" ? 1 / 1.5 : 1.5);
  else if (key === "0") easel.fit();
  else return false;
  return true;
}

const Icon = ({ path }: { path: string }) => (
  <svg viewBox="0 0 20 20" aria-hidden="true">
    <path d={path} />
  </svg>
);

export function DrawingBoard({ onPencil }: { onPencil(pencil: Pencil | undefined): void }) {
  const { desk, checker, pencil } = useStudio();
  const canvas = useRef<EditorCanvas>(null);
  useLayoutEffect(() => {
    const element = canvas.current as EditorCanvas;
    const easel = new Easel(element, desk, checker);
    const made = new Pencil(easel);
    element.easel = easel;
    easel.overlay = (pen) => drawMarkings(pen, made);
    const unwatch = watchPointers(made);
    onPencil(made);
    return () => {
      unwatch();
      easel.close();
      onPencil(undefined);
    };
  }, []);
  const onKeyDown = (event: KeyboardEvent) => {
    if (pencil && !event.ctrlKey && !event.metaKey && !event.altKey && pressKey(pencil, event)) event.preventDefault();
  };
  const take = (tool: Tool) => {
    pencil?.take(pencil.tool === tool ? "select" : tool);
    canvas.current?.focus();
  };
  return (
    <main class="drawing-board">
      <div class="toolbox" role="toolbar" aria-label="Tools">
        {(Object.keys(tools) as Tool[]).map((tool) => (
          <button key={tool} type="button" aria-pressed={pencil?.tool === tool} onClick={() => take(tool)}>
            <Icon path={tools[tool][0]} />
            {tool === "eye" ? "Sight" : capitalised(tool)}
          </button>
        ))}
      </div>
      <div class="table-cloth">
        <canvas ref={canvas} tabIndex={0} aria-label="The table" data-tool={pencil?.tool} onKeyDown={onKeyDown} />
        {pencil && <Lenses easel={pencil.stage} />}
      </div>
      <div class="tool-help">{pencil && <ToolHelp pencil={pencil} />}</div>
    </main>
  );
}

function Lenses({ easel }: { easel: Easel }) {
  const { desk, checker } = easel;
  const lens = (name: string, path: string, act: () => void) => (
    <button type="button" aria-label={name} title={name} onClick={act}>
      <Icon path={path} />
    </button>
  );
  const toggleDaylight = () => {
    desk.daylight = !desk.daylight;
    desk.changes.tell();
  };
  return (
    <div class="lenses">
      {checker.eye && (
        <button type="button" onClick={() => checker.lookFrom(undefined)}>
          Hide sight
        </button>
      )}
      {desk.work.picture && (
        <button type="button" aria-pressed={desk.daylight} onClick={toggleDaylight}>
          Daylight
        </button>
      )}
      {lens("Zoom in", "M4 10h12M10 4v12", () => easel.zoom(1.5))}
      {lens("Zoom out", "M4 10h12", () => easel.zoom(1 / 1.5))}
      {lens("The whole table", "M3 5h14v10H3z", () => easel.fit())}
    </div>
  );
}

function ToolHelp({ pencil }: { pencil: Pencil }) {
  const { tool, trace, nextFigure } = pencil;
  const { tree } = pencil.stage.plan;
  if (trace.length > 0) {
    return (
      <>
        <p>Press the last corner again to end, or the first to close.</p>
        <button type="button" onClick={() => pencil.unpick()}>
          Step back
        </button>
        <button type="button" class="primary" disabled={!pencil.canFinish} onClick={() => pencil.finish()}>
          Finish
        </button>
      </>
    );
  }
  const sides = tool === "zone" || tool === "figure" || tool === "false marker" ? tablesAt(tree, ["sides"]) : [];
  const placing = tool === "figure" && nextFigure && textAt(tree, [...nextFigure, "name"]);
  return (
    <>
      <p>{placing ? `Press where ${placing} stands.` : tools[tool][1]}</p>
      {sides.map(([, side]) => (
        <button
          key={side}
          type="button"
          class="side-name"
          data-side={side}
          aria-pressed={side === pencil.side}
          onClick={() => pencil.take(tool, Number(side))}
        >
          {sideName(tree, Number(side))}
        </button>
      ))}
    </>
  );
}
