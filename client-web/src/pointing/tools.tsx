// The buttons at the table's edge, and the page of help that one of them opens.
import type { Hand, Tool } from "./hand";
import { keyHelp } from "./keys";

/** Outlines on a grid of 20. */
const icons = {
  box: "M3 7V3h4M13 3h4v4M17 13v4h-4M7 17H3v-4M8 10h4M10 8v4",
  ruler: "M2 14 14 2l4 4L6 18zM6 10l2 2M9 7l2 2M12 4l2 2",
  team: "M4 16 15 5M8 5h7v7",
  all: "M10 9v2M6.5 6.5a5 5 0 0 0 0 7M13.5 6.5a5 5 0 0 1 0 7M4 4a8.5 8.5 0 0 0 0 12M16 4a8.5 8.5 0 0 1 0 12",
  sight: "M2 10q8-11 16 0-8 11-16 0zM8 10a2 2 0 1 0 4 0 2 2 0 1 0-4 0",
  trails: "M3 17l2-2M7 13l2-1M11 12l2-2M13 5a2.5 2.5 0 1 0 5 0 2.5 2.5 0 1 0-5 0",
  in: "M4 10h12M10 4v12",
  out: "M4 10h12",
  fit: "M3 5h14v10H3z",
  help: "M7 7a3 3 0 1 1 4.5 2.6Q10 10.5 10 12.5M10 16v.1",
};

interface ToolProps {
  icon: keyof typeof icons;
  name: string;
  shortcut: string;
  pressed?: boolean;
  act: () => void;
}

export function Tools({ hand }: { hand: Hand }) {
  const { stage, commander } = hand;
  const { readOnly, view } = commander.game;
  const button = ({ icon, name, shortcut, pressed, act }: ToolProps) => (
    <button
      type="button"
      class={`tool-${icon}`}
      aria-label={name}
      title={`${name} (${shortcut})`}
      aria-pressed={pressed}
      onClick={() => {
        act();
        hand.changed();
        stage.canvas.focus();
      }}
    >
      <svg viewBox="0 0 20 20" aria-hidden="true">
        <path d={icons[icon]} />
      </svg>
    </button>
  );
  const tool = (icon: Exclude<Tool, "pointer">, name: string, shortcut: string) =>
    button({ icon, name, shortcut, pressed: hand.tool === icon, act: () => hand.take(icon) });
  const toggle = (icon: ToolProps["icon"], name: string, shortcut: string, flag: "showsTrails" | "showsHelp") =>
    button({ icon, name, shortcut, pressed: hand[flag], act: () => Object.assign(hand, { [flag]: !hand[flag] }) });
  const playing = !readOnly && view.seat?.side !== undefined;
  return (
    <div class="tools" role="toolbar" aria-label="Table">
      {!readOnly && tool("box", "Select several", "Shift and drag")}
      {tool("ruler", "Ruler", "R")}
      {playing && tool("team", "Point for my side", "G")}
      {!readOnly && tool("all", "Point for everyone", "Shift G")}
      {playing &&
        button({
          icon: "sight",
          name: "Show sight",
          shortcut: "V",
          pressed: stage.showsSight,
          act: () => stage.toggleSight(),
        })}
      {toggle("trails", "Show past tracks", "H", "showsTrails")}
      {button({ icon: "in", name: "Zoom in", shortcut: "+", act: () => stage.zoom(1.4) })}
      {button({ icon: "out", name: "Zoom out", shortcut: "−", act: () => stage.zoom(1 / 1.4) })}
      {button({ icon: "fit", name: "Whole table", shortcut: "0", act: () => stage.fit() })}
      {toggle("help", "How to use the table", "?", "showsHelp")}
    </div>
  );
}

export function Help() {
  return (
    <section class="table-help" aria-label="How to use the table">
      <p>
        Drag a piece to move it, or pick it and then a place or an enemy. You see the odds first. Shift and a click make
        a waypoint, or fix a place before choosing a facing; Shift and a drag select several. Drag the ground to pan;
        pinch or scroll to zoom.
      </p>
      <p>
        A solid counter is real, and has a white rim once it is in the open. A dashed one is false, a dark one unknown,
        and a dotted one was last seen there. Those that glow have yet to act.
      </p>
      <dl>
        {keyHelp.map(([keys, does]) => (
          <div key={keys}>
            <dt>
              <kbd>{keys}</kbd>
            </dt>
            <dd>{does}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
