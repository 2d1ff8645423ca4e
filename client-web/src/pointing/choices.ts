// What the selected pieces may be told to do, and which of those things pointing somewhere would mean.
import { isUmpire } from "../parts/standing";
import { cellNamed, hasCells, isOn, placeAt, placeName } from "../table/board";
import { isGhost } from "../table/counters";
import { same, type Vec } from "../table/plane";
import { regionOf } from "../table/region";
import { type Board, type Feature, Feature_Look, Feature_Shape, type Offer, type Piece, type View } from "../wire";
import {
  type Action,
  actionsOf,
  can,
  carries,
  goesToward,
  has,
  hasAim,
  isAimed,
  pivots,
  takesPieces,
} from "./patterns";

/** What is being pointed at. */
export interface Spot {
  /** Absent over the tray. */
  readonly place?: Vec;
  readonly piece?: Piece;
  /** Named things under the pointer, small ones such as doors first. */
  readonly features?: readonly Feature[];
  /** The pointer is on the first of those itself, and not merely within its area. */
  readonly onFeature?: boolean;
}

/** It is pointed at as a thing, where a larger feature is only ground unless an order asks for a feature. */
export function isSmall({ shape, look }: Feature): boolean {
  return (
    shape === Feature_Shape.LINE ||
    shape === Feature_Shape.SPOT ||
    look === Feature_Look.LIGHT ||
    look === Feature_Look.BURROW
  );
}

export interface Choice {
  readonly action: Action;
  /** Those of the selection that can do it. */
  readonly pieces: readonly Piece[];
  /** Labels, names and cells that it can be done to, for one piece or another. */
  readonly targets: readonly string[];
  /** Its aim, if the selection itself is that. */
  readonly spot?: Spot;
}

export function commands(view: View, piece: Piece): boolean {
  return !isGhost(piece) && (isUmpire(view) || piece.side === view.seat?.side);
}

type Terms = Pick<Offer, "pieces" | "targets">;

/** The umpire's changes to the table are not among his offers, since he may always make them. */
function termsFor(view: View, offers: readonly Offer[], action: Action): Terms | undefined {
  if (isUmpire(view)) {
    if (view.status?.phase === "over" || !action.forms.some((form) => takesPieces(form) || hasAim(form)))
      return undefined;
    return { pieces: action.forms.some(takesPieces) ? view.pieces.map((piece) => piece.label) : [], targets: [] };
  }
  const own = offers.filter((offer) => offer.verb === action.verb);
  if (own.length === 0) return undefined;
  return { pieces: own.flatMap((offer) => offer.pieces), targets: own.flatMap((offer) => offer.targets) };
}

/** The selection does it to something else, from where it stands or at a rush. */
export function isAttack({ action, pieces, spot }: Choice): boolean {
  const moves = carries(action) || pivots(action) || action.forms.some(goesToward);
  return pieces.length > 0 && !spot && isAimed(action) && !moves && !can(action, "friend");
}

export function isListed(view: View, targets: readonly string[], { piece, place, features, onFeature }: Spot): boolean {
  const board = view.board as Board;
  const cell = place && hasCells(board) ? placeName(board, place) : undefined;
  const words = [piece?.label, cell, onFeature ? features?.[0]?.name : undefined];
  return targets.some((target) => words.includes(target));
}

/** In the order of the verbs, but for those that need no piece, which come last. */
export function choicesFor(view: View, offers: readonly Offer[], selected: readonly Piece[]): Choice[] {
  const own = selected.filter((piece) => commands(view, piece));
  const isBare = (action: Action) => !isAimed(action) && !action.forms.some(takesPieces);
  const choices = actionsOf(view.verbs).flatMap((action): Choice[] => {
    const terms = termsFor(view, offers, action);
    if (!terms) return [];
    const { targets } = terms;
    const unmanned = action.forms.some((form) => !takesPieces(form));
    const [first] = selected;
    // Dice are wanted whoever is selected.
    const isAtHand = action.anyTime && can(action, "blank");
    if (!first || (isBare(action) && (isAtHand || terms.pieces.includes(first.label))))
      return unmanned ? [{ action, pieces: [], targets }] : [];

    const itself = { place: first.at, piece: first };
    const aimsAtItself = unmanned && isAimed(action) && isListed(view, targets, itself);
    if (own.length === 0) return aimsAtItself ? [{ action, pieces: [], targets, spot: itself }] : [];

    const pieces = own.filter((piece) => terms.pieces.includes(piece.label));
    if (pieces.length === 0) return [];
    const fits = action.forms.some((form) => {
      return has(form, "pieces") || (has(form, "piece") ? pieces.length === 1 : hasAim(form));
    });
    if (!fits) return [];
    const together = pieces.every((piece) => same(piece.at, first.at));
    const onItself = aimsAtItself && together && !action.forms.some(takesPieces);
    return [{ action, pieces, targets, spot: onItself ? itself : undefined }];
  });
  return choices.sort((a, b) => Number(b.pieces.length > 0) - Number(a.pieces.length > 0));
}

