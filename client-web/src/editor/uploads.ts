// Reads the files that a user chooses: a scenario, or a map whose picture is far too large to send.
import { largestScenarioBytes } from "../home/hosting";
import { Refusal } from "../session/refusal";
import { call } from "../session/socket";
import { decoded } from "../table/nightfall";
import type { Imported } from "../wire";
import type { Work } from "./desk";
import { bytesIn, largestPictureBytes, shrunk } from "./picture";
import { read } from "./reading";
import { isTable, textAt, withValue } from "./tree";
import { written } from "./writing";

const largestFileBytes = 256 * 1024 * 1024;

/** The server hangs up on anything much larger. */
export function scenarioBytes(text: string, what = "A scenario"): Uint8Array {
  const bytes = new TextEncoder().encode(text);
  if (bytes.length > largestScenarioBytes) throw new Refusal(`${what} may be at most 2 MiB, and this is larger.`);
  return bytes;
}

/** In the encodings that the server reads. */
export function savedText(bytes: Uint8Array): string {
  const [first, second] = bytes;
  if (second === 0 || (first === 0xff && second === 0xfe)) return new TextDecoder("utf-16le").decode(bytes);
  if (first === 0 || (first === 0xfe && second === 0xff)) return new TextDecoder("utf-16be").decode(bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes).replace(/^ï»¿/, "");
  }
}

export async function textIn(file: File): Promise<string> {
  if (file.size > largestFileBytes) throw new Refusal(`A file may be at most 256 MiB, and ${file.name} is larger.`);
  if (file.size === 0) throw new Refusal(`${file.name} is empty.`);
  return savedText(new Uint8Array(await file.arrayBuffer()));
}

/** A picture that cannot be read is left in the text, for the checker to explain. */
export async function workFrom(text: string): Promise<Work> {
  const { tree } = read(text);
  const data =
    tree && isTable(tree.picture) && Object.keys(tree.picture).length === 1 && textAt(tree, ["picture", "data"]);
  const bytes = data ? bytesIn(data) : undefined;
  const image = bytes && (await decoded(bytes));
  if (!tree || !data || !image) return { text, picture: "" };
  const picture = bytes.length > largestPictureBytes ? await shrunk(image) : data.replace(/^data:[^,]*,|\s/g, "");
  return { text: written(withValue(tree, ["picture"], undefined)), picture };
}

export async function openScenario(file: File): Promise<Work> {
  const text = (await textIn(file)).replace(/\r*\n|[\r\v\f\u2028\u2029]/g, "\n");
  if (text.trimStart().startsWith("{")) throw new Refusal(`${file.name} is not a scenario. Is it a map?`);
  if (text.includes("\0")) throw new Refusal(`${file.name} is not text, so it is not a scenario. Is it a picture?`);
  const work = await workFrom(text);
  scenarioBytes(work.text);
  return work;
}

export interface MapFile {
  readonly name: string;
  /** Without its picture. */
  readonly json: Uint8Array;
  readonly picture: string;
  readonly notes: readonly string[];
}

/** The rest is left as it was written, since the server forgives more than `JSON.parse`, and explains what it does not. */
export function partedMap(text: string): { image: string; rest: (image: string) => string } {
  const opening = /"image"\s*:\s*"/i.exec(text);
  if (!opening) return { image: "", rest: () => text };
  const start = opening.index + opening[0].length;
  const end = text.indexOf('"', start);
  if (end < 0) return { image: "", rest: () => text.slice(0, start) };
  const image = text
    .slice(start, end)
    .replace(/\\[rn]|\\(?=\/)/g, "")
    .replace(/\\u002b/gi, "+")
    .replace(/\\u003d/gi, "=");
  return { image, rest: (other) => text.slice(0, start) + other + text.slice(end) };
}

const megabytes = (bytes: number) => `${(bytes / 2 ** 20).toFixed(1)} MiB`;

export async function openMap(file: File): Promise<MapFile> {
  const { image, rest } = partedMap(await textIn(file));
  const bytes = bytesIn(image);
  const bitmap = bytes && (await decoded(bytes));
  // Given something that is no picture, the server says so among its notes.
  const json = rest(bitmap || !image.trim() ? "" : "?");
  // Map makers indent their files, which can double them. Line ends stay, so that a mistake's line is right.
  const lean = /^\s*[{/]/.test(json) ? json.replace(/^[ \t]+/gm, "") : json.slice(0, 100);
  const map = { name: file.name, json: scenarioBytes(lean, "Without its picture, a map"), picture: "", notes: [] };
  if (!bitmap) return map;
  const picture = await shrunk(bitmap);
  const sizes = `from ${megabytes(bytes.length)} to ${megabytes(picture.length * 0.75)}`;
  return { ...map, picture, notes: bytes.length > largestPictureBytes ? [`Shrank the picture ${sizes}.`] : [] };
}

export function importMap(hostKey: string, map: MapFile, scale: string): Promise<Imported> {
  const value = { hostKey, file: map.json, fileName: map.name, scale };
  return call("", (socket) => socket.ask({ case: "importMap", value }, "imported"));
}
