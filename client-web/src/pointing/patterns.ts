// Reads the verbs' patterns as things that can be ordered by pointing. view.proto describes the patterns.
import { clausesOf, isSlot } from "../orders/patterns";
import type { Verb } from "../wire";

/** The selection fills these. */
type Actor = "piece" | "pieces";
/** What is pointed at fills one of these. A `friend` is a second piece of one's own. */
type Aim = "target" | "feature" | "friend" | "place" | "places" | "offset";
/** A `blank` cannot be pointed at, and is typed. */
export type Role = Actor | Aim | "via" | "facing" | "blank" | "word";

export interface Part {
  readonly role: Role;
  /** A word's first spelling, or what to call a slot. */
  readonly text: string;
  /** A word that could be left out by itself, and so is no choice. */
  readonly idle?: boolean;
}

/** A pattern with each optional slot either taken or left out. */
export type Form = readonly Part[];

/** What one button does: a verb with one choice of its literal words, such as "artillery smoke". */
export interface Action {
  readonly verb: string;
  /** No other action has the same. */
  readonly label: string;
  readonly help: string;
  /** It may be given out of turn. */
  readonly anyTime: boolean;
  /** For each pattern, the fullest first. */
  readonly forms: readonly Form[];
}

const actors: Record<string, Actor> = { PIECE: "piece", PIECES: "pieces" };
const aims: Record<string, Aim> = {
  TARGET: "target",
  NAME: "feature",
  MARKER: "friend",
  PLACE: "place",
  PLACES: "places",
  OFFSET: "offset",
};

/** Before a slot, these words only join it to the order. Any other word is a choice. */
const joiners = new Set("at because by facing for from in into of on to toward towards under via with".split(" "));

export const has = (form: Form, ...wanted: Role[]): boolean => form.some((part) => wanted.includes(part.role));
export const takesPieces = (form: Form): boolean => has(form, "piece", "pieces");
export const takesPlace = (form: Form): boolean => has(form, "place", "places", "offset");
export const hasAim = (form: Form): boolean => takesPlace(form) || has(form, "target", "feature", "friend");
export const goesToward = (form: Form): boolean => form.some(({ text }) => /^towards?$/.test(text));

/** A pattern has one actor and one aim. What it asks for besides is typed. */
function slotAfter(earlier: Form, name: string, optional: boolean): Part {
  const joiner = earlier.at(-1)?.role === "word" ? earlier.at(-1)?.text : undefined;
  const [actor, aim] = [actors[name], aims[name]];
  if (aim && (joiner === "via" || joiner === "facing")) return { role: joiner, text: name };
  if (actor && !takesPieces(earlier)) return { role: actor, text: name };
  if (!hasAim(earlier) && (aim || (actor && !optional))) return { role: aim ?? "friend", text: name };
  return { role: "blank", text: ((actor || aim) && joiner ? `${joiner} ${name}` : name).toLowerCase() };
}

/** A word that is optional by itself is always said. */
export function formsOf(pattern: string): Form[] {
  const whole: Part[] = [];
  let forms: Form[] = [[]];
  for (const { parts, optional } of clausesOf(pattern)) {
    const start = whole.length;
    const idle = optional && !parts.some(isSlot);
    for (const part of parts)
      whole.push(isSlot(part) ? slotAfter(whole, part.word, optional) : { role: "word", text: part.word, idle });
    const clause = whole.slice(start);
    forms = forms.flatMap((form) => (optional && !idle ? [[...form, ...clause], form] : [[...form, ...clause]]));
  }
  return forms;
}

export const isAimed = (action: Action): boolean => action.forms.some(hasAim);
export const can = (action: Action, ...roles: Role[]): boolean => action.forms.some((form) => has(form, ...roles));

/** No pattern can tell turning to a place from going to it. */
export const pivots = (action: Action): boolean => action.verb === "turn" || action.verb === "face";

/** It takes its pieces to a place, as a move does, and unlike a shot "at PLACE with PIECES". */
export function carries(action: Action): boolean {
  const goes = (form: Form) =>
    takesPieces(form) && takesPlace(form.slice(form.findIndex((part) => takesPieces([part]))));
  return !pivots(action) && action.forms.some((form) => goes(form) && !goesToward(form) && !has(form, "blank"));
}

export function blanksOf(action: Action): string[] {
  return [...new Set(action.forms.flat().flatMap(({ role, text }) => (role === "blank" ? text : [])))];
}

export const needsTyping = (action: Action): boolean => action.forms.every((form) => has(form, "blank"));

/** Pressing its button is all that it needs. */
export const isImmediate = (action: Action): boolean => !isAimed(action) && !can(action, "blank");

function labelOf(form: Form): string {
  const isChoice = ({ role, text, idle }: Part, i: number) =>
    role === "word" && !idle && !(joiners.has(text) && form[i + 1]?.role !== "word");
  const words = form.filter(isChoice).map((part) => part.text);
  return words.join(" ").replace(/^./, (first) => first.toUpperCase());
}

function actionsOfVerb({ name, patterns, help, anyTime }: Verb): Action[] {
  const forms = patterns.flatMap(formsOf);
  const isPointable = forms.some((form) => takesPieces(form) || hasAim(form));
  const isSwitch = forms.length > 1 && forms.every((form) => form.length === 2 && !has(form, "blank"));
  if (!isPointable && !isSwitch && !anyTime) return [];
  const labels = [...new Set(forms.map(labelOf))];
  const actions = labels.map((label) => ({
    verb: name,
    label,
    help,
    anyTime,
    forms: forms.filter((form) => labelOf(form) === label),
  }));
  const isPlain = ({ label }: Action) => Number(!label.includes(" "));
  return actions.sort((a, b) => isPlain(b) - isPlain(a));
}

const known = new WeakMap<readonly Verb[], Action[]>();

/** Verbs with nothing to point at or choose between, such as chat, are left to the panels. */
export function actionsOf(verbs: readonly Verb[]): Action[] {
  const actions = known.get(verbs) ?? verbs.flatMap(actionsOfVerb);
  known.set(verbs, actions);
  return actions;
}