/** The choice that pointing at bare ground means: the player's habit if it is on offer, or else the first move. */
export function carrierIn(choices: readonly Choice[], habit?: string): Choice | undefined {
  const carriers = choices.filter(({ action, pieces }) => pieces.length > 0 && carries(action));
  return carriers.find(({ action }) => action.label === habit) ?? carriers[0];
}

function suitsFriend({ action, pieces, targets }: Choice, friend: Piece): boolean {
  const listed = targets.length === 0 || targets.includes(friend.label);
  return can(action, "friend") && listed && !pieces.some(({ id }) => id === friend.id);
}

/** What pointing at a spot would mean when no order has been chosen, the likeliest first. */
export function meaningsOf(view: View, choices: readonly Choice[], spot: Spot, habit?: string): Choice[] {
  const board = view.board as Board;

  const { piece, place } = spot;
  const own = piece && commands(view, piece);
  const withFriend = own ? choices.filter((choice) => suitsFriend(choice, piece)) : [];
  if (withFriend.length > 0) return withFriend;
  const carrier = carrierIn(choices, habit);
  const cell = place && hasCells(board) ? placeName(board, place) : "";
  if (carrier?.targets.includes(cell)) return [carrier];
  const enemy = piece && !own && !isGhost(piece);
  const attacks = own ? [] : choices.filter(isAttack);
  // A verb's other ways, such as with another weapon, are asked for by their buttons.
  const aimed = attacks.filter((choice) => attacks.find(({ action }) => action.verb === choice.action.verb) === choice);
  const listed = aimed.filter(({ targets }) => isListed(view, targets, spot));
  if (listed.length > 0 && (enemy || spot.onFeature)) return listed;
  // These will be refused, and the refusal says why.
  if (enemy)
    return aimed.filter(({ action }) => can(action, "target") || (can(action, "place") && hasCells(board))).slice(0, 1);
  return carrier && place ? [carrier] : [];
}

/** An attack that the selection is not offered, to be tried on an enemy so that the refusal can say why. */
export function vainAttack(
  view: View,
  offers: readonly Offer[],
  selected: readonly Piece[],
  { piece }: Spot,
): Choice[] {
  const pieces = selected.filter((one) => commands(view, one) && one.ready && one.at).slice(0, 1);
  if (!piece || commands(view, piece) || isGhost(piece) || view.status?.phase !== "play") return [];
  const attacks = actionsOf(view.verbs)
    .map((action) => ({ action, pieces, targets: [] }))
    .filter((choice) => isAttack(choice) && can(choice.action, "target") && choice.action.forms.some(takesPieces));
  const othersMay = ({ action }: Choice) =>
    offers.some(({ verb, targets }) => verb === action.verb && targets.includes(piece.label));
  return [...attacks.filter(othersMay), ...attacks].slice(0, 1);
}

/** Everything that the choices list as a target, once each. */
export function targetsOf(view: View, choices: readonly Choice[]): Spot[] {
  const board = view.board as Board;
  const features = [...board.terrain, ...view.features];
  const friends = view.pieces.filter(
    (piece) => commands(view, piece) && choices.some((one) => suitsFriend(one, piece)),
  );
  const listed = [...new Set(choices.flatMap((choice) => choice.targets))].flatMap((word): Spot[] => {
    const enemies = view.pieces.filter((piece) => !commands(view, piece) && !isGhost(piece));
    const piece = enemies.find(({ label }) => label === word);
    if (piece) return [{ piece, place: piece.at }];
    const cell = cellNamed(board, word);
    if (cell) return [{ place: cell, piece: enemies.find(({ at }) => same(at, cell)) }];
    const feature = features.find(({ name }) => name === word);
    const place = feature && placeAt(board, regionOf(board, feature).middle);
    return feature && place && isOn(board, place) ? [{ place, features: [feature], onFeature: isSmall(feature) }] : [];
  });
  return [...listed, ...friends.map((piece) => ({ piece, place: piece.at }))];
}

/** A button of the order bar: one choice, or several of one verb that open out from it. */
export interface Button {
  readonly label: string;
  readonly choices: readonly Choice[];
}

const mostLooseButtons = 6;

/** With a verb `opened`, that verb's choices alone. */
export function buttonsFor(choices: readonly Choice[], opened?: string): Button[] {
  const single = (choice: Choice) => ({ label: choice.action.label, choices: [choice] });
  const of = (verb: string | undefined) => choices.filter(({ action }) => action.verb === verb);
  if (of(opened).length > 0) return of(opened).map(single);
  return choices.flatMap((choice) => {
    const family = of(choice.action.verb);
    const folds =
      choices.length > mostLooseButtons && family.length > 2 && !family.some(({ action }) => carries(action));
    if (!folds) return single(choice);
    return choice === family[0] ? { label: choice.action.label.split(" ")[0] as string, choices: family } : [];
  });
}
