// Reads the verbs' patterns as things that can be ordered by pointing. view.proto describes the patterns.
import type { Verb } from "../wire";

/** What is pointed at to fill a slot. A `blank` cannot be pointed at, and is typed. */
export type Role =
  "word" | "piece" | "pieces" | "target" | "feature" | "marker" | "place" | "places" | "offset" | "via" | "blank";

export interface Part {
  readonly role: Role;
  /** A word's first spelling, or a slot's name. */
  readonly text: string;
}

/** A pattern with each optional slot either taken or left out. */
export type Form = readonly Part[];

/** What one button does: a verb with one choice of its literal words, such as "artillery smoke". */
export interface Action {
  readonly key: string;
  readonly verb: string;
  readonly label: string;
  readonly help: string;
  /** The fullest first. Either all have an aim or none has. */
  readonly forms: readonly Form[];
}

const roles: Record<string, Role> = {
  PIECE: "piece",
  PIECES: "pieces",
  TARGET: "target",
  NAME: "feature",
  MARKER: "marker",
  PLACE: "place",
  PLACES: "places",
  OFFSET: "offset",
};

/** Words that only join a slot to the order. Any other word is a choice. */
const joiners = new Set("at by for from in into of on to toward under via with".split(" "));

function partsOf(text: string): Part[] {
  return text
    .split(" ")
    .filter(Boolean)
    .map((word, i, words) => {
      if (!/^[A-Z]/.test(word)) return { role: "word", text: word.split("|")[0] as string };
      return { role: words[i - 1] === "via" ? "via" : (roles[word] ?? "blank"), text: word };
    });
}

/** An optional word is always said, and an optional blank never. */
export function formsOf(pattern: string): Form[] {
  const [, head, optional, tail] = /^(.*?)\[(.*?)\](.*)$/.exec(pattern) ?? [];
  if (optional === undefined) return [partsOf(pattern)];
  const extra = partsOf(optional);
  const isWords = extra.every((part) => part.role === "word");
  const ways = isWords ? [extra] : extra.some((part) => part.role === "blank") ? [[]] : [extra, []];
  return ways.flatMap((way) => formsOf(tail ?? "").map((rest) => [...partsOf(head ?? ""), ...way, ...rest]));
}

export const has = (form: Form, ...wanted: Role[]): boolean => form.some((part) => wanted.includes(part.role));
export const takesPieces = (form: Form): boolean => has(form, "piece", "pieces");
export const takesPlace = (form: Form): boolean => has(form, "place", "places", "offset");
export const hasAim = (form: Form): boolean => takesPlace(form) || has(form, "target", "feature", "marker");
export const isAimed = (action: Action): boolean => action.forms.some(hasAim);

/** It takes its pieces to a place, as a move does, and unlike a shot "at PLACE with PIECES". */
export function carries(action: Action): boolean {
  return action.forms.some((form) => {
    const pieces = form.findIndex((part) => takesPieces([part]));
    return pieces >= 0 && takesPlace(form.slice(pieces)) && !has(form, "blank");
  });
}

export function blanksOf(action: Action): string[] {
  return (action.forms[0] ?? []).filter((part) => part.role === "blank").map((part) => part.text);
}

function actionsOfVerb({ name, patterns, help }: Verb): Action[] {
  const forms = patterns.flatMap(formsOf).filter((form) => takesPieces(form) || hasAim(form) || !has(form, "blank"));
  if (!forms.some((form) => takesPieces(form) || hasAim(form))) return [];
  const actions = new Map<string, Action>();
  for (const form of forms) {
    const words = form.filter(({ role, text }) => role === "word" && !joiners.has(text)).map((part) => part.text);
    const label = words.join(" ").replace(/^./, (first) => first.toUpperCase());
    const key = `${label}${hasAim(form) ? "…" : ""}`;
    actions.set(key, { key, verb: name, label, help, forms: [...(actions.get(key)?.forms ?? []), form] });
  }
  return [...actions.values()];
}

const known = new WeakMap<readonly Verb[], Action[]>();

/** Verbs with nothing to point at in any pattern, such as chat, are left to the panels. */
export function actionsOf(verbs: readonly Verb[]): Action[] {
  const actions = known.get(verbs) ?? verbs.flatMap(actionsOfVerb);
  known.set(verbs, actions);
  return actions;
}
