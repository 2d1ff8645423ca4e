// The few sentences that the table makes up itself: what a piece is, and what to do next.
import { isFree, isUmpire } from "../parts/standing";
import { onPlane, placeName } from "../table/board";
import { isGhost } from "../table/counters";
import type { Vec } from "../table/plane";
import { covers, regionOf } from "../table/region";
import { type Board, type Piece, Piece_Symbol, type View } from "../wire";
import { commands } from "./choices";
import type { Hand } from "./hand";
import { can, isAimed, needsTyping } from "./patterns";

export function titleOf(piece: Piece): string {
  if (piece.name) return `${piece.name} (${piece.label})`;
  return `${piece.symbol === Piece_Symbol.FALSE_MARKER ? "False marker" : "Marker"} ${piece.label}`;
}

export function factsOf(view: View, piece: Piece): string[] {
  return [
    piece.side === view.seat?.side ? "" : (view.sides[piece.side]?.name ?? ""),
    isGhost(piece) ? `last seen in turn ${piece.lastSeen}` : "",
    piece.group === piece.name ? "" : piece.group,
    ...piece.badges,
    ...piece.stats.map(({ name, value }) => `${name} ${value}`),
  ].filter(Boolean);
}

/** A place's name and what is there: "C4 · building · The barn, objective, 5 points". */
function groundAt(view: View, place: Vec): string {
  const board = view.board as Board;
  const point = onPlane(board, place);
  const here = [...board.terrain, ...view.features].filter((feature) => covers(regionOf(board, feature), point));
  const words = here.map(({ name, kind, note }) => [name, kind, note].filter(Boolean).join(", "));
  return [placeName(board, place), ...new Set(words)].join(" · ");
}

const toolHints = {
  box: "Drag a box round pieces, or press them one by one.",
  ruler: "Drag, or press two places, to measure.",
  team: "Press to ping, or drag an arrow, for your own side.",
  all: "Press to ping, or drag an arrow, for everyone.",
};

export function hintFor({ tool, trouble, commander, hover }: Hand): string {
  if (trouble) return trouble;
  if (tool !== "pointer") return toolHints[tool];
  const { armed, selected, game, choices } = commander;
  const { view } = game;
  const moving = commander.onGround?.action;
  if (moving && can(moving, "facing") && commander.waypoints.length > 0) return "Point the way to face.";
  if (armed) {
    const { action } = armed;
    const aim = can(action, "place", "places")
      ? "a place"
      : can(action, "friend")
        ? "one of your pieces"
        : can(action, "target")
          ? "a target"
          : "a feature";
    const steps = [needsTyping(action) ? "fill in the blanks" : "", isAimed(action) ? `point at ${aim}` : ""].filter(
      Boolean,
    );
    if (steps.length > 0) return `${action.label}: ${steps.join(", then ")}.`;
  }
  if (selected.length > 0) return "";
  if (hover?.place && !hover.piece) return groundAt(view, hover.place);
  if (game.readOnly) return "Press a piece to see what is known of it.";
  if (isUmpire(view)) return "Drag any piece to move it.";
  const own = view.pieces.filter((piece) => commands(view, piece));
  if (!view.status?.awaited.includes(view.seat?.side ?? -1)) return "Press an enemy to tag it and see its track.";
  if (view.status.phase !== "play") return "Drag your pieces into your zone.";
  if (isFree(view)) return "Pick a piece, or drag it.";
  const due = own.filter((piece) => piece.ready).length;
  if (due === 0) return choices.length > 0 ? "" : "Every piece has acted.";
  return `Pick a piece, or drag it. ${due} of ${own.length} may act.`;
}
