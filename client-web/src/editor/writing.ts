// Writes a scenario's tree as a person would: a heading for each thing, a line for each figure, and no line too long.
import { isList, isTable, itself, type Note, notes, type Table, theEnd, type Value } from "./tree";

const lineLength = 120;

const escaped = (text: string) => JSON.stringify(text).slice(1, -1).replaceAll("\x7f", "\\u007f");
const keyText = (key: string) => (/^[\w-]+$/.test(key) ? key : `"${escaped(key)}"`);
const entriesOf = (table: Table) =>
  Object.entries(table).filter((entry): entry is [string, Value] => entry[1] !== undefined);
const holdsTables = (value: Value | undefined) => isList(value) && value.some(isTable);

function inline(value: Value): string {
  if (typeof value === "string") return `"${escaped(value)}"`;
  if (value instanceof Date) return value.toISOString();
  if (isList(value)) return `[${value.map(inline).join(", ")}]`;
  if (!isTable(value)) return String(value).replace("Infinity", "inf").replace("NaN", "nan");
  const pairs = entriesOf(value).map(([key, inner]) => `${keyText(key)} = ${inline(inner)}`);
  return pairs.length > 0 ? `{ ${pairs.join(", ")} }` : "{}";
}

/** As many of the parts to a line as will fit. */
function packed(parts: readonly string[]): string[] {
  const lines: string[] = [];
  for (const part of parts) {
    const last = lines.at(-1);
    if (last !== undefined && last.length + part.length <= lineLength - 4) lines[lines.length - 1] += part;
    else lines.push(part);
  }
  return lines;
}

/** A backslash at the end of a line joins it to the next word. */
function prose(text: string): string {
  const lines = text.split("\n").map((line) => packed(escaped(line).split(/(?<= )(?=\S)/)).join("\\\n"));
  return `"""\n${lines.join("\n")}"""`;
}

function valueText(value: Value, room: number, note: Note | undefined): string {
  if (isList(value) && holdsTables(value)) {
    const lines = value.flatMap((item) => {
      const own = isTable(item) ? item[notes]?.get(itself) : undefined;
      return [...(own?.above ?? []), `${inline(item)},${own?.beside ?? ""}`];
    });
    return `[\n${lines.map((line) => `  ${line}\n`).join("")}]`;
  }
  if (note?.was?.value === value && note.was.text) return note.was.text;
  const short = inline(value);
  if (typeof value === "string" && (short.length > room || value.includes("\n"))) return prose(value);
  if (!isList(value) || short.length <= room) return short;
  const lines = packed(value.map((item) => `${inline(item)}, `));
  return `[\n${lines.map((line) => `  ${line.trimEnd()}\n`).join("")}]`;
}

/** Whatever was written after an "=" stays so. */
function takesHeading(value: Value, note: Note | undefined, depth: number): boolean {
  if (note?.was) return false;
  const tables = isList(value) ? value : [value];
  if (tables.length === 0 || !tables.every(isTable)) return false;
  if (depth === 0 || (!isList(value) && depth === 1)) return true;
  const hadHeading = !isList(value) && (value as Table)[notes]?.has(itself);
  return hadHeading || tables.some((table) => Object.values(table).some(holdsTables));
}

function addTable(lines: string[], table: Table, keys: readonly string[]): void {
  const noteOn = (key: string) => table[notes]?.get(key);
  const headed = entriesOf(table).filter(([key, value]) => takesHeading(value, noteOn(key), keys.length));
  for (const [key, value] of entriesOf(table)) {
    if (headed.some(([other]) => other === key)) continue;
    const [start, note] = [`${keyText(key)} = `, noteOn(key)];
    lines.push(
      ...(note?.above ?? []),
      start + valueText(value, lineLength - start.length, note) + (note?.beside ?? ""),
    );
  }
  for (const [key, value] of headed) {
    const name = [...keys, key].map(keyText).join(".");
    for (const inner of (isList(value) ? value : [value]) as Table[]) {
      const note = inner[notes]?.get(itself);
      const heading = (isList(value) ? `[[${name}]]` : `[${name}]`) + (note?.beside ?? "");
      const parts = entriesOf(inner);
      const implied =
        !note &&
        !isList(value) &&
        parts.length > 0 &&
        parts.every(([, part]) => isTable(part) && part[notes]?.has(itself));
      if (!implied) lines.push("", ...(note?.above ?? []), heading);
      addTable(lines, inner, [...keys, key]);
    }
  }
}

export function written(tree: Table): string {
  const lines: string[] = [];
  addTable(lines, tree, []);
  const last = tree[notes]?.get(theEnd)?.above ?? [];
  if (last.length > 0) lines.push("", ...last);
  return `${lines.join("\n").trimStart()}\n`;
}

/** The whole file. The picture, in base64, goes last, out of a reader's way. */
export function withPicture(text: string, picture: string): string {
  if (!picture) return text;
  return `${text.trimEnd()}\n\n[picture]\ndata = """\n${picture.replace(/.{1,116}/g, "$&\n")}"""\n`;
}
