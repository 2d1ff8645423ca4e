// Writes out what has been pointed at as an order, just as it would be typed.

import { isUmpire } from "../parts/standing";
import { hasCells, onPlane, placeAt, placeName } from "../table/board";
import { middleOf, minus, plus, type Vec } from "../table/plane";
import type { Board, Piece, View } from "../wire";
import { type Choice, commands, type Spot } from "./choices";
import { can, carries, type Form, goesToward, has, hasAim, type Part, takesPieces } from "./patterns";

export interface Aim extends Spot {
  /** The bends in a path. For an order that takes a facing, the one place to go to; `place` is then to be faced. */
  readonly waypoints?: readonly Vec[];
  /** The piece that is being dragged. The rest of a group keep their places round it. */
  readonly leader?: Piece;
  /** What has been typed, by the slot's name. */
  readonly blanks?: Readonly<Record<string, string>>;
}

function labelOf(view: View, piece: Piece): string {
  const shared = isUmpire(view) && view.pieces.some(({ id, label }) => id !== piece.id && label === piece.label);
  return shared ? `${view.sides[piece.side]?.id} ${piece.label}` : piece.label;
}

/** How far a group goes, on the plane, if its leader or else its middle goes to the place. */
function shiftOf(board: Board, pieces: readonly Piece[], place: Vec, leader?: Piece): Vec {
  const middle = placeAt(board, middleOf(pieces.map((piece) => onPlane(board, piece.at ?? place))));
  return minus(onPlane(board, place), onPlane(board, leader?.at ?? middle));
}

/** A place for each piece: in the formation that they have, or in a row if they are coming on. */
export function formationAt(board: Board, pieces: readonly Piece[], place: Vec, leader?: Piece): Vec[] {
  if (pieces.some((piece) => !piece.at)) {
    if (!hasCells(board)) return pieces.map(() => place);
    const first = Math.max(0, Math.min(place.x, board.width - pieces.length));
    return pieces.map((_, i) => ({ x: first + i, y: place.y }));
  }
  const shift = shiftOf(board, pieces, place, leader);
  return pieces.map((piece) => placeAt(board, plus(onPlane(board, piece.at as Vec), shift)));
}

function filling(
  view: View,
  { action, pieces, targets }: Choice,
  aim: Aim,
  form: Form,
  { role, text }: Part,
): string | undefined {
  const board = view.board as Board;
  const { place, piece, features = [], waypoints = [], leader } = aim;
  const names = (places: readonly Vec[]) => places.map((one) => placeName(board, one)).join(" ");
  const listedFeature = features.find(({ name }) => targets.includes(name));
  switch (role) {
    case "word":
      return text;
    case "piece":
    case "pieces":
      return role === "piece" && pieces.length > 1 ? undefined : pieces.map((one) => labelOf(view, one)).join(",");
    case "target":
      return piece && !commands(view, piece) ? piece.label : listedFeature?.name;
    case "feature":
      return (listedFeature ?? features[0])?.name;
    case "friend":
      return piece && commands(view, piece) && !pieces.some(({ id }) => id === piece.id) ? piece.label : undefined;
    case "place": {
      const onEnemy = piece && !commands(view, piece) && !carries(action) ? piece.at : undefined;
      const goal = has(form, "facing") ? waypoints[0] : (onEnemy ?? place);
      const isDraggedGroup = goal && leader?.at && pieces.length > 1 && !hasCells(board) && carries(action);
      return (
        goal && names([isDraggedGroup ? placeAt(board, middleOf(formationAt(board, pieces, goal, leader))) : goal])
      );
    }
    case "facing":
      return place && names([place]);
    case "places":
      return place && names(takesPieces(form) ? formationAt(board, pieces, place, leader) : [...waypoints, place]);
    case "offset": {
      const inFormation = place && pieces.length > 1 && !hasCells(board) && pieces.every((one) => one.at);
      return inFormation ? names([shiftOf(board, pieces, place, leader)]) : undefined;
    }
    case "via":
      return names(waypoints);
    case "blank":
      return aim.blanks?.[text]?.trim();
  }
}

const mostWaypoints = 20;

/** How many places may be fixed before the last. */
export function waypointsFor({ action }: Choice): number {
  const drawsOutline = action.forms.some((form) => has(form, "places") && !takesPieces(form));
  return can(action, "via") || drawsOutline ? mostWaypoints : Number(can(action, "facing"));
}

/**
 * The order that the aim means; and after it, if the verb can go "toward" a place, the order to go as far as may be.
 * None if a slot cannot be filled.
 */
export function wordingsOf(view: View, choice: Choice, aim: Aim): string[] {
  const bends = (aim.waypoints?.length ?? 0) > 0 && can(choice.action, "via", "facing");
  const aimed = aim.place !== undefined || aim.piece !== undefined;
  const spelt = choice.action.forms
    .filter((form) => has(form, "via", "facing") === bends && hasAim(form) === aimed)
    .map((form) => ({ form, words: form.map((part) => filling(view, choice, aim, form, part)) }))
    .filter(({ words }) => words.every(Boolean));
  const best = spelt.find(({ form }) => has(form, "offset")) ?? spelt[0];
  const nearest = best && !has(best.form, "offset") ? spelt.find(({ form }) => goesToward(form)) : undefined;
  return [...new Set([best, nearest])].flatMap((one) => one?.words.join(" ") ?? []);
}
