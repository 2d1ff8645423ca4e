// A scenario as a tree of TOML values, which is changed only by copying. The file's comments travel with it.
import { keyOrder } from "./keys";

export type Value = string | number | boolean | Date | readonly Value[] | Table;
export type Path = readonly (string | number)[];

/** How a key was written. */
export interface Note {
  above: string[];
  /** With the space before it. */
  beside: string;
  /** Only for `key = value`, as against a heading. */
  was?: { value: Value; text: string };
}

export const notes = Symbol("notes");
/** In place of a key: the note on a table's own heading or braces, and the comments that end the file. */
export const [itself, theEnd] = [Symbol("itself"), Symbol("the end")];

export interface Table {
  readonly [key: string]: Value | undefined;
  [notes]?: Map<string | symbol, Note>;
}

export const isList = (value: unknown): value is readonly Value[] => Array.isArray(value);
export const isTable = (value: unknown): value is Table =>
  typeof value === "object" && value !== null && !isList(value) && !(value instanceof Date);

export function valueAt(root: Value | undefined, path: Path): Value | undefined {
  let value = root;
  for (const step of path) {
    if (typeof step === "number") value = isList(value) ? value[step] : undefined;
    else value = isTable(value) && Object.hasOwn(value, step) ? value[step] : undefined;
  }
  return value;
}

/** Empty for anything but a list. */
export function listAt(root: Table, path: Path): readonly Value[] {
  const value = valueAt(root, path);
  return isList(value) ? value : [];
}

/** The paths of the tables in a list. */
export const tablesAt = (root: Table, path: Path): Path[] =>
  listAt(root, path).flatMap((item, index) => (isTable(item) ? [[...path, index]] : []));

/** Empty for anything but text. */
export function textAt(root: Table, path: Path): string {
  const value = valueAt(root, path);
  return typeof value === "string" ? value : "";
}

export const startsWith = (path: Path, start: Path) => start.every((step, index) => path[index] === step);
export const samePath = (a: Path | undefined, b: Path) => a?.length === b.length && startsWith(a, b);

/** A new key goes where a person would put it. */
function withKey(table: Table, key: string, value: Value | undefined): Table {
  const entries = Object.entries(table);
  const present = entries.findIndex(([other]) => other === key);
  const later = entries.findIndex(([other]) => keyOrder.indexOf(other) > keyOrder.indexOf(key));
  if (present >= 0) entries.splice(present, 1);
  if (value !== undefined) entries.splice([present, later, entries.length].find((at) => at >= 0) ?? 0, 0, [key, value]);
  return { ...Object.fromEntries(entries), [notes]: table[notes] };
}

function replaced(root: Value | undefined, [step, ...rest]: Path, value: Value | undefined): Value | undefined {
  if (step === undefined) return value;
  const inner = replaced(valueAt(root, [step]), rest, value);
  if (typeof step === "string") return withKey(isTable(root) ? root : {}, step, inner);
  const items = isList(root) ? [...root] : [];
  items.splice(step, 1, ...(inner === undefined ? [] : [inner]));
  return items.length > 0 ? items : undefined;
}

/** With no value, it removes the key or item, and a list that this leaves empty. */
export const withValue = (root: Table, path: Path, value: Value | undefined) => replaced(root, path, value) as Table;

/** The path that one more item of a list would have. */
export const nextIn = (root: Table, list: Path): Path => [...list, listAt(root, list).length];
