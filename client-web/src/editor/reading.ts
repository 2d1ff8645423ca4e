// Reads a scenario's text into a tree, and finds what the parser does not keep: its comments, and what is on each line.
import { parse, TomlError } from "smol-toml";
import { usualKey } from "./keys";
import { isList, isTable, itself, type Note, notes, type Path, type Table, theEnd, type Value, valueAt } from "./tree";

export interface Reading {
  /** Absent if the text is not TOML. */
  readonly tree?: Table;
  /** By line number, from 1. */
  readonly paths: readonly (Path | undefined)[];
  /** The line at which it stopped being TOML. */
  readonly brokenAt?: number;
}

/** A heading, a key with its value, or neither, with any comment after it. */
interface Statement {
  code: string;
  /** Where its "=" is in `code`. */
  equals?: number;
  beside: string;
  /** For each of its lines: which items of a list begin there, and any comment within the list. */
  rows: { items: number[]; comment?: string }[];
}

const deepest = 16;
const tokens = /"""(?:\\.|[^\\])*?"{3,5}|'''.*?'{3,5}|"(?:\\.|[^"\\])*"|'[^']*'|#[^\n]*|[[\]{},=\n]/gs;

/** The text must be TOML. */
function* statementsOf(text: string): Generator<Statement> {
  let [start, depth, item] = [0, 0, 0];
  let row: Statement["rows"][number] = { items: [] };
  let [rows, equals, commentAt]: [Statement["rows"], number?, number?] = [[row]];
  const newRow = () => {
    row = { items: [] };
    rows.push(row);
  };
  for (const { 0: token, index } of `${text}\n`.matchAll(tokens)) {
    if (token === "\n" && depth === 0) {
      const code = text.slice(start, commentAt ?? index).trimEnd();
      yield { code, equals, rows, beside: text.slice(start + code.length, index).trimEnd() };
      [start, item, rows, equals, commentAt] = [index + 1, 0, [], undefined, undefined];
      newRow();
    } else if (token === "[" || token === "{") {
      if (depth++ === 1) row.items.push(item);
    } else if (token === "]" || token === "}") --depth;
    else if (token === ",") item += Number(depth === 1);
    else if (token === "=") equals ??= index - start;
    else if (token.startsWith("#") && depth === 0) commentAt = index;
    else if (token.startsWith("#")) row.comment = token.trimEnd();
    else for (const _ of token.matchAll(/\n/g)) newRow();
  }
}

function partsOf(key: string): string[] {
  if (/^[\w.-]+$/.test(key)) return key.split(".");
  const parts: string[] = [];
  for (let value: unknown = parse(`${key} = 0`); isTable(value); value = Object.values(value)[0]) {
    parts.push(...Object.keys(value));
  }
  return parts;
}

/** The server takes "False Markers" for "false_markers", so the forms must too. */
function withUsualKeys(value: Value): Value {
  if (isList(value)) return value.map(withUsualKeys);
  if (!isTable(value)) return value;
  const taken = new Set(Object.keys(value));
  const entries = Object.entries(value).map(([key, inner]) => {
    const usual = taken.has(usualKey(key)) ? key : usualKey(key);
    taken.add(usual);
    return [usual, withUsualKeys(inner as Value)];
  });
  return Object.fromEntries(entries);
}

function noteOn(table: Value | undefined, key: string | symbol, note: Note): void {
  if (!isTable(table)) return;
  table[notes] ??= new Map();
  table[notes].set(key, note);
}

class Annotator {
  readonly paths: (Path | undefined)[] = [undefined];
  private above: string[] = [];
  private heading: Path = [];
  /** The item that each list of headed tables has reached. */
  private readonly reached = new Map<Value, number>();

  constructor(
    private readonly tree: Table,
    text: string,
  ) {
    for (const statement of statementsOf(text)) {
      if (statement.equals !== undefined) this.readValue(statement, statement.equals);
      else if (statement.code.trim()) this.readHeading(statement);
      else {
        if (statement.beside) this.above.push(statement.beside.trim());
        this.paths.push(undefined);
      }
    }
    noteOn(tree, theEnd, { above: this.above, beside: "" });
  }

  private under(path: Path, key: string): Path {
    return [...path, valueAt(this.tree, [...path, key]) === undefined ? usualKey(key) : key];
  }

  private readHeading({ code, beside }: Statement): void {
    const parts = partsOf(code.trim().replace(/^\[+|\]+$/g, ""));
    this.heading = [];
    for (const [index, part] of parts.entries()) {
      this.heading = this.under(this.heading, part);
      const list = valueAt(this.tree, this.heading);
      if (!isList(list)) continue;
      const item = (this.reached.get(list) ?? -1) + Number(index === parts.length - 1);
      this.reached.set(list, item);
      this.heading = [...this.heading, item];
    }
    noteOn(valueAt(this.tree, this.heading), itself, { above: this.above.splice(0), beside });
    this.paths.push(this.heading);
  }

  private readValue({ code, beside, rows }: Statement, equals: number): void {
    const path = partsOf(code.slice(0, equals).trim()).reduce((at, key) => this.under(at, key), this.heading);
    const value = valueAt(this.tree, path) as Value;
    const note = { above: this.above.splice(0), beside, was: { value, text: code.slice(equals + 1).trim() } };
    const ofTables = isList(value) && value.some(isTable);
    let waiting: string[] = [];
    for (const { items, comment } of rows) {
      const item = ofTables ? items[0] : undefined;
      this.paths.push(item !== undefined && items.length === 1 ? [...path, item] : path);
      if (item !== undefined) {
        noteOn(valueAt(value, [item]), itself, { above: waiting, beside: comment ? ` ${comment}` : "" });
        waiting = [];
      } else if (comment) waiting.push(comment);
    }
    // Comments that belong to no table go above the key, so that they outlast a change in its value.
    if (waiting.length > 0) Object.assign(note, { above: [...note.above, ...waiting], was: { value, text: "" } });
    noteOn(valueAt(this.tree, path.slice(0, -1)), path.at(-1) as string, note);
  }
}

export function read(text: string): Reading {
  try {
    const tree = withUsualKeys(parse(text, { maxDepth: deepest }) as Table) as Table;
    return { tree, paths: new Annotator(tree, text).paths };
  } catch (error) {
    return { paths: [], brokenAt: error instanceof TomlError ? error.line : 1 };
  }
}
